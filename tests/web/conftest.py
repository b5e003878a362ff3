import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.folders import COMMAND


@contextmanager
def _serving(scratch, *options):
    """The address of the command's own server, which has ``scratch`` for its working and temporary folder."""
    command = [*COMMAND, "serve", "--no-browser", *options]
    environment = os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(scratch))
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=scratch, env=environment) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def serving():
    return _serving


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with _serving(tmp_path_factory.mktemp("server")) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, address):
    """The first screen. A script error, a breach of the policy or a request to elsewhere fails the test."""
    page, faults = browser.new_page(viewport={"width": 1400, "height": 800}), []
    page.set_default_timeout(60_000)
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.removeprefix("blob:").startswith(address) or faults.append(request))
    page.goto(address)
    yield page
    page.close()
    assert faults == []
