"""Finds a submission's row in a register, by evidence.

Each piece of evidence points to some rows, or to none. A submission belongs to a row when the
evidence points to that row alone, and none of it points to another.
"""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from kidsgames.grading.messages import Say
from kidsgames.grading.submissions import Submission
from kidsgames.grading.whose.systems import LASTING
from kidsgames.messages import Message
from kidsgames.registers.names import could_be, spellings, squashed, words
from kidsgames.registers.register import Person, Register

LONGEST_RUN = 8  # Words in a row that may make up a name.
People = set[Person]


class Match(NamedTuple):
    people: list[Person]  # One, or a group's members, or in a doubt none.
    doubt: Message | None = None
    by_id: bool = False  # Whether an id or a login confirms it.
    is_group: bool = False
    by_teacher: bool = False


class Evidence(NamedTuple):
    """The rows that each piece points to. A piece that points to none is left out."""

    ids: list[People]
    names: list[People]
    hints: list[People]  # Parts of names. They can speak against a row, but never decide for it.


class Matcher:
    """A register, indexed by everything that can point to a row."""

    def __init__(self, register: Register) -> None:
        self.register = register
        self._names, self._words, self._logins, self._ids, self._groups = (
            defaultdict[str, People](set) for _ in range(5)
        )
        for person in register.people:
            for index, keys in (
                (self._names, person.spellings),
                (self._words, words(person.name)),
                (self._logins, person.logins),
                (self._ids, [person.lms_id]),
                (self._groups, person.groups),
            ):
                for key in filter(None, keys):
                    index[key].add(person)

    def match(self, submission: Submission, listed: Person | None = None) -> Match:
        """Whose it is. What another register says of them, if they are `listed`, counts too."""
        evidence = self._evidence(submission)
        if members := self._members(submission):
            # In Moodle, a group's id is no participant's.
            ids = evidence.ids if submission.named_by in LASTING else []
            if others := [each for each in (*ids, *evidence.names) if not each & members]:
                return _conflict([members, *others])
            return Match(_in_order(members), is_group=True)
        if by_id := self._by_id(submission):
            # A number that is not theirs for good may be a group's, or from another site.
            is_sure = submission.named_by in LASTING or submission.is_anonymous
            if not is_sure and not any(_is_called(each, submission.student) for each in by_id):
                return _conflict([by_id, *evidence.names])
        elif self._has_ids_of(submission) and submission.named_by in LASTING:
            return Match([], Say.OTHER_ID(file=self.register.name))
        if listed:
            more = self._evidence_of(listed)
            evidence = Evidence(
                evidence.ids + more.ids, evidence.names + more.names, evidence.hints
            )
        return self._decide(evidence, submission)

    def match_person(self, listed: Person) -> Match:
        """The row of someone from another register."""
        return self._decide(self._evidence_of(listed), None)

    def likely(self, submission: Submission) -> list[Person]:
        """Whom to suggest to the teacher, in a doubt."""
        ids, names, hints = self._evidence(submission)
        texts = [submission.student, *map(" ".join, submission.path_words)]
        for text in [] if submission.is_anonymous else texts:
            near = difflib.get_close_matches(squashed(text), self._names, cutoff=0.8)
            hints += [*(self._names[spelling] for spelling in near), self._partly(text)]
        return _in_order(set[Person]().union(*ids, *names, *hints))

    def _decide(self, evidence: Evidence, submission: Submission | None) -> Match:
        ids, names, hints = evidence
        if not ids and not names:
            return Match([], Say.NOT_LISTED(file=self.register.name))
        common = set.intersection(*ids, *names)
        # Alex may be short for Alexander, though the class has another Alex.
        if submission and any(could_be(submission.typed, each.name) for each in common):
            hints = []
        if not common or not all(hint & common for hint in hints):
            return _conflict([*ids, *names, *hints])
        if len(common) > 1:
            return Match([], Say.NAMESAKES(names=_names(common)))
        return Match(list(common), by_id=any(len(people) == 1 for people in ids))

    def _evidence(self, submission: Submission) -> Evidence:
        ids, names, hints = [self._by_id(submission)], list[People](), list[People]()
        if not submission.is_anonymous:
            ids.append(self._logins.get(squashed(submission.login), set()))
            if submission.lms_id:
                names.append(self._named(submission.student))
            whole = self._named(submission.typed)
            parts = re.split(r"[:;,/()&+]| - | and ", submission.typed)
            names += [whole] if whole else map(self._named, parts)
            ids.append(self._by_login(squashed(submission.typed), is_alone=True))
            hints += [] if whole else [self._partly(submission.typed)]
            for part in submission.path_words:
                for run in self._runs(part, submission):
                    names.append(self._names.get(run, set()))
                    if not submission.lms_id:  # The numbers in a system's paths are its own.
                        ids.append(self._by_login(run, is_alone=run == "".join(part)))
        return Evidence(*(list(filter(None, each)) for each in (ids, names, hints)))

    def _evidence_of(self, listed: Person) -> Evidence:
        # Short numbers may only count the rows.
        logins = [login for login in listed.logins if len(login) > 3 or not login.isdigit()]
        ids = [self._logins[login] for login in logins if login in self._logins]
        named = set[Person]().union(*(self._names.get(each, ()) for each in listed.spellings))
        return Evidence(ids, [named] if named else [], [])

    def _has_ids_of(self, submission: Submission) -> bool:
        return submission.named_by == self.register.system and bool(self._ids)

    def _by_id(self, submission: Submission) -> People:
        return self._ids.get(submission.lms_id, set()) if self._has_ids_of(submission) else set()

    def _by_login(self, text: str, is_alone: bool) -> People:
        """Who has this login, unless it could stand there by chance or is another's first name."""
        people = self._logins.get(text, set())
        is_long = len(text) >= (5 if not is_alone else 3 if text.isdigit() else 2)
        return people if is_long and self._words.get(text, set()) <= people else set()

    def _members(self, submission: Submission) -> People:
        """Only a system's folder is a group's. A plain one called 11B may be anyone's in 11B."""
        if not submission.lms_id or self._named(submission.student):
            return set()
        return self._groups.get(squashed(submission.student), set())

    def _named(self, name: str) -> People:
        """Who has this whole name. Zoë is not Zoe, but Zoe may be Zoë in a hurry."""
        for text in (name, " ".join(word for word in name.split() if not re.search(r"\d", word))):
            if people := set[Person]().union(*(self._names.get(s, ()) for s in spellings(text))):
                accents = _accents(text)
                return {
                    each for each in people if accents and _accents(each.name) == accents
                } or people
        return set()

    def _partly(self, name: str) -> People:
        sharing = set[Person]().union(*(self._words.get(word, ()) for word in words(name)))
        return {person for person in sharing if could_be(name, person.name)}

    def _runs(self, part: list[str], submission: Submission) -> list[str]:
        """The words in a row that spell a name or a login, and are not part of a longer one."""
        own = spellings(submission.typed) | spellings(
            submission.student if submission.lms_id else ""
        )
        runs, covered = [], 0
        for start in range(len(part)):
            for end in range(min(len(part), start + LONGEST_RUN), max(start, covered), -1):
                run = "".join(part[start:end])
                if run in self._names or run in self._logins or run in own:
                    runs.append(run)
                    covered = end
                    break
        return runs


def _accents(name: str) -> set[str]:
    letters = unicodedata.normalize("NFC", name.casefold())
    return {letter for letter in letters if letter.isalpha() and not letter.isascii()}


def _is_called(person: Person, name: str) -> bool:
    """Whether a system's name for someone is this person's, give or take a middle name."""
    shared = set(words(name)) & set(words(person.name))
    is_close = len(shared) > 1 and could_be(name, person.name)
    return is_close or not person.spellings.isdisjoint(spellings(name))


def _conflict(pieces: list[People]) -> Match:
    return Match([], Say.CONFLICT(names=_names(set[Person]().union(*pieces))))


def _in_order(people: Iterable[Person]) -> list[Person]:
    return sorted(people, key=lambda person: person.row)


def _names(people: People) -> str:
    return "; ".join(person.name for person in _in_order(people)[:6])
