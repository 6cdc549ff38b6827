"""The rules of Looping. docs/looping.md has them in words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any, ClassVar, Self

from kidsgames.errors import KidsGamesError, whole_number
from kidsgames.games.board_files import load_board
from kidsgames.games.cards import Cards, starting_hand
from kidsgames.games.looping.board import ANY, CARDS, Board, read_board
from kidsgames.games.looping.hidden_cards import imagined
from kidsgames.games.looping.state import (
    BACKWARD,
    DECK,
    DRAW,
    FORWARD,
    ROLL_OFF,
    ROLLED,
    State,
    View,
)
from kidsgames.games.looping.story import LoopingStory
from kidsgames.games.looping.strategies import eager, hoarder, never
from kidsgames.games.messages import Say
from kidsgames.games.protocol import OVER, TURN, Event, Game, Moves, Strategy
from kidsgames.progress import entry_point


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
            raise KidsGamesError(Say.DRAWS_NOT_BOOLEAN(draws=draws))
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
        return LoopingStory(names, self.board, back5=self.back5, draws=self.draws)

    def imagine(self, view: View, uniform: Callable[[], float]) -> State:
        return imagined(view, self.hand, uniform)

    def start(self) -> State:
        seat, others = self.first or 0, self.players - 1
        return State(
            phase=ROLL_OFF if self.first is None and others else TURN,
            seat=seat,
            active=seat,
            squares=(self.square,) + (0,) * others,
            hands=(self.hand,) + ((),) * others,
            decks=tuple(deck if self.draws else () for deck in self.board.decks),
            played=(),
        )

    def outcomes(self, state: State) -> tuple[Event, ...]:
        phase = state.phase
        if phase in (FORWARD, BACKWARD):
            return self._faces
        if phase == DRAW:
            return state.decks[state.deck]
        if phase == ROLL_OFF:  # The lowest roll starts and ties roll again, which favours no seat.
            return tuple(range(self.players))
        return ()

    def moves(self, state: State) -> Moves:
        phase = state.phase
        if phase == TURN:
            return _turn_moves(state.hand)
        if phase == ROLLED:
            return ("go", "stop") if "stop" in state.hand else ("go",)
        if phase == DECK:
            decks = zip(self.board.colours, state.decks, strict=True)
            return tuple(f"draw {colour}" for colour, deck in decks if deck)
        return ()

    def after(self, state: State, event: Any) -> State:
        phase = state.phase
        if phase == TURN:  # Roll, or play a card.
            return state.then(FORWARD) if event == "roll" else self._play(state, event)
        if phase == FORWARD:
            # Whoever holds any card gets to decide, so that asking does not give `stop` away.
            if state.seat == state.active and state.hand:
                return state.then(ROLLED, roll=event)
            return self._walk(state, event)
        if phase == ROLLED:  # Go, or play `stop`.
            return self._walk(state, state.roll) if event == "go" else self._play(state, event)
        if phase == DRAW:
            return self._carry_on(state.having_drawn(event))
        if phase == BACKWARD:
            return self._go_back(state, event)
        if phase == DECK:
            return state.then(DRAW, deck=self.board.colours.index(event.removeprefix("draw ")))
        return state.turn_of(event)  # The roll-off.

    def _play(self, state: State, card: str) -> State:
        """Lay a card face up, and follow its rule: the method below that is named after it."""
        rule: Callable[[State], State] = getattr(self, f"_play_{card}")
        return rule(state.having_played(card))

    def _play_back10(self, state: State) -> State:
        """Go back 10 squares."""
        return self._go_back(state, 10)

    def _play_back5(self, state: State) -> State:
        """Go back 5 squares, or as far as the house rule says."""
        return self._go_back(state, self.back5)

    def _play_reverse(self, state: State) -> State:
        """Roll, and go back that far."""
        return state.then(BACKWARD)

    def _play_others(self, state: State) -> State:
        """Stand still, while everyone else rolls and walks."""
        return self._push_next(state)

    def _play_stop(self, state: State) -> State:
        """Cancel the roll that you have just seen, and stand still."""
        return self._end_turn(state)

    def _walk(self, state: State, steps: int) -> State:
        """Walk forward. Reaching the exit leaves the park, and a balloon gives a card."""
        board, square = self.board, state.square + steps
        if square >= board.exit:
            return self._leave(state.moved_to(board.exit))
        state, colour = state.moved_to(square), board.balloons.get(square)
        if colour and any(state.decks):
            if colour == ANY:
                return state.then(DECK)
            if state.decks[deck := board.colours.index(colour)]:
                return state.then(DRAW, deck=deck)
        return self._carry_on(state)

    def _go_back(self, state: State, steps: int) -> State:
        """Go back, to the entrance at most. This draws no card."""
        return self._end_turn(state.moved_to(max(0, state.square - steps)))

    def _leave(self, state: State) -> State:
        """End the game if only one pawn is left in the park, or none in solo play."""
        inside = [seat for seat, square in enumerate(state.squares) if square < self.board.exit]
        if len(inside) > 1:
            return self._carry_on(state)
        return state._replace(phase=OVER, seat=inside[0] if inside else state.seat)

    def _carry_on(self, state: State) -> State:
        """End the turn after a pawn's move, unless `others` pushed it and is still going round."""
        return self._end_turn(state) if state.seat == state.active else self._push_next(state)

    def _push_next(self, state: State) -> State:
        """Make the next player roll for `others`, until it comes round to whoever played it."""
        seat = self._next_inside(state, state.seat)
        if seat == state.active:
            return self._end_turn(state)
        return state._replace(phase=FORWARD, seat=seat)

    def _end_turn(self, state: State) -> State:
        return state.turn_of(self._next_inside(state, state.active))

    def _next_inside(self, state: State, seat: int) -> int:
        """The next seat after this one whose pawn is still in the park."""
        seat = (seat + 1) % self.players
        while state.squares[seat] == self.board.exit:
            seat = (seat + 1) % self.players
        return seat

    def view(self, state: State, seat: int) -> View:
        return View(
            seat=seat,
            decision=state.phase,
            active=state.active,
            square=state.squares[seat],
            squares=state.squares,
            hand=state.hands[seat],
            hand_sizes=tuple(map(len, state.hands)),
            roll=state.roll or None,
            deck_sizes=tuple(map(len, state.decks)),
            decks=state.decks if self.players == 1 else None,
            played=state.played,
            all_cards=self._all_cards,
            board=self.board,
        )

    @cached_property
    def _faces(self) -> tuple[int, ...]:
        return tuple(range(1, self.board.die + 1))

    @cached_property
    def _all_cards(self) -> Cards:
        return tuple(sorted(sum(self.start().decks, self.hand)))


@lru_cache(maxsize=2**14)
def _turn_moves(hand: Cards) -> Moves:
    """Roll, or play any card but `stop`, which has to wait for a roll."""
    return ("roll", *(card for card in CARDS if card in hand and card != "stop"))
