"""The files in which people keep tags, each format behind `store.TagStore`."""
