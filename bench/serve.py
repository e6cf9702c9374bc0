"""Loads `fire serve` on loopback with wrk: explanations of random pairs, lists for random users,
and health checks beside thousands of idle connections."""

import argparse
import contextlib
import http.client
import json
import os
import re
import resource
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, urlsplit

MEMORY_SAMPLES = 10
IDLE_CONNECTIONS = 5000
SYNTHETIC = ["--reviews=130000", "--users=13000", "--items=2000", "--words=60"]


def synthetic_project(build: Path, cache: Path) -> Path:
    project, reviews = cache / "serve.fire", cache / "serve.csv"
    if not project.exists():
        subprocess.run([build / "bench/plant", reviews, *SYNTHETIC], check=True)
        subprocess.run(
            [build / "fire", "fit", reviews, "-o", project, "--json"],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        reviews.unlink()
    return project


def write_ids(fire: Path, project: Path, folder: Path) -> list[Path]:
    """A file of every user and one of every item, escaped for a query."""
    reviews = folder / "reviews.jsonl"
    subprocess.run([fire, "export", project, "reviews", "-o", reviews], check=True)
    ids: dict[str, set[str]] = {"user": set(), "item": set()}
    with reviews.open(encoding="utf-8") as lines:
        for review in map(json.loads, lines):
            for kind, found in ids.items():
                found.add(quote(review[kind] or "", safe=""))
    for kind, found in ids.items():
        (folder / kind).write_text("".join(f"{one}\n" for one in sorted(found)))
    return [folder / kind for kind in ids]


def metric(url: str, name: str) -> float:
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", "/metrics")
    metrics = connection.getresponse().read().decode()
    connection.close()
    return float(re.findall(rf"^{name} (\S+)", metrics, re.M)[0])


def load(options: argparse.Namespace, url: str, seconds: int, ids: list[Path]) -> None:
    """USER and ITEM in the URL stand for random ones."""
    script = Path(__file__).with_suffix(".lua")
    flags = ["-t1", f"-c{options.connections}", f"-d{seconds}s", f"-s{script}"]
    memory = []
    cpu_before = metric(url, "process_cpu_seconds_total")
    with subprocess.Popen([options.wrk, *flags, url, *ids], stdout=subprocess.PIPE) as wrk:
        for _ in range(MEMORY_SAMPLES):
            time.sleep(seconds / MEMORY_SAMPLES)
            memory.append(metric(url, "process_resident_memory_bytes") / 1e6)
        run = json.loads(wrk.communicate()[0].splitlines()[-1])
    cpu = metric(url, "process_cpu_seconds_total") - cpu_before
    print(
        f"/{url.split('/', 3)[3]}: {run['requests'] / run['seconds']:,.0f} a second "
        f"for {seconds} s, {run['errors']} errors\n"
        f"  ms: p50 {run['p50']:.2f}, p99 {run['p99']:.2f}, slowest {run['slowest']:.0f}\n"
        f"  server's CPU: {1e6 * cpu / run['requests']:.0f} µs each\n"
        f"  MB: {' '.join(f'{megabytes:.1f}' for megabytes in memory)}",
        flush=True,
    )


@contextlib.contextmanager
def idle_connections(url: str) -> Iterator[None]:
    """Half are silent, and half stop in the middle of a request."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    address = urlsplit(url).hostname, urlsplit(url).port or 0
    with contextlib.ExitStack() as stack:
        for number in range(IDLE_CONNECTIONS):
            client = stack.enter_context(socket.create_connection(address))
            client.sendall(b"GET /health/live HTTP/1.1\r\nHo" * (number % 2))
        yield
        print(f"  beside {metric(url, 'fire_connections') - 1:,.0f} open connections")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", nargs="?", type=Path, help="by default a synthetic one")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--cache", type=Path, default=Path("build/bench/cache"))
    parser.add_argument("--wrk", default="wrk")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--connections", type=int, default=16)
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    fire = options.build / "fire"
    project = options.project or synthetic_project(options.build, options.cache)
    serve = [fire, "serve", project, "--port", "0", "--json"]
    keyless = {**os.environ, "FIRE_API_KEY": "", "FIRE_PUBLIC_KEY": ""}
    with tempfile.TemporaryDirectory() as folder:
        ids = write_ids(fire, project, Path(folder))
        with subprocess.Popen(serve, stdout=subprocess.PIPE, env=keyless) as server:
            try:
                assert server.stdout
                url = json.loads(server.stdout.readline())["url"]
                load(options, f"{url}/v1/explain?user=USER&item=ITEM", options.seconds, ids)
                load(options, f"{url}/v1/recommend?user=USER&n=10", options.seconds, ids)
                with idle_connections(url):
                    load(options, f"{url}/health/live", min(options.seconds, 5), ids)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
