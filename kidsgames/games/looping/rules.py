"""The rules of Looping. docs/looping.md has them in words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any, ClassVar, Self

from kidsgames.errors import KidsGamesError, quoted, whole_number
from kidsgames.games.board_files import load_board
from kidsgames.games.cards import Cards, starting_hand
from kidsgames.games.looping.board import ANY, CARDS, Board, read_board
from kidsgames.games.looping.state import (
    BACKWARD,
    DECK,
    DRAW,
    FORWARD,
    ROLL_OFF,
    ROLLED,
    Piles,
    Squares,
    State,
    View,
    imagined,
    make_state,
    make_view,
)
from kidsgames.games.looping.story import LoopingStory
from kidsgames.games.looping.strategies import eager, hoarder, never
from kidsgames.games.protocol import OVER, TURN, Event, Game, Moves, Strategy, put
from kidsgames.progress import entry_point

_DECISIONS, _ROLLS = {TURN, ROLLED, DECK}, {FORWARD, BACKWARD}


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
        piles = Piles.of(hands, decks, played=())
        if self.first is None and self.players > 1:
            return State(ROLL_OFF, 0, 0, squares, piles)
        seat = self.first or 0
        return State(TURN, seat, seat, squares, piles)

    def outcomes(self, state: State) -> tuple[Event, ...]:
        phase = state.phase
        if phase in _DECISIONS:
            return ()
        if phase in _ROLLS:
            return self._faces
        if phase == DRAW:
            return state.piles.decks[state.deck]
        # The lowest roll starts and ties roll again, which favours no seat.
        return tuple(range(self.players)) if phase == ROLL_OFF else ()

    def moves(self, state: State) -> Moves:
        phase, piles = state.phase, state.piles
        if phase == TURN:
            return _turn_moves(piles.hands[state.seat])
        if phase == ROLLED:
            return ("go", "stop") if "stop" in piles.hands[state.seat] else ("go",)
        if phase == DECK:
            decks = zip(self.board.colours, piles.decks, strict=True)
            return tuple(f"draw {colour}" for colour, deck in decks if deck)
        return ()

    def after(self, state: State, event: Any) -> State:
        phase, seat, active, squares, piles, roll, deck = state
        if phase == FORWARD:
            # Whoever holds any card gets to decide, so that asking does not give `stop` away.
            if seat == active and piles.hands[seat]:
                return make_state((ROLLED, seat, active, squares, piles, event, 0))
            return self._advance(seat, active, squares, piles, event)
        if event == "roll":
            return make_state((FORWARD, seat, active, squares, piles, 0, 0))
        if event == "go":
            return self._advance(seat, active, squares, piles, roll)
        if phase in (TURN, ROLLED):
            return self._play(seat, squares, self._after_playing(piles, seat, event), event)
        if phase == BACKWARD:
            return self._back_up(seat, squares, piles, event)
        if phase == DRAW:
            return self._carry_on(seat, active, squares, piles.after_drawing(seat, deck, event))
        if phase == DECK:
            chosen = self.board.colours.index(event.removeprefix("draw "))
            return State(DRAW, seat, active, squares, piles, deck=chosen)
        return State(TURN, event, event, squares, piles)  # The roll-off.

    def _play(self, seat: int, squares: Squares, piles: Piles, card: str) -> State:
        if card == "stop":
            return self._carry_on(seat, seat, squares, piles)
        if card == "reverse":
            return make_state((BACKWARD, seat, seat, squares, piles, 0, 0))
        if card == "others":
            return self._carry_on(seat, seat, squares, piles, pushing=True)
        return self._back_up(seat, squares, piles, 10 if card == "back10" else self.back5)

    def _back_up(self, seat: int, squares: Squares, piles: Piles, steps: int) -> State:
        square = squares[seat] - steps if squares[seat] > steps else 0
        return self._carry_on(seat, seat, put(squares, seat, square), piles)

    def _advance(self, seat: int, active: int, squares: Squares, piles: Piles, steps: int) -> State:
        board, square = self.board, squares[seat] + steps
        if square >= board.exit:
            squares = put(squares, seat, board.exit)
            inside = [player for player, at in enumerate(squares) if at < board.exit]
            if len(inside) <= 1:
                return State(OVER, inside[0] if inside else seat, active, squares, piles)
            return self._carry_on(seat, active, squares, piles)
        squares = put(squares, seat, square)
        if (colour := board.balloons.get(square)) and any(piles.decks):
            if colour == ANY:
                return State(DECK, seat, active, squares, piles)
            if piles.decks[deck := board.colours.index(colour)]:
                return make_state((DRAW, seat, active, squares, piles, 0, deck))
        return self._carry_on(seat, active, squares, piles)

    def _carry_on(
        self, seat: int, active: int, squares: Squares, piles: Piles, pushing: bool = False
    ) -> State:
        """A pawn has finished moving. Start the next turn, unless `others` is being played.

        Then the next player rolls, until it comes round to the active one.
        """
        following = (seat + 1) % len(squares)
        while squares[following] == self.board.exit:
            following = (following + 1) % len(squares)
        if seat == active and not pushing:
            return make_state((TURN, following, following, squares, piles, 0, 0))
        if following == active:
            return self._carry_on(active, active, squares, piles)
        return make_state((FORWARD, following, active, squares, piles, 0, 0))

    def view(self, state: State, seat: int) -> View:
        phase, _, active, squares, (hands, decks, played, hand_sizes, deck_sizes), roll, _ = state
        return make_view(
            (
                seat,
                phase,
                active,
                squares[seat],
                squares,
                hands[seat],
                hand_sizes,
                roll or None,
                deck_sizes,
                decks if self.players == 1 else None,
                played,
                self._all_cards,
                self.board,
            )
        )

    @cached_property
    def _after_playing(self) -> Callable[[Piles, int, str], Piles]:
        # Alone, the same piles come up again and again, and sharing them saves time and memory.
        return lru_cache(2**16)(Piles.after_playing) if self.players == 1 else Piles.after_playing

    @cached_property
    def _faces(self) -> tuple[int, ...]:
        return tuple(range(1, self.board.die + 1))

    @cached_property
    def _all_cards(self) -> Cards:
        return tuple(sorted(sum(self.start().piles.decks, self.hand)))


@lru_cache(maxsize=2**14)
def _turn_moves(hand: Cards) -> Moves:
    return ("roll", *(card for card in CARDS if card in hand and card != "stop"))
