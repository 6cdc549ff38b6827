"""`kg.pool`: a box in which a class pools the lengths of its games."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice
from statistics import mean
from typing import Any

from kidsgames.common.errors import KidsGamesError, TooBigError
from kidsgames.common.formatting import counted
from kidsgames.common.progress import entry_point
from kidsgames.drawing.charts.number_lines import DotRow, NumberLine
from kidsgames.drawing.charts.plotting import chart
from kidsgames.games.protocol import AnyGame, check_game
from kidsgames.markov.duration import Duration
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.finished import games_of
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.paste_box import PasteBox, column_buttons
from kidsgames.widgets.lesson.pasted_lengths import (
    POSSIBLE,
    Results,
    number_shared_names,
    read_results,
    results_from_dict,
)
from kidsgames.widgets.lesson.pasted_text import MOST_TEXT
from kidsgames.widgets.notebook import for_display, keep_previous_input

MOST_DOTS = 400
LONGEST_GAME = 10_000  # In turns. The chart has a bar for every length up to the longest.
JOIN_NAMES = "join names"  # The key of a button, and of its entry in `choices`.


class Pool(PasteBox):
    """The piece that `kg.pool` returns."""

    saved_attributes = ("text", "choices")

    def __init__(
        self,
        text: str,
        played: str,
        exact: Duration | None,
        possible: range,
        given: Results | None = None,
        game: AnyGame | None = None,
    ) -> None:
        """`text` is for the box, and `played` lists more games to count beside it.

        With `given` results, the piece only draws them, and has no box. A live class's games
        are counted if they are games of `game`.
        """
        self._possible, self._given, self._game = possible, given, game
        self.counts_games = game is not None
        self._played, self._exact, self._shows_bars = played, exact, False
        super().__init__(text)

    @property
    def games(self) -> dict[str, list[int]]:
        """A dict from each student's name to the lengths of their games."""
        if self.owner and not self._given:
            own = [*self._lengths_on_devices(), *self._own_typed_lengths()]
            return {str(Say.PLAYED_HERE()): own} if own else {}
        here = read_results(self._played).games().values()
        return number_shared_names(
            [
                *((str(Say.PLAYED_HERE()), each) for each in here),
                *self._pupils_games(),
                *self._typed_games().items(),
            ]
        )

    @property
    def turns(self) -> list[int]:
        """The lengths of all the games, in one list."""
        return [length for lengths in self.games.values() for length in lengths]

    def give_to(self, owner: str) -> None:
        super().give_to(owner)
        self._played = ""  # Those are the games on the projector.

    def report(self) -> Json | None:
        """The lengths that a pupil has typed. None of their words are passed on."""
        try:
            lengths = [] if self._given else self._own_typed_lengths()
        except KidsGamesError:
            return None
        return {"pupil": self.pupil, "lengths": lengths} if lengths else None

    def size_of(self, report: Any) -> int:
        return len(report["lengths"])

    def _typed_games(self) -> dict[str, list[int]]:
        results = self._results()
        return results.games(self._possible, self._joins_names(results))

    def _own_typed_lengths(self) -> list[int]:
        lengths = [length for each in self._typed_games().values() for length in each]
        return self.own_games(lengths)

    def _lengths_on_devices(self) -> list[int]:
        return [played.turns for played in games_of(self._game, self.class_games)]

    def _pupils_games(self) -> list[tuple[str, list[int]]]:
        """Each pupil's lengths in a live class, under a number and never under their name."""
        by_pupil: defaultdict[str, list[int]] = defaultdict(list)
        for played in games_of(self._game, self.class_games):
            by_pupil[played.pupils[played.pupils_seats[0]]].append(played.turns)  # Only once.
        for report in self.reports:
            by_pupil[report["pupil"]] += report["lengths"]
        return [(str(Say.PUPIL(number=n)), each) for n, each in enumerate(by_pupil.values(), 1)]

    def _results(self) -> Results:
        return self._given or read_results(self.text).with_choices(self.choices)

    def _joins_names(self, results: Results) -> bool:
        return self.choices.get(JOIN_NAMES, results.has_a_line_for_each_game())

    def on_action(self, key: str, value: Any) -> None:
        self.read_box("rows")
        if key == "bars":
            self._shows_bars = not self._shows_bars
        elif key == JOIN_NAMES:
            self.choices[JOIN_NAMES] = not self._joins_names(self._results())
        elif key != "rows":
            self.toggle_column(key, self._results().columns)

    def parts(self) -> list[Json]:
        label = Say.OWN_POOL_LABEL() if self.owner else Say.POOL_LABEL()
        example = "2 3 2" if self.owner else "Ann 2 3 2 4 2"
        shown = [] if self._given else [self.box("rows", label, placeholder=example)]
        try:
            results = self._results()
            shown += column_buttons(Say.COLUMNS_OF_GAMES(), results.columns)
            games = self.games
        except KidsGamesError as error:
            return [*shown, parts.reply(str(error), parts.BAD)]
        shown.append(parts.reply(self._how_it_was_read(results)))
        buttons = []
        if results.shared_names():
            buttons.append(
                parts.button(JOIN_NAMES, Say.JOIN_NAMES(), pressed=self._joins_names(results))
            )
        if has_dots := 1 < len(games) <= MOST_DOTS:
            buttons.append(parts.button("bars", Say.SHOW_BARS(), pressed=self._shows_bars))
        picture = (
            self._number_line(games) if has_dots and not self._shows_bars else self.still_picture()
        )
        return [*shown, parts.group("buttons", buttons), parts.picture(picture)]

    def _how_it_was_read(self, results: Results) -> str:
        notes = [Say.PLAYED(turns=self._played[:80].strip(", "))] if self._played else []
        if self.owner and (lengths := self._lengths_on_devices()):
            notes.append(Say.PLAYED(turns=", ".join(map(str, lengths))))
        elif not self.owner and (pupils := self._pupils_games()):
            games = counted(sum(len(lengths) for _, lengths in pupils), "game")
            notes.append(Say.FROM_DEVICES(games=games, pupils=counted(len(pupils), "pupil")))
        left_out = [title for title, is_counted in results.columns.items() if not is_counted]
        if left_out := left_out + results.summaries:
            notes.append(Say.LEFT_OUT(headers=", ".join(left_out)))
        if names := results.shared_names():
            say = Say.NAMES_JOINED if self._joins_names(results) else Say.NAMES_KEPT_APART
            notes.append(say(names=", ".join(names[:5])))
        return " ".join(notes)

    def _title(self, turns: list[int]) -> str:
        exact = f" (exact: {float(self._exact.mean):.2f})" if self._exact else ""
        return f"{counted(len(turns), 'game')}, with mean {mean(turns):.2f} turns{exact}"

    def _number_line(self, games: dict[str, list[int]]) -> NumberLine:
        turns = [length for lengths in games.values() for length in lengths]
        dots = [(name, float(mean(lengths))) for name, lengths in games.items()]
        pooled = DotRow(Say.ALL_POOLED(), [("", float(mean(turns)))])
        exact_line = (Say.EXACT_MEAN(), float(self._exact.mean)) if self._exact else None
        own = [DotRow(Say.OWN_MEAN(), [dot]) for dot in dots if dot[0] == Say.PLAYED_HERE()]
        rows = [*own, DotRow(Say.EACH_STUDENT(), dots), pooled]
        return NumberLine(rows, "Mean number of turns", exact_line, self._title(turns))

    def still_picture(self) -> object:
        try:
            lengths, exact = self.turns, self._exact
        except KidsGamesError as error:
            return str(error)
        if not lengths:
            return Say.NO_OWN_GAMES() if self.owner else Say.EMPTY_POOL()
        counts = Counter(lengths)
        axis = range(min(1, *lengths), max(*lengths, _usual_longest(exact)) + 1)
        bars = {"our games": {turns: counts[turns] / len(lengths) for turns in axis}}
        if exact:
            bars["exact"] = {turns: exact.pmf(turns) for turns in axis}
        title = self._title(lengths)
        return chart(bars, kind="bar", title=title, x="Number of turns", y="Relative frequency")


def _usual_longest(exact: Duration | None) -> int:
    """Return the length that only one game in a thousand exceeds, up to LONGEST_GAME."""
    return int(min(exact.quantile(0.999), LONGEST_GAME)) if exact else 1


@entry_point
def pool(
    results: str | Iterable[int] | Mapping[str, list[int]] = "",
    exact: Duration | None = None,
    *,
    possible: range = POSSIBLE,
    game: AnyGame | None = None,
) -> Pool:
    """Show a box for the lengths of a class's games, and chart them beside the exact answer.

    Each student types a line such as "Ann 2 3 2 4", or you paste a form or a spreadsheet. The
    chart has a dot for each student's mean, and a button switches to a bar chart of all the games.
    What has been typed is kept when the cell is run again, but not when Python is restarted.

    Args:
        results: Text to put in the box, or a list of lengths to count as well as what is typed.
            A dict of {name: list of lengths} is only charted, without a box.
        exact: The result of `kg.turns`, to show the exact mean and distribution too.
        possible: The range of lengths that a game can have, within 0 to 10,000. Any other length
            is pointed out as a mistake.
        game: In a live class, the games of it that pupils finish on their devices are counted too.

    Returns:
        The piece. Its `turns` lists all the lengths, and its `games` has them by name.

    Example:
        game = kg.Looping("tiny", players=1, draws=False)
        kg.pool("Ann 2 3 2\\nBen 4 2", kg.turns(game, "never"), possible=range(2, 8))
    """
    if exact is not None and not isinstance(exact, Duration):
        raise KidsGamesError(Say.NOT_A_DURATION())
    if game is not None:
        check_game(game)
    if not isinstance(possible, range) or not possible:
        raise KidsGamesError(Say.NOT_A_RANGE())
    if not all(0 <= end <= LONGEST_GAME for end in (possible[0], possible[-1])):
        raise TooBigError(Say.RANGE_TOO_BIG(most=LONGEST_GAME, possible=possible))
    if exact and LONGEST_GAME < exact.mean < math.inf:
        raise TooBigError(Say.EXACT_TOO_LONG(most=LONGEST_GAME))
    if isinstance(results, Mapping):
        if not all(isinstance(each, list | tuple) for each in results.values()):
            raise KidsGamesError(Say.NOT_LISTS_OF_GAMES())
        piece = Pool("", "", exact, possible, given=results_from_dict(results))
    elif isinstance(results, Iterable) and not isinstance(results, str):
        piece = Pool(
            "", ", ".join(map(str, islice(results, MOST_TEXT))), exact, possible, game=game
        )
    else:
        piece = Pool(str(results), "", exact, possible, game=game)
    keep_previous_input(piece)
    return for_display(piece)
