"""What can be checked of the Containerfile and the systemd unit, with neither engine running."""

import json
import re
import shutil
import subprocess

import pytest
from program import FIRE, ROOT
from serving import Server

CONTAINERFILE = (ROOT / "Containerfile").read_text()
UNIT = (ROOT / "packaging/fire.service").read_text()


@pytest.mark.skipif(not shutil.which("curl"), reason="the health check is curl")
def test_the_health_check_needs_no_key_and_follows_the_project(project):
    command = json.loads(re.search(r"^CMD (.*)", CONTAINERFILE, re.M)[1])
    check = re.search(r"^HEALTHCHECK .*\n +CMD (.*)", CONTAINERFILE, re.M)[1]
    usual = f"http://127.0.0.1:{command[command.index('--port') + 1]}"
    assert usual in check

    with Server(project, key="secret") as server:
        check = json.loads(check.replace(usual, server.url))
        assert subprocess.run(check, capture_output=True).returncode == 0
        project.with_name("other").write_text("no project")
        project.with_name("other").replace(project)
        assert subprocess.run(check, capture_output=True).returncode != 0


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="it needs systemd's tools")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "fire.service"
    unit.write_text(UNIT.replace("/usr/local/bin/fire", str(FIRE)))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert done.returncode == 0 and "fire.service" not in done.stderr, done.stderr
