"""Works on the pupils' advice and reviews in the background, so that no move waits for them."""

from collections.abc import Callable

from kidsgames.classroom.activities.activity import in_background, run_slowly
from kidsgames.games.protocol import AnyGame
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.adviser import Adviser, Job
from kidsgames.widgets.game.viewers import Viewer


class BackgroundAdviser(Adviser):
    """Finishes one job after another, and sends only final answers. A viewer may have one job."""

    most_games = 100  # A whole class may be waiting for the coach.

    def __init__(self, game: AnyGame) -> None:
        super().__init__(game)
        self._waiting: dict[Viewer, tuple[Job, Callable[[Json], None]]] = {}  # Oldest first.
        self._is_working = False

    def work_on(self, job: Job, viewer: Viewer, answer: Callable[[Json], None]) -> None:
        self._waiting[viewer] = job, answer
        if not self._is_working:
            self._is_working = True
            in_background(self._work())

    def drop_work(self, viewer: Viewer) -> None:
        self._waiting.pop(viewer, None)

    async def _work(self) -> None:
        while self._waiting:
            viewer, (job, answer) = next(iter(self._waiting.items()))
            try:
                done = await run_slowly(job)
            except Exception:  # The words of an error could name a hidden card.
                self.drop_work(viewer)
                viewer.send({"no_advice": True})
                continue
            if done["final"] and self._waiting.get(viewer) == (job, answer):
                self.drop_work(viewer)
                answer(done)
        self._is_working = False
