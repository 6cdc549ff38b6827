"""A moment in a game of Looping, and what one player sees of it."""

from typing import NamedTuple

from kidsgames.games.cards import Cards, minus, plus
from kidsgames.games.looping.board import Board
from kidsgames.games.protocol import TURN, put

# The phases besides TURN and OVER. A player decides in these:
ROLLED = "rolled"  # Go, or stop?
DECK = "deck"  # Which deck, on an `any` square?
# Chance decides in these:
ROLL_OFF = "roll-off"
FORWARD = "forward"
BACKWARD = "backward"
DRAW = "draw"


class State(NamedTuple):
    """Where every pawn and card is, and what the game is waiting for."""

    phase: str
    seat: int  # Who acts now. During `others`, that is not the active player.
    active: int  # Whose turn it is.
    squares: tuple[int, ...]  # A pawn that has left is on the exit.
    hands: tuple[Cards, ...]
    decks: tuple[Cards, ...]  # One a colour.
    played: Cards
    roll: int = 0  # In the ROLLED phase.
    deck: int = 0  # In the DRAW phase.

    @property
    def square(self) -> int:
        return self.squares[self.seat]

    @property
    def hand(self) -> Cards:
        return self.hands[self.seat]

    # These spell the new state out, since `_replace` takes three times as long.

    def then(self, phase: str, roll: int = 0, deck: int = 0) -> "State":
        """The same position in another phase."""
        _, seat, active, squares, hands, decks, played, _, _ = self
        return State(phase, seat, active, squares, hands, decks, played, roll, deck)

    def turn_of(self, seat: int) -> "State":
        """The same position, as a player's turn begins."""
        return State(TURN, seat, seat, self.squares, self.hands, self.decks, self.played)

    def moved_to(self, square: int) -> "State":
        """The acting player's pawn is put on a square."""
        phase, seat, active, squares, hands, decks, played, _, _ = self
        return State(phase, seat, active, put(squares, seat, square), hands, decks, played)

    def having_drawn(self, card: str) -> "State":
        """A card goes from the deck to the acting player's hand."""
        phase, seat, active, squares, hands, decks, played, _, deck = self
        hands = put(hands, seat, plus(hands[seat], card))
        decks = put(decks, deck, minus(decks[deck], card))
        return State(phase, seat, active, squares, hands, decks, played)

    def having_played(self, card: str) -> "State":
        """A card goes from the acting player's hand to lie face up."""
        phase, seat, active, squares, hands, decks, played, _, _ = self
        hands = put(hands, seat, minus(hands[seat], card))
        return State(phase, seat, active, squares, hands, decks, plus(played, card))

    def __repr__(self) -> str:
        parts = [] if self.phase == TURN else [repr(self.phase)]
        if len(self.hands) == 1:
            parts.append(f"square={self.square}, hand={self.hand}")
        else:
            parts.append(f"seat={self.seat}, squares={self.squares}, hands={self.hands}")
        if any(self.decks):
            parts.append(f"decks={self.decks}")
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
