"""Any order of edit, undo, save, outside edit, rename and reopen, against a plain model."""

import os
import re
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tagger_app.domain.storage import Destination
from tagger_app.library import editing, saving
from tagger_app.library.library import Library
from tagger_app.library.scan import scan
from tests.collection import draw_photo, read_table, write_table
from tests.end_to_end.test_curator import SIDECAR

TAGS = ("a", "b", "c")
some_photo, some_tag = st.integers(0, 2), st.sampled_from(TAGS)


@dataclass
class Expected:
    name: str
    in_file: set = field(default_factory=lambda: {"fixed", "too"})
    states: dict = field(default_factory=lambda: {"fixed": 1, "too": 1})

    def having(self, state):
        return {tag for tag, own in self.states.items() if own == state}


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = Path(tempfile.mkdtemp())
        os.environ["TAGGER_HOME"] = str(self.scratch / "home")
        self.folder = self.scratch / "photos"
        self.photos = [Expected(draw_photo(self.folder / f"{n}.jpg").name) for n in range(3)]
        self.undos, self.redos, self.renames = [], [], 0
        for photo in self.photos:
            self.write(photo)
        self.library = Library(self.folder)
        self.found = scan(self.library)

    def teardown(self):
        self.library.close()
        shutil.rmtree(self.scratch)

    @rule(number=some_photo, tag=some_tag, gesture=st.sampled_from(["add", "remove", "reject"]))
    def edit(self, number, tag, gesture):
        photo = self.photos[number]
        getattr(editing, gesture)(self.library, [self.found.ids[photo.name]], [tag])
        before, after = photo.states.get(tag, 0), 1 if gesture == "add" else -1
        if before != after and (gesture != "remove" or before == 1):
            photo.states[tag] = after
            self.undos.append((photo, tag, before, after))
            self.redos.clear()

    @rule(back=st.booleans())
    def undo_or_redo(self, back):
        journal = self.library.catalog.journal
        journal.undo() if back else journal.redo()
        source, target = (self.undos, self.redos) if back else (self.redos, self.undos)
        if source:
            photo, tag, new, old = source.pop()
            target.append((photo, tag, old, new))
            if photo.states.get(tag, 0) == old:  # else another program has had its say since
                photo.states[tag] = new

    @rule()
    def save(self):
        assert not saving.save(self.library, self.found, Destination.SOURCE).errors
        for photo in self.photos:
            photo.in_file = photo.having(1)
            assert self.read(photo) == photo.in_file

    @rule(number=some_photo, tag=some_tag)
    def outside_edit(self, number, tag):
        photo = self.photos[number]
        photo.in_file ^= {tag}
        if tag in photo.in_file or photo.states.get(tag) == 1:
            photo.states[tag] = int(tag in photo.in_file)
        self.write(photo)

    @rule(number=some_photo)
    def rename(self, number):
        """Its row or sidecar stays behind."""
        photo, self.renames = self.photos[number], self.renames + 1
        photo.name = (self.folder / photo.name).rename(self.folder / f"new {self.renames}.jpg").name
        photo.in_file = set()

    @rule()
    def reopen(self):
        self.library.close()
        self.library = Library(self.folder)

    @invariant()
    def agrees(self):
        self.found = scan(self.library)
        for photo in self.photos:
            (tags,) = self.library.catalog.pairs.of([self.found.ids[photo.name]]).values()
            assert (set(tags.present), set(tags.rejected)) == (photo.having(1), photo.having(-1))
        unsaved = sum(len(photo.having(1) ^ photo.in_file) for photo in self.photos)
        assert self.library.unsaved_count() == unsaved


class TableMachine(Machine):
    def write(self, photo):
        rows = read_table(self.folder) if (self.folder / "tags.csv").exists() else {}
        write_table(self.folder, rows | {photo.name: sorted(photo.in_file)})

    def read(self, photo):
        return set(read_table(self.folder).get(photo.name, ()))


class SidecarMachine(Machine):
    def write(self, photo):
        items = "".join(f"<rdf:li>{tag}</rdf:li>" for tag in sorted(photo.in_file))
        (self.folder / f"{photo.name}.xmp").write_text(SIDECAR.format(items))

    def read(self, photo):
        text = (self.folder / f"{photo.name}.xmp").read_text()
        return set(re.findall("<rdf:li>(.*?)</rdf:li>", text))


TestTable, TestSidecars = TableMachine.TestCase, SidecarMachine.TestCase
TestTable.settings = TestSidecars.settings = settings(max_examples=20, stateful_step_count=25)
