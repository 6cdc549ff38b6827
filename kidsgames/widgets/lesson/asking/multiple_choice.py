"""`kg.quick_check`, a multiple-choice question, and the buttons that it shares with a vote."""

import contextlib
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from kidsgames.common.errors import KidsGamesError
from kidsgames.common.sealing import unseal
from kidsgames.drawing.html.markup import Markup, as_typed
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.piece import Piece, Try
from kidsgames.widgets.notebook import for_display

FORMAT = 1  # The version of what `sealed` holds.
MOST_HANDS = 999


def choice_buttons(
    labels: list[str], styles: list[str], hands: list[int], disabled: bool = False
) -> Json:
    """Return a button for each choice, beside a counter for a show of hands on the projector."""
    rows = []
    for n, (label, style, count) in enumerate(zip(labels, styles, hands, strict=True)):
        button = parts.button(
            f"choose {n}", label, f"choice {style}", pressed=bool(style), disabled=disabled
        )
        share = count / (sum(hands) or 1)
        counter = parts.counter(f"hands {n}", Say.HANDS_FOR(choice=label), count, share)
        rows.append(parts.group(str(n), [button, counter], "option"))
    return parts.group("choices", rows, "options")


def choice_index(key: str, choices: int) -> int:
    """Return the index of the choice whose button or counter has this key."""
    return range(choices).index(int(key.split()[-1]))


def record_hands(hands: list[int], key: str, count: Any) -> None:
    """If `key` names a choice's counter, set the number of hands that were raised for it."""
    if key.startswith("hands "):
        hands[choice_index(key, len(hands))] = min(MOST_HANDS, max(0, int(count)))


def with_devices(hands: list[int], chosen: Sequence[int]) -> list[int]:
    """Add the choices that were made on pupils' devices to a show of hands."""
    return [count + chosen.count(n) for n, count in enumerate(hands)]


class QuickCheck(Piece):
    """The piece that `kg.quick_check` returns."""

    saved_attributes = ("_tried", "_hands", "_was_shown")

    def __init__(self, question: str, choices: Mapping[Any, str], right: object) -> None:
        self._question, self._right = Say.QUICK_CHECK(question=question), list(choices).index(right)
        self._labels, self._feedback = list(map(str, choices)), list(map(str, choices.values()))
        self._tried: list[int] = []  # The latest comes last.
        self._was_shown = False  # Whether the latest came from "Show me".
        self._hands = [0] * len(choices)
        super().__init__()

    @property
    def needs_answer(self) -> bool:
        return self._right not in self._tried

    def on_action(self, key: str, value: Any) -> None:
        record_hands(self._hands, key, value)
        if key == "skip" or key.startswith("choose "):
            self._was_shown = key == "skip"
            chosen = self._right if key == "skip" else choice_index(key, len(self._labels))
            self._tried = [*(n for n in self._tried if n != chosen), chosen]

    def latest_try(self) -> Try | None:
        if not self._tried:
            return None
        return Try(self._labels[self._tried[-1]], self._tried[-1] == self._right)

    def parts(self) -> list[Json]:
        labels, styles, reply = list(self._labels), [""] * len(self._labels), parts.reply("")
        for n in self._tried:
            mark, styles[n] = ("✓", parts.GOOD) if n == self._right else ("✗", parts.BAD)
            labels[n] = f"{mark} {labels[n]}"
            reply = parts.reply(self._reply_to(n), styles[n])
        buttons = choice_buttons(labels, styles, self._hands)
        return [parts.question(self._question), buttons, *self.skip_button(), reply]

    def _reply_to(self, chosen: int) -> str:
        if chosen != self._right:
            return Say.CHOICE_WRONG(why=self._feedback[chosen])
        say = Say.CHOICE_SHOWN if self._was_shown else Say.CHOICE_RIGHT
        return say(why=self._feedback[chosen])

    def still(self) -> dict[str, str]:
        text = "\n".join([self._question, *(f"  - {label}" for label in self._labels)])
        return {"text/plain": text, "text/html": self._repr_html_()}

    def _repr_html_(self) -> str:
        """Write each choice as a fold-out, so that the question works where no Python runs."""
        box = "max-width:44em;margin:6px 0;padding:6px 12px;border:1px solid #888;border-radius:6px"
        choices = [
            f'<details style="{box}"><summary style="cursor:pointer">{escape(label)}</summary>'
            f'<p style="margin:6px 0">{escape(self._reply_to(n))}</p></details>'
            for n, label in enumerate(self._labels)
        ]
        return as_typed(
            f'<div><p style="max-width:46em">{escape(self._question)}</p>{"".join(choices)}</div>'
        )


def quick_check(
    question: str = "",
    choices: Mapping[Any, str] | None = None,
    *,
    right: object = None,
    sealed: str = "",
) -> QuickCheck | Markup:
    """Ask a multiple-choice question, with feedback on each answer.

    A student may try again until they find the right answer. On the projector, each answer also
    has a counter for a show of hands. If the arguments are wrong, it shows a note that says so,
    and does not raise an error.

    Args:
        question: The question, as plain text.
        choices: A dict from each answer to the feedback that a click on it shows.
        right: The right answer, which must be one of the keys of `choices`.
        sealed: The other three arguments in scrambled form, so that the cell does not give the
            answer away. Give it alone. scripts/seal_quick_checks.py writes it.

    Example:
        kg.quick_check(
            "You have rolled five times without a six. Is a six more likely now?",
            {"Yes": "The die cannot remember.", "No": "The probability is still 1/6."},
            right="No",
        )
    """
    if sealed:
        with contextlib.suppress(KidsGamesError, TypeError, ValueError):
            question, pairs, right = unseal(sealed, FORMAT)
            choices = dict(pairs)
    if not isinstance(choices, Mapping) or right not in list(choices):
        return Markup(f"<p>{escape(Say.BAD_QUICK_CHECK())}</p>", Say.BAD_QUICK_CHECK())
    return for_display(QuickCheck(str(question), choices, right))
