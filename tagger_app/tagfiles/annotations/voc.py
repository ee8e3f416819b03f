"""Pascal VOC: an XML file for each photo, with a named object for each box."""

from functools import cached_property

from lxml import etree

from tagger_app.domain.errors import FileError
from tagger_app.tagfiles.annotations.store import FilePerPhotoStore, files_by_stem


class VocStore(FilePerPhotoStore):
    description = "Pascal VOC annotations"

    @cached_property
    def files(self) -> dict[str, str]:
        return files_by_stem(self.listing, ".xml")

    def recognises(self, head: str) -> bool:
        return "<annotation>" in head or "<annotation " in head

    def labels(self, name: str, content: bytes) -> list[str]:
        parser = etree.XMLParser(
            resolve_entities=False, remove_comments=True, encoding=self.source.encoding
        )
        try:
            root = etree.fromstring(content, parser)
        except etree.XMLSyntaxError as error:
            raise FileError(name, f"it is not well-formed XML: {error}") from error
        if etree.QName(root).localname != "annotation":
            raise FileError(name, "it is not a Pascal VOC annotation")
        return [element.text or "" for element in root.iterfind("{*}object/{*}name")]
