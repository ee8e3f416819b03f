"""The parameters that DLSR has in one library: the paper's, unless others are remembered."""

from dataclasses import asdict

from tagger_app.completion.parameters import DlsrParameters
from tagger_app.library.library import Library

_SETTING = "dlsr parameters"


def parameters_of(library: Library) -> DlsrParameters:
    return DlsrParameters(**library.catalog.settings.get(_SETTING, {}))


def remember(library: Library, parameters: DlsrParameters) -> None:
    library.catalog.settings.set(_SETTING, asdict(parameters))
