"""What each legal move is worth. It thinks in short slices, so a board never has to wait."""

import math
import time
from collections.abc import Hashable
from typing import Any, NamedTuple

from kidsgames.analysis.optimal import BestPlay
from kidsgames.analysis.policies import make_policy
from kidsgames.analysis.simulation import play_out
from kidsgames.errors import TooBigError
from kidsgames.games.choosing import stream
from kidsgames.games.protocol import AnyGame, Moves
from kidsgames.markov.estimates import Z_95, Sample
from kidsgames.markov.graph import MAX_STATES, Number, without_collector

FEWEST, MOST = 30, 1_000  # Games played out for each move.


class Advice(NamedTuple):
    """Each move's worth: solo, the turns to come, this one included, and else the chance to win."""

    worths: dict[str, Number]
    best: list[str]  # In an estimate: every move that is not clearly worse than the leader.
    margins: dict[str, float] | None = None  # Half of a 95% interval, or None if exact.
    games: int = 0

    @property
    def final(self) -> bool:
        return self.margins is None or self.games >= MOST


class Coach:
    """Values moves. It is given views, never states, so it cannot know a hidden card."""

    def __init__(self, game: AnyGame, max_states: int = MAX_STATES) -> None:
        self.game, self.strategy = game, game.default_strategy()
        solo = game.players == 1
        self._best = BestPlay(game, [game.start()], True, max_states) if solo else None
        self._policy = make_policy(
            game, self.strategy, starts=[], exact=False, max_states=max_states, must_repeat=False
        )
        self._view: Hashable = None
        self._scores: dict[str, list[int]] = {}

    def think(self, view: Any, moves: Moves, seconds: float) -> Advice | None:
        """Think on for about so long. The advice is None until there is something to say."""
        deadline = time.monotonic() + seconds
        if self._best is None:
            return self._estimate(view, moves, deadline)
        try:
            with without_collector():
                for _ in self._best.work:
                    if time.monotonic() > deadline:
                        return None
        except BaseException as error:  # Even an interrupt leaves the solution unfinished.
            self._best = None
            if isinstance(error, TooBigError):
                return None
            raise
        state = self.game.imagine(view, stream(0, "coach"))  # Solo, the view shows everything.
        return Advice(self._best.worths(state), self._best.best_moves(state))

    def _estimate(self, view: Any, moves: Moves, deadline: float) -> Advice | None:
        if view != self._view:
            self._view, self._scores = view, {move: [] for move in moves}
        game, scores = self.game, self._scores
        while (games := len(scores[moves[-1]])) < MOST:
            # Every move meets the same deal and the same dice, so differences show up sooner.
            state = game.imagine(view, stream(games, "deal"))
            results = [
                play_out(game, game.after(state, move), self._policy, stream(games, "dice"))
                for move in moves
            ]
            for move, (turns, winner) in zip(moves, results, strict=True):
                scores[move].append(turns + 1 if game.players == 1 else winner == view.seat)
            if time.monotonic() > deadline:
                break
        return self._summary() if len(scores[moves[-1]]) >= FEWEST else None

    def _summary(self) -> Advice:
        samples = {move: Sample(scores, seed=0) for move, scores in self._scores.items()}
        solo = self.game.players == 1
        pick = max if self.game.higher_scores_better else min
        leader = pick(samples.values(), key=lambda sample: sample.mean)
        games = len(leader.turns)

        def margin(sample: Sample) -> float:
            if solo:
                return Z_95 * sample.standard_error
            # Two more wins and losses (Agresti and Coull), so that no margin is zero.
            share = (sample.mean * games + 2) / (games + 4)
            return Z_95 * math.sqrt(share * (1 - share) / (games + 4))

        gaps = {move: (sample - leader).interval for move, sample in samples.items()}
        return Advice(
            worths={move: sample.mean for move, sample in samples.items()},
            best=[move for move, (low, high) in gaps.items() if low <= 0 <= high],
            margins={move: margin(sample) for move, sample in samples.items()},
            games=games,
        )
