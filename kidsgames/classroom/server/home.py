"""The teacher's home page, and the tools that it leads to."""

from kidsgames.classroom.server.signing_in import TeacherHandler

STYLES: tuple[str, ...] = ()
ROUTES: list[tuple[str, type[TeacherHandler]]] = []
