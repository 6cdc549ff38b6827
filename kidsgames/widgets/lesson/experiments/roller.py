"""`kg.roller`: dice to roll, and a chart of their totals."""

from collections import Counter
from typing import Any

from kidsgames.common.errors import whole_number
from kidsgames.common.formatting import counted
from kidsgames.common.probabilities import checked_seed
from kidsgames.common.progress import entry_point
from kidsgames.drawing.charts.plotting import chart
from kidsgames.games.choosing import Uniform
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.experiments import animations
from kidsgames.widgets.lesson.experiments.messages import Say
from kidsgames.widgets.lesson.experiments.repeating import MOST_AT_FIRST, RepeatingPiece
from kidsgames.widgets.notebook import for_display


class Roller(RepeatingPiece[int]):
    """The piece that `kg.roller` returns."""

    stream, pools_results = "roller", True
    saved_attributes = ("_shows_probabilities",)

    def __init__(self, dice: int, faces: int, seed: int, rolls: int) -> None:
        self._dice, self._faces = dice, faces
        self._ways = _ways_to_roll(dice, faces)
        self._last_roll: list[int] = []
        self._shows_probabilities = False
        super().__init__(seed, rolls)

    @property
    def rolls(self) -> list[int]:
        """The total of each roll so far, in order."""
        return self.results

    def on_action(self, key: str, value: Any) -> None:
        if key == "chances":
            self._shows_probabilities = not self._shows_probabilities
        else:
            super().on_action(key, value)

    def parts(self) -> list[Json]:
        switch = parts.button(
            "chances", Say.SHOW_PROBABILITIES(), pressed=self._shows_probabilities
        )
        shown = self._last_roll if self.rolls else [None] * self._dice
        dice = animations.dice(shown, len(self.rolls), self._faces)
        return [
            self._trial_buttons(Say.ROLL_ONCE(), Say.ROLL_MANY),
            parts.group("last", [dice, parts.reply(self._last_roll_in_words())], "row last-roll"),
            parts.picture(self.still_picture()),
            self._other_buttons(switch),
        ]

    def still_picture(self) -> object:
        counts, ways = self._counts(), self._ways
        rolls, totals = counts.total(), sorted(ways)
        bars = {"relative frequency": {total: counts[total] / max(1, rolls) for total in totals}}
        if self._shows_probabilities:
            bars["probability"] = {total: ways[total] / ways.total() for total in totals}
        outcome = Say.NUMBER_ROLLED() if self._dice == 1 else Say.TOTAL_OF_DICE(dice=self._dice)
        title = Say.RESULTS_OF(trials=counted(rolls, "roll"))
        return chart(bars, kind="bar", title=title, x=outcome, y=Say.RELATIVE_FREQUENCY())

    # Students' browsers already hold a roller's state under these three names.
    def save_state(self) -> Json:
        return {"seed": self._seed, "rolls": len(self.rolls), "chances": self._shows_probabilities}

    def restore_state(self, state: Json) -> None:
        renamed = {"trials": state["rolls"], "_shows_probabilities": state["chances"]}
        super().restore_state(state | renamed)

    def _trial(self, uniform: Uniform) -> int:
        self._last_roll = [1 + int(uniform() * self._faces) for _ in range(self._dice)]
        return sum(self._last_roll)

    def _last_roll_in_words(self) -> str:
        if not self.rolls or (self.classmates and not self._own_results):
            return Say.TRIALS_ON_DEVICES() if self.classmates else Say.NOT_ROLLED_YET()
        result = " + ".join(map(str, self._last_roll))
        if self._dice > 1:
            result += f" = {self.rolls[-1]}"
        return Say.LAST_ROLL(number=len(self.rolls), result=result)


def _ways_to_roll(dice: int, faces: int) -> Counter[int]:
    """Count the ways in which the dice can give each total."""
    ways = Counter({0: 1})
    for _ in range(dice):
        before, ways = ways, Counter()
        for total, count in before.items():
            ways.update({total + face: count for face in range(1, faces + 1)})
    return ways


@entry_point
def roller(dice: int = 1, *, faces: int = 6, rolls: int = 0, seed: int | None = None) -> Roller:
    """Show dice to roll, and a bar chart of the relative frequency of each total.

    Another button shows the exact probabilities beside the results.

    Args:
        dice: How many dice to roll at a time and add up, from 1 to 10.
        faces: How many faces each die has, from 2 to 20.
        rolls: How many rolls have been made already when the piece appears, up to 100,000.
        seed: A whole number that fixes the rolls. Without it, they are different each time.

    Returns:
        The piece. Its `rolls` lists the totals so far.

    Example:
        kg.roller(dice=2, rolls=10, seed=1)
    """
    dice, faces = whole_number("dice", dice, 1, 10), whole_number("faces", faces, 2, 20)
    seed, rolls = checked_seed(seed), whole_number("rolls", rolls, 0, MOST_AT_FIRST)
    return for_display(Roller(dice, faces, seed, rolls))
