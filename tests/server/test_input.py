"""Bad input gets a problem that names the cause."""

import http.client
import json

import pytest
from program import ROOT
from serving import JSON, response_of

DOCUMENT = json.loads((ROOT / "server/openapi.json").read_text())
BODY_LIMIT = 8_000_000


@pytest.mark.parametrize(
    ("target", "detail"),
    [
        ("/v1/explain?user=u1", "item is missing"),
        ("/v1/explain?item=", "item has 0 characters, expected 1 to 1000"),
        ("/v1/explain?item=" + "x" * 1001, "item has 1001 characters"),
        ("/v1/explain?item=h1&item=h2", "item is given twice"),
        ("/v1/explain?item=h1&usr=u1", '"usr" is unknown here, expected user, item, needs'),
        ("/v1/explain?item=h1%00", "item is not percent-encoded UTF-8"),
        ("/v1/explain?item=%FF", "item is not percent-encoded UTF-8"),
        ("/v1/explain?item=100%", "item is not percent-encoded UTF-8"),
        ("/v1/users/u1%FF", "user is not percent-encoded UTF-8"),
        ("/v1/recommend?n=ten", "n is text, expected a whole number"),
        ("/v1/recommend?n=1001", "n is 1001, expected 1 to 1000"),
        ("/v1/recommend?offset=-1", "offset is -1"),
        ("/v1/compare?item=h1", "versus is missing"),
        ("/v1/what-if?item=h1&what_if=breakfast=splendid", "splendid"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_query_is_refused(server, target, detail):
    assert detail in server.send("GET", target).problem(400)


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ("", "not JSON"),
        ('[{"item": "h1",', "not JSON: line 1"),
        (b'[{"item": "\xff"}]', "not JSON"),
        ('[{"item": "h1", "item": "h2"}]', "duplicate"),
        ('{"item": "h1", "rating": 5}', "body is an object, expected an array"),
        ('[{"item": "h1", "rating": 5}, {"item": "h1"}]', "body[1].rating is missing"),
        ('[{"item": "h1", "rating": 7}]', "body[0].rating is 7, expected 1 to 5"),
        ('[{"item": "h1", "rating": true}]', "body[0].rating is true, expected a number"),
        ('[{"item": "h1", "rating": 5, "txt": "Fine."}]', '"body[0].txt" is unknown'),
        (json.dumps([{"item": "h1", "rating": 5}] * 1001), "1001 entries, expected 0 to 1000"),
        (json.dumps([{"item": "h1", "rating": 5, "text": "x" * 1_000_001}]), "1000001 characters"),
        ("[" * 65 + "]" * 65, "nested over 64 deep"),
        ("[" + "{}," * 2_000_000 + "{}]", "over 100000 values"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_body_is_refused_whole(server, body, detail):
    before = server.get("/v1/project").json()
    assert detail in server.send("POST", "/v1/reviews", body, JSON).problem(400)
    assert server.get("/v1/project").json() == before


def test_brackets_in_text_are_not_nesting(server):
    (answer,) = server.post("/v1/explain", [{"user": '\\"' + "[" * 100, "item": "h1"}]).json()
    assert answer["known"] == {"user": False, "item": True}


@pytest.mark.parametrize("option", ["llm", "llm-url", "llm_url", "prompts", "encoder", "pairs"])
def test_no_request_can_name_a_file_or_an_llm(server, option):
    assert "unknown" in server.get("/v1/explain", item="h1", **{option: "x"}).problem(400)
    assert "unknown" in server.post("/v1/explain", [{"item": "h1", option: "x"}]).problem(400)
    assert "unknown" in server.post("/v1/recommend", {option: "x"}).problem(400)


def test_candidates_are_ids_and_never_a_file(server, tmp_path):
    (tmp_path / "items.csv").write_text("h1\nh2\n")
    assert '"h1"' not in server.get("/v1/recommend", user="u1", items=tmp_path / "items.csv").text


def test_a_body_must_be_labelled_as_json(server):
    def send(content_type):
        return server.send("POST", "/v1/explain", "[]", {"Content-Type": content_type})

    assert "text/plain" in send("text/plain").problem(415)
    assert "jsonp" in send("application/jsonp").problem(415)
    assert send("Application/JSON; charset=utf-8").json() == []


def test_a_body_may_reach_the_limit_but_not_pass_it(server):
    def send(size, pieces):
        body = b"[]".ljust(size)
        return server.send("POST", "/v1/explain", iter([body]) if pieces else body, JSON)

    for pieces in (False, True):
        assert send(BODY_LIMIT, pieces).json() == []
        assert "8000000 bytes" in send(BODY_LIMIT + 1, pieces).problem(413)


def test_a_large_body_is_refused_before_it_is_sent(server):
    with server.socket() as client:
        client.sendall(b"POST /v1/reviews HTTP/1.0\r\nContent-Length: 9000000000\r\n\r\n")
        reply = http.client.HTTPResponse(client)
        reply.begin()
        assert "bytes" in response_of(reply).problem(413)


@pytest.mark.parametrize("path", ["/v2/explain", "/v1/users/", "/../server/openapi.json"])
def test_an_unknown_path_points_to_the_document(server, path):
    assert "/openapi.json" in server.send("GET", path).problem(404)


def test_a_wrong_method_is_told_the_right_ones(server):
    for path, allowed in [("/v1/explain", "HEAD, GET, POST"), ("/", "HEAD, GET")]:
        response = server.send("PUT", path)
        assert "PUT" in response.problem(405)
        assert response.headers["Allow"] == allowed
    assert server.send("HEAD", "/v1/aspects").status == 200


def schemas_of_input(node, within=False):
    """Every schema that a parameter or a body can reach."""
    if isinstance(node, dict) and "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        yield from schemas_of_input(DOCUMENT["components"][kind][name], within)
    elif within:
        yield node
        for inner in [*node.get("properties", {}).values(), *filter(None, [node.get("items")])]:
            yield from schemas_of_input(inner, True)
    elif isinstance(node, dict | list):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node):
            if key != "responses":
                yield from schemas_of_input(inner, key == "schema")


def test_the_document_bounds_all_input_in_terms_that_the_server_checks():
    keywords = {
        "string": {"maxLength"},
        "integer": {"minimum", "maximum"},
        "number": {"minimum", "maximum"},
        "array": {"maxItems", "items"},
        "object": {"properties", "additionalProperties"},
        "null": set(),
        "boolean": set(),
    }
    optional = {"type", "description", "examples", "pattern", "required", "minLength", "minItems"}
    optional.add("anyOf")  # Of formats, which the reader of dates checks.
    schemas = list(schemas_of_input(DOCUMENT["paths"]))
    assert len(schemas) > 40
    for schema in schemas:
        if "enum" in schema:
            continue
        if schema.get(
            "additionalProperties"
        ):  # Attributes, which their reader counts and measures.
            assert {"maxProperties", "propertyNames"} <= schema.keys(), schema
            continue
        types = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
        assert schema.keys() - optional == set().union(*map(keywords.get, types)), schema
