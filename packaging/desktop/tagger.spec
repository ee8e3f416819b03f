"""PyInstaller's recipe for one folder with two programs: `tagger` and `tagger-window`."""

import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import copy_metadata
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

APPLICATION_ID = "org.tagger_app.Tagger"
HERE = Path(CONF["specpath"])
RESOURCES = HERE.parents[1] / "tagger_app/gui/resources"
DRAWING = RESOURCES / "tagger.svg"
ENTRIES = {"tagger-window": "windowed", "tagger": "console"}  # macOS starts the first


def rendered_icon() -> str:
    """PyInstaller makes the icon formats of Windows and macOS from a PNG."""
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(DRAWING)).render(painter)
    path = str(Path(CONF["workpath"], "tagger.png"))
    image.save(path)
    return path


def add_desktop_files(folder: Path) -> None:
    for file, place in (
        (HERE / "tagger.desktop", "applications"),
        (HERE / f"{APPLICATION_ID}.metainfo.xml", "metainfo"),
        (DRAWING, "icons/hicolor/scalable/apps"),
    ):
        (folder / "share" / place).mkdir(parents=True)
        shutil.copy(file, folder / "share" / place)


analysis = Analysis(
    [str(HERE / f"{entry}.py") for entry in ENTRIES.values()],
    pathex=[str(HERE.parents[1])],
    datas=[(str(RESOURCES), "tagger_app/gui/resources"), *copy_metadata("tagger-app")],
    hooksconfig={"matplotlib": {"backends": ["SVG"]}},
    excludes=["cvxpy", "hypothesis", "mypy", "pytest", "tkinter"],
    # Numba keeps what it has compiled only for functions whose source file it can find.
    module_collection_mode={"tagger_app": "pyz+py"},
)
archive = PYZ(analysis.pure)
icon = None if sys.platform == "linux" else rendered_icon()
programs = [
    EXE(
        archive,
        [script for script in analysis.scripts if script[0] not in {*ENTRIES.values()} - {entry}],
        exclude_binaries=True,
        name=name,
        console=entry == "console",
        icon=icon,
    )
    for name, entry in ENTRIES.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="Tagger")
shutil.copy(HERE.parents[1] / "LICENSE", folder.name)
if sys.platform == "linux":
    add_desktop_files(Path(folder.name))
elif sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Tagger.app",
        icon=icon,
        bundle_identifier=APPLICATION_ID.replace("_", "-"),
        version=version("tagger-app"),
        info_plist={"CFBundleExecutable": "tagger-window", "LSBackgroundOnly": False},
    )
