import os
import pickle
import signal
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from pathlib import Path

import fire_explain
import pytest
from llm_server import LlmServer
from planted import own_project, reviews_csv


def test_each_kind_of_failure_is_its_own_exception(shop, tmp_path):
    with pytest.raises(fire_explain.NotFoundError, match='no item "nothing"'):
        shop.explain("nobody", "nothing")
    with pytest.raises(fire_explain.BadInputError, match='does not use "cuont"'):
        shop.recommend("u1", cuont=3)
    with pytest.raises(fire_explain.InputOutputError, match="cannot write"):
        shop.export("reviews", tmp_path / "nowhere" / "reviews.csv")
    shop.close()
    with pytest.raises(ValueError, match="is closed"):
        shop.explain("h1")


def test_a_note_is_a_warning_at_the_callers_line(shop):
    tests = shop.export("reviews").query("part == 'test'")
    with pytest.warns(fire_explain.FireWarning, match="training-only") as caught:
        shop.explain(pairs=tests)
    assert caught[0].filename == __file__


def test_progress_comes_in_the_callers_thread_and_may_stop_the_work(tmp_path):
    heard = []

    def listen(stage, done, total):
        heard.append((stage, threading.current_thread()))
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        fire_explain.fit(reviews_csv(), tmp_path / "shop.fire", progress=listen)
    assert [thread for _, thread in heard] == [threading.current_thread()]
    with pytest.raises(fire_explain.FireError):
        fire_explain.open(tmp_path / "shop.fire").explain("h1")


def test_python_runs_during_a_call_and_ctrl_c_stops_it(tmp_path):
    """The LLM's server is Python in this process, so it can answer only if the GIL is free."""
    stopping = threading.Event()

    def interrupt(chat):
        os.kill(os.getpid(), signal.SIGINT)
        stopping.wait(60)

    project = own_project(tmp_path)
    before = fire_explain.open(project).explain("u1", "h1")
    with LlmServer(interrupt) as server:
        llm = {"llm": "reader", "llm_url": server.url, "llm_concurrency": 1}
        with pytest.raises(KeyboardInterrupt), warnings.catch_warnings(action="always"):
            warnings.showwarning = lambda note, *_: "under way" in str(note) and stopping.set()
            fire_explain.fit(None, project, **llm)
    assert stopping.is_set() and len(server.chats) == 1
    assert fire_explain.open(project).explain("u1", "h1") == before


def test_threads_share_a_project_that_may_close_under_them(shop):
    def ask(number):
        if number == 100:
            shop.close()
        try:
            return shop.explain("u1", "h1")["text"]
        except fire_explain.BadInputError:
            return "closed"

    expected = shop.explain("u1", "h1")["text"]
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(ask, range(200))) == {expected, "closed"}


def test_a_project_can_be_sent_to_another_process(shop):
    assert pickle.loads(pickle.dumps(shop)).explain("h1") == shop.explain(item="h1")


def test_the_waterfall_adds_up_and_keeps_names_as_text(tmp_path):
    project, name = fire_explain.open(own_project(tmp_path)), "<img src=x>"
    project.correct("rename", project.explain("u1", "h1")["reasons"][0]["aspect"], name)
    explanation = project.explain("u1", "h1")

    texts, parser = [], HTMLParser()
    parser.handle_data = texts.append
    parser.feed(explanation._repr_html_())

    rows = dict(zip(texts[1::2], map(float, texts[2::2]), strict=True))
    assert name in rows and texts[0] == explanation["text"]
    assert rows.pop("score") == pytest.approx(sum(rows.values()), abs=0.005 * (len(rows) + 1))


def test_the_library_uses_its_own_sqlite_and_cpp_library_beside_pythons():
    script = "import sqlite3, pyarrow, fire_explain; print(open('/proc/self/maps').read())"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    private = Path(fire_explain.__file__).parent / "_native" / "lib" / "fire"
    for name in ("libsqlite3", "libstdc++", "libduckdb"):
        assert f"{private}/fire-{name}" in loaded


def test_the_wheels_command_downloads_the_encoder_with_nothing_set(tmp_path):
    kept = {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}
    command = Path(sys.executable).with_name("fire")
    fit = [command, "fit", reviews_csv(), "-o", tmp_path / "shop.fire"]
    subprocess.run(fit, env={**kept, "HOME": str(tmp_path)}, cwd=tmp_path, check=True)
    assert list((tmp_path / ".cache" / "fire").rglob("*.onnx"))
    assert fire_explain.__version__ in subprocess.check_output([command, "--version"], text=True)
