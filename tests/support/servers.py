"""Starts servers on loopback for the browser tests, apart from the user's own settings."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from fnmatch import fnmatch
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
import psutil

BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "chrome", "msedge"),
    # On macOS and Windows, a browser is seldom on PATH.
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
)
# How long to wait for anything on a page, in milliseconds. Only a failing test waits it out, so it
# is long enough for the slowest and busiest computer. The variable shortens it, in seconds.
PATIENCE = 1000 * int(os.environ.get("KIDSGAMES_PATIENCE", 240))
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
# The types that Debian 12's nginx knows, of those in a site. It has none for .mjs or .whl.
NGINX_TYPES = {
    "css": "text/css",
    "html": "text/html",
    "ico": "image/x-icon",
    "js": "application/javascript",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "wasm": "application/wasm",
    "woff": "font/woff",
    "woff2": "font/woff2",
    "zip": "application/zip",
}
SETTINGS = {
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}


def find_browser():
    on_path = filter(None, map(shutil.which, BROWSERS))
    return os.environ.get("KIDSGAMES_BROWSER") or next(on_path, None)


def find_pyodide(folder):
    """A local Pyodide: the user's, or else its npm package, fetched into `folder`."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    if (given := os.environ.get("KIDSGAMES_PYODIDE")) or not (npm := shutil.which("npm")):
        return given
    subprocess.run([npm, "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"], cwd=folder, check=True)
    return folder / f"pyodide-{PYODIDE_VERSION}.tgz"


class Site(ThreadingHTTPServer):
    """A plain file server, with a site under a sub-path. `sent` lists the files that it sent.

    A file whose name matches a pattern in `broken` gets a page of HTML with that status instead.
    With 200, this is what a school's filter does.
    """

    def __init__(self, root):
        self.sent = sent = []
        self.broken = broken = {}

        class Handler(SimpleHTTPRequestHandler):
            def guess_type(self, path):
                return NGINX_TYPES.get(path.rpartition(".")[2], "application/octet-stream")

            def send_head(self):
                name = self.path.partition("?")[0].rpartition("/")[2]
                for pattern, status in broken.items():
                    if fnmatch(name, pattern):
                        return self.send_error(status)
                return super().send_head()

            def log_message(self, *_):
                pass

            def copyfile(self, source, target):
                sent.append(getattr(source, "name", ""))
                with suppress(ConnectionError):  # A page may close while it is still loading.
                    super().copyfile(source, target)

        super().__init__(("127.0.0.1", 0), lambda *request: Handler(*request, directory=root))
        self.folder = root / "our school" / "maths"
        self.url = f"http://127.0.0.1:{self.server_port}/our%20school/maths/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def build(self, *options):
        command = [sys.executable, "-m", "kidsgames", "site", self.folder, *options]
        subprocess.run(command, check=True)

    def open(self, page, link):
        """Open the notebook behind a link on the front page, and wait for its Python."""
        page.goto(self.url)
        path = page.get_by_role("link", name=link, exact=True).get_attribute("data-notebook")
        page.goto(self.notebook(path))
        self.wait_for_python(page)

    def notebook(self, path):
        return f"{self.url}course/notebooks/index.html?path={path}"

    def wait_for_python(self, page):
        page.get_by_text("Python is loading").wait_for()
        page.locator("#kg-python").wait_for(state="hidden", timeout=PATIENCE)


class Server:
    def __init__(self, folder, *arguments):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.folder, self.url = folder, f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, "-m", *arguments, f"--port={self.port}", "--no-browser"]
        self.log, self.variables = folder / "server.log", {}

    def __enter__(self):
        names = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
        names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
        variables = os.environ | self.variables | {name: str(self.folder / name) for name in names}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command, env=variables, cwd=self.folder, stdout=log, stderr=log
            )
        for _ in range(PATIENCE // 100):
            assert self.process.poll() is None, self.log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.1)
        self.__exit__()
        raise TimeoutError(self.log.read_text())

    def __exit__(self, *error):
        server = psutil.Process(self.process.pid)
        family = [server, *server.children(recursive=True)]
        server.terminate()
        for straggler in psutil.wait_procs(family, timeout=10)[1]:
            straggler.kill()


class Lab(Server):
    def __init__(self, folder):
        self.token, self.course = secrets.token_hex(16), folder / "course"
        self.course.mkdir(exist_ok=True)
        for plugin, values in SETTINGS.items():
            file = (
                folder
                / "JUPYTERLAB_SETTINGS_DIR"
                / f"{plugin.replace(':', '/')}.jupyterlab-settings"
            )
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        super().__init__(
            folder,
            "jupyterlab",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--IdentityProvider.token={self.token}",
            f"--ServerApp.root_dir={self.course}",
            "--LabApp.expose_app_in_browser=True",
        )

    def open(self, page, path):
        """Open a notebook in a workspace of its own."""
        page.goto(
            f"{self.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{path}?token={self.token}"
        )
        self.wait_until_idle(page)

    def run(self, page, path):
        self.open(page, path)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        self.wait_until_idle(page)

    def run_cells(self, page, *cells):
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.course / name)
        self.run(page, name)

    def wait_until_idle(self, page):
        context = "window.jupyterapp?.shell.currentWidget?.sessionContext"
        page.wait_for_function(f"{context}?.kernelDisplayStatus === 'idle'")


class Projector:
    """`kidsgames teach`, which prints its own address. A live class listens only on loopback."""

    def __init__(self, python=sys.executable, folder=None, options=(), variables=None):
        self.command = [python, "-m", "kidsgames", "teach", "--no-browser", "--port=0"]
        self.command += ["--listen=127.0.0.1:0", *options]
        self.folder, self.variables = folder, os.environ | (variables or {})

    def __enter__(self):
        self.process = subprocess.Popen(
            self.command, cwd=self.folder, env=self.variables, stdout=subprocess.PIPE, text=True
        )
        self.url = self.process.stdout.readline().strip()
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.communicate()
