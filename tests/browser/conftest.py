"""Real Chromium, and JupyterLab on loopback, serving a copy of the notebooks."""

import os
import shutil
import warnings

import pytest
from helpers import ROOT
from servers import QUIET, Lab, Site, find_browser, find_pyodide


def not_run(message):
    if os.environ.get("KIDSGAMES_REQUIRE_BROWSER"):
        pytest.fail(message)
    warnings.warn(message, stacklevel=1)
    pytest.skip(message)


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    path = find_browser()
    if path is None:
        not_run("BROWSER TESTS NOT RUN: put Chromium on PATH, or its path in KIDSGAMES_BROWSER.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser):
    """A page that fails its test if it asks for anything that is not on this computer."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(60_000)
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(lambda url: url.startswith("http") and "//127.0.0.1:" not in url, refuse)
    yield context.new_page()
    context.close()
    assert outside == []


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    shutil.copytree(ROOT / "notebooks", folder / "course" / "notebooks")
    lab = Lab(folder)
    lab.variables = {"KIDSGAMES_STRICT": "1", "TQDM_DISABLE": "1"}  # As under nbval.
    with lab:
        yield lab


@pytest.fixture
def plain_lab(browser, tmp_path_factory):
    """JupyterLab as a student has it, where a check never raises."""
    with Lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    if (pyodide := find_pyodide(folder)) is None:
        not_run("SITE TESTS NOT RUN: put npm on PATH, or Pyodide's path in KIDSGAMES_PYODIDE.")
    with Site(folder) as site:
        site.build("--pyodide", pyodide)
        yield site
