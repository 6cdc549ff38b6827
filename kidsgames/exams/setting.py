"""`kidsgames exam`, and what `kidsgames build` does with a notebook of templates."""

import secrets
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from kidsgames.bank.templates import Chapter
from kidsgames.bank.varying import PRACTICE
from kidsgames.bank.versions import version_of
from kidsgames.bank.vetting import vetted
from kidsgames.checking.questions import WRITTEN
from kidsgames.errors import KidsGamesError
from kidsgames.exams.handouts import PAPERS_TO_PRINT, files_of, printed
from kidsgames.exams.messages import Say
from kidsgames.exams.papers import Paper, paper_of
from kidsgames.exams.planning import Plan, Request, plan_with, planned
from kidsgames.exams.record import KEYS, KEYS_TO_PRINT, RECORD, Exam, load_exam
from kidsgames.files import make_folder, write_whole
from kidsgames.messages import Message
from kidsgames.progress import entry_point, progress
from kidsgames.registers.register import Person
from kidsgames.wording import counted

SAMPLES = 3  # Of each template, for its author to read.


def fresh_seed() -> int:
    """Too large for a student to find by trying, and small enough for JavaScript."""
    return secrets.randbits(52)


@entry_point
def set_exam(
    request: Request, people: list[Person], out: Path, seed: int | None, spares: int
) -> list[Message]:
    """Write an exam's folder, or add to it the papers that it lacks. Return what to tell."""
    record = out / KEYS / RECORD
    if record.exists():
        exam = load_exam(record)
        asked = zip((*request, seed), (*exam.request, exam.seed), strict=True)
        if any(new not in (None, "", [], old) for new, old in asked):
            raise KidsGamesError(Say.ANOTHER_EXAM(folder=out))
    elif not people and not spares:
        raise KidsGamesError(Say.FOR_NOBODY())
    else:
        exam = Exam.begun(planned(request, fresh_seed() if seed is None else seed))
    new = exam.add_papers(people, spares)
    files = {PAPERS_TO_PRINT: printed(exam.papers, key=False)}
    files[f"{KEYS}/{KEYS_TO_PRINT}"] = printed(exam.papers, key=True)
    exam.save(record)  # First, so that no paper can be handed out that could not be marked.
    for paper in progress(exam.papers, "Writing papers", len(exam.papers)):
        for name, text in files_of(paper):
            make_folder((out / name).parent)
            if not (out / name).exists():  # Someone may have worked in it.
                write_whole(out / name, text)
    for name, text in files.items():
        write_whole(out / name, text)
    return list(_account(exam, new, out))


def _account(exam: Exam, new: list[Paper], out: Path) -> Iterator[Message]:
    first = exam.papers[0]
    if len(new) < len(exam.papers):
        names = "; ".join(paper.owner for paper in new)
        yield Say.ADDED(papers=counted(len(new), "paper"), names=names) if new else Say.NONE_NEW()
        return
    yield Say.MADE(title=exam.title, papers=counted(len(new), "paper"), points=first.points)
    templates = plan_with(exam.request, exam.seed, exam.questions).templates
    for number, each in enumerate(templates, 1):
        about = {"title": each.title, "topic": each.topic, "level": each.level}
        yield Say.LISTED(number=number, points=counted(each.points, "point"), **about)
    if others := sum(exam.request.level not in ("", each.level) for each in templates):
        yield Say.OTHER_LEVELS(questions=counted(others, "question"))
    yield from namesakes_in(exam)
    yield Say.WHERE(folder=out, printed=PAPERS_TO_PRINT)
    yield Say.HOW_TO_MARK(folder=out)


def namesakes_in(exam: Exam) -> Iterator[Message]:
    """A warning for each name that has several papers, with nothing to tell them apart."""
    for name, count in Counter(paper.owner for paper in exam.papers if paper.student).items():
        if count > 1:
            yield Say.NAMESAKES(count=count, name=name)


def sample_paper(plan: Plan, number: int = 1) -> Paper:
    """Its numbers are among those for practice, so it may be shown to the class."""
    versions = [
        version_of(each, f"sample {number} {each.name}", PRACTICE) for each in plan.templates
    ]
    return paper_of("", plan.title, versions, code=Say.SAMPLE(), student="", login="", person="")


def try_templates(chapter: Chapter, out: Path) -> Iterator[Message]:
    """Try many versions of a teacher's templates, and write some out with their solutions."""
    for template in chapter.templates:
        variety = vetted(template)
        if template.kind != WRITTEN:
            yield variety.report()
    plan = Plan(Request([], [str(chapter.path)]), 0, chapter.templates)
    papers = [sample_paper(plan, number) for number in range(1, SAMPLES + 1)]
    make_folder(out)
    for ending, key in (("samples", False), ("samples-key", True)):
        path = out / f"{chapter.path.stem}-{ending}.html"
        write_whole(path, printed(papers, key))
        yield Say.WROTE_SAMPLES(path=path)
