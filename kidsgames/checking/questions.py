"""A question, and the key that carries it inside a student's check cell."""

import base64
import json
from dataclasses import asdict, dataclass, field, replace
from random import Random
from typing import Self

from kidsgames.checking.messages import Say
from kidsgames.checking.plain import Plain
from kidsgames.errors import KidsGamesError

FORMAT = 1
WRITTEN = "written"
TRIED = ("formula", "function", "strategy")  # These kinds are tried on inputs.
STRICT = "KIDSGAMES_STRICT"  # If it is 1, a check that is wrong or unanswered raises.
COLLECT = "KIDSGAMES_COLLECT"  # A file to which a solution's questions are added as it runs.


@dataclass(frozen=True)
class Question:
    """One question, as plain data. For the TRIED kinds, answers are lists, one a trial."""

    variable: str
    kind: str
    points: float
    right: Plain = None
    hint: str = ""
    mistakes: list[tuple[Plain, str]] = field(default_factory=list)
    within: float = 0
    trials: list[Plain] = field(default_factory=list)
    shown: int = 0  # The self-check uses this many trials. The rest are for grading alone.

    def for_student(self) -> Self:
        """The question without its hidden trials."""
        if self.kind not in TRIED:
            return self
        return replace(
            self,
            trials=self.trials[: self.shown],
            right=self.right[: self.shown],
            mistakes=[(answers[: self.shown], hint) for answers, hint in self.mistakes],
        )

    def key(self) -> str:
        """The question as text, scrambled so that nobody reads the answer by accident."""
        blank = asdict(Question("", "", 0))
        filled = {name: value for name, value in asdict(self).items() if value is not None}
        short = {name: value for name, value in filled.items() if value != blank[name]}
        text = json.dumps(short | {"points": self.points}, separators=(",", ":"))
        return f"{FORMAT}:{base64.b64encode(_scrambled(text.encode(), self.variable)).decode()}"

    @classmethod
    def from_key(cls, variable: str, key: str) -> Self:
        """Read a key, which is no secret: the variable's name unscrambles it."""
        try:
            version, text = "".join(key.split()).split(":")
            if int(version) > FORMAT:
                raise KidsGamesError(Say.NEWER_SHEET())
            return cls(**json.loads(_scrambled(base64.b64decode(text), variable)))
        except (AttributeError, TypeError, ValueError):
            raise KidsGamesError(Say.CHANGED_CHECK()) from None


def _scrambled(data: bytes, variable: str) -> bytes:
    uniform = Random(variable).random
    return bytes(byte ^ int(uniform() * 256) for byte in data)
