"""Delivers our JavaScript, which is written as ES modules and has no build step.

The site and the projector serve the files exactly as they are (`served_scripts`). The name of their
folder holds a hash of them all, so a browser can never mix a module that it has cached with a newer
one. A page preloads all that its script imports (`addresses_to_load`), so that the browser need not
wait for one file to learn of the next.

A notebook's widget is given one string of code, and an exam paper's page is one file, so neither
can import anything. For them, `bundle` follows the import lines, and joins the modules that it
finds. Each module becomes a function that returns its exports, so its other names stay private.

To keep this short, a module may use only these forms, each at the start of a line, and modules may
not import each other in a circle. Any other form is an error.

    import { a, b } from "./x.js";      export function a ...     export const b ...
    import view from "./x.js";          export async function ... export class C ...
    import "./x.js";                    export default ...

A script is named as in assets.py: "package/file.js" is package/static/file.js.
"""

import re
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256
from posixpath import dirname, join, normpath

from kidsgames.drawing.html.assets import PACKAGE, asset_path

IMPORT = re.compile(
    r'(?m)^import (?:(?P<names>\{ \w+(?:, \w+)* \}|\w+) from )?"(?P<file>\.[^"]+)";$'
)
EXPORT = re.compile(r"(?m)^export (?=(?:async function|function|class|const) (\w+))")
DEFAULT_EXPORT = re.compile(r"(?m)^export default ")
OTHER_FORM = re.compile(r"(?m)^(?:import|export)\b.*|\bimport(?:\(|\.meta).*")


def served_scripts(*packages: str) -> dict[str, str]:
    """The text of every script in these packages, such as "classroom/site", by its address."""
    folders = tuple(f"{package}/" for package in packages)
    wanted = {path: text for path, text in _sources().items() if path.startswith(folders)}
    return {f"{_folder()}/{path}": text for path, text in wanted.items()}


def script_address(name: str) -> str:
    """The address of one script among the `served_scripts`."""
    return f"{_folder()}/{asset_path(name, 'static')}"


def addresses_to_load(name: str) -> list[str]:
    """The addresses of all the modules that a script needs, and last its own."""
    return [f"{_folder()}/{path}" for path in _modules_in_order(name)]


def bundle(name: str) -> str:
    """A script and all that it imports, as one script with the same default export, if any."""
    paths = _modules_in_order(name)
    lines = ["const kidsgamesModules = {};", *map(_as_function, paths)]
    if DEFAULT_EXPORT.search(_source(paths[-1])):
        lines.append(f"export default {_exports_of(paths[-1])}.default;")
    return "\n".join(lines)


def _as_function(path: str) -> str:
    def import_as_constant(line: re.Match[str]) -> str:
        names, exports = line["names"], _exports_of(_resolve(line["file"], path))
        if not names:
            return ""
        return f"const {names} = {exports}{'' if names.startswith('{') else '.default'};"

    source = _source(path)
    exported = EXPORT.findall(source)
    body = EXPORT.sub("", IMPORT.sub(import_as_constant, source))
    body, has_default = DEFAULT_EXPORT.subn("const defaultExport = ", body)
    if has_default:
        exported.append("default: defaultExport")
    if other := OTHER_FORM.search(body):
        raise ValueError(f"{path} cannot be bundled, because of: {other[0].strip()}")
    returned = ", ".join(exported)
    return f'{_exports_of(path)} = (() => {{\n"use strict";\n{body}return {{ {returned} }};\n}})();'


def _exports_of(path: str) -> str:
    return f'kidsgamesModules["{path}"]'


def _modules_in_order(name: str) -> list[str]:
    """The paths of a script and all that it imports, with each one after those that it imports."""
    imports: dict[str, list[str]] = {}
    waiting = [asset_path(name, "static")]
    while waiting:
        if (path := waiting.pop()) not in imports:
            lines = IMPORT.finditer(_source(path))
            imports[path] = [_resolve(line["file"], path) for line in lines]
            waiting += imports[path]
    return list(TopologicalSorter(imports).static_order())


def _resolve(file: str, importer: str) -> str:
    return normpath(join(dirname(importer), file))


def _source(path: str) -> str:
    return (PACKAGE / path).read_text(encoding="utf-8")


def _sources() -> dict[str, str]:
    # Other names are strays, such as "._dom.js" from macOS or a sync program's conflicted copy.
    files = [file for file in PACKAGE.rglob("static/*.js") if re.fullmatch(r"[\w-]+", file.stem)]
    paths = sorted(file.relative_to(PACKAGE).as_posix() for file in files)
    return {path: _source(path) for path in paths}


@cache
def _folder() -> str:
    return f"scripts-{sha256(repr(_sources()).encode()).hexdigest()[:10]}"
