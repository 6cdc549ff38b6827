"""Reads results.json of format 1 as format 2, which has keys, notes as codes, and a term."""

from collections import Counter
from typing import Any

from kidsgames.grading.messages import Say
from kidsgames.grading.submissions import Submission
from kidsgames.grading.whose.systems import RECEIPT
from kidsgames.messages import to_data


def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    submissions = [Submission(**each) for each in stored.get("submissions", [])]
    sheets = Counter(each.sheet for each in submissions if each.sheet)
    main = sheets.most_common(1)[0][0] if sheets else ""  # The only one that had a column.
    firsts: dict[tuple[str, str, str], str] = {}
    for each in submissions:
        each.key = f"{each.owner} | {each.file} {each.contents}"  # As marks.json may have it.
        each.typed = each.student if each.named_by == "typed" else ""
        theirs = (other.sheet for other in submissions if other.owner == each.owner and other.sheet)
        each.came_with = main if each.sheet or len(sheets) == 1 else next(theirs, "")
        each.is_removed = bool(RECEIPT.fullmatch(each.file))
        # Its sentences cannot be turned back into codes, so they are kept as they were written.
        each.notes, each.problems = (
            [to_data(Say.AS_WRITTEN(text=text)) for text in texts]
            for texts in (each.notes, each.problems)
        )
        if len(each.typed.split()) > 1:  # These were one student's attempts, and they stay so.
            each.follows = firsts.setdefault((each.owner, each.folder, each.sheet), each.key)
    settings = dict(stored.get("settings", {}))
    column = settings.pop("column", None)
    column = column if len(sheets) == 1 else None  # Else it cannot be told whose it was.
    settings |= {
        "sheet": main,
        "gradebook_sheet": main,
        "columns": {main: column} if column else {},
    }
    return stored | {"settings": settings, "submissions": list(map(vars, submissions))}
