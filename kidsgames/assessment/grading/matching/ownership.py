"""Decides which students each hand-in belongs to."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from kidsgames.assessment.grading.markbook.book import Markbook
from kidsgames.assessment.grading.markbook.records import HandIn, Ownership
from kidsgames.assessment.grading.matching.evidence import Match, Matcher
from kidsgames.assessment.grading.messages import Say
from kidsgames.assessment.rosters.names import could_be_same_name, words
from kidsgames.assessment.rosters.students import Student


def matcher_for(book: Markbook) -> Matcher:
    """Index the class. Students who have left are included, so that nobody inherits their work."""
    student_list = book.class_list
    people = [student.as_row() for student in book.known_students()]
    return Matcher(
        people,
        student_list.name if student_list else "",
        student_list.system if student_list else "",
    )


def decide_owners(book: Markbook, hand_ins: Iterable[HandIn] | None = None) -> None:
    """Match each of these hand-ins that has no owner yet. By default, do so for all of them.

    Answers from a live class are left for the teacher, since anyone there can choose any name.
    """
    candidates = book.hand_ins.values() if hand_ins is None else hand_ins
    files = [each for each in candidates if not each.answers]
    undecided = [each for each in files if not book.ownership(each).is_decided]
    matcher = matcher_for(book)
    found = {each.id: _by_evidence(book, each, matcher) for each in undecided}
    senders = _senders(book, found, matcher)
    for each in undecided:
        match = found[each.id]
        # Two ids on one platform are two people, whatever their names.
        if match.people and not (match.by_id or match.is_group):
            ids = senders.get(
                (match.people[0].key, each.intended_assignment, each.source.named_by), set()
            )
            if each.assignment and each.source.lms_id and len(ids) > 1:
                match = Match([], Say.TWO_IDS(name=match.people[0].name))
        if match.people:
            students = tuple(person.key for person in match.people)
            book.ownerships[each.id] = Ownership(students, False, match.by_id, match.is_group)
        elif book.class_list:
            suggestions = tuple(person.key for person in matcher.suggestions_for(each))
            book.ownerships[each.id] = Ownership(doubt=match.doubt, suggestions=suggestions)
        else:
            book.ownerships.pop(each.id, None)


def warn_about_newcomers(book: Markbook, newcomers: list[Student]) -> None:
    """Flag the work that was matched by name alone, if it may be one of these newcomers'.

    It stays with its student. If the name fits both, only the latest work is flagged, since a
    teacher often adds a newcomer's first work before noticing that the list is out of date.
    """
    new_words = {word for student in newcomers for word in words(student.name)}
    alike = {key for key, each in book.students.items() if new_words & set(words(each.name))}
    new_ids, matcher = {student.id for student in newcomers}, matcher_for(book)
    for each in book.hand_ins.values():
        ownership = book.ownership(each)
        if ownership.by_teacher or ownership.by_id or alike.isdisjoint(ownership.students):
            continue
        match = _by_evidence(book, each, matcher)
        is_latest = each.came_with == book.settings.latest
        fitting = match.people or (matcher.suggestions_for(each) if is_latest else [])
        if rivals := tuple(p.key for p in fitting if p.key in new_ids and not match.is_group):
            warning = Say.MAY_BE_A_NEWCOMERS(name=book.students[rivals[0]].name)
            suggestions = (*ownership.students, *rivals)
            book.ownerships[each.id] = replace(ownership, warning=warning, suggestions=suggestions)


def warn_about_changed_groups(book: Markbook, regrouped: set[str]) -> None:
    """Flag the latest group work, if these students' new groups would give it other owners."""
    matcher = matcher_for(book)
    for each in book.hand_ins.values() if regrouped else ():
        ownership = book.ownership(each)
        if ownership.is_group and each.came_with == book.settings.latest:
            members = sorted(matcher.members(each), key=lambda person: person.row)
            ids = {person.key for person in members}
            if members and regrouped & (ids ^ set(ownership.students)):
                warning = Say.GROUP_HAS_CHANGED(names="; ".join(person.name for person in members))
                book.ownerships[each.id] = replace(ownership, warning=warning)


def _senders(
    book: Markbook, found: dict[str, Match], matcher: Matcher
) -> dict[tuple[str, str, str], set[str]]:
    """Collect the platform ids that sent work in a student's name, by assignment and platform."""
    senders = defaultdict(set)
    for each in book.hand_ins.values():
        if not (each.assignment and each.source.lms_id) or book.selection(each).is_removed:
            continue
        if each.id in found:
            people, is_group = found[each.id].people, found[each.id].is_group
        else:
            ownership = book.ownership(each)
            people = [book.students[s].as_row() for s in ownership.students]
            is_group = ownership.is_group
            if ownership.by_teacher:  # It may have come in a classmate's folder.
                people = [person for person in people if matcher.could_have_sent(each, person)]
        for person in [] if is_group else people:
            senders[person.key, each.assignment, each.source.named_by].add(each.source.lms_id)
    return senders


def _by_evidence(book: Markbook, hand_in: HandIn, matcher: Matcher) -> Match:
    """Match a hand-in. If nothing else says whose it is, go by whom its exam paper was made for."""
    match, source, paper = matcher.match(hand_in), hand_in.source, book.paper_of(hand_in)
    if paper is None or paper.student is None:
        return match
    owner = book.paper_owner(hand_in.assignment, paper.code)
    if owner and not _can_be_told_apart(owner, book):
        owner = None  # Nothing on the two papers said which of the namesakes was to take which.
    if owner and hand_in.is_on_paper:
        return Match([owner.as_row()])
    # With a platform's id, the namesake may be handing in this student's paper.
    if match.doubt is None or source.lms_id:
        return match
    if (
        match.doubt.code is Say.NAMESAKES
        and owner
        and could_be_same_name(source.typed, paper.student.name)
    ):
        return Match([owner.as_row()])
    if match.doubt.code is Say.NOT_LISTED and not source.typed:
        signed = replace(hand_in, source=replace(source, typed=paper.student.name))
        return Match([owner.as_row()]) if owner else matcher.match(signed)
    return match


def _can_be_told_apart(student: Student, book: Markbook) -> bool:
    namesakes = [each for each in book.students.values() if each.name == student.name]
    return len(namesakes) == 1 or bool(student.as_row().told_apart_by)
