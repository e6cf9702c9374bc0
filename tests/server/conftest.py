import shutil

import pytest
from planted import own_project, shared_project
from serving import Server


@pytest.fixture(scope="module")
def server():
    """For tests that change nothing."""
    with Server(shared_project()) as running:
        yield running


@pytest.fixture
def project(tmp_path):
    return own_project(tmp_path)


@pytest.fixture
def own_server(project):
    with Server(project) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """No script may fail, break the page's policy, or call anywhere but loopback."""
    errors, urls = [], []
    with browser.new_context(viewport={"width": 1100, "height": 800}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("request", lambda request: urls.append(request.url))
        yield page
    assert [error for error in errors if "status of 40" not in error] == []
    assert all(url.startswith("http://127.0.0.1:") for url in urls)
