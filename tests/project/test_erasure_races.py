"""Erasures that overlap with readers and with an LLM that is still writing."""

import contextlib
import json
import sqlite3
import subprocess
import time

import pytest
from llm_server import LlmServer
from planted import own_project
from program import FIRE, fire, fire_json
from projects import file_bytes, sql


@pytest.fixture
def project(tmp_path):
    return own_project(tmp_path)


@pytest.fixture
def llm():
    with LlmServer() as server:
        yield server


def explain_in_french(project, llm):
    flags = "--llm", "mock", "--language", "French"
    return fire_json("explain", project, "u1", "h7", *flags, env=llm.env)


def test_a_sentence_from_before_an_erasure_is_not_saved_after_it(project, llm):
    """The translation is first looked for after the erasure, but it is of the older words."""

    def count_an_erasure(chat):
        if chat.task == "sentence":
            sql(project, "UPDATE project SET erasures = erasures + 1")

    llm.script = count_an_erasure
    assert explain_in_french(project, llm)["text"].startswith("Traduit")
    assert b"Traduit" not in file_bytes(project)


def test_an_erasure_does_not_wait_for_an_llm(project, llm):
    erasures = []

    def erase_meanwhile(chat):
        if not erasures:
            erasures.append(fire_json("erase", project, "--user", "u1", timeout=30))

    llm.script = erase_meanwhile
    explain_in_french(project, llm)
    assert erasures[0]["erased"] > 0
    assert b"Traduit" not in file_bytes(project)


def test_writers_go_on_while_an_erasure_waits_for_a_reader(project, tmp_path):
    (tmp_path / "new.csv").write_text("user,item,rating,text\nnew,h1,5,A quiet room.\n")
    with contextlib.closing(sqlite3.connect(project)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM reviews").fetchall()
        command = [FIRE, "erase", project, "--user", "u1", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as erasure:
            try:
                while sql(project, "SELECT erasures FROM project") == [(0,)]:
                    assert erasure.poll() is None
                    time.sleep(0.05)
                time.sleep(0.5)
                fire("add", project, tmp_path / "new.csv", timeout=30)
                assert erasure.poll() is None
            finally:
                reader.rollback()
            assert json.loads(erasure.stdout.read())["erased"] > 0
