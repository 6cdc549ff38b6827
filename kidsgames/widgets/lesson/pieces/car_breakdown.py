"""`kg.pieces.breakdown`: a breakdown in Autofit, played one card at a time."""

from typing import Any

from kidsgames.common.probabilities import checked_seed
from kidsgames.common.progress import entry_point
from kidsgames.games.autofit.rules import Autofit
from kidsgames.games.autofit.state import USE
from kidsgames.games.choosing import random_stream
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.piece import Piece
from kidsgames.widgets.notebook import for_display

NEEDED = "oil"
DEALT = ("polish", "de-icer")  # The hand that each breakdown begins with.


class Breakdown(Piece):
    """The piece that `kg.pieces.breakdown` returns.

    Attributes:
        lost: The number of turns that each finished breakdown has cost.
    """

    def __init__(self, seed: int) -> None:
        self._game = Autofit("small", players=1)
        self._start_again(seed)
        super().__init__()

    def give_to(self, owner: str) -> None:
        super().give_to(owner)
        self._start_again(self._seed)

    def _start_again(self, seed: int) -> None:
        self._seed, self._presses = seed, 0
        self._uniform = random_stream(seed, f"breakdown{self.owner}")
        self.lost: list[int] = []
        self._break_down()

    def _break_down(self) -> None:
        """Deal a hand without oil, and roll a 1 onto a repair that needs it."""
        game, state = self._game, self._game.start()
        repair = min(square for square, needs in game.board.repairs.items() if needs == NEEDED)
        for card in DEALT:
            state = game.after(state, card)
        self._state = game.after(game.after(state._replace(squares=(repair - 1,)), "roll"), 1)
        self._turns, self._is_over, self._report = 0, False, str(Say.LANDED())

    def _exchange_card(self) -> None:
        game, state = self._game, self._state
        if state.stuck:
            state, self._turns = game.after(state, "stuck"), self._turns + 1
        old = state.hand[0]
        state = game.after(state, f"exchange {old}")
        pile = game.outcomes(state)
        drawn = pile[int(self._uniform() * len(pile))]
        self._state = game.after(state, drawn)
        self._is_over = self._state.phase == USE or not self._state.stuck
        when = Say.STUCK_TURN(turn=self._turns) if self._turns else Say.ON_LANDING()
        if self._state.phase == USE:
            ending = Say.MENDED()
        else:
            ending = Say.LAST_STUCK_TURN() if self._is_over else Say.REMAINS_STUCK()
        self._report = Say.DREW(when=when, drawn=drawn, old=old, ending=ending)
        if self._is_over:
            self.lost.append(self._turns)

    def on_action(self, key: str, value: Any) -> None:
        if key == "draw":
            self._presses += 1
            if self._is_over:
                self._break_down()
            else:
                self._exchange_card()

    def save_state(self) -> Json:
        return {"seed": self._seed, "presses": self._presses}

    def restore_state(self, state: Json) -> None:
        self._start_again(state["seed"])
        for _ in range(state["presses"]):
            self.on_action("draw", None)
        self.redraw()

    def parts(self) -> list[Json]:
        def cards(key: str, heading: str, names: tuple[str, ...]) -> Json:
            faces = [
                parts.text(
                    str(n),
                    f"★ {name}" if name == NEEDED else name,
                    "card chosen" if name == NEEDED else "card",
                )
                for n, name in enumerate(sorted(names, key=lambda name: name != NEEDED))
            ]
            return parts.group(key, [parts.text("heading", heading, "heading"), *faces])

        draw = parts.button(
            "draw", Say.BREAK_DOWN_AGAIN() if self._is_over else Say.DRAW_A_CARD(), "main"
        )
        count = parts.text("lost", Say.TURNS_LOST(turns=self._turns), "asked")
        costs = ", ".join(map(str, self.lost[-30:]))
        return [
            cards("hand", Say.YOUR_HAND(), self._state.hand),
            cards("pile", Say.THE_PILE(), self._state.pile),
            parts.group("row", [draw, count]),
            parts.reply(self._report, parts.GOOD if self._state.phase == USE else ""),
            parts.text("costs", Say.COSTS(costs=costs) if costs else ""),
        ]

    def still_picture(self) -> str:
        places = {Say.YOUR_HAND(): self._state.hand, Say.THE_PILE(): self._state.pile}
        return "\n".join(f"{place}: {', '.join(cards)}" for place, cards in places.items())


@entry_point
def breakdown(seed: int | None = None) -> Breakdown:
    """Show a car that needs oil, with a button that draws cards until it can drive on.

    The car is alone on Autofit's small circuit. The piece shows the hand and the pile, and lists
    how many turns each breakdown has cost.

    Args:
        seed: A whole number that fixes the cards. Without it, they are different each time.

    Example:
        kg.pieces.breakdown(seed=1)
    """
    return for_display(Breakdown(checked_seed(seed)))
