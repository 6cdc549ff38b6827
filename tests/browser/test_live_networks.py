"""A live class through nginx, and between two network namespaces that the test makes."""

import os
import re
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from helpers import ROOT
from live_pages import LESSON, answer_the_first_question, free_port, join, start_class
from playwright.sync_api import Error, expect
from sampling import beyond_the_sample
from servers import PATIENCE, QUIET, Projector, find_browser

NGINX = """\
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t;
    scgi_temp_path t;
    server {{
        listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        {from_the_guide}
    }}
}}
"""


def run(command, **options):
    subprocess.run(command.split(), check=True, capture_output=True, **options)


@beyond_the_sample
@pytest.mark.skipif(not shutil.which("nginx"), reason="It needs nginx and openssl.")
def test_the_guides_settings_for_nginx_work_with_https_and_a_prefix(new_page, tmp_path):
    public, teachers, pupils = (free_port() for _ in range(3))
    guide = (ROOT / "docs" / "school-server.md").read_text("utf-8")
    settings = re.search("(?s)```nginx\n(.*?)```", guide)[1]
    settings = settings.replace(":8867", f":{teachers}").replace(":8868", f":{pupils}")
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=public, from_the_guide=settings))
    certificate = "-x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"
    run(f"openssl req {certificate}", cwd=tmp_path)
    url = f"https://127.0.0.1:{public}/maths/"
    options = [f"--port={teachers}", f"--listen=127.0.0.1:{pupils}", f"--public-url={url}"]
    options.append(f"--marking={tmp_path / 'marking'}")
    with ExitStack() as stack:
        command = ["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]
        stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
        variables = {"JUPYTER_RUNTIME_DIR": str(tmp_path)}
        course = stack.enter_context(Projector(options=options, variables=variables))
        printed = course.process.stdout.readline() + course.process.stdout.readline()
        projector, pupil = (new_page(ignore_https_errors=True) for _ in range(2))
        projector.goto(re.search(r"https://\S+", printed)[0])
        expect(projector).to_have_url(f"{url}teacher/")
        projector.locator(f"a[href='{LESSON}.html']").click()
        private, code = start_class(projector, "Ann Lee")
        expect(projector.locator(".address")).to_have_text(url.rstrip("/"))
        join(pupil, url.rstrip("/"), code, "Ann L.")
        answer_the_first_question(projector, pupil)
        private.goto(f"{url}teacher/marking.html")
        expect(private.locator(".kg-marking")).to_contain_text("8B")

        for path, status in (("teacher/marking.html", 403), ("teacher/", 403), ("class.html", 404)):
            assert pupil.goto(url + path).status == status


@pytest.fixture
def two_computers(tmp_path):
    """Returns a function that gives a program as it would run on the teacher's or on a pupil's."""
    if not shutil.which("ip") or os.geteuid():
        pytest.skip("It needs the program ip, and the right to make network namespaces.")
    names = {who: f"kidsgames-{who}-{secrets.token_hex(3)}" for who in ("teacher", "pupil")}

    def on(who, program):
        script = tmp_path / f"{who}-{os.path.basename(program)}"
        script.write_text(f'#!/bin/sh\nexec ip netns exec {names[who]} "{program}" "$@"\n')
        script.chmod(0o700)
        return str(script)

    with ExitStack() as stack:
        for name in names.values():
            run(f"ip netns add {name}")
            stack.callback(run, f"ip netns delete {name}")
        run(f"ip -n {names['teacher']} link add wlan0 type veth peer wlan0 netns {names['pupil']}")
        for number, name in enumerate(names.values(), 1):
            run(f"ip -n {name} address add 10.20.30.{number}/24 dev wlan0")
            for card in ("lo", "wlan0"):
                run(f"ip -n {name} link set {card} up")
        yield on


@beyond_the_sample
def test_another_computer_reaches_only_the_pupils_page_and_only_during_a_class(
    browser, two_computers, tmp_path
):
    def page_on(who):
        program = two_computers(who, find_browser())
        own = browser.browser_type.launch(
            executable_path=program, args=[*QUIET, "--no-proxy-server"]
        )
        (context := stack.enter_context(own).new_context()).set_default_timeout(PATIENCE)
        return context.new_page()

    def is_refused(port):
        with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
            pupil.context.new_page().goto(f"http://10.20.30.1:{port}/")
        return True

    # The network settings are the usual ones, which is safe as these namespaces lead nowhere.
    python, options = two_computers("teacher", sys.executable), ["--port=8867"]
    options.append(f"--marking={tmp_path / 'marking'}")
    course = Projector(python, options=options, variables={"JUPYTER_RUNTIME_DIR": str(tmp_path)})
    course.command.remove("--listen=127.0.0.1:0")
    with ExitStack() as stack, course:
        projector, pupil = page_on("teacher"), page_on("pupil")
        projector.goto(f"{course.url}{LESSON}.html")
        assert is_refused(8868)
        private, code = start_class(projector)
        expect(projector.locator(".address")).to_have_text("10.20.30.1:8868")
        assert is_refused(8867)
        join(pupil, "http://10.20.30.1:8868", code)
        assert pupil.evaluate("isSecureContext") is False
        answer_the_first_question(projector, pupil)
        private.get_by_role("button", name="End the class").click()
        expect(pupil.get_by_role("heading")).to_have_text("That is all for now")
        assert is_refused(8868)
