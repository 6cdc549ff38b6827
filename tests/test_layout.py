"""The shape of the project: imports, names, links and dependency lists."""

import ast
import json
import re
import sys
import tomllib
from urllib.parse import unquote

import pytest
import yaml
from helpers import LESSONS, ROOT, SHEETS, run_python
from packaging.requirements import Requirement

import kidsgames as kg

PACKAGE = ROOT / "kidsgames"
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]
LAYERS = [
    "errors",
    "in_browser",
    "calls",
    "files",
    "probabilities",
    "games",
    "markov",
    "analysis",
    "table",
    "saves",
]
LAYERS += [
    "display",
    "course",
    "site",
    "lab",
    "environment",
    "launcher",
    "commands",
    "cli",
    "__main__",
]
BEFORE_INSTALL = ("lab", "environment", "launcher")


def imports(path):
    """Each imported module, with the name of the function that imports it."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    owner = {inner: function.name for function in functions for inner in ast.walk(function)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, owner.get(node)) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module}.{alias.name}", owner.get(node)) for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.relative_to(PACKAGE).as_posix())
def test_imports_point_up(path):
    layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    for module, function in imports(path):
        top, *rest = module.split(".")
        if top != "kidsgames":
            assert top in sys.stdlib_module_names or layer not in ("games", *BEFORE_INSTALL)
        elif function != "plot":
            assert LAYERS.index(rest[0]) <= LAYERS.index(layer), module
            assert not (layer == "markov" and rest[0] == "games")
            assert not (layer == "analysis" and {"looping", "autofit"} & set(rest))


def test_every_public_name_exists_is_documented_and_is_no_module():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for name in kg.__all__:
        assert callable(getattr(kg, name))
        assert f"kg.{name}" in reference
        assert name not in {path.stem for path in MODULES}


@pytest.mark.parametrize(
    ("work", "unneeded"),
    [
        ("kg.simulate(kg.Looping(), 'hoarder', 5)", "sympy scipy matplotlib numpy"),
        (
            "kg.play(kg.Autofit(), ['human', 'simple'])._repr_mimebundle_()",
            "sympy scipy matplotlib",
        ),
        ("x = 1; kg.check.exact('x', 1)", "sympy scipy matplotlib numpy ipywidgets"),
        ("kg.win_chances(kg.Autofit('tiny'), 'simple')", "scipy matplotlib"),
        ("kg.turn_chain(kg.Autofit('tiny'), 'simple').simulate(9)", "sympy scipy matplotlib"),
    ],
)
def test_light_work_loads_no_heavy_library(work, unneeded):
    done = run_python(f"import sys, kidsgames as kg; {work}; print(*sys.modules)")
    assert done.returncode == 0, done.stderr
    assert not set(unneeded.split()) & set(done.stdout.split())


def prose(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".md":
        return text
    cells = json.loads(text)["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


@pytest.mark.parametrize(
    "page",
    [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md"), *LESSONS, *SHEETS],
    ids=lambda p: p.name,
)
def test_no_link_is_broken(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)[^)]*\)", prose(page))
    assert [target for target in targets if not (page.parent / unquote(target)).exists()] == []


def test_conda_and_the_locks_follow_pyproject():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    conda = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    assert set(wanted) <= {line.replace("-base", "") for line in conda if isinstance(line, str)}
    lock = (ROOT / "locks" / "course.txt").read_text()
    for requirement in map(Requirement, wanted):
        pins = re.findall(rf"^{requirement.name}==(\S+)", lock, re.MULTILINE)
        assert pins and all(pin in requirement.specifier for pin in pins)
