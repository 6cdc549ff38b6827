"""The package works when it is installed, away from the project's folder."""

import ast
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT
from home_server import SignedIn, printed_link
from servers import Server

SOURCES = ("kidsgames", "notebooks", "exercises", "solutions", "docs")


def run(*command, folder):
    left_out = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    variables = {name: value for name, value in os.environ.items() if name not in left_out}
    options = {"capture_output": True, "text": True, "errors": "replace", "env": variables}
    return subprocess.run(list(map(str, command)), cwd=folder, **options)


def succeed(*command, folder):
    done = run(*command, folder=folder)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "project"
    for name in SOURCES:
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, project)
    return project


def wheel(project):
    options = ["--no-deps", "--no-build-isolation"]
    succeed(sys.executable, "-m", "pip", "wheel", *options, ".", folder=project)
    (built,) = project.glob("*.whl")
    with zipfile.ZipFile(built) as archive:
        names = set(archive.namelist())
    assert not [name for name in names if "solutions" in name or "teaching" in name]
    return built


def git_url(project):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    settings = ["user.name=Test", "user.email=test@example.org", "commit.gpgsign=false"]
    who = [word for setting in settings for word in ("-c", setting)]
    for words in (["init"], ["add", "."], [*who, "commit", "-m", "Everything"]):
        succeed("git", *words, folder=project)
    return f"git+{project.as_uri()}"


@pytest.mark.install
def test_a_wheel_holds_the_whole_package_and_can_copy_out_the_course(project, tmp_path):
    """This borrows our own libraries. The next test installs those too, which is much slower."""
    unpacked, work = tmp_path / "site-packages", tmp_path / "work"
    with zipfile.ZipFile(wheel(project)) as archive:
        archive.extractall(unpacked)
    sources = [path for path in (project / "kidsgames").rglob("*") if path.is_file()]
    assert sources
    assert [path for path in sources if not (unpacked / path.relative_to(project)).exists()] == []
    shutil.rmtree(project)
    # With -c, the working folder comes first on the path, ahead of the project that we are testing.
    code = "import kidsgames.cli.main as cli; print(ascii(cli.__file__)); exit(cli.main())"
    printed = succeed(sys.executable, "-c", code, "start", work, "--no-open", folder=unpacked)
    assert Path(ast.literal_eval(printed.splitlines()[0])).is_relative_to(unpacked.resolve())
    assert (work / "notebooks" / "05-what-must-i-remember.ipynb").exists()
    assert (work / "exercises" / "06-exactly-how-many-turns.ipynb").exists()


@pytest.mark.install
@pytest.mark.beyond_the_sample
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_kit_does_its_main_jobs(project, tmp_path, source):
    work = tmp_path / "work"
    succeed(sys.executable, "-m", "venv", "clean", folder=tmp_path)
    programs = tmp_path / "clean" / ("Scripts" if os.name == "nt" else "bin")
    pins = ["--no-compile", "--constraint", ROOT / "locks" / "course.txt"]
    succeed(programs / "python", "-m", "pip", "install", *pins, source(project), folder=tmp_path)
    shutil.rmtree(project, ignore_errors=True)

    kidsgames = programs / "kidsgames"
    nbval = [programs / "pytest", "--nbval-lax", "--nbval-current-env"]
    succeed(kidsgames, "start", work, "--no-open", folder=tmp_path)
    succeed(*nbval, "notebooks/05-what-must-i-remember.ipynb", folder=work)
    sheet = work / "exercises" / "06-exactly-how-many-turns.ipynb"
    sheet.write_text(sheet.read_text("utf-8").replace("two_steps = ...", "two_steps = 6"), "utf-8")
    checked = run(*nbval, sheet, folder=work).stdout
    assert "four_sided: " in checked and "two_steps: " not in checked

    figures = succeed(
        kidsgames, "analyse", "autofit", "--board=tiny", "--players=1", "--json", folder=work
    )
    assert json.loads(figures)["mean_turns"]["fraction"] == "1030579/170100"
    bot = "kg.simulate(kg.Looping(), ['expert', 'random'], 20, seed=1).win_chances[0]"
    code = f"import kidsgames as kg; print({bot})"
    assert float(succeed(programs / "python", "-c", code, folder=work)) > 0.7
    server = Server(work, "kidsgames", "teach")
    server.command[0] = programs / "python"
    with server:
        home = SignedIn(printed_link(server))
        assert "Where will I land?" in home.text() and "Make the handout" not in home.text()
        assert "<h1" in home.text("docs/looping.html")
    succeed(kidsgames, "print", "looping", "--out", "park.pdf", folder=work)
    assert (work / "park.pdf").read_bytes().startswith(b"%PDF")
    assert "--solutions DIR" in run(kidsgames, "grade", sheet, "--out", "marks", folder=work).stderr
