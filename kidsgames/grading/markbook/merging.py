"""Brings what another copy of a markbook holds into ours. No mark of either is dropped."""

from collections import defaultdict
from dataclasses import replace

from kidsgames.grading.markbook.book import Markbook
from kidsgames.grading.markbook.records import GRADEBOOK, ROSTER, HandIn, Mark, Ownership
from kidsgames.grading.messages import Say
from kidsgames.grading.whose.class_list import update_class
from kidsgames.messages import Message
from kidsgames.registers.students import same_students


def merge(ours: Markbook, theirs: Markbook) -> list[Message]:
    """Add their records to ours. Return what the teacher should look at."""
    students = _merge_students(ours, theirs)
    _merge_assignments(ours, theirs, students)
    said, first_step = list[Message](), ours.next_step()
    for their_id, our_id in _merge_hand_ins(ours, theirs).items():
        hand_in = ours.hand_ins[our_id]
        if their_id in theirs.gradings:
            ours.gradings.setdefault(our_id, theirs.gradings[their_id])
        if counting := theirs.countings.get(their_id):
            chosen = counting.chosen and counting.chosen + first_step
            ours.countings.setdefault(our_id, replace(counting, chosen=chosen))
        if ownership := theirs.ownerships.get(their_id):
            owners = tuple(students[each] for each in ownership.students)
            said += _merge_ownership(ours, hand_in, replace(ownership, students=owners))
        for variable, mark in theirs.marks.get(their_id, {}).items():
            own = ours.marks.get(our_id, {})
            ours.marks[our_id] = own | {variable: _merged_mark(own.get(variable), mark)}
    for their_id in theirs.marks.keys() - theirs.hand_ins.keys():  # Adding these was undone.
        ours.marks.setdefault(their_id, theirs.marks[their_id])
    update_class(ours)
    return said


def _merge_students(ours: Markbook, theirs: Markbook) -> dict[str, str]:
    """Take in their students, and their list if it is newer. Return our id for each of theirs."""
    known = same_students(list(ours.students.values()), list(theirs.students.values()))
    ids = {each: known[each].id if each in known else each for each in theirs.students}
    for student in theirs.students.values():
        may_be = tuple(ids[each] for each in student.may_be if each in ids)
        ours.students.setdefault(ids[student.id], replace(student, may_be=may_be))
    ours.lists = theirs.lists | ours.lists
    if (roster := theirs.lists.get(ROSTER)) and roster.given_at > ours.lists[ROSTER].given_at:
        ours.lists[ROSTER] = roster
    return ids


def _merge_assignments(ours: Markbook, theirs: Markbook, students: dict[str, str]) -> None:
    ours.general = theirs.general | ours.general
    ours.questions = theirs.questions | ours.questions
    gradebooks = {
        book.lists[GRADEBOOK].content for book in (ours, theirs) if GRADEBOOK in book.lists
    }
    for name, other in theirs.assignments.items():
        if len(gradebooks) > 1:  # What was chosen for one gradebook says nothing about another.
            other = replace(other, column=None, lost_column=other.column or "", replaced_cells={})
        own = ours.assignments.get(name, other)
        ours.assignments[name] = replace(own, column=other.column) if own.column is None else own
    for name, exam in theirs.exams.items():
        ours.exams[name] = ours.exams[name].merged(exam) if name in ours.exams else exam
    for name, owners in theirs.paper_owners.items():
        known = {code: students[each] for code, each in owners.items() if each in students}
        ours.paper_owners[name] = known | ours.paper_owners.get(name, {})


def _merge_hand_ins(ours: Markbook, theirs: Markbook) -> dict[str, str]:
    """Take in the hand-ins that we lack. Return our id for each of theirs."""
    by_file = defaultdict[str, list[HandIn]](list)
    for each in ours.hand_ins.values():
        by_file[each.source.file].append(each)
    ids, first_step = {}, ours.next_step()
    for each in theirs.hand_ins.values():
        twin = ours.hand_ins.get(each.id)
        if each.is_on_paper and not theirs.counting(each).is_removed:
            twin = twin or ours.marked_on_paper(each.assignment).get(each.paper)
        twin = twin or next(filter(each.is_same_file, by_file[each.source.file]), None)
        ids[each.id] = twin.id if twin else each.id
        if twin is None:
            follows = ids.get(each.follows, each.follows)
            ours.hand_ins[each.id] = replace(each, step=first_step + each.step, follows=follows)
    return ids


def _merge_ownership(ours: Markbook, hand_in: HandIn, other: Ownership) -> list[Message]:
    """A teacher's word counts for more than evidence. Where both are a teacher's, ours stays."""
    own = ours.ownership(hand_in)
    if own.by_teacher and other.by_teacher and set(own.students) != set(other.students):
        names = "; ".join(ours.students[each].name for each in other.students) or Say.NOBODY()
        return [Say.ASSIGNED_OTHERWISE(file=hand_in.label, names=names)]
    if not own.by_teacher and (other.by_teacher or (other.is_decided and not own.is_decided)):
        ours.ownerships[hand_in.id] = replace(other, suggestions=())
    return []


def _merged_mark(own: Mark | None, other: Mark) -> Mark:
    """The mark that came after the other. If neither did, the teacher is shown both."""
    if own is None or own.version == other.version:
        return own or other
    for first, second in ((own, other), (other, own)):
        if _came_before(first, second) and not _came_before(second, first):
            return second
    earlier, later = sorted((own, other), key=lambda mark: mark.given_at)
    points = Say.THE_MACHINES() if earlier.points is None else f"{earlier.points:g}"
    doubt = Say.MARKED_TWICE(points=points, comment=earlier.comment)
    replaced = dict.fromkeys((*later.replaced, *earlier.replaced, earlier.version))
    return replace(later, doubt=doubt, replaced=tuple(replaced))


def _came_before(first: Mark, second: Mark) -> bool:
    return {*first.replaced, first.version} <= set(second.replaced)
