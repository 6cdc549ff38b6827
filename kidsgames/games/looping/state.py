"""A moment in a game of Looping, and what one player sees of it."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from kidsgames.games.cards import Cards, minus, shuffled
from kidsgames.games.looping.board import Board
from kidsgames.games.protocol import TURN

# The phases besides TURN and OVER. A player decides in these:
ROLLED = "rolled"  # Go, or stop?
DECK = "deck"  # Which deck, on an `any` square?
# Chance decides in these:
ROLL_OFF = "roll-off"
FORWARD = "forward"
BACKWARD = "backward"
DRAW = "draw"


class Piles(NamedTuple):
    """Where every card is."""

    hands: tuple[Cards, ...]
    decks: tuple[Cards, ...]
    played: Cards


class State(NamedTuple):
    phase: str
    seat: int  # Who acts now. During `others`, that is not the active player.
    active: int  # Whose turn it is.
    squares: tuple[int, ...]  # A pawn that has left is on the exit.
    piles: Piles
    roll: int = 0  # In the ROLLED phase.
    deck: int = 0  # In the DRAW phase.

    @property
    def square(self) -> int:
        return self.squares[self.seat]

    @property
    def hand(self) -> Cards:
        return self.piles.hands[self.seat]

    def __repr__(self) -> str:
        hands, decks, _ = self.piles
        parts = [] if self.phase == TURN else [repr(self.phase)]
        if len(hands) == 1:
            parts.append(f"square={self.square}, hand={self.hand}")
        else:
            parts.append(f"seat={self.seat}, squares={self.squares}, hands={hands}")
        if any(decks):
            parts.append(f"decks={decks}")
        return f"State({', '.join(parts)})"


class View(NamedTuple):
    """What one player may know. A strategy is given this."""

    seat: int
    decision: str  # "turn", "rolled" or "deck".
    active: int
    square: int
    squares: tuple[int, ...]
    hand: Cards
    hand_sizes: tuple[int, ...]
    roll: int | None  # The roll that `stop` would cancel.
    deck_sizes: tuple[int, ...]
    decks: tuple[Cards, ...] | None  # Only in solo play: else it would give the hands away.
    played: Cards
    all_cards: Cards
    board: Board

    @property
    def unseen(self) -> Cards:
        """The cards in the decks and the other hands, pooled."""
        return minus(self.all_cards, *self.hand, *self.played)

    def __repr__(self) -> str:
        shown = ("seat", "decision", "square", "squares", "hand", "roll")
        return f"View({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)}, ...)"


def imagined(view: View, extra: Cards, uniform: Callable[[], float]) -> State:
    """Deal the unseen cards at random. Seat 0 still holds its unplayed `extra` ones."""
    kept = tuple((Counter(extra) - Counter(view.played)).elements()) if view.seat else ()
    loose = shuffled(minus(view.unseen, *kept), uniform)
    decks: list[list[str]] = [[] for _ in view.deck_sizes]

    def fill(deck: int, asked: set[int]) -> bool:
        """Add a card that this deck began with. If need be, take it from a deck that can refill."""
        asked.add(deck)
        room = Counter(view.board.decks[deck]) - Counter(decks[deck])
        for source, pile in [(None, loose), *enumerate(decks)]:
            card = next((card for card in pile if card in room), None)
            if card and source not in asked and (source is None or fill(source, asked)):
                pile.remove(card)
                decks[deck].append(card)
                return True
        return False

    for deck, size in enumerate(view.deck_sizes):
        for _ in range(size):
            fill(deck, set())
    loose = [*kept, *shuffled(tuple(loose), uniform)]
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        hands.append(view.hand if seat == view.seat else [loose.pop(0) for _ in range(size)])
    piles = Piles(_sorted(hands), view.decks or _sorted(decks), view.played)
    return State(view.decision, view.seat, view.active, view.squares, piles, view.roll or 0)


def _sorted(groups: list[Any]) -> tuple[Cards, ...]:
    return tuple(tuple(sorted(cards)) for cards in groups)
