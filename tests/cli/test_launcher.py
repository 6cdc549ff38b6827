"""start.py, tried on a copy of the project. The environments are real, but the packages are not."""

import ast
import os
import re
import shutil
import subprocess
import sys
import threading
import tomllib
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT

from kidsgames.cli.launcher import main as launcher
from kidsgames.cli.launcher.environment import Environment
from kidsgames.cli.launcher.installing import Pip
from kidsgames.cli.launcher.lab import lab_options
from kidsgames.cli.launcher.messages import Say
from kidsgames.common.errors import KidsGamesError


class Offline(Environment):
    """Records each install, and leaves just enough behind for the launcher's own check."""

    def __init__(self, root, fail=False):
        super().__init__(root)
        self.installs, self.fail = [], fail

    def _install(self, *what):
        self.installs.append(what[-1].removeprefix(str(self.root)).replace("\\", "/"))
        packages = next(self.folder.rglob("site-packages"))
        for name in ("jupyterlab", "sympy", "pip"):
            (packages / f"{name}.py").touch()
        (packages / "_kidsgames.pth").write_text(str(self.root), encoding="utf-8")
        if self.fail:
            (packages / "half-written.py").touch()
            raise KeyboardInterrupt


@pytest.fixture
def root_with_pip(tmp_path):
    root = tmp_path / "Zoë Łuk's course"
    shutil.copytree(ROOT / "locks", root / "locks")
    shutil.copy(ROOT / "pyproject.toml", root)
    (root / "kidsgames").mkdir()
    (root / "kidsgames" / "__init__.py").touch()
    return root


@pytest.fixture
def root(root_with_pip, monkeypatch):
    """The same folder, but its environments leave out pip, which takes seconds to put in."""
    call = subprocess.call
    monkeypatch.setattr(subprocess, "call", lambda make_venv: call([*make_venv, "--without-pip"]))
    return root_with_pip


def installs(root, *groups):
    environment = Offline(root)
    environment.prepare(groups)
    return environment.installs


@pytest.mark.install
def test_only_what_is_missing_changed_or_moved_is_installed(root):
    course = ["/locks/course.txt", "."]
    assert installs(root, "course") == course
    assert installs(root, "course") == []
    assert installs(root, "course", "test") == ["/locks/test.txt", "."]
    (root / "locks" / "course.txt").write_text("sympy==2")
    assert installs(root, "course", "test") == course
    assert installs(root.rename(root.with_name("moved")), "course") == course


@pytest.mark.install
@pytest.mark.beyond_the_sample
def test_a_new_environment_has_a_working_pip(root_with_pip):
    environment = Offline(root_with_pip)
    environment.prepare(["course"])
    version = subprocess.check_output([environment.python, "-m", "pip", "--version"])
    assert version.startswith(b"pip ") and b".venv" in version


@pytest.mark.install
def test_an_interrupted_install_starts_afresh(root):
    with pytest.raises(KeyboardInterrupt):
        Offline(root, fail=True).prepare(["course"])
    assert installs(root, "course")
    assert not list(root.rglob("half-written.py"))


@pytest.mark.install
def test_an_extra_that_cannot_be_fetched_leaves_the_course_installed(root):
    def refuse(*what):
        raise KidsGamesError(Say.NO_CONNECTION())

    installs(root, "course")
    (environment := Offline(root))._install = refuse
    with pytest.raises(KidsGamesError):
        environment.prepare(["course", "site"])
    assert installs(root, "course", "site") == ["/locks/site.txt", "."]


@pytest.mark.install
def test_two_starts_at_once_install_once(root):
    done = []
    starts = [threading.Thread(target=lambda: done.append(installs(root, "course"))) for _ in "ab"]
    for start in starts:
        start.start()
    for start in starts:
        start.join()
    assert sorted(map(len, done)) == [0, 2]


@pytest.mark.install
def test_the_package_is_found_without_a_pth_file(root, tmp_path):
    (root / "kidsgames" / "__main__.py").write_text("print(ascii(__file__))")
    environment = Offline(root)
    environment.prepare(["course"])
    assert not list(root.rglob("*kidsgames*.pth"))
    found = subprocess.check_output([environment.python, "-I", "-m", "kidsgames"], cwd=tmp_path)
    assert ast.literal_eval(found.decode()) == str(root / "kidsgames" / "__main__.py")


@pytest.mark.install
@pytest.mark.parametrize(
    ("offered", "cause"),
    [
        ("unsuited", "could not be downloaded"),
        pytest.param("hatchling", "ready-made rare", marks=pytest.mark.beyond_the_sample),
    ],
)
def test_no_connection_and_no_wheel_are_told_apart(tmp_path, offered, cause):
    with zipfile.ZipFile(tmp_path / f"{offered}-1-py3-none-any.whl", "w") as wheel:
        about = f"Metadata-Version: 2.1\nName: {offered}\nVersion: 1"
        wheel.writestr(f"{offered}-1.dist-info/METADATA", about)
        wheel.writestr(f"{offered}-1.dist-info/WHEEL", "Wheel-Version: 1.0")
    (tmp_path / "rare-1.tar.gz").touch()  # Source alone is not even tried.
    variables = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": tmp_path.as_uri()}
    with pytest.raises(KidsGamesError, match=cause):
        Pip(Path(sys.executable), tmp_path, variables).install("rare==1")


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("due to an OSError: [Errno 28] No space left on device", Say.DISK_FULL),
        ("due to an OSError: [WinError 112] Der Speicherplatz reicht nicht aus", Say.DISK_FULL),
        ("HINT: this system does not have Windows Long Path support enabled.", Say.PATH_TOO_LONG),
        ("due to an OSError: [WinError 5] Access is denied: 'x.pyd'", Say.FILE_REFUSED),
        ("[SSL: CERTIFICATE_VERIFY_FAILED]\nNo matching distribution found for a", Say.CERTIFICATE),
        ("broken by 'ProxyError('Cannot connect to proxy.')'", Say.PROXY),
        ("ReadTimeoutError: Read timed out.", Say.NO_CONNECTION),
        ("due to an OSError: [WinError 50] The request is not supported", Say.SEE_ABOVE),
        ("due to an OSError: [Errno 130] Owner died", Say.SEE_ABOVE),
    ],
)
def test_a_failed_install_is_put_down_to_its_own_cause(printed, cause):
    assert Pip(Path(sys.executable), ROOT, {}).cause(printed).code is cause


@pytest.mark.parametrize(
    ("arguments", "module", "last"),
    [
        ([], "jupyterlab", "--LabApp.default_url=/lab/tree/notebooks/start.ipynb"),
        (["--port", "9000"], "jupyterlab", "9000"),
        (["play", "looping"], "kidsgames", "looping"),
        (["--double-click"], "kidsgames", "teach"),
        (["--double-click", "--no-browser"], "kidsgames", "--no-browser"),
        (["--double-click", "play", "looping"], "kidsgames", "looping"),
    ],
)
def test_options_go_to_jupyterlab_and_commands_to_kidsgames(monkeypatch, arguments, module, last):
    monkeypatch.setattr(Environment, "prepare", lambda self, groups: None)
    monkeypatch.setattr(Environment, "replace_process", lambda self, *words: words)
    words = launcher.main(arguments)
    assert (words[0], words[-1]) == (module, last)


@pytest.mark.parametrize("name", ["Start on Windows.bat", "Start on macOS.command"])
def test_in_a_students_handout_a_double_click_opens_the_notebooks(monkeypatch, tmp_path, name):
    (option,) = re.findall(r'start\.py"? (--\S+)', (ROOT / name).read_text())
    monkeypatch.setattr(launcher, "ROOT", tmp_path)
    monkeypatch.setattr(Environment, "prepare", lambda self, groups: None)
    monkeypatch.setattr(Environment, "replace_process", lambda self, *words: words)
    assert launcher.main([option]) == ("jupyterlab", *lab_options(tmp_path, []))


@pytest.mark.slow
def test_jupyterlab_takes_our_settings():
    from jupyterlab.labapp import LabApp

    app = LabApp()
    app.parse_command_line(lab_options(ROOT, []))
    assert "Markdown Preview" in Path(app.app_settings_dir, "overrides.json").read_text()


def test_an_old_python_gets_a_plain_message():
    ast.parse((ROOT / "start.py").read_text(), feature_version=(3, 4))
    code = "import runpy, sys; sys.version_info = 3, 9; runpy.run_path(sys.argv[1], {}, '__main__')"
    done = subprocess.run(
        [sys.executable, "-c", code, ROOT / "start.py"], capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr.startswith("kidsgames needs Python 3.11 or later, and this is Python 3.9.")


def test_the_quick_tests_are_the_linter_and_all_that_have_no_marker(monkeypatch):
    ran = []
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(Environment, "prepare", lambda self, groups: None)
    monkeypatch.setattr(Environment, "run", lambda self, *words, folder: ran.append(words))
    assert launcher.main(["test", "--quick"]) == 0
    assert [words[0] for words in ran] == ["ruff", "ruff", "pytest"]
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["pytest"]
    markers = [line.split(":")[0] for line in settings["ini_options"]["markers"]]
    assert f"not ({' or '.join(markers)})" in ran[-1]
