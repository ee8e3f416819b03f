from tests.cli.conftest import tagger  # noqa: F401
from tests.gui.conftest import application, user  # noqa: F401
