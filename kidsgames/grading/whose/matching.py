"""Finds a submission's row in a register, by evidence.

Each piece of evidence points to some rows, or to none. A submission belongs to a row when the
evidence points to that row alone, and none of it points to another.
"""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from kidsgames.grading.messages import Say
from kidsgames.grading.submissions import Submission
from kidsgames.grading.whose.systems import LASTING
from kidsgames.messages import Message
from kidsgames.registers.names import (
    accents,
    could_be,
    lacks_a_middle,
    login_key,
    spellings,
    squashed,
    words,
)
from kidsgames.registers.register import Person, Register

LONGEST_RUN = 8  # Words in a row that may make up a name.
LIKE_A_GROUP = re.compile(r"(?i)\d|^team|^group")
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
        evidence, is_lasting = self._evidence(submission), submission.named_by in LASTING
        if members := self._members(submission):
            ids = evidence.ids if is_lasting else []  # In Moodle, a group's id is no participant's.
            if others := [each for each in (*ids, *evidence.names) if not each & members]:
                return _conflict([members, *others])
            return Match(_in_order(members), is_group=True)
        by_id, stated = self._by_id(submission), self._stated(submission)
        if by_id and (is_lasting or submission.is_anonymous):
            stated = []  # The name may be a group's, or none at all.
        elif by_id and not any(each in self._named(submission.student) for each in by_id):
            return _conflict([by_id, *evidence.names])  # It may be a group's number.
        elif not by_id and is_lasting and self._has_ids_of(submission):
            return Match([], Say.OTHER_ID(file=self.register.name))
        if listed:
            more = self._evidence_of(listed)
            evidence = evidence._replace(
                ids=evidence.ids + more.ids, names=evidence.names + more.names
            )
            stated = [listed.name] if stated or not by_id else []
        return self._decide(evidence, stated, submission.typed)

    def match_person(self, listed: Person) -> Match:
        """The row of someone from another register."""
        return self._decide(self._evidence_of(listed), [listed.name])

    def likely(self, submission: Submission) -> list[Person]:
        """Whom to suggest to the teacher, in a doubt."""
        ids, names, hints = self._evidence(submission)
        texts = [submission.student, *map(" ".join, submission.path_words)]
        for text in [] if submission.is_anonymous else texts:
            near = difflib.get_close_matches(squashed(text), self._names, cutoff=0.8)
            hints += [*(self._names[spelling] for spelling in near), self._partly(text)]
        return _in_order(set[Person]().union(*ids, *names, *hints))

    def _decide(self, evidence: Evidence, stated: list[str], typed: str = "") -> Match:
        """The one row that the evidence points to, if each `stated` name could be its own."""
        ids, names, hints = evidence
        if not ids and not names:
            return Match([], Say.NOT_LISTED(file=self.register.name))
        common = set.intersection(*ids, *names)
        # Alex may be short for Alexander, though the class has another Alex.
        if any(could_be(typed, each.name) for each in common):
            hints = []
        if not common or not all(hint & common for hint in hints):
            return _conflict([*ids, *names, *hints])
        if len(common) > 1:
            return Match([], Say.NAMESAKES(names=_names(common)))
        (person,) = common
        for name in stated if self.register.has_names else []:
            if not could_be(name, person.name) and person not in self._named(name):
                return Match([], Say.ANOTHER_NAME(listed=person.name, name=name))
        return Match([person], by_id=any(len(people) == 1 for people in ids))

    def _stated(self, submission: Submission) -> list[str]:
        """The whole name that a submission goes by. It counts even if it is nobody's here."""
        name = submission.student
        if submission.lms_id:
            return [] if name == submission.login or LIKE_A_GROUP.search(name) else [name]
        return (
            [name] if len(words(submission.typed)) > 1 and not any(self._typed(submission)) else []
        )

    def _typed(self, submission: Submission) -> list[People]:
        """Whom the typed name is, or else each of its parts, as in "Ann Lee, Year 9"."""
        whole = self._named(submission.typed)
        parts = re.split(r"[:;,/()&+]| - | and ", submission.typed)
        return [whole] if whole else list(map(self._named, parts))

    def _evidence(self, submission: Submission) -> Evidence:
        ids, names, hints = [self._by_id(submission)], list[People](), list[People]()
        if not submission.is_anonymous:
            ids.append(self._logins.get(login_key(submission.login), set()))
            if submission.lms_id:
                names.append(self._named(submission.student))
            names += self._typed(submission)
            ids.append(self._by_login(squashed(submission.typed), is_alone=True))
            hints += [] if self._named(submission.typed) else [self._partly(submission.typed)]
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
        named = self._named(listed.name) or self._spelt(listed.spellings)
        return Evidence(ids, [named] if named else [], [])

    def _has_ids_of(self, submission: Submission) -> bool:
        return submission.named_by == self.register.system and bool(self._ids)

    def _by_id(self, submission: Submission) -> People:
        return self._ids.get(submission.lms_id, set()) if self._has_ids_of(submission) else set()

    def _by_login(self, text: str, is_alone: bool) -> People:
        """Who has this login, unless it could stand there by chance or is another's first name."""
        people = self._logins.get(login_key(text), set())
        shortest_alone = 3 if text.isdigit() else 2
        is_long = len(text) >= (shortest_alone if is_alone else 5)
        return people if is_long and self._words.get(text, set()) <= people else set()

    def _members(self, submission: Submission) -> People:
        """Only a system's folder is a group's. A plain one called 11B may be anyone's in 11B."""
        if not submission.lms_id or self._named(submission.student):
            return set()
        return self._groups.get(squashed(submission.student), set())

    def _named(self, name: str) -> People:
        """Who has this whole name, or else has it but for a middle name."""
        plain = " ".join(word for word in name.split() if not re.search(r"\d", word))
        people = self._spelt(spellings(name)) or self._spelt(spellings(plain))
        # Zoë is not Zoe, though Zoe may be Zoë in a hurry. And Lin An is not Li Nan.
        if own := accents(plain):
            people = {each for each in people if accents(each.name) == own} or people
        people = {
            each for each in people if sorted(words(each.name)) == sorted(words(plain))
        } or people
        return people or {each for each in self._partly(plain) if lacks_a_middle(plain, each.name)}

    def _spelt(self, spelt: Iterable[str]) -> People:
        return set[Person]().union(*(self._names.get(each, ()) for each in spelt))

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
                if run in self._names or login_key(run) in self._logins or run in own:
                    runs.append(run)
                    covered = end
                    break
        return runs


def _conflict(pieces: list[People]) -> Match:
    return Match([], Say.CONFLICT(names=_names(set[Person]().union(*pieces))))


def _in_order(people: Iterable[Person]) -> list[Person]:
    return sorted(people, key=lambda person: person.row)


def _names(people: People) -> str:
    return "; ".join(person.name for person in _in_order(people)[:6])
