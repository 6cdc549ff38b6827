"""A moment in a game of Looping, and what one player sees of it."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from kidsgames.games.cards import Cards, minus, plus, shuffled
from kidsgames.games.looping.board import Board
from kidsgames.games.protocol import TURN, maker, put

# The phases besides TURN and OVER. A player decides in these:
ROLLED = "rolled"  # Go, or stop?
DECK = "deck"  # Which deck, on an `any` square?
# Chance decides in these:
ROLL_OFF = "roll-off"
FORWARD = "forward"
BACKWARD = "backward"
DRAW = "draw"

Squares = tuple[int, ...]


class Piles(NamedTuple):
    """Where every card is. The sizes are kept too, since every view shows them."""

    hands: tuple[Cards, ...]
    decks: tuple[Cards, ...]
    played: Cards
    hand_sizes: tuple[int, ...]
    deck_sizes: tuple[int, ...]

    @classmethod
    def of(cls, hands: tuple[Cards, ...], decks: tuple[Cards, ...], played: Cards) -> "Piles":
        return cls(hands, decks, played, tuple(map(len, hands)), tuple(map(len, decks)))

    def after_drawing(self, seat: int, deck: int, card: str) -> "Piles":
        hands, decks, played, hand_sizes, deck_sizes = self
        hand, left = plus(hands[seat], card), minus(decks[deck], card)
        hand_sizes, deck_sizes = put(hand_sizes, seat, len(hand)), put(deck_sizes, deck, len(left))
        hands, decks = put(hands, seat, hand), put(decks, deck, left)
        return make_piles((hands, decks, played, hand_sizes, deck_sizes))

    def after_playing(self, seat: int, card: str) -> "Piles":
        hands, decks, played, hand_sizes, deck_sizes = self
        hand = minus(hands[seat], card)
        hands, hand_sizes = put(hands, seat, hand), put(hand_sizes, seat, len(hand))
        return make_piles((hands, decks, plus(played, card), hand_sizes, deck_sizes))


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
        hands, decks = self.piles.hands, self.piles.decks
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


make_piles, make_state, make_view = maker(Piles), maker(State), maker(View)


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
    piles = Piles.of(_sorted(hands), view.decks or _sorted(decks), view.played)
    return State(view.decision, view.seat, view.active, view.squares, piles, view.roll or 0)


def _sorted(groups: list[Any]) -> tuple[Cards, ...]:
    return tuple(tuple(sorted(cards)) for cards in groups)
