"""All tags with their health, and the merges that Tagger proposes."""

from collections.abc import Callable
from functools import partial

from tagger_app.domain.records import Doubt
from tagger_app.domain.tags import parents
from tagger_app.gui.actions import Handlers
from tagger_app.gui.context import Context
from tagger_app.gui.dialogs.rename import RenameDialog
from tagger_app.gui.pages.page import Page
from tagger_app.gui.panes import panes
from tagger_app.gui.sidebar import tag_filter
from tagger_app.gui.widgets.basics import STRETCH, Line, button, column, frame, label, row
from tagger_app.gui.widgets.table import TextTable
from tagger_app.gui.widgets.tree import Tree
from tagger_app.library.variants import Merge, proposed_merges

_TITLES = ("Tag", "Photos", "Likely missing", "Likely wrong", "Precision %", "Suggested")
_MEANINGS = (
    "",
    "Photos that have the tag",
    "How many more photos probably show it",
    "How many probably have it by mistake",
    "How often its suggestions were right when Tagger hid known tags from itself",
    "“never” for the tags that you have told Tagger not to suggest",
)


class VocabularyPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        actions = context.actions
        self._merges: list[Merge] = []
        self._first: str | None = None
        self.tree = Tree("Vocabulary", _TITLES, parents, 112)
        self.tree.setProperty("role", "side")
        for number, meaning in enumerate(_MEANINGS):
            self.tree.headerItem().setToolTip(number, meaning)
        self.tree.order_by(_TITLES.index("Likely missing"))
        self.merges = TextTable("Proposed merges", ("Merge", "Into", "Because of"))
        self.merge = button("Merge…", self._merge)
        self.reviews = {
            doubt: button(f"Review {doubt.title()}", partial(self._review, doubt))
            for doubt in Doubt
        }
        self.mute = actions.button("mute", "")
        self._progress = Line("muted")
        self._filter = tag_filter(self.tree)
        self._filter.setFixedWidth(220)
        edits = (
            actions.button("rename", "Rename or Merge…"),
            actions.button("delete", "Delete…"),
            self.mute,
        )
        self._about_a_tag = (*self.reviews.values(), *edits)

        top = frame(row(self._filter, self._progress, STRETCH, margin=(12, 6)), "bar")
        bottom = frame(row(*self.reviews.values(), STRETCH, *edits, margin=(12, 6)), "footer")
        self._merges_heading = label(role="heading")
        side = frame(
            column(self._merges_heading, self.merges, row(STRETCH, self.merge), margin=(12, 8)),
            "panel",
        )
        self.setLayout(
            row(
                panes(
                    "vocabulary", (frame(column(top, self.tree, bottom, gap=0)), 900), (side, 370)
                )
            )
        )
        self.setFocusProxy(self.tree)

        actions.attach_local(self.tree)
        self.tree.filled.connect(self._start_at_the_top)
        self.tree.currentItemChanged.connect(self._update_buttons)
        self._filter.textChanged.connect(self._update_buttons)
        self.tree.itemDoubleClicked.connect(lambda: self._review(Doubt.MISSING))
        self.merges.activated.connect(self._merge)
        context.health.changed.connect(lambda: self._update() if self.isVisible() else None)
        context.session.vocabulary_changed.connect(
            lambda: self._propose() if self.isVisible() else None
        )

    def handlers(self) -> Handlers:
        health = self._context.health
        return {
            "commit": lambda: self._review(Doubt.MISSING),
            "doubt": lambda: self._review(Doubt.WRONG),
            "type_tag": self._filter.setFocus,
            "rename": lambda: self._with_tag(lambda tag: self._rename(tag, tag)),
            "delete": lambda: self._with_tag(lambda tag: self._rename(tag, None)),
            "mute": lambda: self._with_tag(lambda tag: health.mute(tag, tag not in health.muted)),
        }

    def refresh(self) -> None:
        self._update()
        self._propose()
        self.tree.order_by(self.tree.ordered_by)
        self._start_at_the_top()

    @property
    def _tag(self) -> str | None:
        """Never one that the filter hides."""
        item = self.tree.currentItem()
        return self.tree.current_key if item and not item.isHidden() else None

    def _with_tag(self, act: Callable[[str], object]) -> None:
        if tag := self._tag:
            act(tag)

    def _review(self, doubt: Doubt) -> None:
        self._with_tag(lambda tag: self._context.review_tag.emit(tag, doubt))

    def _rename(self, old: str, new: str | None) -> None:
        RenameDialog(self, self._context.session, old, new).open()

    def _merge(self) -> None:
        if self._merges:
            self._rename(*self._merges[max(self.merges.currentIndex().row(), 0)][:2])

    def _update(self) -> None:
        health = self._context.health
        self.tree.show_rows(
            {
                tag: (
                    photos,
                    round(missing),
                    round(wrong),
                    None if precision is None else round(100 * precision),
                    "never" if tag in health.muted else "",
                )
                for tag, (photos, missing, wrong, precision) in health.tags.items()
            }
        )
        self._progress.show_text(max(map(self._context.outlook_in_words, Doubt)))
        self._update_buttons()

    def _start_at_the_top(self) -> None:
        """Until the user picks a row, the current one is the first, however the rows are sorted."""
        unpicked = not self.tree.selectedItems() or self.tree.current_key == self._first
        if unpicked and not self._filter.text() and (first := self.tree.topLevelItem(0)):
            self.tree.setCurrentItem(first)
            self._first = self.tree.current_key

    def _update_buttons(self) -> None:
        tag = self._tag
        self.mute.setText("Suggest Again" if tag in self._context.health.muted else "Never Suggest")
        for each in self._about_a_tag:
            each.setEnabled(tag is not None)

    def _propose(self) -> None:
        session = self._context.session
        session.look_up("merges", partial(proposed_merges, session.vocabulary), self._show_merges)

    def _show_merges(self, merges: list[Merge]) -> None:
        place, self._merges = max(self.merges.currentIndex().row(), 0), merges
        self._merges_heading.setText(f"PROPOSED MERGES: {len(merges) or 'NONE'}")
        self.merge.setEnabled(bool(merges))
        if merges != self.merges.rows:
            self.merges.show_rows(merges)
            self.merges.selectRow(min(place, len(merges) - 1))
