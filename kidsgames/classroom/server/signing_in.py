"""The base classes of the teacher's pages and sockets, and the secret link that opens them."""

import secrets
from urllib.parse import quote

from kidsgames.classroom.server.addresses import TEACHERS_PATH
from kidsgames.classroom.server.handlers import Handler, Refusal, Socket
from kidsgames.classroom.server.messages import Say


class TeacherHandler(Handler):
    """Refuses any browser that has not signed in, and any request that another site has made."""

    def prepare(self) -> None:
        super().prepare()
        origin = self.request.headers.get("Origin")
        is_ours = origin is None or self.is_own_origin(origin)
        if not is_ours or not is_the_secret(self, self.get_cookie(cookie_name(self), "")):
            raise Refusal(403, Say.NOT_SIGNED_IN())


class TeacherSocket(TeacherHandler, Socket):
    """A socket that only the teacher's own pages can open."""


class SignIn(Handler):
    """Swaps the secret in an address for a cookie, so that the projector never shows the secret."""

    def get(self, secret: str, page: str) -> None:
        if not is_the_secret(self, secret):
            raise Refusal(403, Say.NOT_SIGNED_IN())
        # A browser that came through a proxy keeps the cookie from the pupils' part of the site.
        # Without a path, it would be kept for the folder that has the secret's name.
        is_proxied = self.network.public_url and self.get_query_argument("proxy", None) is not None
        self.set_cookie(
            cookie_name(self),
            secret,
            path=f"{self.network.prefix}{TEACHERS_PATH}" if is_proxied else "/",
            expires_days=30,
            httponly=True,
            samesite="Lax",
            secure=bool(is_proxied) and self.network.public_url.lower().startswith("https:"),
        )
        self.redirect(f"../{quote(page)}")


def cookie_name(handler: Handler) -> str:
    """Browsers share cookies between ports, so each server's has a name of its own."""
    return f"kidsgames-{handler.settings['port']}"


def is_the_secret(handler: Handler, given: str) -> bool:
    return secrets.compare_digest(given.encode(), handler.settings["secret"].encode())
