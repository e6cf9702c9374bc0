"""Many, slow and greedy clients. No test here measures a time: each waits for an outcome."""

import contextlib
import http.client
import json
import resource
import select
import sqlite3
import time

import pytest
from planted import shared_project
from serving import Server, response_of

REVIEW = [{"user": "late", "item": "h1", "rating": 5}]


def post_head(path, length):
    headers = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {length}"
    return f"POST {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode()


def reply_on(client):
    reply = http.client.HTTPResponse(client)
    reply.begin()
    return response_of(reply)


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def dropped(server, cause):
    return server.metrics()[f'fire_dropped_total{{cause="{cause}"}}']


@pytest.fixture
def connect():
    """Opens a connection that lasts until the test ends, and sends it some bytes."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with contextlib.ExitStack() as stack:

        def opened(server, sent=b""):
            client = stack.enter_context(server.socket())
            client.sendall(sent)
            return client

        yield opened


@contextlib.contextmanager
def another_writer(project):
    with contextlib.closing(sqlite3.connect(project)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


def test_it_answers_beside_5000_idle_and_unfinished_connections(server, connect):
    if resource.getrlimit(resource.RLIMIT_NOFILE)[0] < 6000:
        pytest.skip("too few files may be open")
    beginnings = [b"", b"GET /hea", b"GET / HTTP/1.1\r\nHo", post_head("/v1/explain", 8_000_000)]
    clients = [connect(server, beginnings[number % 4]) for number in range(5000)]

    wait_for(lambda: server.metrics()["fire_connections"] > 5000)
    assert server.get("/health/live").json() and server.post("/v1/explain", [{"item": "h1"}]).json()
    clients[1].sendall(b"lth/live HTTP/1.0\r\n\r\n")
    assert reply_on(clients[1]).json() == {"status": "live"}


@pytest.mark.parametrize(
    ("beginning", "flag"),
    [
        (b"GET /", "--idle-timeout"),
        (b"GET / HTTP/1.1\r\nX-Slow: ", "--request-timeout"),
        (post_head("/v1/explain", 9000), "--request-timeout"),
    ],
    ids=["first line", "headers", "body"],
)
def test_a_trickle_does_not_put_off_the_deadline(beginning, flag):
    with Server(shared_project(), flag, 1) as server, server.socket() as client:
        client.sendall(beginning)
        with contextlib.suppress(ConnectionError):
            wait_for(lambda: client.send(b"a") and select.select([client], [], [], 0)[0])
            assert client.recv(100) == b""
        if flag == "--request-timeout":
            wait_for(lambda: "dropped 1: a client was slower" in server.logged())


def test_at_the_limit_a_stalled_connection_makes_way(connect):
    def is_live():
        with contextlib.suppress(ConnectionError):
            return server.get("/health/live").json()

    with Server(shared_project(), "--max-connections", 1, "--idle-timeout", 600) as server:
        stalled = connect(server, b"GET /")
        wait_for(is_live)
        assert stalled.recv(100) == b"" and "--max-connections was reached" in server.logged()


def test_bodies_past_the_memory_limit_get_503_and_small_requests_go_on(own_server, connect):
    size = 7_000_000
    unfinished = post_head("/v1/explain", size + 2) + b" " * size
    clients = [connect(own_server, unfinished) for _ in range(14)]
    assert own_server.post("/v1/explain", [{"item": "h1"}]).json()

    for client in clients:
        client.sendall(b"[]")
    replies = list(map(reply_on, clients))
    refused = [reply for reply in replies if reply.status != 200]
    assert len(refused) == dropped(own_server, "memory") > 0 and len(refused) < len(replies)
    assert all("large bodies" in reply.problem(503) for reply in refused)
    assert reply_on(connect(own_server, unfinished + b"[]")).json() == []


def test_writers_that_wait_too_long_get_503_while_reads_go_on(project, connect):
    body = json.dumps(REVIEW).encode()
    with Server(project, "--max-wait", 0.5) as server:
        with another_writer(project):
            writers = [
                connect(server, post_head("/v1/reviews", len(body)) + body) for _ in range(12)
            ]
            assert server.get("/v1/explain", item="h1").json()
            for reply in map(reply_on, writers):
                assert reply.problem(503) and reply.headers["Retry-After"] == "1"
        assert dropped(server, "long_wait") > 0 and "--max-wait" in server.logged()
        assert server.get("/v1/users/late").problem(404)
        assert server.post("/v1/reviews", REVIEW).json()["added"] == 1


def test_a_full_queue_answers_503_at_once_and_loses_nothing_else(project, connect):
    with Server(project, "--max-wait", 600) as server:
        with another_writer(project):
            erasure = b"DELETE /v1/users/nobody HTTP/1.1\r\nHost: localhost\r\n\r\n"
            writers = [connect(server, erasure) for _ in range(1040)]
            wait_for(lambda: dropped(server, "queue_full") >= 14)
        statuses = [reply_on(writer).status for writer in writers]
        assert statuses.count(503) == dropped(server, "queue_full") == 1040 - statuses.count(404)
        assert "too many requests are waiting" in server.logged()
