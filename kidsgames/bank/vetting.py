"""Tries many versions of each template, so that a fault shows before any student meets it."""

from collections import Counter
from typing import NamedTuple

from kidsgames.bank.messages import Say
from kidsgames.bank.templates import Template
from kidsgames.bank.varying import EXAMS, PRACTICE
from kidsgames.bank.versions import Version, version_of
from kidsgames.messages import Message

REPEATS = 8  # Versions that are made twice. A coin that is tossed in each is missed once in 256.
TRIED = 150


class Variety(NamedTuple):
    """How much a template's versions differ."""

    versions: list[Version]

    @property
    def answers(self) -> Counter[str]:
        return Counter(repr(version.question.right) for version in self.versions)

    @property
    def shared(self) -> float:
        """The chance that two students have the same answer."""
        count = len(self.versions)
        return sum(n * (n - 1) for n in self.answers.values()) / (count * (count - 1))

    def report(self) -> Message:
        template = self.versions[0].template
        facts = {"answers": len(self.answers), "tried": len(self.versions), "shared": self.shared}
        return Say.VARIETY(title=template.title, level=template.level, **facts)


def check_it_repeats(template: Template) -> None:
    """Refuse a template that has any chance in it besides `kg.vary`."""
    for number in range(REPEATS):
        first, second = (version_of(template, f"repeat {number}", EXAMS) for _ in range(2))
        if first != second:
            raise template.chapter.fault(template.parts[0].number, Say.DIFFERS_BETWEEN_RUNS())


def vetted(template: Template, tried: int = TRIED) -> Variety:
    """Refuse a template that fails for any of these draws. Else say how much they differ."""
    check_it_repeats(template)
    version_of(template, "vetting", PRACTICE)
    return Variety([version_of(template, f"vetting {number}", EXAMS) for number in range(tried)])
