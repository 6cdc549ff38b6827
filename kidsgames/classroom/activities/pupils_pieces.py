"""Gives each pupil a copy of a lesson's pieces, and keeps a record of what they do with it."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from kidsgames.classroom.activities.activity import STUCK_AFTER, run_slowly
from kidsgames.classroom.activities.lesson_cells import Output
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.finished import FinishedGame
from kidsgames.widgets.lesson.asking.guesses import Guess
from kidsgames.widgets.lesson.parts import BAD
from kidsgames.widgets.lesson.piece import Piece, Try

LONGEST_TYPED = 2_000  # In one box.
LONGEST_TRY = 200


@dataclass
class Work:
    """What one pupil has done with one piece."""

    owner: str  # The secret label of the pupil's random numbers.
    state: Any = None
    report: Any = None  # What it adds to the class's results.
    first_try: str | None = None  # Its value.
    first_typed: str = ""
    was_right_first: bool | None = None
    wrong_tries: list[str] = field(default_factory=list)  # The first few that differ.
    is_solved: bool = False


class PupilsPieces:
    """The pupils' copies. Their work is saved under keys that begin with "work".

    Only the copies that are on a device's screen are held in memory. Any other is made again from
    the unused piece and the pupil's saved state.
    """

    def __init__(
        self,
        outputs: dict[str, Output],
        finished_games: list[FinishedGame],
        saved: Json,
        save: Callable[[str, Any], None],
    ) -> None:
        self._outputs, self._finished_games, self._save = outputs, finished_games, save
        self._slow_turn = asyncio.Lock()
        self.work: defaultdict[str, dict[str, Work]] = defaultdict(dict)  # By cell, then by pupil.
        self._copies: defaultdict[str, dict[str, Piece]] = defaultdict(dict)  # By pupil, then cell.
        for key, fields in saved.items():
            if key.startswith("work "):
                _, pupil, cell = key.split(" ", 2)
                self.work[cell][pupil] = Work(**fields)

    def reports(self, cell: str) -> list[Any]:
        return [work.report for work in self.work[cell].values() if work.report is not None]

    def put_away(self, pupil: str) -> None:
        """Drop a pupil's copies from memory."""
        self._copies.pop(pupil, None)

    def put_away_cell(self, cell: str, pupil: str | None = None) -> None:
        """Drop one pupil's copy of a cell's piece, or else everyone's."""
        for copies in [self._copies[pupil]] if pupil else self._copies.values():
            copies.pop(cell, None)

    def forget(self, pupil: str) -> None:
        """Delete the work of a pupil who has been removed."""
        for cell in self.work:
            self.delete_work(pupil, cell)

    def delete_work(self, pupil: str, cell: str) -> None:
        if self.work[cell].pop(pupil, None):
            self._save(f"work {pupil} {cell}", None)

    async def piece(self, pupil: str, cell: str) -> Piece:
        """A pupil's copy. Once the teacher has closed a question, it is closed here too."""
        if cell not in self._copies[pupil]:
            made = await self._make(pupil, cell)
            self._copies[pupil].setdefault(cell, made)
        return self._copies[pupil][cell]

    async def handle(self, pupil: str, cell: str, action: Json) -> None:
        """Carry out an action on a pupil's copy, and save the result."""
        piece, typed = await self.piece(pupil, cell), action.get("typed", {})
        typed = {key: text[:LONGEST_TYPED] for key, text in typed.items() if isinstance(text, str)}
        was_asking, before = piece.needs_answer, piece.save_state()
        try:
            await self._do(piece, partial(piece.handle, action | {"typed": typed}))
            state, report = piece.save_state(), piece.report()
        except Exception:
            self.put_away(pupil)  # The copy may have been left half changed.
            raise
        if state == before:
            return
        work = self.work[cell].setdefault(pupil, Work(piece.owner))
        work.state, work.report = state, report
        if was_asking and action["do"] != "skip" and (latest := _latest_try(piece)):
            if work.first_try is None:
                work.first_try, work.was_right_first = latest.value[:LONGEST_TRY], latest.is_right
                work.first_typed = (latest.typed or latest.value)[:LONGEST_TRY]
            if latest.is_right is False:  # A try that has no words always counts as a new one.
                text = latest.value[:LONGEST_TRY] or str(len(work.wrong_tries))
                work.wrong_tries = list(dict.fromkeys([*work.wrong_tries, text]))[:STUCK_AFTER]
            work.is_solved = latest.is_right is not False
        self._save(f"work {pupil} {cell}", asdict(work))

    def may_skip(self, pupil: str, cell: str) -> bool:
        """Someone who works alone may ask for an answer once they have tried. Anyone can guess."""
        return pupil in self.work[cell] and not isinstance(self._outputs[cell].component, Guess)

    async def _do(self, piece: Piece, job: Callable[[], None]) -> None:
        if not piece.is_slow:
            job()
            return
        async with self._slow_turn:  # The teacher's next cell then waits for one pupil at most.
            await run_slowly(job)

    async def _make(self, pupil: str, cell: str) -> Piece:
        output, work = self._outputs[cell], self.work[cell].get(pupil)
        assert output.unused
        own = {piece: await self.piece(pupil, key) for key, piece in output.sources.items()}
        piece = output.unused.copy(own)
        piece.give_to(work.owner if work else secrets.token_hex(8))
        if piece.counts_games:
            piece.pupil = pupil
            piece.class_games = [game for game in self._finished_games if pupil in game.pupils]
        if work:
            await self._do(piece, partial(piece.restore_state_if_it_fits, work.state))
        elif own or piece.counts_games:
            piece.redraw()
        if piece.needs_answer and not output.is_open:
            piece.handle({"do": "skip", "value": "closing"})
        return piece


def _latest_try(piece: Piece) -> Try | None:
    """A table or a diagram has no answer in words, but its reply says whether it was right."""
    if type(piece).latest_try is not Piece.latest_try:
        return piece.latest_try()
    if not piece.needs_answer:
        return Try("", True)
    parts = all_parts(piece.latest["view_state"]["parts"])
    is_wrong = any(part["kind"] == "reply" and BAD in part["look"].split() for part in parts)
    return Try("", False) if is_wrong else None


def all_parts(parts: list[Json]) -> Iterator[Json]:
    for part in parts:
        yield part
        yield from all_parts(part["parts"] if part["kind"] == "group" else [])


def without_buttons(latest: Json, keys: set[str]) -> Json:
    """A piece's latest message, without the buttons that have these keys."""

    def kept(parts: list[Json]) -> list[Json]:
        return [
            part | {"parts": kept(part["parts"])} if part["kind"] == "group" else part
            for part in parts
            if not (part["kind"] == "press" and part["key"] in keys)
        ]

    return {"view_state": latest["view_state"] | {"parts": kept(latest["view_state"]["parts"])}}
