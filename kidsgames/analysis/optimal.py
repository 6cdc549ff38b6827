"""The best solo play, by backward induction."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from kidsgames.analysis.unfolding import Unfolding
from kidsgames.errors import KidsGamesError
from kidsgames.games.protocol import OVER, TURN, Game, Moves
from kidsgames.markov.arithmetic import numeric
from kidsgames.markov.decisions import Decisions
from kidsgames.markov.graph import Number, Row, without_collector


class BestPlay:
    """A solo game, solved from every position that can follow `starts`.

    Call `solved()` first, or else run `work` to its end, a little at a time.
    """

    def __init__(
        self, game: Game[Any], starts: Iterable[Any], exact: bool, max_states: int
    ) -> None:
        if game.players > 1:
            others = ", ".join(map(repr, [*game.strategies, "random"]))
            raise KidsGamesError(
                f"'optimal' is for solo play, and this game has {game.players} players. The best "
                "move would depend on how the others play. Make the game with players=1, or use "
                f"{others} or a function of your own."
            )
        self._game = game
        self._chosen: dict[Any, str] = {}
        self.work = self._solve(Unfolding(game, max_states, "optimal"), starts, exact)

    def solved(self) -> Self:
        with without_collector():
            for _ in self.work:
                pass
        return self

    def _solve(self, unfolding: Unfolding, starts: Iterable[Any], exact: bool) -> Iterator[None]:
        game, space, arithmetic = self._game, unfolding.new_space(), numeric(exact)

        def row(state: Any, leave: bool = False) -> Row:
            return arithmetic.prepare(space.row(unfolding.settle(state, None, leave)))

        def options(state: Any) -> list[Row]:
            if state.phase == OVER:
                return []
            if len(moves := game.moves(state)) > 1:
                return [row(game.after(state, move)) for move in moves]
            return [row(state, leave=True)]

        for start in starts:
            row(start)
        found = {}
        for number in space.unexplored(scattered=True):
            found[number] = options(space.states[number])
            yield
        rows = [found[number] for number in range(len(found))]
        rewards = [int(state.phase == TURN) for state in space.states]
        self.states, self._numbers = space.states, space.numbers
        self._decisions = Decisions(rows, rewards, arithmetic, maximise=game.longer_is_better)
        yield from self._decisions.solve()

    def move(self, state: Any, moves: Moves) -> str:
        """The first of the best moves."""
        if state not in self._chosen:
            self._chosen[state] = self.best_moves(state)[0]
        return self._chosen[state]

    def best_moves(self, state: Any) -> list[str]:
        moves = self._game.moves(state)
        return [moves[option] for option in self._decisions.best(self._numbers[state])]

    def worths(self, state: Any) -> dict[str, Number]:
        """The turns to expect after each move, with best play. The current turn is counted."""
        worths = self._decisions.worths(self._numbers[state])
        begun = state.phase != TURN
        return {m: worth + begun for m, worth in zip(self._game.moves(state), worths, strict=True)}
