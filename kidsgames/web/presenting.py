"""Chooses how a live thing is shown."""

from typing import TypeVar, cast

from kidsgames.web.live import ON_A_PAGE, Live

SomeLive = TypeVar("SomeLive", bound=Live)


def presented(live: SomeLive) -> SomeLive:
    """What a cell gets: on a page the thing itself, and else a widget that passes for it."""
    if ON_A_PAGE.get():
        return live
    from kidsgames.web.widget import LiveWidget

    return cast(SomeLive, LiveWidget(live))
