"""What an operator relies on: health, metrics, limits, and a clean stop."""

import contextlib
import http.client
import signal
import sqlite3
import time

import pytest
from planted import shared_project
from program import fire
from serving import Server, response_of


def test_it_is_live_and_ready(server):
    assert server.get("/health/live").json() == {"status": "live"}
    assert server.get("/health/ready").json() == {"status": "ready"}


def test_metrics_count_requests_by_operation_and_never_by_what_was_typed(own_server):
    for item in ("h1", "h2", "secret-item"):
        own_server.get("/v1/explain", item=item)
    own_server.get("/secret-path")
    own_server.post("/v1/reviews", [{"item": "new", "rating": 3}]).json()

    metrics = own_server.metrics()
    assert metrics['fire_requests_total{operation="explain",status="200"}'] == 2
    assert metrics['fire_requests_total{operation="explain",status="404"}'] == 1
    assert metrics['fire_requests_total{operation="other",status="404"}'] == 1
    assert not any("secret" in name for name in metrics)

    buckets = [n for name, n in metrics.items() if '_bucket{operation="explain"' in name]
    assert buckets == sorted(buckets) and buckets[-2:] == [3, 3]
    assert metrics['fire_request_duration_seconds_sum{operation="explain"}'] > 0
    assert (metrics["fire_reviews"], metrics["fire_items"]) == (1501, 25)
    assert metrics["process_resident_memory_bytes"] > 1e6
    assert metrics["process_cpu_seconds_total"] > 0


def test_a_taken_port_is_named(server):
    done = fire("serve", shared_project(), "--port", server.address[1], status=1, timeout=10)
    assert f"port {server.address[1]}" in done.stderr and "--port" in done.stderr


def test_a_missing_project_stops_it_at_once(tmp_path):
    done = fire("serve", tmp_path / "none.fire", "--port", 0, status=None, timeout=10)
    assert done.returncode != 0 and "none.fire" in done.stderr


def damage(project):
    with contextlib.closing(sqlite3.connect(project)) as database, database:
        database.execute("DELETE FROM learned WHERE name = 'model'")
        database.execute("UPDATE project SET edition = edition + 1")


def test_a_damaged_project_is_not_ready_and_is_not_blamed_on_the_client(own_server, project):
    damage(project)
    assert own_server.get("/health/ready").problem(503)
    assert own_server.get("/health/live").json()
    assert "damaged" in own_server.get("/v1/explain", item="h1").problem(503)
    assert "damaged" in own_server.logged()
    assert "damaged" in fire("serve", project, "--port", 0, status=2, timeout=60).stderr


def test_a_silent_connection_is_closed():
    with Server(shared_project(), "--idle-timeout", 1) as server, server.socket() as client:
        client.sendall(b"GET /health/li")
        assert client.recv(100) == b""


def test_connections_past_the_limit_are_closed_and_the_rest_go_on():
    def ping(connection):
        connection.request("GET", "/health/live")
        return response_of(connection.getresponse()).status

    with (
        Server(shared_project(), "--max-connections", 2) as server,
        server.connection() as first,
        server.connection() as second,
    ):
        assert ping(first) == ping(second) == 200
        with pytest.raises(ConnectionError):
            server.get("/health/live")
        assert ping(first) == 200


def wait_until_refused(server):
    for _ in range(500):
        try:
            with contextlib.suppress(ConnectionResetError):
                server.socket().close()
        except ConnectionRefusedError:
            return
        time.sleep(0.01)
    pytest.fail("it still accepts connections")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_lets_the_request_under_way_finish(own_server, project, stop):
    body = b'[{"user": "last", "item": "h1", "rating": 5}]'
    with own_server.socket() as client, own_server.socket():  # An idle one does not hold it up.
        client.sendall(
            b"POST /v1/reviews HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(body)
        )
        assert b"100 Continue" in client.recv(100)
        own_server.process.send_signal(stop)
        wait_until_refused(own_server)
        time.sleep(0.2)

        client.sendall(body)
        reply = http.client.HTTPResponse(client)
        reply.begin()
        assert response_of(reply).json()["added"] == 1
        assert reply.headers["Connection"] == "close"
        assert own_server.process.wait(10) == 0
    fire("aspects", project, "--user", "last")
