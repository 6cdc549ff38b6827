"""`kg.pieces.tally`: counts the steps of a class's games, and compares them with a chain."""

from collections import Counter
from itertools import pairwise, takewhile
from typing import Any

from kidsgames.common.errors import KidsGamesError
from kidsgames.common.probabilities import checked_seed
from kidsgames.common.progress import entry_point
from kidsgames.drawing.charts.plotting import chart
from kidsgames.games.protocol import AnyGame, check_game
from kidsgames.markov.chain import Chain, check_drawable
from kidsgames.markov.graph import State
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.finished import games_of
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.paste_box import PasteBox, column_buttons
from kidsgames.widgets.lesson.pasted_paths import TypedPaths, columns_in, read_paths
from kidsgames.widgets.notebook import for_display, keep_previous_input

BATCH, MOST_GAMES = 30, 900  # How many games one click simulates, and how many there may be.
MOST_STEPS = 200  # In one simulated game.


class Tally(PasteBox):
    """The piece that `kg.pieces.tally` returns."""

    saved_attributes = ("text", "choices", "_simulated", "_row")

    def __init__(self, chain: Chain, text: str, seed: int, game: AnyGame | None = None) -> None:
        check_drawable(chain)
        self._chain, self._seed, self._game = chain, seed, game
        self.counts_games = game is not None
        self._rows = {state: chain.starting(state).after(1) for state in chain.states}
        self._ends = [state for state, row in self._rows.items() if list(row) == [state]]
        self._non_absorbing = [state for state in chain.states if state not in self._ends]
        if not self._non_absorbing:
            raise KidsGamesError(Say.NOTHING_TO_COUNT())
        if game is not None and (game.players != 1 or len(self._ends) != 1):
            raise KidsGamesError(Say.NOT_A_SOLO_WALK())
        self._simulated_paths: list[list[State]] = []
        self._simulated = 0  # How many simulated games are counted.
        self._row = 0  # The index of the non-absorbing state whose steps are charted.
        super().__init__(text)

    @property
    def paths(self) -> list[list[State]]:
        """The states of each game: first the typed, then those from devices, then the simulated."""
        while len(self._simulated_paths) < self._simulated:
            path = self._chain.path(
                MOST_STEPS, MOST_GAMES * self._seed + len(self._simulated_paths)
            )
            moves = len(list(takewhile(self._non_absorbing.__contains__, path)))
            self._simulated_paths.append(path[: moves + 1])
        simulated = self._simulated_paths[: self._simulated]
        return [*self._typed_games(), *self._paths_from_devices(), *simulated]

    def report(self) -> list[list[int]] | None:
        """The games that a pupil has typed, with each state as its place in the chain's list."""
        try:
            return [
                list(map(self._chain.states.index, path)) for path in self._typed_games()
            ] or None
        except KidsGamesError:
            return None

    def _typed_games(self) -> list[list[State]]:
        typed = list(self._typed_paths().paths.values())
        return self.own_games(typed) if self.owner else typed

    def _paths_from_devices(self) -> list[list[State]]:
        """The games that pupils in a live class have played on their devices, or typed there."""
        states = self._chain.states
        played = [
            [*(getattr(state, "square", None) for state in each.states[:-1]), self._ends[0]]
            for each in games_of(self._game, self.class_games)
        ]
        typed = [[states[n] for n in path] for report in self.reports for path in report]
        return [*(path for path in played if set(path) <= set(states)), *typed]

    def _typed_paths(self) -> TypedPaths:
        return read_paths(self.text, self._chain, self._ends, self.choices)

    def _columns(self) -> dict[str, bool]:
        return columns_in(self.text, self._chain, self.choices)

    def on_action(self, key: str, value: Any) -> None:
        self.read_box("games")
        if key == "more":
            self._simulated = min(MOST_GAMES, self._simulated + BATCH)
        elif key == "fewer":
            self._simulated = 0
        elif key == "row" and value in range(len(self._non_absorbing)):
            self._row = value
        elif key != "games":
            self.toggle_column(key, self._columns())

    def parts(self) -> list[Json]:
        inputs = [
            parts.menu("row", Say.STEPS_FROM(), list(map(str, self._non_absorbing)), self._row),
            parts.button(
                "more",
                Say.ADD_GAMES(games=BATCH),
                repeats=True,
                disabled=self._simulated == MOST_GAMES,
            ),
            parts.button("fewer", Say.DROP_GAMES(), "quiet", disabled=not self._simulated),
        ]
        shown = [self.box("games", Say.PATHS_LABEL()), parts.group("controls", inputs)]
        try:
            shown[1:1] = column_buttons(Say.COLUMNS_OF_TURNS(), self._columns())
            return [*shown, self._reply(), parts.picture(self._bars(self.paths))]
        except KidsGamesError as error:
            return [*shown, parts.reply(str(error), parts.BAD)]

    def _reply(self) -> Json:
        """Say how the box was read, and name the first step that the chain cannot take."""
        typed, left_out = self._typed_paths()
        notes = [Say.GAMES_COUNTED(typed=len(typed), simulated=self._simulated)]
        if from_devices := self._paths_from_devices():
            notes.append(Say.ON_DEVICES(games=len(from_devices)))
        if others := [title for title, is_counted in self._columns().items() if not is_counted]:
            notes.append(Say.NOT_TURNS(headers=", ".join(others)))
        if left_out:
            notes.append(Say.NO_WHOLE_GAME(lines=", ".join(map(str, left_out[:10]))))
        for line, path in typed.items():
            for start, end in pairwise(path):
                if end not in self._rows[start]:
                    notes.append(Say.IMPOSSIBLE_STEP(line=line, start=start, end=end))
                    return parts.reply(" ".join(notes), parts.BAD)
        if typed:
            line, path = list(typed.items())[-1]
            notes.append(Say.READ_AS(line=line, path=" → ".join(map(str, path[:20]))))
        return parts.reply(" ".join(notes))

    def _bars(self, paths: list[list[State]]) -> object:
        state, states = self._non_absorbing[self._row], self._chain.states
        counts = Counter(end for path in paths for start, end in pairwise(path) if start == state)
        steps, row = counts.total(), self._rows[state]
        bars = {
            Say.COUNTED(): {str(end): counts[end] / max(1, steps) for end in states},
            Say.THE_CHAIN(): {str(end): float(row.get(end, 0)) for end in states},
        }
        title = Say.ROW_COUNTED(state=state, steps=steps)
        return chart(bars, kind="bar", title=title, x=Say.NEXT_STATE(), y=Say.SHARE_OF_STEPS())

    def still_picture(self) -> object:
        try:
            return self._bars(self.paths)
        except KidsGamesError as error:
            return str(error)


@entry_point
def tally(
    chain: Chain, games: str = "", seed: int | None = None, *, game: AnyGame | None = None
) -> Tally:
    """Show a box for games that a class has played, and compare their steps with a chain.

    Each line lists the states of one game, such as "Ann: 3 5 out". For the state chosen in a
    menu, a chart shows the share of steps that went to each next state, beside the chain's
    transition probabilities. A button adds simulated games.

    Args:
        chain: A `kg.Chain` with up to 12 states. Its states are typed as they print, so numbers
            and single words work best.
        games: Text to put in the box, with one game on each line.
        seed: A whole number that fixes the simulated games. Without it, they are different each
            time.
        game: A game for one player, whose squares are the chain's states. In a live class, the
            games of it that pupils finish on their devices are counted too.

    Returns:
        The piece. Its `paths` lists the states of every game.

    Example:
        weather = kg.Chain.from_matrix([[0.75, 0.25], [0.5, 0.5]], "sun", states=["sun", "rain"])
        kg.pieces.tally(weather, "Ann: sun sun rain sun")
    """
    if game is not None:
        check_game(game)
    piece = Tally(chain, str(games), checked_seed(seed), game)
    keep_previous_input(piece)
    return for_display(piece)
