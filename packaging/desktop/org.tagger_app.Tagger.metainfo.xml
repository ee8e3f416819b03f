<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.tagger_app.Tagger</id>
  <name>Tagger</name>
  <summary>Find the tags that your photos are missing</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Tagger opens a folder with the tags that it already has, learns from them on your own
      computer, and suggests what is missing or wrong, in your own vocabulary. You accept or reject
      with one key, and nothing is written until you save.
    </p>
    <p>It works with keywords in photos and XMP sidecars, and with the labels of data sets.</p>
  </description>
  <launchable type="desktop-id">tagger.desktop</launchable>
  <provides>
    <binary>tagger</binary>
    <binary>tagger-window</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2027-01-02"/>
  </releases>
</component>
