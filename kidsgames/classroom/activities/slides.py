"""A lesson's steps as slides: the HTML of each one, and the cells whose output it needs."""

from functools import cache, cached_property, partial
from pathlib import Path

from kidsgames.classroom.activities.lesson_plans import notes_for
from kidsgames.widgets.component import Json
from kidsgames.widgets.pages.rendering import lesson_page, page_text
from kidsgames.widgets.pages.steps import Lesson, read_lesson


class Slides:
    """The lesson with this name in a course, and its plan if it has one."""

    def __init__(self, course: Path, name: str) -> None:
        self.lesson = read_lesson((course / "notebooks" / f"{name}.ipynb").read_bytes())
        self.steps = self.lesson.steps
        self._step_of = {cell.name: n for n, step in enumerate(self.steps) for cell in step.code}
        plan = course / "docs" / "teaching" / f"{name}.md"
        self._plan = plan.read_text(encoding="utf-8") if plan.exists() else ""
        # Thirty devices are sent the same slide, so each is written only once.
        self.slide, self.text = cache(self._slide), cache(self._text)
        self.cells_needed = cache(self._cells_needed)
        self.notes, self.whole_plan = cache(self._notes), cache(partial(_as_html, self._plan))

    def own_cells(self, number: int) -> list[str]:
        return [cell.name for cell in self.steps[number].code]

    def _cells_needed(self, number: int) -> list[str]:
        """A step's own cells, and the earlier ones that it may show again, in order."""
        step = self.steps[number]
        asked = self.cells_needed(number - 1) if step.explains_answer and number else []
        needed = {*asked, *step.pictures, *self.own_cells(number)}
        return [name for name in self._step_of if name in needed]

    @cached_property
    def sections(self) -> list[tuple[int, str]]:
        """The number of each section's first step, and its heading."""
        firsts: dict[str, int] = {}
        for number, step in enumerate(self.steps):
            firsts.setdefault(step.section or self.lesson.title, number)
        return [(number, heading) for heading, number in firsts.items()]

    def _slide(self, number: int) -> Json:
        """A step, with the bare outlines of the earlier steps that hold the cells that it needs."""
        earlier = {self._step_of[name] for name in self.cells_needed(number)}
        before = number
        while before and self.steps[before].explains_answer:
            earlier.add(before := before - 1)
        steps = {n: self._step_html(n, is_shown=n == number) for n in sorted({*earlier, number})}
        return {"number": number, "count": len(self.steps), "steps": steps}

    def _step_html(self, number: int, is_shown: bool) -> str:
        step = self.steps[number]
        code = [
            cell._replace(is_shown=is_shown and cell.is_shown, saved_picture="")
            for cell in step.code
        ]
        alone = Lesson("", [step._replace(text=step.text if is_shown else "", code=code)])
        return lesson_page(alone, lambda link: "", "widgets/pages/steps.html")

    def _text(self, number: int) -> str:
        return _as_html(self.steps[number].text) if number < len(self.steps) else ""

    def _notes(self, number: int) -> str:
        return notes_for(self.steps[number].section, self._plan)


def _as_html(markdown: str) -> str:
    return page_text(markdown, lambda link: "", with_meanings=False)
