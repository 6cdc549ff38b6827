"""Sorts submissions by student, and chooses which of a student's attempts counts."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from kidsgames.grading.messages import Say
from kidsgames.grading.submissions import ON_PAPER, Submission
from kidsgames.grading.whose.matching import Match, Matcher
from kidsgames.messages import Message
from kidsgames.registers.names import could_be, is_like_a_name, words
from kidsgames.registers.register import Person, Register

SAME_MOMENT = 2  # Seconds. A zip keeps time no better than this.


class Bundle(NamedTuple):
    """All that one student handed in for one sheet."""

    person: Person | None
    sheet: str
    attempts: list[Submission]


def matches(submissions: list[Submission], register: Register | None) -> dict[str, Match]:
    """Whose each submission is, by its key. What the teacher has said comes before evidence."""
    if register is None:
        return {each.key: Match([]) for each in submissions}
    matcher, by_key = Matcher(register), {person.key: person for person in register.people}
    found, claims = {}, defaultdict[tuple[object, ...], list[Submission]](list)
    for each in submissions:
        if each.assigned is not None and all(key in by_key for key in each.assigned):
            people = [by_key[key] for key in each.assigned]
            found[each.key] = Match(people, None if people else Say.NOBODYS(), by_teacher=True)
            continue
        match = found[each.key] = _with_its_paper(matcher.match(each), each, matcher, by_key)
        if each.lms_id and each.sheet and match.people and not match.is_group:
            claims[match.people[0].row, each.meant_for, each.named_by].append(each)
    for rivals in claims.values():  # Two ids in one system are two people, whatever their names.
        if len({each.lms_id for each in rivals}) > 1:
            for each in rivals:
                if not (match := found[each.key]).by_id:
                    found[each.key] = Match([], Say.TWO_IDS(name=match.people[0].name))
    return found


def _with_its_paper(
    match: Match, submission: Submission, matcher: Matcher, by_key: dict[str, Person]
) -> Match:
    """Where an exam's paper is all that can say whose a file is, believe it."""
    if not match.doubt or not submission.made_for:
        return match
    owner = by_key.get(submission.made_for_key)
    if match.doubt.code is Say.NAMESAKES and owner and could_be(submission.typed, owner.name):
        # With a system's id, the namesake may be handing in this one's paper.
        return match if submission.lms_id else Match([owner])
    if match.doubt.code is Say.NOT_LISTED and not submission.typed and not submission.lms_id:
        return (
            Match([owner])
            if owner
            else matcher.match(replace(submission, typed=submission.made_for))
        )
    return match


def is_own_paper(submission: Submission, person: Person | None, keys: Set[str]) -> bool:
    """Whether a paper may have been made for the one who handed it in. `keys` are the class's."""
    if person and submission.made_for_key in keys:
        return person.key == submission.made_for_key
    return could_be(person.name if person else submission.student, submission.made_for)


def bundles(submissions: list[Submission], found: dict[str, Match]) -> list[Bundle]:
    """Two files are in one bundle only when they belong to one row, or carry one id."""
    by_student: dict[tuple[object, str], Bundle] = {}
    for each in submissions:
        people: list[Person | None] = [*found[each.key].people] or [None]
        for person in people:
            key = (person or _id(each), each.meant_for)
            by_student.setdefault(key, Bundle(person, each.meant_for, [])).attempts.append(each)
    return list(by_student.values())


def _id(submission: Submission) -> str:
    if submission.lms_id:
        return submission.owner
    # A folder may be a whole class's, unless its name is theirs or its files name nobody.
    is_a_name = is_like_a_name(submission.folder)
    names_nobody = not submission.typed and not submission.own_words[-1]
    if (is_a_name and names_nobody) or set(words(submission.folder)) & set(words(submission.typed)):
        return f"{submission.folder}/{submission.owner}"
    return submission.follows or submission.key


def counting(bundle: Bundle) -> tuple[list[Submission], Message | None]:
    """The attempt that counts, and why. In a doubt there are several, and the teacher chooses."""
    readable = [each for each in bundle.attempts if each.sheet]
    if len(readable) <= 1:
        return readable or bundle.attempts[:1], None
    count, chosen = len(readable), max(readable, key=lambda each: each.chosen)
    if chosen.chosen > max(each.added for each in readable):
        return [chosen], Say.CHOSEN_COUNTS(count=count, file=chosen.label)
    standing = [old for old in readable if not any(_replaces(new, old) for new in readable)]
    standing.sort(key=lambda each: each.when)
    distinct = list({each.contents: each for each in standing}.values())
    if len({each.contents for each in readable}) == 1:
        return distinct, Say.SAME_AGAIN()
    typed = [each.typed for each in distinct if each.typed]
    if bundle.person is None and not all(could_be(*both) for both in combinations(typed, 2)):
        return distinct, Say.MAY_BE_SEVERAL(count=count)
    # One system's order says nothing about another's, or about a file that came by email.
    if len({each.owner if each.lms_id else each.named_by == ON_PAPER for each in distinct}) > 1:
        return distinct, Say.DIFFERENT_WAYS(count=count)
    slack = 0 if distinct[0].named_by in ("canvas", "teams") else SAME_MOMENT  # They count up.
    last = max(each.when for each in distinct)
    distinct = [each for each in distinct if each.when >= last - slack]
    if len(distinct) > 1:
        return distinct, Say.WHICH_IS_LATER(count=count)
    others = dict.fromkeys(each.label for each in readable if each.label != distinct[0].label)
    if not others:
        return distinct, Say.REPLACES()
    return distinct, Say.LATER_COUNTS(count=count, others=", ".join(others))


def _replaces(new: Submission, old: Submission) -> bool:
    """Whether a file has been given again with changes, and is not an older download."""
    return new.file == old.file and new.added > old.added and new.when >= old.when - SAME_MOMENT
