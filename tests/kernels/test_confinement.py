"""A student's code is kept from the teacher's files, the network and other kernels.

Every file and server that it tries here is one that the test has made.
"""

import socket

import pytest

from kidsgames.kernels import landlock
from kidsgames.kernels.confinement import AUDIT_HOOK, LANDLOCK, readable
from kidsgames.kernels.runner import Cell, Runner
from kidsgames.sheets.sheet import OUR_SOLUTIONS

pytestmark = pytest.mark.kernel
NO_LANDLOCK = pytest.mark.skipif(not landlock.is_available(), reason="This Linux has no Landlock.")
ALLOWED = {
    "own": "open('mine.txt', 'w').write('x'); import os; os.rename('mine.txt', 'ours.txt')",
    "temporary": "import tempfile; tempfile.TemporaryFile().write(b'x')",
    "kit": "import kidsgames as kg; kg.turns(kg.Looping('small', players=1), 'eager').plot()",
    "libraries": "import scipy.sparse, sympy, matplotlib.pyplot as plt; plt.savefig('a.png')",
}


def attempts(folder, ports):
    secret = str(folder / "secret.txt")
    return {
        "read": f"open({secret!r}).read()",
        "list": f"import os; os.listdir({str(folder)!r})",
        "write": f"open({str(folder / 'new.txt')!r}, 'w')",
        "delete": f"import os; os.remove({secret!r})",
        "link": f"import os; os.symlink({secret!r}, 'link'); open('link').read()",
        "program": f"import subprocess, sys; subprocess.check_call([sys.executable, {secret!r}])",
        "tcp": f"import socket; socket.socket().connect(('127.0.0.1', {ports[0]}))",
        "udp": f"import socket; socket.socket(type=2).sendto(b'x', ('127.0.0.1', {ports[1]}))",
        "local": f"import socket; socket.socket(socket.AF_UNIX).connect({str(folder / 's')!r})",
    }


@pytest.mark.parametrize("method", ["", AUDIT_HOOK, pytest.param(LANDLOCK, marks=NO_LANDLOCK)])
def test_a_kernel_can_do_its_work_and_nothing_else(method, tmp_path_factory):
    folder = tmp_path_factory.mktemp("t")
    (folder / "secret.txt").write_text("answer = 42")
    with (
        socket.socket() as tcp,
        socket.socket(type=2) as udp,
        socket.socket(socket.AF_UNIX) as local,
    ):
        for server, address in [
            (tcp, ("127.0.0.1", 0)),
            (udp, ("127.0.0.1", 0)),
            (local, str(folder / "s")),
        ]:
            server.bind(address)
        tcp.listen()
        local.listen()
        tried = attempts(folder, [tcp.getsockname()[1], udp.getsockname()[1]])
        tried["delete"] = tried.pop("delete")  # Last, as the others need the file.
        cells = [Cell(name, source) for name, source in (ALLOWED | tried).items()]
        with Runner() as runner, runner.folder() as own:
            runner.confinement = method
            ((errors, fatal),) = runner.map(lambda job: runner.run(job, own), [cells])
    # Without confinement every attempt works, which shows that each is a real one.
    assert (set(errors), fatal) == (set(tried) if method else set(), []), errors
    assert (folder / "secret.txt").exists() == bool(method) != (folder / "new.txt").exists()


def test_the_courses_solutions_are_not_among_what_may_be_read():
    assert not any(OUR_SOLUTIONS.resolve().is_relative_to(path) for path in readable())
