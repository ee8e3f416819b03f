"""Makes a model from a method's name."""

from collections.abc import Callable

from tagger_app.completion.baselines.counting import Darktable, Hydrus, Popular, VotePlus
from tagger_app.completion.baselines.lsr import Lsr
from tagger_app.completion.baselines.neighbourly import Folksonomy, Jec, Knn
from tagger_app.completion.baselines.tagprop import TagProp
from tagger_app.completion.dlsr import Dlsr
from tagger_app.completion.fusion import Fusion
from tagger_app.completion.nlmc import Nlmc
from tagger_app.completion.parameters import DEFAULTS, VARIANTS, DlsrParameters
from tagger_app.completion.refitted import Refitted
from tagger_app.completion.tagging import TaggingMatrix
from tagger_app.library import methods

Model = Fusion | Dlsr | Refitted

_WITHOUT_PARAMETERS: dict[str, Callable[[TaggingMatrix], Model]] = {
    methods.NLMC: Nlmc,
    "popular": Popular,
    "darktable": Darktable,
    "hydrus": Hydrus,
    "knn": Knn,
    "jec": Jec,
    "tagprop": TagProp,
    "vote+": VotePlus,
    "folksonomy": Folksonomy,
    "lsr": Lsr,
}


def model_for(method: str, tagging: TaggingMatrix, parameters: DlsrParameters = DEFAULTS) -> Model:
    """`parameters` are for DLSR, and for its two views within `auto`."""
    methods.check(method)
    if method == methods.AUTO:
        fusion = Fusion(tagging)
        fusion.views.tag_view.parameters = parameters  # the image view reads them there too
        return fusion
    if method in VARIANTS:
        return Dlsr(tagging, parameters=parameters, variant=method)
    return _WITHOUT_PARAMETERS[method](tagging)
