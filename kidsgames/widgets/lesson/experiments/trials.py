"""`kg.pieces.experiment`: a spinner, die, coin or deck to try many times."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from kidsgames.common.errors import KidsGamesError, unknown, whole_number, yes_or_no
from kidsgames.common.probabilities import checked_seed
from kidsgames.common.progress import entry_point
from kidsgames.drawing.devices.outcomes import GivenOutcomes, checked_label, checked_outcomes
from kidsgames.games.choosing import Uniform
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.experiments.devices import DEVICES, Deck, Device
from kidsgames.widgets.lesson.experiments.frequencies import Row, frequency_table, settling_chart
from kidsgames.widgets.lesson.experiments.messages import Say
from kidsgames.widgets.lesson.experiments.repeating import BATCHES, MOST_AT_FIRST, RepeatingPiece
from kidsgames.widgets.notebook import for_display

MOST_BATCHES, LARGEST_BATCH = 4, 10_000


class Experiment(RepeatingPiece[str]):
    """The piece that `kg.pieces.experiment` returns."""

    stream, pools_results = "experiment", True
    saved_attributes = ("_shows_chart", "_shows_probabilities")

    def __init__(
        self,
        device: Device,
        event: list[str],
        reveal_after: int | None,  # None if nothing is hidden.
        shows_chart: bool,
        batches: Sequence[int],
        seed: int,
        trials: int,
    ) -> None:
        self._device, self._event, self._reveal_after = device, event, reveal_after
        self._shows_chart, self._shows_probabilities = shows_chart, False
        self._last_draw = 0.0
        super().__init__(seed, trials, batches)

    @property
    def frequencies(self) -> dict[str, int]:
        """How many times each outcome has happened."""
        counts = self._counts()
        return {label: counts[label] for label in self._device.probabilities}

    @property
    def relative_frequency(self) -> Fraction | None:
        """The relative frequency of the event, or None before the first trial."""
        trials = self._counts().total()
        return Fraction(self._successes(self.frequencies), trials) if trials else None

    @property
    def probability(self) -> Fraction:
        """The exact probability of the event."""
        return sum((self._device.probabilities[label] for label in self._event), Fraction(0))

    def on_action(self, key: str, value: Any) -> None:
        if key == "chart":
            self._shows_chart = not self._shows_chart
        elif key == "reveal":
            self._shows_probabilities = self._can_reveal and not self._shows_probabilities
        else:
            super().on_action(key, value)

    def parts(self) -> list[Json]:
        device, trials = self._device, len(self.results)
        shown = device.part([self._last_draw] if trials else [], trials, self._is_hidden)
        last = parts.group("last", [shown, parts.reply(self._last_trial_in_words())], "last-trial")
        switches = [parts.button("chart", Say.SHOW_CHART(), pressed=self._shows_chart)]
        if self._can_reveal:
            label = Say.SHOW_PROBABILITIES if self._reveal_after is None else device.reveal
            switches.append(parts.button("reveal", label(), pressed=self._shows_probabilities))
        pieces = [
            self._trial_buttons(device.once(), device.many),
            parts.group("bench", [last, parts.picture(self._results_picture())], "bench"),
            self._other_buttons(*switches),
            *([] if self._is_hidden else device.contents()),
        ]
        return [parts.group("experiment", pieces, "hands-on experiment")]

    def still_picture(self) -> object:
        picture = self._device.still_picture(self._is_hidden)
        return (picture, self._results_picture()) if self.results else picture

    @property
    def _is_hidden(self) -> bool:
        return self._reveal_after is not None and not self._shows_probabilities

    @property
    def _can_reveal(self) -> bool:
        return self._shows_probabilities or self._counts().total() >= (self._reveal_after or 0)

    def _trial(self, uniform: Uniform) -> str:
        self._last_draw = uniform()
        return self._device.result_of(self._last_draw)

    def _happened(self) -> list[bool]:
        return [result in self._event for result in self.results]

    def _successes(self, counts: dict[str, int]) -> int:
        return sum(counts.get(label, 0) for label in self._event)

    def _last_trial_in_words(self) -> str:
        if not self.results:
            return Say.TRIALS_ON_DEVICES() if self.classmates else Say.NO_TRIALS_YET()
        number, result = len(self.results), self.results[-1]
        return Say.LAST_TRIAL(trial=self._device.noun(), number=number, result=result)

    def _results_picture(self) -> object:
        name, is_shown = Say.OR().join(self._event), self._shows_probabilities
        probability = self.probability if is_shown else None
        if self._shows_chart:
            reports = [dict(report) for report in self.classmates]
            batches = [(self._successes(counts), sum(counts.values())) for counts in reports]
            return settling_chart(name, self._happened(), probability, batches)
        known = self._device.probabilities if is_shown else {}
        rows = [
            Row(label, count, known.get(label), is_event=[label] == self._event)
            for label, count in self.frequencies.items()
        ]
        if len(self._event) > 1:
            rows.append(Row(name, self._successes(self.frequencies), probability, is_event=True))
        return frequency_table(Say.OUTCOME(), rows, self._counts().total())


@entry_point
def experiment(
    device: str,
    outcomes: GivenOutcomes | None = None,
    *,
    event: object = None,
    hidden: bool = False,
    reveal_after: int = 100,
    chart: bool = False,
    batches: Sequence[int] = BATCHES,
    trials: int = 0,
    seed: int | None = None,
) -> Experiment:
    """Show a spinner, a die, a coin or a deck to try many times, with a table of the results.

    The table gives each relative frequency as a fraction, a decimal and a percentage. One button
    changes it for a chart of the event's relative frequency as the trials go on, and another shows
    the exact probabilities. A card that is drawn from a deck is always put back.

    Args:
        device: "spinner", "die", "coin" or "deck".
        outcomes: A list of equally likely labels, which may repeat, or a dict from each label to
            its size, such as its probability, its angle or its number of cards. Probabilities must
            add up to 1. A die or a coin is an ordinary fair one if this is left out.
        event: The outcome, or a list of the outcomes, that the chart follows. It is the first
            outcome if this is left out.
        hidden: Whether to keep the probabilities secret at first. A hidden spinner has a cover,
            and a hidden deck stays face down.
        reveal_after: How many trials the student must make before a button appears that shows
            what is hidden.
        chart: Whether to begin with the chart, in place of the table.
        batches: How many trials each button makes, as a list of 1 to 4 numbers up to 10,000.
        trials: How many trials have been made already when the piece appears, up to 100,000.
        seed: A whole number that fixes the results. Without it, they are different each time.

    Returns:
        The piece. It has the `results` in order, the `frequencies` of the outcomes, and the event's
        `relative_frequency` and `probability`. Tag a later cell `again` to keep it up to date.

    Example:
        kg.pieces.experiment("deck", {"Stop": 6, "Back 5": 14}, event="Stop", hidden=True, seed=1)
    """
    made = _checked_device(device, outcomes)
    wait = whole_number("reveal_after", reveal_after, 0, MOST_AT_FIRST)
    piece = Experiment(
        made,
        _checked_event(event, list(made.probabilities)),
        wait if yes_or_no("hidden", hidden) else None,
        yes_or_no("chart", chart),
        _checked_batches(batches),
        checked_seed(seed),
        whole_number("trials", trials, 0, MOST_AT_FIRST),
    )
    return for_display(piece)


def _checked_device(name: object, given: GivenOutcomes | None) -> Device:
    if not isinstance(name, str) or name not in DEVICES:
        raise KidsGamesError(unknown(Say.NO_SUCH_DEVICE, name, DEVICES))
    kind = DEVICES[name]
    if (given := kind.usual_outcomes if given is None else given) is None:
        raise KidsGamesError(Say.NEEDS_OUTCOMES(device=name))
    outcomes = checked_outcomes("outcomes", given, kind.most_outcomes)
    if kind is Deck and any(size.denominator > 1 for _, size in outcomes):
        raise KidsGamesError(Say.PART_OF_A_CARD())
    return kind(outcomes)


def _checked_event(event: object, labels: list[str]) -> list[str]:
    if event is None:
        return labels[:1]
    listed = event if isinstance(event, Iterable) and not isinstance(event, str) else [event]
    wanted = {checked_label(each) for each in islice(listed, Deck.most_outcomes + 1)}
    if strangers := sorted(wanted - set(labels)):
        raise KidsGamesError(unknown(Say.NO_SUCH_OUTCOME, strangers[0], labels))
    if not wanted:
        raise KidsGamesError(Say.EMPTY_EVENT())
    return [label for label in labels if label in wanted]


def _checked_batches(batches: object) -> list[int]:
    listed = list(islice(batches, MOST_BATCHES + 1)) if isinstance(batches, Iterable) else []
    if not 1 <= len(listed) <= MOST_BATCHES:
        raise KidsGamesError(Say.BAD_BATCHES(most=MOST_BATCHES))
    return sorted({whole_number("each of the batches", n, 1, LARGEST_BATCH) for n in listed})
