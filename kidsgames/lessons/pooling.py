"""A box in which a class pools the lengths of its games."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from statistics import mean
from typing import Any

from kidsgames.drawing.charts.making import chart
from kidsgames.drawing.charts.number_lines import DotRow, NumberLine
from kidsgames.errors import KidsGamesError
from kidsgames.lessons import parts
from kidsgames.lessons.class_results import MOST_TEXT, POSSIBLE, Results, read_results
from kidsgames.lessons.messages import Say
from kidsgames.lessons.piece import Piece
from kidsgames.lessons.reruns import carry_over
from kidsgames.markov.duration import Duration
from kidsgames.progress import entry_point
from kidsgames.web.presenting import presented
from kidsgames.web.wishes import Json
from kidsgames.wording import counted

MOST_DOTS = 400


class Pool(Piece):
    """`turns` lists all the games, and `games` has them by name."""

    kept = ("text",)

    def __init__(
        self, text: str, played: str, exact: Duration | None, possible: range, has_box: bool = True
    ) -> None:
        self._possible = possible
        self.text, self._has_box = text, has_box
        self._played, self._exact, self._shows_bars = played, exact, False
        super().__init__()

    @property
    def games(self) -> dict[str, list[int]]:
        return self._results().games

    @property
    def turns(self) -> list[int]:
        return [length for lengths in self.games.values() for length in lengths]

    def _results(self) -> Results:
        typed = read_results(self.text, self._possible)
        own = read_results(self._played).games.values()
        return typed._replace(games={str(Say.PLAYED_HERE()): each for each in own} | typed.games)

    def act(self, key: str, value: Any) -> None:
        self.text = self.typed.get("rows", self.text)
        if key == "bars":
            self._shows_bars = not self._shows_bars

    def parts(self) -> list[Json]:
        entry = parts.box("rows", Say.POOL_LABEL(), self.text, lines=3, example="Ann 2 3 2 4 2")
        try:
            games, left_out = self._results()
        except KidsGamesError as error:
            return [entry, parts.reply(str(error), parts.BAD)]
        said = [Say.PLAYED(turns=self._played[:80].strip(", "))] if self._played else []
        said += [Say.LEFT_OUT(headers=", ".join(left_out))] if left_out else []
        scene = [entry, parts.reply(" ".join(said))] if self._has_box else []
        if 1 < len(games) <= MOST_DOTS:
            scene.append(parts.press("bars", Say.SHOW_BARS(), pressed=self._shows_bars))
            if not self._shows_bars:
                return [*scene, parts.picture(self._dots(games))]
        return [*scene, parts.picture(self.still_picture())]

    def _title(self, turns: list[int]) -> str:
        exact = f" (exact: {float(self._exact.mean):.2f})" if self._exact else ""
        return f"{counted(len(turns), 'game')}, with mean {mean(turns):.2f} turns{exact}"

    def _dots(self, games: dict[str, list[int]]) -> NumberLine:
        turns = [length for lengths in games.values() for length in lengths]
        dots = [(name, float(mean(lengths))) for name, lengths in games.items()]
        pooled = DotRow(Say.ALL_POOLED(), [("", float(mean(turns)))])
        truth = (Say.EXACT_MEAN(), float(self._exact.mean)) if self._exact else None
        own = [DotRow(Say.OWN_MEAN(), [dot]) for dot in dots if dot[0] == Say.PLAYED_HERE()]
        rows = [*own, DotRow(Say.EACH_STUDENT(), dots), pooled]
        return NumberLine(rows, "Mean number of turns", truth, self._title(turns))

    def still_picture(self) -> object:
        try:
            lengths, exact = self.turns, self._exact
        except KidsGamesError as error:
            return str(error)
        if not lengths:
            return Say.EMPTY_POOL()
        counts = Counter(lengths)
        shown = range(1, max(*lengths, exact.quantile(0.999) if exact else 1) + 1)
        bars = {"our games": {turns: counts[turns] / len(lengths) for turns in shown}}
        if exact:
            bars["exact"] = {turns: exact.pmf(turns) for turns in shown}
        title = self._title(lengths)
        return chart(bars, kind="bar", title=title, x="Number of turns", y="Share of games")


@entry_point
def pool(
    results: str | Iterable[int] | Mapping[str, list[int]] = "",
    exact: Duration | None = None,
    *,
    possible: range = POSSIBLE,
) -> Pool:
    """A box for the class's game lengths, a row a student, drawn beside `exact`, from kg.turns.

    `results` is some text for the box, or a list of games to count besides what is typed. As
    {name: games} it is only drawn, with no box. A length that is not in `possible` is pointed out.
    """
    if exact is not None and not isinstance(exact, Duration):
        raise KidsGamesError(Say.NOT_A_DURATION())
    if not isinstance(possible, range) or not possible:
        raise KidsGamesError(Say.NOT_A_RANGE())
    if isinstance(results, Mapping) and all(isinstance(each, list) for each in results.values()):
        rows = [f"{name}: {' '.join(map(str, games))}" for name, games in results.items()]
        made = Pool("\n".join(rows), "", exact, possible, has_box=False)
    elif isinstance(results, Iterable) and not isinstance(results, str):
        made = Pool("", ", ".join(map(str, islice(results, MOST_TEXT))), exact, possible)
    else:
        made = Pool(str(results), "", exact, possible)
    carry_over(made)
    return presented(made)
