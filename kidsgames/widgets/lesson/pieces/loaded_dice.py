"""`kg.pieces.loaded`: three dice, of which one is loaded."""

from collections import Counter
from typing import Any

from kidsgames.common.probabilities import checked_seed
from kidsgames.common.progress import entry_point
from kidsgames.drawing.charts.plotting import chart
from kidsgames.games.choosing import random_stream
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.piece import Piece
from kidsgames.widgets.notebook import for_display

DICE = "ABC"
BATCHES = (10, 100)  # How many rolls each button makes.
MOST_ROLLS = 2_000
FAIR = (1, 2, 3, 4, 5, 6)
LOADED = (1, 2, 3, 4, 5) * 3 + (6,) * 5  # A six one time in four.


class LoadedDice(Piece):
    """The piece that `kg.pieces.loaded` returns."""

    saved_attributes = ("_seed", "_rolls", "_accused")

    def __init__(self, seed: int) -> None:
        self._seed, self._rolls, self._accused = seed, 0, ""
        super().__init__()

    @property
    def _loaded(self) -> str:
        return DICE[int(random_stream(self._seed, "loaded")() * len(DICE))]

    def _counts(self, die: str) -> Counter[int]:
        faces, uniform = (
            LOADED if die == self._loaded else FAIR,
            random_stream(self._seed, f"die {die}{self.owner}"),
        )
        return Counter(faces[int(uniform() * len(faces))] for _ in range(self._rolls))

    def on_action(self, key: str, value: Any) -> None:
        if key in map(str, BATCHES):
            self._rolls = min(MOST_ROLLS, self._rolls + int(key))
        elif key in tuple(DICE):
            self._accused = key
        elif key == "again":
            self._seed, self._rolls, self._accused = self._seed + 1, 0, ""

    def parts(self) -> list[Json]:
        is_full = self._rolls == MOST_ROLLS
        roll_buttons = [
            parts.button(str(n), Say.ROLL_EACH(rolls=n), "main", disabled=is_full, repeats=True)
            for n in BATCHES
        ]
        accuse_buttons = [
            parts.button(die, Say.ACCUSE(die=die), pressed=die == self._accused) for die in DICE
        ]
        again = parts.button("again", Say.NEW_DICE(), "quiet")
        return [
            parts.group("rolling", [*roll_buttons, again]),
            parts.group("accusing", accuse_buttons),
            parts.picture(self.still_picture()),
            self._reply(),
        ]

    def _reply(self) -> Json:
        sixes = ", ".join(Say.SIXES_OF(die=die, sixes=self._counts(die)[6]) for die in DICE)
        tally = Say.SIXES_SO_FAR(rolls=self._rolls, sixes=sixes)
        if not self._accused:
            return parts.reply(tally)
        if self._accused == self._loaded:
            return parts.reply(Say.ACCUSED_RIGHTLY(die=self._loaded, tally=tally), parts.GOOD)
        correction = Say.ACCUSED_WRONGLY(die=self._accused, loaded=self._loaded, tally=tally)
        return parts.reply(correction, parts.BAD)

    def still_picture(self) -> object:
        shares, rolls = {}, max(1, self._rolls)
        for die in DICE:
            counts = self._counts(die)
            shares[Say.DIE(die=die)] = {face: 100 * counts[face] / rolls for face in FAIR}
        top = max(40, *(share for bars in shares.values() for share in bars.values()))
        return chart(
            shares,
            kind="bar",
            title=Say.ROLLS_OF_EACH(rolls=self._rolls),
            x=Say.FACE_AXIS(),
            y=Say.ROLLS_AXIS(),
            y_range=(0, top),
            levels={Say.A_FAIR_DIE(): 100 / len(FAIR)},
        )


@entry_point
def loaded(seed: int | None = None) -> LoadedDice:
    """Show three dice to roll, until the student can say which of them is loaded.

    The loaded die shows a six one time in four. A chart shows how often each face has come up.

    Args:
        seed: A whole number that fixes the rolls, and which die is loaded. Without it, they are
            different each time.

    Example:
        kg.pieces.loaded()
    """
    return for_display(LoadedDice(checked_seed(seed)))
