"""schemathesis holds the server to its OpenAPI document. .ci/checks/server.sh installs it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("schemathesis", reason="run by .ci/checks/server.sh")

EXAMPLES = os.environ.get("FIRE_EXAMPLES", "15")

# No schema can say which attributes a project has, or that a period must end after it starts.
# And libmicrohttpd refuses a long URL, with 414 or 431, before we can check it.
CONFIG = """
checks.negative_data_rejection.expected-statuses = ["4xx"]

[[operations]]
include-path-regex = "^/v1/(insights|reviews$|corrections$|recommend|similar)"
checks.positive_data_acceptance.expected-statuses = ["2xx", "400", "404"]
"""


def test_schemathesis_finds_nothing(own_server, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    program = Path(sys.executable).with_name("schemathesis")
    flags = ["--checks=all", f"--max-examples={EXAMPLES}", "--seed=1", "--no-color"]
    done = subprocess.run(
        [program, "run", f"{own_server.url}/openapi.json", *flags],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=1200,
    )
    report = "\n".join(line[:500] for line in (done.stdout + done.stderr).splitlines())
    assert done.returncode == 0, report
