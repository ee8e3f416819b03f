import gc
import threading

import pytest

from tagger_app.gui import theme
from tests.gui.user import User


@pytest.fixture(scope="session")
def application(qapp):
    theme.follow_system(qapp)
    return qapp


@pytest.fixture
def user(application, qtbot):
    threads = set(threading.enumerate())
    gc.disable()  # as in the program: a worker thread must never collect a widget
    person = User(qtbot)
    yield person
    person.window.close()
    gc.collect()
    gc.enable()
    assert set(threading.enumerate()) <= threads
