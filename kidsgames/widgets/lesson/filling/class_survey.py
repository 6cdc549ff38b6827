"""`kg.pieces.survey`: a two-way table that fills with results, simulated or typed in."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from kidsgames.common.errors import KidsGamesError, whole_number
from kidsgames.common.formatting import counted
from kidsgames.common.probabilities import checked_seed
from kidsgames.common.progress import entry_point
from kidsgames.drawing.html.markup import Markup
from kidsgames.drawing.trees.tree import short_text
from kidsgames.drawing.values import as_decimal, as_text, number_of, rounded
from kidsgames.games.protocol import AnyGame, check_game
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.finished import FinishedGame, games_of
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.filling.messages import Say
from kidsgames.widgets.lesson.filling.table_parts import (
    TOTAL,
    Cell,
    by_cell,
    read_labels,
    still_table,
    table_cell,
    table_part,
    totals_of,
)
from kidsgames.widgets.lesson.piece import Piece
from kidsgames.widgets.notebook import for_display

BATCHES = (1, 10, 100)  # How many results each button adds.
MOST_RESULTS = 100_000
MOST_OWN_RESULTS = 30  # In one cell. One pupil must not be able to swamp a live class's table.

Result = Sequence[object]  # The labels of a row and a column.
Results = Sequence[Result] | Callable[[Random], Result]
Classifier = Callable[[FinishedGame, int], Result]  # It gives the result of one seat in a game.


class Survey(Piece):
    """A two-way table of counts, in which a row or a column can be picked out.

    By itself it is a finished table. Its subclasses are the two ways of filling one.
    """

    def __init__(
        self, rows: list[str], columns: list[str], trial: Sequence[str], counts: dict[Cell, int]
    ) -> None:
        self._rows, self._columns, self._trial = rows, columns, trial
        self._counts = counts  # It has every cell, row by row.
        self._picked = ""  # The key of the heading that has been picked, such as "row 0".
        # For each heading's key: 0 if it is a row or 1 if it is a column, and its label.
        self._groups = {f"row {n}": (0, label) for n, label in enumerate(rows)}
        self._groups |= {f"column {n}": (1, label) for n, label in enumerate(columns)}
        super().__init__()

    @property
    def counts(self) -> dict[Cell, int]:
        """The number of results in each cell, as {(row, column): count}."""
        return dict(self._counts)

    def on_action(self, key: str, value: Any) -> None:
        if key in self._groups:
            self._picked = "" if key == self._picked else key

    # Groups and cells are stored by their labels, because the author may change the table's shape.
    def save_state(self) -> Json:
        return {"picked": list(self._groups.get(self._picked, ()))}

    def restore_state(self, state: Json) -> None:
        keys = {group: key for key, group in self._groups.items()}
        self._picked = keys.get(tuple(state["picked"]), "")
        self.redraw()

    def _saved_counts(self) -> list[list[object]]:
        return [[*cell, count] for cell, count in self._counts.items()]

    def parts(self) -> list[Json]:
        controls = parts.group("controls", [*self._controls(), self._reply()], "controls")
        return [parts.group("survey", [self._table(), controls], "hands-on filling survey")]

    def caption(self) -> str:
        return Say.PICK()

    def still_picture(self) -> Markup:
        counts = self.counts | totals_of(self.counts)
        rows, columns = [*self._rows, TOTAL], [*self._columns, TOTAL]
        return still_table("", rows, columns, lambda cell: str(counts[cell]))

    def _controls(self) -> list[Json]:
        """Return the parts that add results."""
        return []

    def _entry(self, cell: Cell, count: int) -> Json:
        """Return the part that shows one cell's count."""
        return parts.text("count", str(count))

    def _table(self) -> Json:
        counts = self.counts | totals_of(self.counts)
        headings = {
            group: table_cell([parts.button(key, group[1], pressed=key == self._picked)])
            for key, group in self._groups.items()
        }

        def heading(side: int, label: str) -> Json:
            return headings.get((side, label)) or table_cell([parts.text("text", label)])

        def entry(cell: Cell) -> Json:
            content = [self._entry(cell, counts[cell])]
            if not self._picked:
                return table_cell(content)
            side, label = self._groups[self._picked]
            if cell[side] == label:
                return table_cell(content, "picked")
            return table_cell([*content, parts.text("why", Say.CROSSED_OUT(), "spoken")], "crossed")

        rows, columns = [*self._rows, TOTAL], [*self._columns, TOTAL]
        head = [table_cell([]), *(heading(1, column) for column in columns)]
        body = [[heading(0, row), *(entry((row, column)) for column in columns)] for row in rows]
        return table_part(self._trials(counts[TOTAL, TOTAL]), [head, *body], has_totals=True)

    def _reply(self) -> Json:
        if not self._picked:
            return parts.reply(Say.PICK() if any(self.counts.values()) else "")
        side, label = self._groups[self._picked]
        group = {cell[1 - side]: n for cell, n in self.counts.items() if cell[side] == label}
        if not (total := sum(group.values())):
            return parts.reply(Say.EMPTY_GROUP(label=label))
        lines = [Say.ONLY_THESE(label=label, trials=self._trials(total))]
        for other, count in group.items():
            near = rounded(Fraction(count, total), 2)
            sign, value = "=" if near * total == count else "≈", as_decimal(near)
            lines.append(
                Say.RELATIVE_FREQUENCY(
                    label=other, count=count, total=total, sign=sign, value=value
                )
            )
        return parts.reply("\n".join(lines), "found")

    def _trials(self, number: int) -> str:
        return counted(number, *self._trial)


class TypedSurvey(Survey):
    """A table whose counts are typed in, or raised and lowered with buttons.

    In a live class it also has what the pupils have typed, and the games on their devices.
    """

    def __init__(
        self,
        rows: list[str],
        columns: list[str],
        trial: Sequence[str],
        game: AnyGame | None,
        classify: Classifier | None,
    ) -> None:
        self._game, self._classify = game, classify
        self.counts_games = game is not None
        super().__init__(rows, columns, trial, dict.fromkeys(product(rows, columns), 0))

    @property
    def counts(self) -> dict[Cell, int]:
        """The number of results in each cell, as {(row, column): count}."""
        from_devices = self._counts_from_devices()
        return {cell: typed + from_devices[cell] for cell, typed in self._counts.items()}

    def report(self) -> list[int] | None:
        """The counts that a pupil has typed, row by row."""
        return list(self._counts.values()) if any(self._counts.values()) else None

    def size_of(self, report: Any) -> int:
        return sum(report)

    def add(self, row: object, column: object) -> None:
        """Count one more result.

        Args:
            row: The label of its row.
            column: The label of its column.
        """
        self._counts[_cell_of((row, column), self._counts)] += 1
        self.redraw()

    def on_action(self, key: str, value: Any) -> None:
        for cell in self._counts:
            if key == self._key_of(cell):
                typed = int(number_of(value) or 0)
                most = MOST_OWN_RESULTS if self.owner else MOST_RESULTS
                self._counts[cell] = min(most, max(0, typed))
        super().on_action(key, value)

    def save_state(self) -> Json:
        return super().save_state() | {"counts": self._saved_counts()}

    def restore_state(self, state: Json) -> None:
        saved = {(row, column): count for row, column, count in state["counts"]}
        self._counts = {cell: saved.get(cell, 0) for cell in self._counts}
        super().restore_state(state)

    def _counts_from_devices(self) -> Counter[Cell]:
        counts: Counter[Cell] = Counter()
        for report in self.reports:
            counts.update(dict(zip(self._counts, report, strict=False)))
        if self._classify:
            counts.update(
                _cell_of(self._classify(played, seat), self._counts)
                for played in games_of(self._game, self.class_games)
                for seat in played.pupils_seats
                if not self.owner or played.pupils[seat] == self.pupil
            )
        return counts

    def _controls(self) -> list[Json]:
        results = self._counts_from_devices().total()
        if results and self.owner:
            return [parts.text("text", Say.PLAYED_ON_THIS_DEVICE())]
        return (
            [parts.text("text", Say.FROM_DEVICES(trials=self._trials(results)))] if results else []
        )

    def _key_of(self, cell: Cell) -> str:
        row, column = self._rows.index(cell[0]), self._columns.index(cell[1])
        return f"count {row * len(self._columns) + column}"

    def _entry(self, cell: Cell, count: int) -> Json:
        if TOTAL in cell:
            return super()._entry(cell, count)
        from_devices = count - self._counts[cell]
        return parts.counter(self._key_of(cell), ", ".join(cell), count, 0, from_devices)


class SimulatedSurvey(Survey):
    """A table with buttons that add results from a function or a list."""

    def __init__(
        self,
        rows: list[str],
        columns: list[str],
        trial: Sequence[str],
        results: Results,
        trials: int,
        seed: int,
    ) -> None:
        self._results, self._seed = results, seed
        self._most = MOST_RESULTS if callable(results) else len(results)
        self._counts = dict.fromkeys(product(rows, columns), 0)
        self._latest = rows[0], columns[0]  # The cell that the latest result went in.
        self._add(trials)
        super().__init__(rows, columns, trial, self._counts)

    def on_action(self, key: str, value: Any) -> None:
        if key == "again":
            self._counts, self._seed = dict.fromkeys(self._counts, 0), self._seed + 1
        elif key.startswith("add "):
            self._add(min(int(key.split()[1]), max(BATCHES)))
        super().on_action(key, value)

    def save_state(self) -> Json:
        own = {"counts": self._saved_counts(), "seed": self._seed, "latest": list(self._latest)}
        return super().save_state() | own

    def restore_state(self, state: Json) -> None:
        """It raises if the table has lost a cell that had results, since they cannot be moved."""
        saved = {_cell_of(cell, self._counts): count for *cell, count in state["counts"] if count}
        whole_number("trials", sum(saved.values()), 0, self._most)
        self._seed, self._latest = state["seed"], tuple(state["latest"])
        self._counts = {cell: saved.get(cell, 0) for cell in self._counts}
        super().restore_state(state)

    def _add(self, trials: int) -> None:
        done = sum(self._counts.values())
        numbers = range(done, min(done + trials, self._most))
        cells = [_cell_of(self._result(number), self._counts) for number in numbers]
        for cell in cells:
            self._counts[cell] += 1
            self._latest = cell

    def _result(self, number: int) -> Result:
        # Each trial has random numbers of its own, so a reloaded page need not repeat the others.
        if callable(self._results):
            return self._results(Random(f"{self._seed} {number}"))
        return self._results[number]

    def _entry(self, cell: Cell, count: int) -> Json:
        is_latest = count and cell == self._latest
        return parts.text("count", str(count), "latest" if is_latest else "")

    def _controls(self) -> list[Json]:
        done = sum(self._counts.values())
        is_full = done >= self._most
        buttons = [
            parts.button(
                f"add {n}", Say.ADD(trials=self._trials(n)), "main", disabled=is_full, repeats=True
            )
            for n in BATCHES
        ]
        buttons.append(parts.button("again", Say.START_AGAIN(), "quiet"))
        row, column = self._latest
        news = Say.LATEST(trials=self._trials(done), row=row, column=column) if done else ""
        news = Say.NO_MORE() if is_full else news
        return [parts.group("buttons", buttons), parts.reply(news, "spoken", key="news")]


def _cell_of(result: object, cells: Collection[Cell]) -> Cell:
    if isinstance(result, list | tuple) and len(result) == 2:
        cell = as_text(result[0]), as_text(result[1])
        if cell in cells:
            return cell
    raise KidsGamesError(Say.BAD_RESULT(result=result))


@entry_point
def survey(
    rows: Sequence[object],
    columns: Sequence[object],
    results: Results | None = None,
    *,
    counts: Sequence[Sequence[int]] | None = None,
    trials: int = 0,
    trial: str = "result",
    plural: str = "",
    seed: int | None = None,
    game: AnyGame | None = None,
    classify: Classifier | None = None,
) -> Survey:
    """Show a two-way table that fills with results, and keeps its totals up to date.

    Pressing the name of a row or a column crosses out the rest of the table, and shows the relative
    frequencies within that group. With neither `results` nor `counts`, the class types its own
    counts into the table.

    Args:
        rows: The labels down the side, as a list of 1 to 12.
        columns: The labels along the top, as a list of 1 to 12.
        results: Where the buttons get their results from. It is a list of pairs (row, column), or a
            function that is given a `random.Random` and returns one such pair.
        counts: The counts of a finished table to explore, as a list of rows.
        trials: How many of the `results` are in the table when it appears, up to 100,000.
        trial: What one result is called, such as "game".
        plural: What several results are called, if adding an "s" would be wrong.
        seed: A whole number that fixes the function's results. Without it, they differ each time.
        game: In a live class, a table for typing in also counts the games of it that pupils finish
            on their devices. Each pupil in such a game gives one result.
        classify: A function `classify(played, seat)`, which returns that pupil's (row, column).
            `played` has the `starter` and the `winner` as seats, the number of `turns`, and the
            `states` at the start of each turn and at the end.

    Returns:
        The piece. Its `counts` is a dict {(row, column): count} of what is in it now. A table
        for typing in also has `add(row, column)`, which counts one more result.

    Example:
        def two_coins(random):
            return random.choice(["Heads", "Tails"]), random.choice(["Heads", "Tails"])

        kg.pieces.survey(["Heads", "Tails"], ["Heads", "Tails"], two_coins, trial="throw", seed=1)
    """
    down, across = read_labels("rows", rows), read_labels("columns", columns)
    empty, names = dict.fromkeys(product(down, across), 0), (short_text(trial), short_text(plural))
    trials, seed = whole_number("trials", trials, 0, MOST_RESULTS), checked_seed(seed)
    if not names[0]:
        raise KidsGamesError(Say.NO_NAME_FOR_TRIAL())
    if trials and results is None:
        raise KidsGamesError(Say.TRIALS_NEED_RESULTS())
    if game is not None or classify is not None:
        if not callable(classify) or results is not None or counts is not None:
            raise KidsGamesError(Say.GAME_NEEDS_CLASSIFY())
        check_game(game)
    if counts is not None:
        if results is not None:
            raise KidsGamesError(Say.COUNTS_AND_RESULTS())
        if not (found := by_cell(counts, down, across)):
            raise KidsGamesError(Say.BAD_COUNTS(rows=len(down), columns=len(across)))
        numbers = {cell: whole_number(Say.EACH_COUNT(), n, 0, 10**9) for cell, n in found.items()}
        return for_display(Survey(down, across, names, numbers))
    if results is None:
        return for_display(TypedSurvey(down, across, names, game, classify))
    if not callable(results):
        if not isinstance(results, list | tuple) or len(results) > MOST_RESULTS:
            raise KidsGamesError(Say.BAD_RESULTS(most=MOST_RESULTS))
        results = [_cell_of(result, empty) for result in results]
    return for_display(SimulatedSurvey(down, across, names, results, trials, seed))
