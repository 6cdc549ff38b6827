"""The shape of the project: imports, names, links and dependency lists."""

import ast
import graphlib
import re
import sys
import tomllib
from collections import Counter
from importlib.metadata import packages_distributions
from operator import attrgetter

import pytest
import yaml
from helpers import ROOT, run_python
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import kidsgames as kg

PACKAGE = ROOT / "kidsgames"
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]
PACKAGES = sorted(path.parent.name for path in PACKAGE.glob("*/__init__.py"))
SHARED = {path.stem for path in PACKAGE.glob("[a-z]*.py")} - {"cli", "commands"}
COMMAND = {"__main__", "cli", "commands"}
DRAWS = {"plot", "_repr_mimebundle_"}  # These methods may reach up, to draw.
IN_A_BROWSER = {"js", "pyodide_js"}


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


def allowed(part):
    """What a package, or a module at the top, may import. A package says so itself."""
    if part in COMMAND:
        return {*PACKAGES, *SHARED, *COMMAND}
    if part in SHARED:
        return SHARED
    opening = ast.get_docstring(ast.parse((PACKAGE / part / "__init__.py").read_text("utf-8")))
    (listed,) = re.findall(r"May import: ([^.]*)", opening)
    return {part, *SHARED} | set(re.findall(r"\w+", listed)) & set(PACKAGES)


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


@pytest.mark.parametrize("path", MODULES, ids=name_of)
def test_a_module_imports_only_what_its_package_allows(path):
    part = name_of(path).split(".")[1]
    for module, function in imports(path):
        top, *rest = module.split(".")
        if top != "kidsgames":
            assert top in sys.stdlib_module_names or part not in ("games", "launcher")
        elif function not in DRAWS or rest[0] != "drawing":
            assert rest[0] in allowed(part), module
            assert not (part == "analysis" and {"looping", "autofit", "catalogue"} & set(rest))


def test_the_rules_library_stands_alone():
    assert allowed("games") - SHARED == {"games"} and allowed("markov") - SHARED == {"markov"}
    assert allowed("analysis") - SHARED == {"analysis", "games", "markov"}


def test_no_modules_import_each_other_in_a_circle():
    names = set(map(name_of, MODULES))
    needs = {
        name_of(path): {
            module if module in names else module.rpartition(".")[0]
            for module, function in imports(path)
            if function not in DRAWS
        }
        for path in MODULES
    }
    assert names <= set(graphlib.TopologicalSorter(needs).static_order())  # A circle raises.


def test_no_folder_is_crowded_and_the_tests_mirror_the_package():
    assert max(Counter(path.parent for path in MODULES).values()) <= 13
    folders = {path.parent.name for path in (ROOT / "tests").glob("*/test_*.py")}
    assert folders - {"browser", "released"} == set(PACKAGES)


def test_a_class_name_means_one_thing():
    each_has_its_own = {"Say", "State", "View", "Board"}  # Each package, or each game.
    names = Counter(
        node.name
        for path in MODULES
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef)
    )
    assert {name for name, count in names.items() if count > 1} == each_has_its_own


def takes_the_computers_encoding(call):
    name, given = ast.unparse(call.func), {keyword.arg for keyword in call.keywords}
    if name in ("open", "os.fdopen"):
        is_text = not (call.args[1:] and "b" in ast.unparse(call.args[1]))
        return is_text and "encoding" not in given
    places = {"read_text": 1, "write_text": 2}.get(name.rpartition(".")[2], 0)
    return "encoding" not in given and (
        "text" in given if "subprocess." in name else len(call.args) < places
    )


def test_no_text_is_left_to_the_computers_own_encoding():
    """It is not UTF-8 on Windows, and the tests run in UTF-8 mode, which would hide that."""
    assert [
        f"{path.name}:{node.lineno}"
        for path in MODULES
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and takes_the_computers_encoding(node)
    ] == []


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = project["dependencies"] + project["optional-dependencies"]["site"]
    declared = {canonicalize_name(Requirement(line).name) for line in lines}
    imported = {module.split(".")[0] for path in MODULES for module, _ in imports(path)}
    providers = packages_distributions()
    for name in imported - {"kidsgames", *sys.stdlib_module_names, *IN_A_BROWSER}:
        assert declared & set(map(canonicalize_name, providers[name])), name


def test_every_public_name_exists_is_documented_and_is_no_module():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for name in [*set(kg.__all__) - {"pieces"}, *(f"pieces.{each}" for each in kg.pieces.__all__)]:
        assert callable(attrgetter(name)(kg)) or name.isupper()
        assert f"kg.{name}" in reference
        assert name not in {path.stem for path in MODULES} | set(PACKAGES)


@pytest.mark.parametrize(
    ("work", "unneeded"),
    [
        ("kg.simulate(kg.Looping(), 'hoarder', 5)", "sympy scipy matplotlib numpy"),
        (
            "kg.play(kg.Autofit(), ['human', 'simple'])._repr_mimebundle_()",
            "sympy scipy matplotlib",
        ),
        (
            "from kidsgames.web.running import run_cell; "
            "cell = 'kg.simulate(kg.Looping(), \"eager\", 5).plot()'; "
            "assert '<svg' in run_cell(cell, {'kg': kg})[0]",
            "sympy scipy matplotlib numpy ipywidgets",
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


def test_conda_and_the_locks_follow_pyproject():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    conda = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    assert set(wanted) <= {
        line.replace("-base", "").replace("_", "-") for line in conda if isinstance(line, str)
    }
    lock = (ROOT / "locks" / "course.txt").read_text()
    for requirement in map(Requirement, wanted):
        pins = re.findall(rf"^{requirement.name}==(\S+)", lock, re.MULTILINE)
        assert pins and all(pin in requirement.specifier for pin in pins)
