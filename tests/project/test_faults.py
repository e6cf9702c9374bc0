import contextlib
import ctypes
import functools
import http.server
import json
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import threading
import time

import pytest
from planted import own_project, reviews_csv, shared_project
from program import FIRE, fire, fire_json
from projects import add, answers, exported, review, sql, write_rows

EVERY_STAGE = ("--split-seed", "2")
LAST_STAGE = ("--max-depth", "1")


@functools.cache
def old_answers():
    return answers(shared_project())


def assert_resumes(project, refit):
    assert "aspects" in fire_json("fit", "-o", project, *refit)["reused"]
    assert answers(project) != old_answers()
    assert sql(project, "PRAGMA integrity_check") == [("ok",)]
    assert sql(project, "SELECT count(*) FROM findings") == [(1500,)]


def start(*arguments, **options):
    command = [FIRE, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def test_a_fit_killed_at_each_stage_leaves_a_whole_model_and_resumes(tmp_path):
    project = own_project(tmp_path)
    seen = {}
    while b"saving items" not in seen:
        with start("fit", "-o", project, *EVERY_STAGE) as fit:
            stages = (line.split(b":")[0].strip() for line in fit.stderr)
            stage = next(stage for stage in stages if stage not in seen)
            fit.kill()
        seen[stage] = answers(project)

    assert_resumes(project, EVERY_STAGE)
    assert list(seen.values())[:5] == 5 * [old_answers()]
    assert all(found in (old_answers(), answers(project)) for found in seen.values())


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_fit_cut_off_in_the_middle_of_any_write_leaves_the_old_model(tmp_path):
    """A limit on the size of files stops the write that would pass it."""
    project = own_project(tmp_path)
    failures = 0
    for size in range(40_000, 10_000_000, 130_001):
        limit = limit_files_to(size)
        done = fire("fit", "-o", project, *LAST_STAGE, status=None, preexec_fn=limit)
        if answers(project) != old_answers():
            break
        assert done.returncode == 1
        assert f"write {project}: File too large" in done.stderr
        failures += 1

    assert failures >= 4
    assert_resumes(project, LAST_STAGE)


FILL_A_DISK = """
    mount -t tmpfs -o size=$(($(wc -c < shop.fire) + 300000)) none disk
    cp shop.fire disk
    cat /dev/zero > disk/filler || "$0" recommend disk/shop.fire u1 -n 5 --json
    rm disk/filler
    "$0" fit -o disk/shop.fire --max-depth 1 && exit 3
    cat /dev/zero > disk/filler || "$0" recommend disk/shop.fire u1 -n 5 --json
    mount -o remount,size=20m disk
    "$0" fit -o disk/shop.fire --max-depth 1 > /dev/null
"""


def test_a_project_on_a_disk_with_no_byte_free_still_answers(tmp_path):
    own_project(tmp_path)
    (tmp_path / "disk").mkdir()

    def in_a_namespace(script):
        command = ["unshare", "--map-root-user", "--mount", "sh", "-ec", script, FIRE]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    if not shutil.which("unshare") or in_a_namespace("mount -t tmpfs none disk").returncode:
        pytest.skip("cannot mount a small disk here")
    done = in_a_namespace(FILL_A_DISK)

    assert done.returncode == 0, done.stderr
    assert "the disk is full" in done.stderr
    assert [json.loads(line) for line in done.stdout.splitlines()] == 2 * old_answers()


def test_ctrl_c_stops_a_first_fit_which_then_resumes(tmp_path):
    project = tmp_path / "shop.fire"
    with start("fit", reviews_csv(), "-o", project) as fit:
        for stage in (b"finding mentions", b"finding traits"):
            next(line for line in fit.stderr if stage in line)
        fit.send_signal(signal.SIGINT)
        assert b"stopped while" in fit.communicate()[1]

    assert "no fit of" in fire("explain", project, "h1", status=2).stderr
    assert "mentions" in fire_json("fit", reviews_csv(), "-o", project)["reused"]
    assert answers(project) == old_answers()


def test_the_log_of_a_deleted_project_does_not_reach_a_new_one(tmp_path):
    project, log = own_project(tmp_path), tmp_path / "shop.fire-wal"
    with contextlib.closing(sqlite3.connect(project)) as database:
        database.executescript("PRAGMA user_version = 3")
        left_behind = log.read_bytes()
    project.unlink()
    log.write_bytes(left_behind)

    failed = fire("fit", reviews_csv(), "-o", project, "--encoder", tmp_path, status=2)

    assert "model.onnx" in failed.stderr
    assert sql(project, "PRAGMA user_version") == [(2,)]


def obey_permissions():
    """Root ignores them, unless it gives up CAP_DAC_OVERRIDE (1) by PR_CAPBSET_DROP (24)."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0


def test_a_project_in_a_read_only_folder_answers_and_refuses_changes(tmp_path):
    folder = tmp_path / "read-only"
    folder.mkdir()
    project = own_project(folder)
    added = write_rows(tmp_path / "added.csv", [review("u1", "h1")])
    folder.chmod(0o555)
    run = functools.partial(fire, preexec_fn=obey_permissions)
    try:
        assert run("explain", project, "h1").stdout == fire("explain", project, "h1").stdout
        assert "Permission denied" in run("fit", "-o", project, status=1).stderr
        assert "read-only" in run("add", project, added, status=1).stderr
        assert "read-only" in run("erase", project, "--user", "u1", status=1).stderr
    finally:
        folder.chmod(0o755)
    assert project.read_bytes() == shared_project().read_bytes()


def test_a_second_fit_is_refused_while_the_first_runs(tmp_path):
    project = own_project(tmp_path)
    (tmp_path / "link.fire").symlink_to(project)
    with start("fit", "-", "-o", project, stdin=subprocess.PIPE) as first:
        # More than a pipe holds, so the first fit is reading, and has the lock.
        first.stdin.write(reviews_csv().read_bytes())
        for name in ["shop.fire", "link.fire"]:
            assert "another fit" in fire("fit", "-o", tmp_path / name, status=1).stderr
        assert answers(project) == old_answers()
        first.communicate()
    assert first.returncode == 0


class CutShort(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Length", "1000000")
        self.end_headers()
        self.wfile.write(b"the start of a model")

    def log_message(self, *_):
        pass


def test_a_broken_download_leaves_the_old_model(tmp_path):
    project = own_project(tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), CutShort) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "XDG_CACHE_HOME": str(tmp_path / "cache"),
            "no_proxy": "127.0.0.1",
        }
        failed = fire("fit", "-o", project, *EVERY_STAGE, env=env, status=1)
        server.shutdown()

    assert "download" in failed.stderr
    assert not [path for path in (tmp_path / "cache").rglob("*") if "onnx" in path.name]
    assert fire("explain", project, "h1", env=env).stdout == fire("explain", project, "h1").stdout
    assert answers(project) == old_answers()


@pytest.mark.parametrize("kind", ["reviews", "one byte", "database", "folder"])
def test_a_fit_never_overwrites_what_is_not_a_project(tmp_path, kind):
    path = tmp_path / "precious"
    if kind == "folder":
        path.mkdir()
    elif kind == "database":
        sql(path, "CREATE TABLE project (name)")
    else:
        path.write_bytes(b"x" if kind == "one byte" else reviews_csv().read_bytes())
    before = path.is_dir() or path.read_bytes()

    assert "not a FIRE project" in fire("fit", reviews_csv(), "-o", path, status=2).stderr

    assert (path.is_dir() or path.read_bytes()) == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_project_from_a_later_version_is_left_alone(tmp_path):
    project = own_project(tmp_path)
    sql(project, "PRAGMA user_version = 3")
    before = project.read_bytes()

    for command in [("explain", project, "h1"), ("fit", "-o", project)]:
        assert "later version" in fire(*command, status=2).stderr
    assert project.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE learned SET bytes = CAST(substr(bytes, 2) AS BLOB) WHERE name = 'forest'",
        "DELETE FROM learned WHERE name = 'model'",
        "UPDATE profiles SET totals = x'00'",
        "UPDATE findings SET mentions = x'00'",
        "UPDATE reviews SET text = CAST(x'ff' AS TEXT)",
        "DROP TABLE profiles",
        "DELETE FROM project",
        None,
    ],
)
def test_a_damaged_project_is_called_damaged(tmp_path, damage):
    project = own_project(tmp_path)
    if damage:
        sql(project, damage)
    else:
        os.truncate(project, project.stat().st_size // 2)

    assert "shop.fire is damaged" in fire("recommend", project, "u1", status=2).stderr


def test_reviews_outlive_a_damaged_model_and_a_refit_mends_it(tmp_path):
    project = own_project(tmp_path)
    sql(project, "UPDATE learned SET bytes = x'00' WHERE name = 'model'")

    assert len(exported(project, "reviews")) == 1500
    fire("fit", "-o", project)
    assert answers(project) == old_answers()


def test_a_killed_add_is_whole_or_absent_and_loses_no_earlier_one(tmp_path):
    project = own_project(tmp_path)
    began = time.monotonic()
    add(project, review("first", "h1"))
    usual = time.monotonic() - began

    acknowledged = {"first"}
    for attempt in range(8):
        rows = [review(f"user {attempt}", f"h{item}") for item in range(1, 21)]
        with start("add", project, write_rows(tmp_path / "some.csv", rows)) as adding:
            time.sleep(usual * (0.5 + attempt / 8))
            adding.kill()
            if adding.communicate()[0]:
                acknowledged.add(f"user {attempt}")

    counts = dict(sql(project, "SELECT user, count(*) FROM reviews WHERE live GROUP BY user"))
    assert acknowledged <= counts.keys()
    assert {count for user, count in counts.items() if user != "first"} <= {20}
    assert sql(project, "SELECT users FROM generations") == [(150 + len(counts),)]
