"""YOLO: a text file for each photo, with a line of numbers for each box, its class first."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property

from tagger_app.domain.errors import FileError
from tagger_app.domain.files import PhotoFiles, split_suffix
from tagger_app.tagfiles.annotations.store import FilePerPhotoStore, files_by_stem
from tagger_app.tagfiles.label_files import digest
from tagger_app.tagfiles.text import MEGABYTE, decode, read_bytes, split_lines

_BOX = re.compile(r"\s*([0-9]{1,9})(?:\.0+)?(?:\s+[-+]?[0-9.][0-9.eE+-]*){4,}\s*")
_CLASS_LIST = re.compile(r"(?:^|/)(?:classes\.txt|[^/]*\.(?:names|labels|ya?ml))$", re.IGNORECASE)


def is_yolo(lines: Iterable[str]) -> bool:
    return all(map(_BOX.fullmatch, lines))


class YoloStore(FilePerPhotoStore):
    description = "YOLO labels"

    @cached_property
    def files(self) -> dict[str, str]:
        return files_by_stem(self.listing, ".txt")

    def recognises(self, head: str) -> bool:
        return is_yolo(split_lines(head)[1][:1])

    def version(self, photo: PhotoFiles) -> str:
        return super().version(photo) + self._class_lists_version

    def labels(self, name: str, content: bytes) -> list[str]:
        classes = self._classes_for(posixpath.dirname(name))
        labels = []
        for number, line in enumerate(split_lines(decode(content, name, self.source.encoding))[1]):
            if box := _BOX.fullmatch(line):
                index = str(int(box[1]))
                if classes and index not in classes:
                    raise FileError(name, f"line {number + 1}: class {index} has no name")
                labels.append(classes.get(index, index))
            elif line.strip():
                raise FileError(name, f"line {number + 1} is not a YOLO box")
        return labels

    @cached_property
    def _class_lists(self) -> list[str]:
        return sorted(filter(_CLASS_LIST.search, self.listing.files))

    @cached_property
    def _class_lists_version(self) -> str:
        return digest([self.listing.files[name] for name in self._class_lists])

    @cached_property
    def _classes_by_folder(self) -> dict[str, dict[str, str]]:
        return {}

    def _classes_for(self, folder: str) -> dict[str, str]:
        """Names by number, from the nearest list. Without one, the numbers are the tags."""
        if folder not in self._classes_by_folder:

            def distance(name: str) -> tuple[int, int]:
                return -len(posixpath.commonpath([folder, name])), name.count("/")

            lists = map(self._read_classes, sorted(self._class_lists, key=distance))
            self._classes_by_folder[folder] = next(filter(None, lists), {})
        return self._classes_by_folder[folder]

    def _read_classes(self, name: str) -> dict[str, str]:
        content, _ = read_bytes(self.listing.root / name, name, 4 * MEGABYTE)
        text = decode(content, name, self.source.encoding)
        is_yaml = split_suffix(name)[1] in (".yaml", ".yml")
        names = _names_in_yaml(name, text) if is_yaml else split_lines(text.rstrip())[1]
        pairs = names.items() if isinstance(names, dict) else enumerate(names)
        return {str(index): label for index, label in pairs if isinstance(label, str)}


def _names_in_yaml(name: str, text: str) -> dict[str, object] | list[object]:
    import yaml

    if "names" not in text:
        return []
    try:
        # The base loader makes only text, so a class called `no` or `007` stays that.
        settings = yaml.load(text, Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise FileError(name, f"it is not valid YAML: {error}") from error
    names = settings.get("names") if isinstance(settings, dict) else None
    return names if isinstance(names, dict | list) else []
