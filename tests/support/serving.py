"""Runs `fire serve` on loopback, and calls it as a client would."""

import contextlib
import http.client
import json
import os
import signal
import socket
import subprocess
import tempfile
from dataclasses import dataclass
from urllib.parse import quote, urlencode, urlsplit

from program import FIRE

# Another build of the program, for the server alone: one with ThreadSanitizer, say.
PROGRAM = os.environ.get("FIRE_SERVER", FIRE)
JSON = {"Content-Type": "application/json"}


def escaped(id):
    return quote(id, safe="")


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    text: str

    def json(self):
        assert (self.status, self.headers["Content-Type"]) == (200, "application/json"), self.text
        return json.loads(self.text)

    def problem(self, status):
        """The detail of an RFC 9457 problem with that status."""
        assert self.status == status, self.text
        assert self.headers["Content-Type"] == "application/problem+json"
        problem = json.loads(self.text)
        assert problem["status"] == status and problem["title"] and problem["type"]
        return problem["detail"]


def response_of(reply):
    return Response(reply.status, reply.headers, reply.read().decode())


class Server:
    """On leaving a `with`, it must stop cleanly: a sanitizer's finding fails the test."""

    def __init__(self, project, *flags, key="", public_key=""):
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115 - closed in __exit__
        self.process = subprocess.Popen(
            [PROGRAM, "serve", project, "--port", "0", "--json", *map(str, flags)],
            stdout=subprocess.PIPE,
            stderr=self.log,
            env={**os.environ, "FIRE_API_KEY": key, "FIRE_PUBLIC_KEY": public_key},
        )
        with self.process.stdout:
            announcement = self.process.stdout.readline()
        assert announcement, self.logged()
        self.url = json.loads(announcement)["url"]
        self.address = (urlsplit(self.url).hostname, urlsplit(self.url).port)
        self.killed = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.log:
            self.process.send_signal(signal.SIGTERM)
            try:
                assert self.process.wait(30) == 0 or self.killed, self.logged()
            finally:
                self.kill()

    def kill(self):
        self.killed = True
        self.process.kill()
        self.process.wait()

    def logged(self):
        self.log.seek(0)
        return self.log.read()

    def connection(self):
        return contextlib.closing(http.client.HTTPConnection(*self.address, timeout=60))

    def socket(self):
        return socket.create_connection(self.address, timeout=10)

    def send(self, method, target, body=None, headers=None):
        with self.connection() as connection:
            connection.request(method, target, body, headers or {})
            return response_of(connection.getresponse())

    def get(self, path, **parameters):
        return self.send("GET", f"{path}?{urlencode(parameters, doseq=True)}")

    def post(self, path, value):
        return self.send("POST", path, json.dumps(value), JSON)

    def metrics(self):
        lines = self.get("/metrics").text.splitlines()
        return {line.split()[0]: float(line.split()[1]) for line in lines if line[0] != "#"}

    def delete(self, path):
        return self.send("DELETE", path)
