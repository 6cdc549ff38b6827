"""Two experiments for a class: rolling dice, and pooling the lengths of games played."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import ipywidgets

from kidsgames.errors import KidsGamesError, whole_number
from kidsgames.games.choosing import stream
from kidsgames.lessons.live import Live
from kidsgames.lessons.messages import Say
from kidsgames.markov.duration import Duration
from kidsgames.probabilities import checked_seed
from kidsgames.progress import entry_point
from kidsgames.wording import counted

LONGEST_GAME = 1_000
MOST_TEXT = 200_000


class Roller(Live):
    """Buttons that roll dice. `rolls` lists the totals so far."""

    def __init__(self, dice: int, faces: int, seed: int, rolls: int) -> None:
        self.rolls: list[int] = []
        self._dice, self._faces, self._uniform = dice, faces, stream(seed, "roller")
        self._last: list[int] = []
        self._ways = Counter({0: 1})
        for _ in range(dice):
            before, self._ways = self._ways, Counter()
            for total, ways in before.items():
                self._ways.update({total + face: ways for face in range(1, faces + 1)})
        self._reveal = ipywidgets.Checkbox(description="Show the probabilities", indent=False)
        self._reveal.observe(self._redraw, "value")
        presses = {
            "Roll once": 1,
            "Roll 10 times": 10,
            "Roll 100 times": 100,
            "Roll 1,000 times": 1000,
        }
        buttons = [
            self._button(label, times) for label, times in (presses | {"Start again": 0}).items()
        ]
        self._roll(rolls)
        super().__init__([*buttons, self._reveal])

    def _button(self, label: str, times: int) -> ipywidgets.Button:
        def press(_: object) -> None:
            self._roll(times)
            self._redraw()

        button = ipywidgets.Button(description=label, layout={"width": "auto"})
        button.on_click(press)
        return button

    def _roll(self, times: int) -> None:
        if not times:
            self.rolls.clear()
        for _ in range(times):
            self._last = [1 + int(self._uniform() * self._faces) for _ in range(self._dice)]
            self.rolls.append(sum(self._last))

    def _content(self) -> object:
        counts, total = Counter(self.rolls), len(self.rolls)
        bars = {
            "share of rolls": {
                outcome: counts[outcome] / max(1, total) for outcome in sorted(self._ways)
            }
        }
        if self._reveal.value:
            bars["probability"] = {
                outcome: self._ways[outcome] / self._ways.total() for outcome in sorted(self._ways)
            }
        last = f". The last was {' + '.join(map(str, self._last))}" if total else ""
        outcome = "Number rolled" if self._dice == 1 else f"Total of {self._dice} dice"
        return _bar_chart(bars, counted(total, "roll") + last, outcome, "Share of all rolls")


class Pool(Live):
    """A box for game lengths. `turns` lists the numbers that are in it."""

    def __init__(self, text: str, exact: Duration | None) -> None:
        self._exact = exact
        self._box = ipywidgets.Textarea(
            text,
            description="Game lengths",
            rows=3,
            style={"description_width": "initial"},
            layout={"width": "min(95%, 700px)"},
        )
        self._box.observe(self._redraw, "value")
        super().__init__([self._box])

    @property
    def turns(self) -> list[int]:
        if len(self._box.value) > MOST_TEXT:
            raise KidsGamesError(Say.TOO_MUCH_TEXT(most=MOST_TEXT))
        lengths = []
        for place, word in enumerate(re.findall(r"[^\s,;\uff0c\[\]\ufeff]+", self._box.value), 1):
            found = re.fullmatch(r"(\d{1,9})(\.0*)?", word)
            if not found or not 1 <= int(found[1]) <= LONGEST_GAME:
                raise KidsGamesError(Say.NOT_A_LENGTH(place=place, word=word, most=LONGEST_GAME))
            lengths.append(int(found[1]))
        return lengths

    def _content(self) -> object:
        if not (lengths := self.turns):
            return "Type or paste the lengths of your games, such as 2, 3, 2, 4."
        counts, exact = Counter(lengths), self._exact
        shown = range(1, max(*lengths, exact.quantile(0.999) if exact else 1) + 1)
        bars = {"our games": {turns: counts[turns] / len(lengths) for turns in shown}}
        title = (
            f"{counted(len(lengths), 'game')}, with mean {sum(lengths) / len(lengths):.2f} turns"
        )
        if exact:
            bars["exact"] = {turns: exact.pmf(turns) for turns in shown}
            title += f" (exact: {float(exact.mean):.2f})"
        return _bar_chart(bars, title, "Number of turns", "Share of games")


def _bar_chart(bars: dict[str, dict[int, float]], title: str, x: str, y: str) -> object:
    from kidsgames.drawing.charts import chart  # Without matplotlib, the numbers still work.

    return chart(bars, kind="bar", title=title, x=x, y=y)


@entry_point
def roller(dice: int = 1, *, faces: int = 6, rolls: int = 0, seed: int | None = None) -> Roller:
    """Buttons that roll dice and fill a histogram of their total. It begins with `rolls` made."""
    dice, faces = whole_number("dice", dice, 1, 10), whole_number("faces", faces, 2, 20)
    return Roller(dice, faces, checked_seed(seed), whole_number("rolls", rolls, 0, 100_000))


@entry_point
def pool(results: str | Iterable[int] = "", exact: Duration | None = None) -> Pool:
    """A box for the class's game lengths, and their histogram beside `exact`, from kg.turns."""
    if exact is not None and not isinstance(exact, Duration):
        raise KidsGamesError(Say.NOT_A_DURATION())
    if isinstance(results, Iterable) and not isinstance(results, str):
        results = ", ".join(map(str, islice(results, MOST_TEXT)))
    return Pool(str(results).strip("[]()"), exact)
