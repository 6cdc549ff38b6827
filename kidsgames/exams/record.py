"""An exam as it is stored: its plan, its seed, and every paper with its answers."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from kidsgames.bank.varying import EXAMS
from kidsgames.bank.versions import version_of
from kidsgames.bank.vetting import check_it_repeats
from kidsgames.errors import KidsGamesError, whole_number
from kidsgames.exams.messages import Say
from kidsgames.exams.papers import CODE_LINE, Paper, paper_of
from kidsgames.exams.planning import Plan, Request, plan_with
from kidsgames.files import decode, make_folder, read_bytes, write_whole
from kidsgames.progress import progress
from kidsgames.registers.names import tokens
from kidsgames.registers.register import Person
from kidsgames.sheets.notebooks import Notebook

FORMAT = 1
KEYS, RECORD, KEYS_TO_PRINT = "keys", "exam.json", "keys-to-print.html"  # A folder, and in it.
MAX_BYTES, MOST_PAPERS = 200_000_000, 1_000
SIGNS = "BCDFGHJKMNPQRTVWXY34679"  # None looks like another, and they spell no word.


@dataclass(eq=False)
class Exam:
    name: str  # What a markbook knows it by.
    title: str
    seed: int
    request: Request
    questions: list[str]  # The templates' names.
    papers: list[Paper] = field(default_factory=list)

    @classmethod
    def begun(cls, plan: Plan) -> Self:
        """An exam with no papers yet."""
        names = [template.name for template in plan.templates]
        words = "-".join(tokens(plan.title))[:50] or "exam"
        name = f"{words}-{_code(plan.seed, plan.title, *names)[:4].lower()}"
        return cls(name, plan.title, plan.seed, plan.request, names)

    def without_papers(self, people: list[Person]) -> list[Person]:
        """Those of a class who have no paper yet."""
        keys = {person.key for person in people}
        # A key changes when a namesake joins the class, and then the name must do.
        loose = Counter(paper.student for paper in self.papers if paper.person not in keys)
        taken, lacking = {paper.person for paper in self.papers}, []
        for person in (person for person in people if person.key not in taken):
            loose[person.name] -= 1
            if loose[person.name] < 0:
                lacking.append(person)
        return lacking

    def add_papers(self, people: list[Person], spares: int) -> list[Paper]:
        """Make a paper for each who has none, and spares until there are so many. Return them.

        A paper's numbers come from the seed and its own student alone, so no other paper changes.
        """
        spares = whole_number(Say.SPARES(), spares, 0, MOST_PAPERS)
        names = Counter(person.name for person in people)
        wanted = [
            (p.key, p.name, p.told_apart_by if names[p.name] > 1 else "")
            for p in self.without_papers(people)
        ]
        had = sum(not paper.student for paper in self.papers)
        wanted += [(f"(spare {number})", "", "") for number in range(had + 1, spares + 1)]
        if len(self.papers) + len(wanted) > MOST_PAPERS:
            raise KidsGamesError(Say.TOO_MANY_PAPERS(most=MOST_PAPERS))
        if not wanted:
            return []
        plan, first = plan_with(self.request, self.seed, self.questions), len(self.papers)
        self._check(plan)
        for person, student, login in progress(wanted, "Making papers", len(wanted)):
            versions = [
                version_of(t, f"{self.seed} {person} {t.name}", EXAMS) for t in plan.templates
            ]
            code = _code(self.seed, self.name, person)
            while any(paper.code == code for paper in self.papers):
                code = _code(code)
            about = {"code": code, "student": student, "login": login, "person": person}
            self.papers.append(paper_of(self.name, self.title, versions, **about))
        vars(self).pop("_by_line", None)  # It was cached without the new papers.
        return self.papers[first:]

    def _check(self, plan: Plan) -> None:
        for number, template in enumerate(plan.templates):
            if self.papers and self.papers[0].stated[number].points != template.points:
                raise KidsGamesError(Say.TEMPLATE_GONE(variable=template.name))
            if template.chapter.lesson is None:  # The course's own are tried by its tests.
                check_it_repeats(template)

    def paper(self, code: str) -> Paper | None:
        return next((paper for paper in self.papers if paper.code == code), None)

    def paper_in(self, notebook: Notebook) -> Paper | None:
        """The paper that a notebook is a copy of. Its questions count for more than its code."""
        lines = _lines(notebook.sources)
        votes = Counter(paper for line in lines for paper in self._by_line.get(line, ()))
        (best, most), (_, runner_up) = [*votes.most_common(2), (None, 0), (None, 0)][:2]
        if best is None or most == runner_up:
            return None
        codes = CODE_LINE.findall("\n".join(notebook.sources))
        if codes and not any(map(self.paper, codes)):
            return None  # It is from another exam, which may have the same questions.
        asked = _lines([text for kind, text in best.blanked[1:] if kind == "markdown"])
        is_named = any(best.code in line for line in lines)
        return best if is_named or asked <= lines else None

    @cached_property
    def _by_line(self) -> dict[str, list[Paper]]:
        found = defaultdict(list)
        for paper in self.papers:
            for line in _lines(text for kind, text in paper.blanked if kind != "check"):
                found[line].append(paper)
        return found

    def as_text(self) -> str:
        about = {"name": self.name, "title": self.title, "seed": self.seed}
        plan = {"request": self.request._asdict(), "questions": self.questions}
        papers = [paper.as_data() for paper in self.papers]
        return json.dumps({"format": FORMAT, **about, **plan, "papers": papers}) + "\n"

    def save(self, path: Path) -> None:
        make_folder(path.parent)
        write_whole(path, self.as_text())


def load_exam(path: Path) -> Exam:
    raw = read_bytes(path, MAX_BYTES)
    try:
        data = json.loads(decode(raw, MAX_BYTES))
        if data["format"] <= FORMAT:
            name, request = str(data["name"]), Request(**data["request"])
            papers = [Paper.from_data(name, each) for each in data["papers"]]
            if papers and name == Path(name).name:
                return Exam(name, data["title"], data["seed"], request, data["questions"], papers)
            raise ValueError
    except (KidsGamesError, IndexError, KeyError, TypeError, ValueError):
        raise KidsGamesError(Say.DAMAGED_RECORD(path=path)) from None
    raise KidsGamesError(Say.NEWER_RECORD(path=path))


def record_in(path: Path) -> Path | None:
    """An exam's record, given its folder, the folder of its keys, or the file itself."""
    found = (path / KEYS / RECORD, path / RECORD, path)
    return next((each for each in found if each.name == RECORD and each.is_file()), None)


def _code(*facts: object) -> str:
    digest = hashlib.sha256(json.dumps(facts).encode()).digest()
    return "".join(SIGNS[byte % len(SIGNS)] for byte in digest[:6])


def _lines(sources: Iterable[str]) -> set[str]:
    return {line.strip() for source in sources for line in source.split("\n")} - {""}
