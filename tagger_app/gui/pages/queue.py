"""Reviewing by queue: one question at a time, the surest first."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget

from tagger_app.domain.records import Doubt, Step
from tagger_app.domain.wording import counted
from tagger_app.gui.actions import Handlers
from tagger_app.gui.context import Context
from tagger_app.gui.evidence import Evidence
from tagger_app.gui.pages.page import Page
from tagger_app.gui.panes import panes
from tagger_app.gui.preview import Preview
from tagger_app.gui.widgets.basics import STRETCH, Line, column, frame, row
from tagger_app.gui.widgets.messages import Message, MessagePage
from tagger_app.library.live.queue import Queue


class QueuePage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        actions = context.actions
        self.queue = Queue(context.session, context.browser)
        self.preview = Preview(context.session, context.thumbnails)
        self.evidence = Evidence(context)
        self.ending = MessagePage()
        self.doubts = self._doubt_switch(self.queue.open)
        self.question = Line("subject", Qt.TextElideMode.ElideMiddle)
        self.chance = Line("muted")
        self._tally = Line("muted")
        self.buttons = {
            name: actions.button(name, actions.with_key(name.title(), name), role)
            for name, role in (("yes", "primary"), ("no", ""), ("skip", ""))
        }
        self._middle = QStackedWidget()
        self._middle.addWidget(self.preview)
        self._middle.addWidget(self.ending)

        self.bulk = actions.button("bulk", "Accept in Bulk…")
        top = frame(row(self._tally, STRETCH, self.bulk, self.doubts, margin=(12, 6)), "bar")
        asking = column(self.question, self.chance, gap=0)
        bottom = frame(row(asking, STRETCH, *self.buttons.values(), margin=(14, 10)), "footer")
        main = column(top, self._middle, bottom, gap=0)
        main.setStretchFactor(self._middle, 1)
        self.setLayout(row(panes("queue", (frame(main), 790), (self.evidence, 280))))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Queue")
        self.queue.changed.connect(self._update)
        context.session.adviser.outlook_changed.connect(self._look_again)

    def handlers(self) -> Handlers:
        queue = self.queue
        return {
            **self.preview.handlers(),
            "yes": lambda: queue.answer(True),
            "no": lambda: queue.answer(False),
            "skip": queue.skip,
            "doubt": lambda: queue.open(queue.doubt.other),
            "similar": lambda: self._find_similar(queue.question.photo if queue.question else None),
        }

    def refresh(self) -> None:
        self.queue.advance()
        self._update()

    def follow(self, step: Step | None) -> None:
        self.queue.follow_history(step)

    def _look_again(self) -> None:
        queue, outlook = self.queue, self._context.session.adviser.outlook
        self._show_tally()
        if self.isVisible() and not (queue.question or queue.loading):
            # Asking wakes the model, which then reports back: so ask only if there is an answer.
            found = outlook.rankings[queue.doubt].best(
                self._context.browser.scope, most=len(queue.skipped) + 1
            )
            if any(finding[:2] not in queue.skipped for finding in found):
                queue.advance()
            else:
                self._update()

    def _show_tally(self) -> None:
        parts = (
            f"{self.queue.answered:,} answered here, in {self._context.scope_in_words}",
            self._context.outlook_in_words(self.queue.doubt),
        )
        self._tally.show_text("  ·  ".join(filter(None, parts)))

    def _update(self) -> None:
        queue, question = self.queue, self.queue.question
        self.doubts.show_value(queue.doubt)
        self._show_tally()
        self._middle.setCurrentWidget(self.preview if question else self.ending)
        for button in self.buttons.values():
            button.setEnabled(question is not None)
        photo, tag, score = question or (None, "", 0)
        self.preview.show_photo(photo)
        self.evidence.show_photo(photo, tag, queue.doubt)
        self.question.show_text(f"Does this show “{tag}”?" if question else "")
        if queue.doubt is Doubt.MISSING:
            chance = f"{score:.0%} likely. Yes adds the tag."
        else:
            chance = f"It has this tag, which is {score:.0%} likely to be wrong. No removes it."
        self.chance.show_text(chance if question else "")
        self.setAccessibleDescription(f"{self.question.text()} {self.chance.text()}")
        if not question:
            self.ending.show_message(self._why_no_question())

    def _why_no_question(self) -> Message:
        looking = self._context.outlook_in_words(self.queue.doubt)
        if looking or self.queue.loading:
            return Message("One moment", looking or "Finding the surest question")
        text = f"Nothing more looks {self.queue.doubt} in {self._context.scope_in_words}."
        if skipped := len(self.queue.skipped):
            again = f"Ask {counted(skipped, 'Skipped Question')} Again"
            return Message("No more questions", text, again, self.queue.ask_skipped_again)
        return Message("No more questions", text)
