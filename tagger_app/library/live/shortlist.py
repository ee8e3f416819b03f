"""One photo's suggestions as they are offered: a row never moves once it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from tagger_app.domain.records import PhotoTags, Suggestion
from tagger_app.domain.tags import State

KEYED_ROWS = 9
_MOST_ROWS = 12


@dataclass
class Offer:
    tag: str
    score: float
    state: State = State.UNKNOWN


class Shortlist:
    def __init__(self) -> None:
        self.offers: list[Offer] = []
        self.loaded = False  # whether the model has answered for this photo yet
        self._best: list[Suggestion] = []

    @property
    def outdated(self) -> bool:
        """Whether `resort` would bring up a suggestion that has no key now."""
        keyed = {offer.tag for offer in self.offers[:KEYED_ROWS]}
        return any(tag not in keyed for tag, _ in self._best)

    def refresh(self, suggestions: Sequence[Suggestion], min_score: float) -> None:
        """Scores change in place, and newcomers from `min_score` up join at the end."""
        self.loaded = True
        scores = dict(suggestions)
        for offer in self.offers:
            if offer.state == State.UNKNOWN:
                offer.score = scores.get(offer.tag, 0)
        self._best = [best for best in suggestions[:KEYED_ROWS] if best.score >= min_score]
        shown = {offer.tag for offer in self.offers}
        self.offers += [Offer(*new) for new in self._best if new.tag not in shown]
        del self.offers[_MOST_ROWS:]

    def mark(self, tags: PhotoTags) -> None:
        """Show each row as answered or not, as the catalogue has it."""
        states = dict.fromkeys(tags.present, State.PRESENT)
        states |= dict.fromkeys(tags.rejected, State.REJECTED)
        for offer in self.offers:
            offer.state = states.get(offer.tag, State.UNKNOWN)

    def resort(self) -> None:
        """At the user's request: drop the answered rows and put the best first."""
        answered = {offer.tag for offer in self.offers if offer.state != State.UNKNOWN}
        self.offers = [Offer(*best) for best in self._best if best.tag not in answered]
