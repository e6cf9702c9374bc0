"""The storefront example, in headless Chromium. .ci/checks/server.sh installs what these need."""

import functools
import http.server
import threading
from urllib.parse import quote, urlencode

import pytest
from planted import own_project
from program import ROOT
from projects import add, review
from serving import Server

expect = pytest.importorskip("playwright.sync_api", reason="run by .ci/checks/server.sh").expect

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """The page's address, and the API, which is on another origin."""
    folder = tmp_path_factory.mktemp("storefront")
    project = own_project(folder)
    text = "The rooftop sauna was wonderful."
    add(project, *(review(f"u{n}", MARKUP, text) for n in range(6)))

    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        origin = f"http://127.0.0.1:{files.server_port}"
        with Server(project, "--allow-origin", origin, key="secret", public_key="page-key") as api:
            source = (ROOT / "examples/storefront.html").read_text()
            (folder / "index.html").write_text(source.replace("http://127.0.0.1:8080", api.url))
            yield origin, api
        files.shutdown()


def sentences(api, route, **parameters):
    path = f"/v1/{route}?{urlencode({'n': 4, **parameters}, doseq=True)}"
    reply = api.send("GET", path, headers={"X-API-Key": "secret"})
    return [answer["text"] for answer in reply.json()]


def test_the_shelves_follow_what_the_visitor_has_looked_at(page, shop):
    origin, api = shop
    page.goto(origin)
    expect(page.locator("#for-you .why")).to_have_text(sentences(api, "recommend"))

    page.goto(f"{origin}/?item=h1")
    expect(page.locator("#similar .why")).to_have_text(sentences(api, "similar", item="h1"))
    expect(page.locator("#for-you li")).to_have_count(4)
    page.goto(f"{origin}/?item=h2")
    wanted = sentences(api, "recommend", history=["h1", "h2"])
    expect(page.locator("#for-you .why")).to_have_text(wanted)


def test_customers_say_gives_traits_and_a_name_stays_text(page, shop):
    page.goto(f"{shop[0]}/?item={quote(MARKUP)}")

    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("#customers-say li.praise h3")).to_have_text("rooftop sauna")
    expect(page.locator("img")).to_have_count(0)


def test_an_unknown_item_gets_a_message(page, shop):
    page.goto(f"{shop[0]}/?item=nothing")
    expect(page.get_by_role("alert")).to_contain_text("nothing")
