"""The two ports: what each serves, and to whom."""

import mimetypes
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
import websocket
from helpers import ROOT
from live_class import Client, CourseServer

from kidsgames import KidsGamesError
from kidsgames.classroom.server.addresses import LOOPBACK, Network, read_network
from kidsgames.classroom.server.serving import lesson_page
from kidsgames.drawing.html.scripts import script_address

SCRIPT = script_address("widgets/game/game.js")
TEACHERS_PAGES = [
    *("class.html", "projector.html", "marking.html", "looping.html", "page.css", SCRIPT),
    *("02-how-long-is-a-game.html", "friends-looping.html", "docs/teaching/first-lesson.html"),
]
PUBLIC = "https://school.example/maths/"


def ask(address, path, method="GET", **headers):
    """Send a request with its path exactly as it is written. The answer has its `content`."""
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request(method, f"/{path}", headers=headers)
    answer = connection.getresponse()
    answer.content = answer.read()
    connection.close()
    return answer


def cookie_of(server, query=""):
    return ask(server.root, urlsplit(server.url).path[1:] + query).getheader("Set-Cookie")


def signed_in(server):
    return {"Cookie": cookie_of(server).partition(";")[0]}


@pytest.fixture(scope="module", params=["", PUBLIC], ids=["directly", "behind a proxy"])
def server(request, tmp_path_factory):
    network = Network(LOOPBACK, 0, request.param)
    with CourseServer(tmp_path_factory.mktemp("course"), network=network) as server:
        server.teacher().direct("start_live")
        yield server


@pytest.mark.parametrize(
    ("asked", "page"),
    [
        *((each, "01a-how-likely-is-it.html") for each in ("1a", "1A", "01a")),
        *(
            (each, "01-where-will-i-land.html")
            for each in ("1", "01", "01-where-will-i-land.ipynb")
        ),
    ],
)
def test_a_lesson_is_found_by_its_number_or_its_name(asked, page):
    assert lesson_page(ROOT, asked) == page


def test_an_unknown_lesson_gets_a_suggestion():
    with pytest.raises(KidsGamesError, match="'primer'"):
        lesson_page(ROOT, "primmer")


def test_the_pupils_port_is_open_only_during_a_live_class(tmp_path):
    def listening():
        mine = psutil.Process().net_connections()
        return {each.laddr for each in mine if each.status == psutil.CONN_LISTEN}

    before = listening()
    with CourseServer(tmp_path) as server:
        teacher = server.teacher()
        alone = listening() - before
        assert alone == {(LOOPBACK, urlsplit(server.url).port)}
        teacher.direct("start_live")
        device = server.device().join(teacher.live["code"])
        assert len(listening() - before) == 2
        teacher.direct("end_live")
        assert listening() - before == alone
        device.until(lambda: device.latest("screen") == "ended")


def test_a_taken_port_is_named_and_the_class_is_not_started(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with CourseServer(tmp_path, network=Network(LOOPBACK, port)) as server:
            teacher = server.teacher()
            assert f"{LOOPBACK}:{port}" in teacher.direct("start_live")
            assert teacher.live is None


@pytest.mark.parametrize("page", ["", *TEACHERS_PAGES])
def test_the_teachers_pages_need_the_secret_link(server, page):
    assert ask(server.root, page, **signed_in(server)).status == 200
    assert ask(server.root, page).status == 403
    assert ask(server.root, f"{'x' * 32}/{page.rpartition('/')[2]}").status == 403
    name = signed_in(server)["Cookie"].partition("=")[0]
    assert ask(server.root, page, Cookie=f"{name}=").status == 403


def test_nothing_of_the_teachers_is_on_the_pupils_port_even_with_the_secret(server):
    secret = urlsplit(server.url).path[1:]
    files = ["solutions/02-how-long-is-a-game.ipynb", "../README.md", "marking-socket", secret]
    for prefix in ("", "teacher/", "maths/", "maths/teacher/", "../", secret):
        for page in [*TEACHERS_PAGES, *files]:
            assert ask(server.pupils_url, prefix + page, **signed_in(server)).status == 404
    assert b"pupil.js" in ask(server.pupils_url, "", **signed_in(server)).content


def test_a_name_that_is_not_this_computers_is_refused(server):
    for address in (server.root, server.pupils_url):
        assert ask(address, "", Host="rebound.example", **signed_in(server)).status == 403
        status = ask(address, "", Host="school.example", **signed_in(server)).status
        assert status == (200 if server.school.door._network.public_url else 403)


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_another_sites_page_cannot_open_a_socket(server, origin):
    for address in (server.root, server.pupils_url):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            Client(address, {}, origin=origin, cookie=signed_in(server)["Cookie"])


def test_the_teachers_socket_needs_the_cookie(server):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Client(server.root, {"is_private": True, "room": None})


def test_behind_a_proxy_the_cookie_is_kept_from_the_pupils_part_of_the_site(tmp_path):
    with CourseServer(tmp_path, network=Network(LOOPBACK, 0, PUBLIC)) as server:
        cookie = cookie_of(server, "?proxy")
    assert {"Path=/maths/teacher/", "Secure", "HttpOnly"} <= set(cookie.split("; "))


@pytest.mark.parametrize(
    ("name", "kind"), [("class.html", "html"), ("page.css", "css"), (SCRIPT, "javascript")]
)
def test_a_files_type_does_not_depend_on_the_computer(server, monkeypatch, name, kind):
    monkeypatch.setattr(mimetypes, "guess_type", lambda path: ("text/plain", None))
    answer = ask(server.root, name, **signed_in(server))
    assert answer.headers.get_content_type() == f"text/{kind}"


def test_a_pupils_whole_page_is_under_200_kb_even_if_it_is_not_compressed(server):
    files = [ask(server.pupils_url, name).content for name in ("", "pupil.js", "pupil.css")]
    assert 50_000 < sum(map(len, files)) < 200_000


@pytest.mark.parametrize(
    ("listen", "url", "network"),
    [
        (None, None, ("0.0.0.0", None, "")),
        ("localhost", None, (LOOPBACK, None, "")),
        ("10.0.0.5:9000", None, ("10.0.0.5", 9000, "")),
        ("[::1]:9000", None, ("::1", 9000, "")),
        (None, "https://school.example/maths", (LOOPBACK, 8868, PUBLIC)),
    ],
)
def test_the_network_options_are_read(listen, url, network):
    assert read_network(listen, url) == network


@pytest.mark.parametrize(
    ("listen", "url", "words"),
    [
        *((each, None, "--listen needs") for each in ("8868", "school.example", "1.2.3.4:99999")),
        *((None, each, "--public-url needs") for each in ("school.example", "https://a.b/c?d")),
    ],
)
def test_a_bad_network_option_is_named(listen, url, words):
    with pytest.raises(KidsGamesError, match=words):
        read_network(listen, url)
