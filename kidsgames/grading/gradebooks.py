"""Reads a class list or a gradebook as it was exported, and fills in one column of it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import NamedTuple

from kidsgames.errors import KidsGamesError, unknown
from kidsgames.files import Upload
from kidsgames.grading.delimited import Field, decoded, rows_of
from kidsgames.grading.messages import Say

WHOLE_NAME = (
    "fullname",
    "student",
    "studentname",
    "name",
    "pupil",
    "pupilname",
    "learner",
    "nomcomplet",
    "vollstandigername",
    "nombrecompleto",
    "schuler",
    "eleve",
    "alumno",
)
FIRST_NAME = ("firstname", "givenname", "forename", "first", "vorname", "prenom", "nombre")
LAST_NAME = ("lastname", "surname", "familyname", "last", "nachname", "nom", "apellidos", "name")
GRADE = ("grade", "mark", "marks", "score", "points", "total")
NOT_PEOPLE = (
    "pointspossible",
    "studenttest",
    "teststudent",
    "total",
    "average",
    "date",
    "points",
    "classaverage",
)


class Person(NamedTuple):
    name: str
    lms_id: str
    fields: list[Field]


def words(name: str) -> list[str]:
    """A name's words, without capitals, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    letters = re.sub(r"[\u0300-\u036f'’]", "", letters)
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()


def _squashed(text: str) -> str:
    return "".join(words(text))


class Register:
    """A list of people: a CSV with a header, or just one name a line."""

    def __init__(self, file: Upload) -> None:
        self.name = file.name
        self._mark, self._encoding, self._text = decoded(file)
        self._separator, rows = _split(self._text)
        found = next(
            ((n, c) for n in range(min(30, len(rows))) if (c := _name_columns(rows[n:]))), None
        )
        top, columns = found or (-1, [])
        self.header = [field.text for field in rows[top]] if found else []
        self._is_moodle = bool(found) and _is_moodle(rows[top:])
        self._extras = [
            row for row in rows[top + 1 :] if "pointspossible" in [_squashed(f.text) for f in row]
        ]
        self.people = []
        for row in rows[top + 1 :]:
            texts = [field.text for field in row] + [""] * len(self.header)
            if found:
                name = " ".join(texts[column] for column in columns).strip()
            else:
                name = ", ".join(text for text in texts if not re.search(r"@|^[\d.]*$", text))
            is_header = texts[: len(self.header)] == self.header and bool(found)
            if (
                words(name)
                and _squashed(name) not in NOT_PEOPLE
                and not is_header
                and name[0] != "#"
            ):
                self.people.append(Person(name, self._id(texts), row))
        if not self.people:
            raise KidsGamesError(Say.LISTS_NOBODY(name=file.name))
        self._by_name: dict[str, set[int]] = {}
        for number, person in enumerate(self.people):
            for spelling in _spellings(person.name):
                self._by_name.setdefault(spelling, set()).add(number)

    def _id(self, texts: list[str]) -> str:
        if self._is_moodle:
            return "".join(re.findall(r"\d+", texts[0])[-1:])
        squashed = list(map(_squashed, self.header))
        # Another list's "ID" would be the school's own number, not the one in a file's name.
        is_canvas = {"student", "id"} <= set(squashed) and {"section", "sisuserid"} & set(squashed)
        return texts[squashed.index("id")].removesuffix(".0") if is_canvas else ""

    def find(self, name: str, lms_id: str) -> int | None:
        """A person's place in the list, unless there is none or it could be either of two."""
        if lms_id and any(person.lms_id for person in self.people):
            places = {n for n, person in enumerate(self.people) if person.lms_id == lms_id}
        else:
            places = set().union(*(self._by_name.get(s, ()) for s in _spellings(name)))
            if len(places) > 1:
                places = {n for n in places if self.people[n].name.casefold() == name.casefold()}
        return places.pop() if len(places) == 1 else None

    def grade_column(self, wanted: str | None, titles: Iterable[str] = ()) -> int:
        """The column called `wanted`, or else the only one that could be meant."""
        if not self.header:
            raise KidsGamesError(Say.NO_HEADER(name=self.name))
        names = [_squashed(re.sub(r"\(\d+\)$", "", text)) for text in self.header]
        everything = range(len(names))
        if wanted:
            guesses = [
                [
                    n
                    for n in everything
                    if _squashed(wanted) in (names[n], _squashed(self.header[n]))
                ]
            ]
        else:
            # Unless a column is plainly the one, we never guess at one that is full of marks.
            filled = [
                sum(bool(self._cell(person, n)) for person in self.people) for n in everything
            ]
            free = [n for n in everything if names[n] and filled[n] <= len(self.people) / 2]
            canvas = [n for n in everything if re.search(r"\(\d+\)$", self.header[n])]
            known = {_squashed(part) for title in titles for part in (title, *title.split(". "))}
            named_after_the_sheet = [n for n in everything if names[n] and names[n] in known]
            moodles = [n for n in everything[2:-1] if self._is_moodle and self._is_maximum(n + 1)]
            guesses = [named_after_the_sheet, moodles[:1]]
            if canvas:
                guesses.append([n for n in free if n in canvas])
            else:
                called_grade = [n for n in free if names[n] in GRADE]
                empty = [n for n in free if not filled[n]]
                guesses += [called_grade, empty]
        for guess in guesses:
            if len(guess) == 1:
                return guess[0]
        if wanted and not guesses[0]:
            raise KidsGamesError(unknown(Say.NO_SUCH_COLUMN, wanted, self.header, file=self.name))
        raise KidsGamesError(Say.WHICH_COLUMN(name=self.name, columns=", ".join(self.header)))

    def maximum(self, column: int) -> float | None:
        """What the gradebook says that a column is marked out of."""
        texts = [row[column].text for row in self._extras if len(row) > column]
        if self._is_moodle and self._is_maximum(column + 1):
            texts = [self._cell(self.people[0], column + 1)]
        return next(
            (float(t.replace(",", ".")) for t in texts if re.fullmatch(r"\d+([.,]\d+)?", t)), None
        )

    def filled(self, column: int, totals: Mapping[int, float]) -> bytes:
        """The file again, byte for byte, but for these people's cells in one column."""
        text, point = self._text, self._decimal_point()
        for place in sorted(totals, reverse=True):
            fields, value = self.people[place].fields, f"{totals[place]:g}".replace(".", point)
            missing = max(0, column + 1 - len(fields))
            _, start, end = fields[min(column, len(fields) - 1)]
            if self._separator in value or (
                not missing and text[start:end].lstrip().startswith('"')
            ):
                value = f'"{value}"'
            text = (
                text[: end if missing else start] + self._separator * missing + value + text[end:]
            )
        return self._mark + text.encode(self._encoding)

    def _decimal_point(self) -> str:
        """The one that the file uses most. With no decimals in it, its separator tells."""
        cells = " ".join(field.text for person in self.people for field in person.fields)
        if points := re.findall(r"(?<![\d.,])\d+([.,])\d+(?![\d.,])", cells):
            return str(Counter(points).most_common(1)[0][0])
        return "," if self._separator == ";" else "."

    def _cell(self, person: Person, column: int) -> str:
        return person.fields[column].text if column < len(person.fields) else ""

    def _is_maximum(self, column: int) -> bool:
        texts = {self._cell(person, column) for person in self.people}
        return len(texts) == 1 and bool(re.fullmatch(r"\d+([.,]\d+)?", texts.pop()))


def _spellings(name: str) -> set[str]:
    """A name's words run together in every order, since Canvas puts the last name first."""
    parts = words(name)
    return {"".join(order) for order in (permutations(parts) if len(parts) <= 5 else [parts])} - {
        ""
    }


def _split(text: str) -> tuple[str, list[list[Field]]]:
    """The separator that makes most sense of a list of people, and the rows."""

    def merit(separator: str) -> tuple[bool, int]:
        rows = splits[separator]
        has_header = any(
            len(rows[n]) > 1 and _name_columns(rows[n:]) for n in range(min(30, len(rows)))
        )
        return has_header, sum(len(row) > 1 for row in rows)

    splits = {separator: rows_of(text, separator) for separator in "\t;|,"}
    best = max(splits, key=merit)
    if not merit(best)[0] and splits["\t"] and _name_columns(splits["\t"]):
        best = "\t"
    return best, splits[best]


def _is_moodle(rows: list[list[Field]]) -> bool:
    """Whether a list is Moodle's, whose first column is like "Participant 123" in any language."""
    prefixes = [re.fullmatch(r"(\D{4,})\d+", row[0].text) for row in rows[:3]]
    return (
        len(rows) > 1
        and len(rows[0]) > 3
        and not prefixes[0]
        and all(prefixes[1:])
        and len({row[0].text for row in rows[:3]}) == len(prefixes)
        and _squashed(rows[0][0].text) not in WHOLE_NAME
    )


def _name_columns(rows: list[list[Field]]) -> list[int]:
    """Where the names are, if the first of these rows is a header."""
    names = [_squashed(field.text) for field in rows[0]]

    def place(known: tuple[str, ...]) -> list[int]:
        places = [names.index(word) for word in known if word in names]
        below = [field.text for row in rows[1:2] for field in row] + [""] * len(names)
        return sorted(places, key=lambda n: below[n].isdigit())[:1]  # "Student" may be a number.

    if place(FIRST_NAME) and place(LAST_NAME):
        return place(FIRST_NAME) + place(LAST_NAME)
    return place(WHOLE_NAME) or ([1] if _is_moodle(rows) else place(LAST_NAME + FIRST_NAME))
