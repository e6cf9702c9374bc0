"""The key that a page may hold. Foreign origins here are only header values."""

import json
import re
from urllib.parse import urlencode

import pytest
from planted import own_project, shared_project
from program import ROOT, fire
from serving import JSON, Server

SECRET, PUBLIC, SHOP = "correct-horse-battery", "for-the-page", "https://shop.example"
FROM_PAGE = {**JSON, "X-API-Key": PUBLIC, "Origin": SHOP}
DOCUMENT = json.loads((ROOT / "server/openapi.json").read_text())
OPERATIONS = {
    operation["operationId"]: (method.upper(), path, operation)
    for path, operations in DOCUMENT["paths"].items()
    for method, operation in operations.items()
}

# To open a route, name it here too, once you are sure that it shows nothing tied to a user.
OPENED = {"explain", "explain_many", "recommend", "rerank", "compare", "what_if", "similar"}
OPENED |= {"list_aspects", "find_items", "get_item"}
KEYLESS = {"live", "ready", "openapi"}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    project = own_project(tmp_path_factory.mktemp("public"))
    origins = (
        "--allow-origin",
        "http://localhost:3000",
        "--allow-origin",
        "https://Shop.example:443/",
    )
    with Server(project, *origins, key=SECRET, public_key=PUBLIC) as running:
        yield running


def parameters_of(operation):
    for parameter in operation.get("parameters", []):
        name = parameter.get("$ref", "").split("/")[-1]
        yield DOCUMENT["components"]["parameters"][name] if name else parameter


def with_user(body, user):
    if isinstance(body, list):
        return [with_user(member, user) for member in body]
    return {**body, "user": user}


def send_example(server, name, user=None, headers=FROM_PAGE):
    """The document's own example of the operation, for that user wherever it takes one."""
    method, path, operation = OPERATIONS[name]
    query = {
        parameter["name"]: user or ""
        if parameter["name"] == "user"
        else parameter.get("example", "x")
        for parameter in parameters_of(operation)
        if parameter["in"] == "query" and (parameter.get("required") or parameter["name"] == "user")
    }
    body = None
    if "requestBody" in operation:
        example = operation["requestBody"]["content"]["application/json"]["schema"]["examples"][0]
        body = json.dumps(with_user(example, user))
    path = re.sub(r"{\w+}", lambda name: "u1" if name[0] == "{user}" else "h1", path)
    return server.send(method, f"{path}?{urlencode(query, doseq=True)}", body, headers)


def preflight(server, method, path, origin=SHOP):
    headers = {"Origin": origin, "Access-Control-Request-Method": method}
    return server.send("OPTIONS", re.sub(r"{\w+}", "h1", path), headers=headers)


@pytest.mark.parametrize("name", sorted(OPERATIONS.keys() - KEYLESS - OPENED))
def test_a_route_is_closed_until_it_is_opened(shop, name):
    method, path, _ = OPERATIONS[name]
    assert "the public key may not" in send_example(shop, name).problem(403)
    refusal = preflight(shop, method, path)
    assert refusal.problem(403) and "Access-Control-Allow-Origin" not in refusal.headers


@pytest.mark.parametrize("name", sorted(OPENED & OPERATIONS.keys()))
def test_an_open_route_answers_a_page_and_shows_no_user(shop, name):
    method, path, _ = OPERATIONS[name]
    permission = preflight(shop, method, path)
    assert permission.status == 204 and method in {"GET", "POST"}
    assert "X-API-Key" in permission.headers["Access-Control-Allow-Headers"]

    response = send_example(shop, name)
    assert response.json() and not re.search(r"\bu\d+\b", response.text)
    for headers in permission.headers, response.headers:
        assert headers.get_all("Access-Control-Allow-Origin") == [SHOP]


@pytest.mark.parametrize("name", sorted(OPENED & OPERATIONS.keys()))
def test_naming_a_user_is_refused_alike_whether_they_exist_or_not(shop, name):
    _, path, operation = OPERATIONS[name]
    takes_user = "user" in [parameter["name"] for parameter in parameters_of(operation)]
    if takes_user or "requestBody" in operation:
        refusals = {send_example(shop, name, user).problem(403) for user in ("u1", "nobody", 7)}
        assert refusals == {'the public key may not give "user"'}
    else:
        target = path.format(item="h1") + "?user=u1"
        assert "unknown" in shop.send("GET", target, headers=FROM_PAGE).problem(400)


def test_no_public_input_names_a_user_or_a_file():
    assert not {"user", "users", "file", "review"} & set(DOCUMENT["x-public-inputs"])


def test_another_origin_is_refused_and_can_read_nothing(shop):
    for origin in "https://other.example", "http://shop.example", f"{SHOP}.other.example", "null":
        response = send_example(shop, "explain", headers={**FROM_PAGE, "Origin": origin})
        assert "--allow-origin" in response.problem(403)
        for headers in response.headers, preflight(shop, "GET", "/v1/items", origin).headers:
            assert "Access-Control-Allow-Origin" not in headers


def test_a_page_cannot_read_what_the_secret_key_is_told(shop):
    response = send_example(shop, "get_user", headers={**FROM_PAGE, "X-API-Key": SECRET})
    assert response.json() and "Access-Control-Allow-Origin" not in response.headers


def test_a_page_can_read_why_it_was_refused(shop):
    response = send_example(shop, "explain", headers={**FROM_PAGE, "X-API-Key": "stale"})
    assert response.problem(401) and response.headers["Access-Control-Allow-Origin"] == SHOP


def test_a_star_allows_any_origin():
    with Server(shared_project(), "--allow-origin", "*", key=SECRET, public_key=PUBLIC) as server:
        assert send_example(server, "explain").headers["Access-Control-Allow-Origin"] == SHOP


@pytest.mark.parametrize(
    ("secret", "public", "origin", "words"),
    [
        ("", PUBLIC, SHOP, "FIRE_API_KEY"),
        (PUBLIC, PUBLIC, SHOP, "a different, secret key"),
        (SECRET, "", SHOP, "FIRE_PUBLIC_KEY"),
        (SECRET, PUBLIC, "shop.example", "such as https://shop.example"),
        (SECRET, PUBLIC, f"{SHOP}/cart", "with no path"),
        (SECRET, PUBLIC, "https://*.shop.example", "one origin"),
        (SECRET, PUBLIC, f"{SHOP},https://b.example", "repeat it for each"),
    ],
)
def test_settings_that_could_not_work_stop_it_at_once(secret, public, origin, words):
    command = "serve", shared_project(), "--port", 0, "--allow-origin", origin
    keys = {"FIRE_API_KEY": secret, "FIRE_PUBLIC_KEY": public}
    assert words in fire(*command, env=keys, status=2, timeout=30).stderr
