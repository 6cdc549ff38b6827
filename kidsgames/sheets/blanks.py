"""Takes the answers out of a solution's code, where they are marked with # SOLUTION."""

import ast
import re
from typing import Any

from kidsgames.errors import KidsGamesError
from kidsgames.sheets.messages import Say
from kidsgames.sheets.notebooks import is_check, statements

LINE_MARK = re.compile(r"#\s*SOLUTION\s*$", re.IGNORECASE)
BLOCK = re.compile(r"(?ims)^([ \t]*)#\s*BEGIN SOLUTION[ \t]*\n(.*?)^[ \t]*#\s*END SOLUTION[ \t]*$")


def blanked_code(source: str) -> tuple[str, str]:
    """Return ("code", the cell with blanks in it), or for a check ("check", its variable)."""
    body = statements(source)
    if checks := [node for node in body if is_check(node)]:
        call: Any = checks[0].value  # type: ignore[attr-defined]
        if not isinstance(call.func, ast.Attribute) or call.func.attr in ("check", "score"):
            raise KidsGamesError(Say.NOT_A_SOLUTION())
        if len(body) > 1 or not call.args or not isinstance(call.args[0], ast.Constant):
            raise KidsGamesError(Say.CHECK_NOT_ALONE())
        return "check", str(call.args[0].value)

    def blank_block(block: re.Match[str]) -> str:
        returns = block[1] and re.search(r"(?m)^\s*return\b", block[2])
        assigned = [] if block[1] else re.findall(r"(?m)^(\w+)\s*=(?!=)", block[2])
        return block[1] + (
            "return ..." if returns else f"{assigned[-1]} = ..." if assigned else "..."
        )

    source = BLOCK.sub(blank_block, source)
    lines = source.split("\n")
    nodes = [inner for node in statements(source) for inner in ast.walk(node)]
    marked = [
        node
        for node in nodes
        if isinstance(node, ast.Assign | ast.Return)
        and node.value
        and node.end_lineno
        and any(LINE_MARK.search(lines[line - 1]) for line in (node.lineno, node.end_lineno))
    ]
    for node in sorted(marked, key=lambda node: -node.lineno):
        lead = "return" if isinstance(node, ast.Return) else f"{ast.unparse(node.targets[0])} ="
        is_essay = '"""' in lines[node.lineno - 1]
        blank = '"""\n...\n"""' if is_essay else "..."
        lines[node.lineno - 1 : node.end_lineno] = [f"{' ' * node.col_offset}{lead} {blank}"]
    source = "\n".join(lines)
    if stray := re.search(r"(?im)#\s*((BEGIN|END)\s*)?SOLUTION\b.*", source):
        raise KidsGamesError(Say.STRAY_MARK(mark=stray[0]))
    return "code", source
