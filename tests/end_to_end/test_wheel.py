import configparser
import subprocess
import sys
import zipfile

from tests.end_to_end.programs import ROOT


def test_the_wheel_has_every_resource_and_both_programs(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = set(wheel.namelist())
        entries = configparser.ConfigParser()
        entries.read_string(wheel.read(next(n for n in names if "entry_points" in n)).decode())
    files = (path for path in (ROOT / "tagger_app").rglob("*.*") if "__pycache__" not in path.parts)
    assert {path.relative_to(ROOT).as_posix() for path in files} == {
        name for name in names if ".dist-info" not in name
    }
    desktop = configparser.ConfigParser(interpolation=None)
    desktop.read(ROOT / "packaging/desktop/tagger.desktop")
    assert list(entries["gui_scripts"]) == desktop["Desktop Entry"]["Exec"].split()[:1]
    assert list(entries["console_scripts"]) == ["tagger"]
