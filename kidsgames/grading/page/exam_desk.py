"""The marking page's exams: planning one, handing it out, and typing in marks from paper."""

import time
from pathlib import Path
from typing import Any

from kidsgames.bank.templates import chapters_in, lesson_chapter, lesson_numbers
from kidsgames.checking.judging import TO_MARK, Verdict
from kidsgames.errors import KidsGamesError
from kidsgames.exams.handouts import files_of, printed, sheet_of
from kidsgames.exams.papers import Paper
from kidsgames.exams.planning import Plan, Request, alternatives, plan_with, planned
from kidsgames.exams.record import KEYS, Exam
from kidsgames.exams.setting import fresh_seed, namesakes_in, sample_exam
from kidsgames.files import zip_of
from kidsgames.grading.entries import entries
from kidsgames.grading.markbook import Markbook, is_mark
from kidsgames.grading.messages import Say
from kidsgames.grading.set_work import described, exams_in, keep_exam, own_wording
from kidsgames.grading.submissions import ON_PAPER, Submission
from kidsgames.messages import Message
from kidsgames.registers.register import Person
from kidsgames.registers.students import Student, distinct_names, update_students
from kidsgames.sheets.sheet import OUR_SOLUTIONS
from kidsgames.web.wishes import Json
from kidsgames.wording import counted


def exams_scene(book: Markbook, solutions: Path | None, marked: str | None) -> Json:
    """The class's exams, what a new one can be on, and the marks from paper of one of them."""
    exams, people, where = exams_in(book.folder), _people(book), solutions or OUR_SOLUTIONS
    try:
        own, problem = chapters_in(where) if where.exists() else [], ""
    except KidsGamesError as error:
        own, problem = [], str(error)
    return {
        "lessons": [[number, lesson_chapter(number).title] for number in lesson_numbers()],
        "own": [[str(chapter.path), f"{chapter.title} ({chapter.path.name})"] for chapter in own],
        "own_problem": problem,
        "students": len(people),
        "exams": [
            {
                "name": exam.name,
                "title": exam.title,
                "papers": len(exam.papers),
                "points": exam.papers[0].points,
                "remarks": list(namesakes_in(exam)),
                "without": [person.name for person in _lacking(exam, people)[0]],
            }
            for exam in exams.values()
        ],
        "grid": _grid(book, exams[marked]) if marked in exams else None,
    }


def _people(book: Markbook) -> list[Person]:
    register = book.people()
    return register.people if register else []


def _lacking(exam: Exam, people: list[Person]) -> tuple[list[Student], dict[str, str]]:
    known = {paper.student.id: paper.student for paper in exam.papers if paper.student}
    students = update_students(list(known.values()), people)
    return [each for each in students if each.id not in known], distinct_names(students)


def sample(request: Json, seed: int | None, questions: list[str], swap: Json | None) -> Json:
    """Plan an exam, or swap one question of a plan. The page keeps the plan, and sends it back."""
    seed = fresh_seed() if seed is None else seed
    asked = Request(**request)
    plan = plan_with(asked, seed, questions) if questions else planned(asked, seed)
    if swap:
        place = swap["place"]
        others = alternatives(plan, plan.templates[place])
        if not others:
            raise KidsGamesError(Say.NOTHING_TO_SWAP())
        # Those that the teacher has swapped out come round again last.
        plan.templates[place] = min(others, key=lambda t: swap["refused"].count(t.name))
    exam = sample_exam(plan)
    return {
        "seed": seed,
        "points": exam.points,
        "questions": [
            {"from": each.chapter.title}
            | {name: getattr(each, name) for name in ("name", "title", "topic", "level", "points")}
            for each in plan.templates
        ],
        "html": printed(exam, key=False),
    }


def make_exam(
    book: Markbook, request: Json, seed: int, questions: list[str], spares: int
) -> Message:
    plan: Plan = plan_with(Request(**request), seed, questions)
    exam = Exam.begun(plan)
    if not _people(book) and not spares:
        raise KidsGamesError(Say.NEEDS_A_LIST())
    return _add(book, exams_in(book.folder).get(exam.name, exam), spares)


def add_papers(book: Markbook, exam: str, more_spares: int) -> Message:
    """For those who have joined the class since."""
    found = _exam(book, exam)
    return _add(book, found, more_spares)


def _add(book: Markbook, exam: Exam, spares: int) -> Message:
    had, exam = len(exam.papers), exam.with_papers(*_lacking(exam, _people(book)), spares)
    new = exam.papers[had:]
    keep_exam(book.folder, exam)
    return Say.MADE_PAPERS(papers=counted(len(new), "paper"), title=exam.title)


def _exam(book: Markbook, name: str) -> Exam:
    if found := exams_in(book.folder).get(name):
        return found
    raise KidsGamesError(Say.CHANGED_ELSEWHERE())


def exam_file(book: Markbook, exam: str, what: str) -> Json:
    """The "papers" or the "keys" to print, or a zip of the students' "files", which has no key."""
    found = _exam(book, exam)
    name = f"{book.folder.name} {found.name} {what}"
    if what != "files":
        text = printed(found, key=what == KEYS)
        return {"name": f"{name} to print.html", "content": text.encode(errors="replace")}
    files = (each for paper in found.papers for each in files_of(found, paper))
    theirs = {path: text.encode() for path, text in files if not path.startswith(f"{KEYS}/")}
    return {"name": f"{name}.zip", "content": zip_of(theirs)}


def _key(exam: str, paper: Paper) -> str:
    return f"{ON_PAPER} {paper.code} | {exam}"


def _grid(book: Markbook, exam: Exam) -> Json:
    work = [each for each in book.submissions if each.sheet == exam.name and not each.is_removed]
    typed = {each.key for each in work}
    as_files = {each.paper for each in work if each.named_by != ON_PAPER}
    handed_in = {  # They may have had a spare.
        entry.who
        for entry in entries(book, exam.name)
        if entry.submission and entry.submission.paper and entry.submission.named_by != ON_PAPER
    }
    marks = book.teachers_marks().get(exam.name, {})

    def row(paper: Paper) -> Json:
        own = marks.get(key, {}) if (key := _key(exam.name, paper)) in typed else {}
        return {
            "code": paper.code,
            "owner": paper.owner,
            "is_a_file": paper.code in as_files or paper.drawn_for in handed_in,
            "points": [own.get(variable, {}).get("points") for variable in exam.questions],
            "answers": [question.short_answer for question in paper.questions],
        }

    most = [question.points for question in exam.papers[0].questions]
    return {
        "exam": exam.name,
        "title": exam.title,
        "most": most,
        "rows": list(map(row, exam.papers)),
    }


def type_mark(book: Markbook, exam: str, code: str, place: int, points: Any, seen: Any) -> None:
    """Record one mark from paper. A paper counts as handed in for as long as it has any."""
    if (paper := _exam(book, exam).paper(code)) is None:
        raise KidsGamesError(Say.CHANGED_ELSEWHERE())
    question, key = paper.questions[place], _key(exam, paper)
    if points is not None and not is_mark(points, question.points):
        raise KidsGamesError(Say.MARK_OUT_OF_RANGE(most=question.points, points=points))
    submission = next((each for each in book.submissions if each.key == key), None)
    if submission is None:
        book.submissions.append(submission := _handed_in(book, _exam(book, exam), paper))
    elif not submission.is_removed:
        book.check_unchanged(key, question.variable, [seen, _comment(book, exam, paper, place)])
    book.set_mark(key, question.variable, points, _comment(book, exam, paper, place))
    is_empty = all(each["points"] is None for each in book.teachers_marks()[exam][key].values())
    if is_empty != submission.is_removed:
        submission.is_removed, book.settings["sheet"] = is_empty, exam
        book.save(Say.TYPED_MARKS(student=paper.owner))


def _comment(book: Markbook, exam: str, paper: Paper, place: int) -> str:
    own = book.teachers_marks().get(exam, {}).get(_key(exam, paper), {})
    return str(own.get(paper.questions[place].variable, {}).get("comment", ""))


def _handed_in(book: Markbook, exam: Exam, paper: Paper) -> Submission:
    file, sheet = str(Say.ON_PAPER_FILE(code=paper.code)), sheet_of(exam, paper)
    name = paper.student.name if paper.student else ""
    new = Submission(name or f"{paper.owner} {paper.code}", ON_PAPER, "", file, time.time())
    new.set_sheet(sheet)
    new.key, new.typed, new.added = _key(exam.name, paper), name, book.next_step()
    new.is_removed = True  # Until it has a mark.
    new.came_with, new.marked_with, new.wording = exam.name, paper.fingerprint, own_wording(sheet)
    new.verdicts = {name: list(Verdict(TO_MARK, Say.MARKED_ON_PAPER())) for name in exam.questions}
    checks = [question.check for question in paper.questions]
    book.describe(exam.name, described(sheet, checks), paper.fingerprint)
    return new
