"""From evidence to the log-odds that a tag is missing, before the user's answers have a say."""

from typing import NamedTuple

import numpy as np

from tagger_app.completion.arrays import Array
from tagger_app.completion.network import Network, linear
from tagger_app.completion.signals import PLANE, PRIOR_BIAS, PRIOR_WEIGHTS, Evidence

# Nobody knows how many tags a library lacks. Until answers tell, one for every two that it has.
MISSING_PER_PRESENT = 0.5
PRIOR_EVENT_TRUST = np.array([0.9, 0.6], np.float32)  # in a day, and in a folder
_WRONG_SHARE = 0.03  # of the present tags, likewise
_NO_RIVAL = 0.1  # so that a photo without good candidates does not get its poor ones lifted
_STRETCH, _UNTAGGED_STRETCH = 3.5, 1.0
_SURE = 2.0  # log-odds beyond this are taken with a grain of salt
_HIGHEST_LOGIT = 30
_EVENT_VOUCHES = 20

PRIOR = linear(PRIOR_WEIGHTS, PRIOR_BIAS)
# A slip picks a tag by its base rate, whatever the photo; a right tag is picked as PRIOR would.
# The base rate's signal is half its logarithm plus 2.5, and the rates add up to a few.
_LOG_BASE_RATE = 2 * np.eye(len(PLANE), dtype=np.float32)[PLANE["base rate"]]
PRIOR_DOUBT = linear(_LOG_BASE_RATE - PRIOR_WEIGHTS, -6 - PRIOR_BIAS)


class Judge(NamedTuple):
    """What a self-test teaches. The default serves until there has been one."""

    network: Network = PRIOR
    event_trust: Array = PRIOR_EVENT_TRUST
    doubt: Network = PRIOR_DOUBT  # how much likelier a pair is as a slip than as a right tag

    def missing(self, evidence: Evidence, own_tags: Array, usual_tags: float) -> Array:
        """For photos with `own_tags` each, where a tagged photo has `usual_tags` on average."""
        tagged = own_tags[:, None] > 0
        logits = np.minimum(self.network.logits(evidence.signals), _HIGHEST_LOGIT)
        # The network's odds are for one missing tag, for which the candidates compete. On an
        # untagged photo they are for the tags that the user would have given it.
        rivals = (np.exp(logits) * evidence.open).sum(axis=1, keepdims=True)
        lacking = MISSING_PER_PRESENT * (own_tags[:, None] + usual_tags) / 2
        lacking /= np.sqrt(rivals + _NO_RIVAL)
        logits += np.log(np.where(tagged, lacking, 1 + MISSING_PER_PRESENT))
        # Tags that are really missing count as mistakes in the self-test, so even a certain tag
        # gets only middling odds there. This stretches the top back out.
        logits += np.where(tagged, _STRETCH, _UNTAGGED_STRETCH) * np.log1p(np.exp(logits))
        logits = np.where(logits > 0, _SURE * np.arcsinh(logits / _SURE), logits)
        return np.asarray(self._with_events(logits, evidence) - evidence.refusal)

    def wrong(self, evidence: Evidence, pairs: tuple[Array, Array]) -> Array:
        """The log-odds that these pairs are wrong, given evidence gathered without them."""
        against = self.doubt.logits(evidence.signals[:, pairs[0], pairs[1]])
        against += (evidence.refusal - np.log1p(_EVENT_VOUCHES * self.event_odds(evidence)))[pairs]
        return np.asarray(np.log(_WRONG_SHARE) + against * evidence.open[pairs])

    def event_odds(self, evidence: Evidence) -> Array:
        chance = (self.event_trust[:, None, None] * evidence.events).max(axis=0)
        return np.asarray(chance / (1 - chance))

    def _with_events(self, logits: Array, evidence: Evidence) -> Array:
        """An event's tag needs no support from the pixels, so its odds add to the others."""
        if not evidence.events.any():
            return logits
        return np.asarray(
            np.log(np.exp(np.clip(logits, -60, _HIGHEST_LOGIT)) + self.event_odds(evidence))
        )
