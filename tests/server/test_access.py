"""Who may ask. Every server here listens on loopback; foreign names are only header values."""

import json
import re

import pytest
from planted import shared_project
from program import ROOT, fire
from serving import JSON, Server

KEY = "correct-horse-battery"
OPEN_TO_ALL = {"/health/live", "/health/ready", "/openapi.json"}
ROUTES = [
    (method.upper(), re.sub(r"\{\w+\}", "1", path))
    for path, operations in json.loads((ROOT / "server/openapi.json").read_text())["paths"].items()
    for method in operations
]


@pytest.fixture(scope="module")
def locked():
    with Server(shared_project(), key=f"{KEY}\n") as running:
        yield running
        assert KEY not in running.logged()


def test_the_default_address_is_loopback(server):
    assert server.address[0] == "127.0.0.1"


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
@pytest.mark.parametrize("key", ["", " \n"])
def test_without_a_key_it_will_not_start_on_another_address(host, key):
    arguments = ["serve", shared_project(), "--host", host, "--port", 0]
    done = fire(*arguments, status=2, env={"FIRE_API_KEY": key}, timeout=10)
    assert "FIRE_API_KEY" in done.stderr and not done.stdout


def test_with_a_key_only_health_the_document_and_the_page_are_open(locked):
    for method, path in [*ROUTES, ("GET", "/v1/unknown")]:
        response = locked.send(method, path)
        if path in OPEN_TO_ALL:
            assert response.status == 200
        else:
            assert "needs its key" in response.problem(401)
            assert response.headers["WWW-Authenticate"] == "Bearer"
    assert "<html" in locked.get("/").text


@pytest.mark.parametrize(
    "headers",
    [
        {"Authorization": f"Bearer {KEY}"},
        {"Authorization": f"bearer  {KEY}"},
        {"X-API-Key": KEY},
        {"X-API-Key": KEY, "Host": "shop.example", "Origin": "https://shop.example"},
    ],
)
def test_the_key_opens_it_under_any_name(locked, headers):
    assert locked.send("GET", "/v1/explain?item=h1", headers=headers).json()["item"] == "h1"


@pytest.mark.parametrize("wrong", [KEY[:-1], KEY + "x", KEY.upper(), ""])
def test_a_near_key_is_refused_and_not_repeated(locked, wrong):
    for headers in ({"Authorization": f"Bearer {wrong}"}, {"X-API-Key": wrong}):
        assert (
            "horse" not in locked.send("GET", "/v1/aspects", headers=headers).problem(401).lower()
        )


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:8080"},
        {"Host": "127.0.0.1.other.example"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_without_a_key_another_site_can_neither_read_nor_write(server, headers):
    for method, path in [*ROUTES, ("GET", "/"), ("OPTIONS", "/v1/reviews")]:
        body = "[]" if method == "POST" else None
        response = server.send(method, path, body, {**JSON, **headers})
        assert response.problem(403)
        assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST:9000", "127.0.0.1:1", "[::1]", "[::1]:80"]
)
def test_its_own_page_is_welcome_through_a_tunnel(server, host):
    headers = {**JSON, "Host": host, "Origin": f"http://{host}"}
    assert server.send("POST", "/v1/explain", "[]", headers).json() == []


def test_no_answer_may_be_cached_or_embedded_elsewhere(server):
    headers = server.get("/v1/users/u1").headers
    assert headers["Cache-Control"] == "no-store"
    assert headers["Cross-Origin-Resource-Policy"] == "same-origin"
    assert "default-src 'self'" in server.get("/").headers["Content-Security-Policy"]
