"""Stops a build if a model answer may be about to go into the students' copy."""

import re

from kidsgames.checking.answering.cells import defines
from kidsgames.errors import KidsGamesError
from kidsgames.sheets.messages import Say
from kidsgames.sheets.notebooks import checked_in
from kidsgames.sheets.sheet import Sheet

# As "**Lösung.**" and "### Answer" do. No word of any one language can be looked for.
OPENS_LIKE_A_TITLE = re.compile(r"\s*(>\s*)?(\*\*|__|#|<(b|strong|h\d)\b|[^\n]+\n(===|---))")
OPENS_IN_BOLD = re.compile(r"\s*(>\s*)?(\*\*|__|<(b|strong)\b)")


def check_for_leaks(sheet: Sheet) -> list[str]:
    """Refuse a doubtful text cell between an answer and its check. Warn of one just after it."""
    cells, warnings = sheet.solution.cells, list[str]()
    is_doubtful = [
        kind != "code" and not is_secret and "keep" not in tags
        for (kind, _), is_secret, tags in zip(
            cells, sheet.is_secret, sheet.solution.tags, strict=True
        )
    ]

    def facts(number: int) -> dict[str, object]:
        opening = cells[number][1].strip().split("\n")[0][:40]
        return {"name": sheet.path.name, "number": number + 1, "opening": opening}

    for variable in sheet.variables:
        code = [(n, source) for n, (kind, source) in enumerate(cells) if kind == "code"]
        check = min((n for n, source in code if variable in checked_in(source)), default=0)
        answer = max(
            (n for n, source in code if n < check and defines(source, variable)), default=check
        )
        for number in range(answer + 1, check):
            if is_doubtful[number] and OPENS_LIKE_A_TITLE.match(cells[number][1]):
                raise KidsGamesError(Say.MAY_LEAK(**facts(number)))
        # After a check, such a cell may well be the next question, so it is only pointed out.
        below = check + 1
        is_last_text = below < len(cells) and sheet.solution.kinds[below + 1 : below + 2] != [
            "code"
        ]
        if is_last_text and is_doubtful[below] and OPENS_IN_BOLD.match(cells[below][1]):
            warnings.append(Say.STUDENTS_GET(**facts(below)))
    return warnings
