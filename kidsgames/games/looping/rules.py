"""The rules of Looping. docs/looping.md has them in words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any, ClassVar, Self

from kidsgames.calls import entry_point
from kidsgames.errors import KidsGamesError, quoted, whole_number
from kidsgames.games.boardfile import load_board
from kidsgames.games.cards import Cards, minus, plus, starting_hand
from kidsgames.games.looping.board import ANY, CARDS, Board, read_board
from kidsgames.games.looping.state import (
    BACKWARD,
    DECK,
    DRAW,
    FORWARD,
    ROLL_OFF,
    ROLLED,
    Piles,
    State,
    View,
    imagined,
)
from kidsgames.games.looping.story import LoopingStory
from kidsgames.games.looping.strategies import eager, hoarder, never
from kidsgames.games.protocol import OVER, TURN, Event, Game, Moves, Strategy, put


@dataclass(frozen=True, init=False, repr=False)
class Looping(Game[State]):
    """A game of Looping: whoever leaves the amusement park last wins.

    board    "tiny", "small", "classic", the path of a board file, or its contents as a dict
    players  1 to 6; alone, the aim is to stay as many turns as you can
    first    the seat that starts, counting from 0, or None for the roll-off
    square   where seat 0 starts
    hand     cards that seat 0 starts with, extra to the decks
    draws    False empties the decks
    back5    how far the back5 card goes back
    """

    board: Board
    first: int | None
    square: int
    hand: Cards
    draws: bool
    back5: int

    strategies: ClassVar[Mapping[str, Strategy]] = {
        "hoarder": hoarder,
        "eager": eager,
        "never": never,
    }
    longer_is_better = True
    most_players = 6

    @entry_point
    def __init__(
        self,
        board: str | PathLike[str] | Mapping[str, Any] | Board = "classic",
        *,
        players: int = 2,
        first: int | None = None,
        square: int = 0,
        hand: Iterable[str] = (),
        draws: bool = True,
        back5: int = 5,
    ) -> None:
        if not isinstance(board, Board):
            board = load_board("looping", board, read_board)
        players = whole_number("players", players, 1, self.most_players)
        if draws not in (True, False):
            raise KidsGamesError(f"draws must be True or False, not {quoted(draws)}.")
        self._set(
            board=board,
            players=players,
            first=None if first is None else whole_number("first", first, 0, players - 1),
            square=whole_number("square", square, 0, board.exit - 1),
            hand=starting_hand(hand, CARDS),
            draws=bool(draws),
            back5=whole_number("back5", back5),
        )

    def cards(self) -> list[str]:
        return list(CARDS)

    def with_card(self, card: str) -> Self:
        return replace(self, hand=(*self.hand, card))

    def starts_by_square(self) -> dict[int, State]:
        return {square: replace(self, square=square).start() for square in range(self.board.exit)}

    def story(self, names: Sequence[str]) -> LoopingStory:
        return LoopingStory(self, names)

    def imagine(self, view: View, uniform: Callable[[], float]) -> State:
        return imagined(view, self.hand, uniform)

    def start(self) -> State:
        squares = put((0,) * self.players, 0, self.square)
        hands = (self.hand,) + ((),) * (self.players - 1)
        decks = tuple(deck if self.draws else () for deck in self.board.decks)
        piles = Piles(hands, decks, played=())
        if self.first is None and self.players > 1:
            return State(ROLL_OFF, 0, 0, squares, piles)
        seat = self.first or 0
        return State(TURN, seat, seat, squares, piles)

    def outcomes(self, state: State) -> tuple[Event, ...]:
        phase = state.phase
        if phase in (FORWARD, BACKWARD):
            return self._faces
        if phase == DRAW:
            return state.piles.decks[state.deck]
        if phase == ROLL_OFF:
            # The lowest roll starts and ties roll again, which favours no seat.
            return tuple(range(self.players))
        return ()

    def moves(self, state: State) -> Moves:
        phase = state.phase
        if phase == TURN:
            return _turn_moves(state.hand)
        if phase == ROLLED:
            return ("go", "stop") if "stop" in state.hand else ("go",)
        if phase == DECK:
            decks = zip(self.board.colours, state.piles.decks, strict=True)
            return tuple(f"draw {colour}" for colour, deck in decks if deck)
        return ()

    def after(self, state: State, event: Any) -> State:
        phase, seat, active, squares, piles, roll, deck = state
        if phase == TURN:
            if event == "roll":
                return State(FORWARD, seat, active, squares, piles)
            return self._play(state, event)
        if phase == FORWARD:
            # Whoever holds any card gets to decide, so that asking does not give `stop` away.
            if seat == active and piles.hands[seat]:
                return State(ROLLED, seat, active, squares, piles, event)
            return self._advance(state, event)
        if phase == ROLLED:
            return self._advance(state, roll) if event == "go" else self._play(state, event)
        if phase == DRAW:
            hands = put(piles.hands, seat, plus(piles.hands[seat], event))
            decks = put(piles.decks, deck, minus(piles.decks[deck], event))
            return self._carry_on(state, squares, Piles(hands, decks, piles.played))
        if phase == DECK:
            chosen = self.board.colours.index(event.removeprefix("draw "))
            return State(DRAW, seat, active, squares, piles, deck=chosen)
        if phase == BACKWARD:
            return self._back_up(state, event, piles)
        return State(TURN, event, event, squares, piles)  # The roll-off.

    def _play(self, state: State, card: str) -> State:
        hands, decks, played = state.piles
        piles = Piles(put(hands, state.seat, minus(state.hand, card)), decks, plus(played, card))
        if card == "reverse":
            return State(BACKWARD, state.seat, state.active, state.squares, piles)
        if card == "others":
            return self._push_next(state, state.squares, piles)
        steps = {"back10": 10, "back5": self.back5, "stop": 0}[card]
        return self._back_up(state, steps, piles)

    def _back_up(self, state: State, steps: int, piles: Piles) -> State:
        squares = put(state.squares, state.seat, max(0, state.square - steps))
        return self._carry_on(state, squares, piles)

    def _advance(self, state: State, steps: int) -> State:
        _, seat, active, squares, piles, _, _ = state
        board = self.board
        square = min(squares[seat] + steps, board.exit)
        squares = put(squares, seat, square)
        if square == board.exit:
            inside = [player for player, at in enumerate(squares) if at < board.exit]
            if len(inside) <= 1:
                return State(OVER, inside[0] if inside else seat, active, squares, piles)
        elif colour := board.balloons.get(square):
            if colour == ANY:
                if any(piles.decks):
                    return State(DECK, seat, active, squares, piles)
            elif piles.decks[deck := board.colours.index(colour)]:
                return State(DRAW, seat, active, squares, piles, 0, deck)
        return self._carry_on(state, squares, piles)

    def _carry_on(self, state: State, squares: tuple[int, ...], piles: Piles) -> State:
        """A pawn has finished moving: go on with `others`, or start the next turn."""
        if state.seat != state.active:
            return self._push_next(state, squares, piles)
        seat = self._next_inside(state.seat, squares)
        return State(TURN, seat, seat, squares, piles)

    def _push_next(self, state: State, squares: tuple[int, ...], piles: Piles) -> State:
        """Under `others`, the next player rolls, until it comes round to the active one."""
        seat = self._next_inside(state.seat, squares)
        if seat != state.active:
            return State(FORWARD, seat, state.active, squares, piles)
        seat = self._next_inside(seat, squares)
        return State(TURN, seat, seat, squares, piles)

    def _next_inside(self, seat: int, squares: tuple[int, ...]) -> int:
        seat = (seat + 1) % self.players
        while squares[seat] == self.board.exit:
            seat = (seat + 1) % self.players
        return seat

    def view(self, state: State, seat: int) -> View:
        phase, _, active, squares, (hands, decks, played), roll, _ = state
        return View(
            seat,
            phase,
            active,
            squares[seat],
            squares,
            hands[seat],
            tuple(map(len, hands)),
            roll or None,
            tuple(map(len, decks)),
            decks if self.players == 1 else None,
            played,
            self._all_cards,
            self.board,
        )

    @cached_property
    def _faces(self) -> tuple[int, ...]:
        return tuple(range(1, self.board.die + 1))

    @cached_property
    def _all_cards(self) -> Cards:
        return tuple(sorted(sum(self.start().piles.decks, self.hand)))


@lru_cache(maxsize=2**14)
def _turn_moves(hand: Cards) -> Moves:
    return ("roll", *(card for card in CARDS if card in hand and card != "stop"))
