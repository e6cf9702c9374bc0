"""Nothing is spent unasked, and nothing is paid for twice."""

import json
import os
import pty
import re
import signal
import threading
import time

import pytest
from llm_server import Response, completion, error

BATCH = "--llm-batch"


def test_a_dry_run_sends_nothing_and_counts_the_requests(shop, fitted_once):
    flags = "--dry-run", "--json", "--domain", "hotels", "--aspects", 3
    estimate = json.loads(shop.fit(*flags).stdout)
    assert not shop.server.visits and not shop.project.exists()
    assert estimate["requests"] == len(fitted_once.server.asked("extraction")) + 3
    dollars = (0.4 * estimate["input_tokens"] + 1.6 * estimate["output_tokens"]) / 1e6
    assert estimate["cost"] == pytest.approx(dollars, rel=0.01)

    assert json.loads(shop.fit(*flags, BATCH).stdout)["cost"] < 0.55 * dollars
    assert json.loads(shop.fit(*flags, "--llm-pack", 1).stdout)["cost"] > 2 * dollars


def test_an_estimate_says_what_it_assumed(shop):
    def estimate(*flags):
        return json.loads(shop.fit("--dry-run", "--json", *flags).stdout)

    plain = estimate()
    assert "at $0.40 and $1.60 a million (assumed" in plain["summary"]
    assert "no reasoning is counted" in plain["summary"]

    priced = estimate("--input-price", 0.075, "--output-price", 2, "--llm-effort", "low")
    assert (priced["input_price"], priced["output_price"]) == (0.075, 2)
    assert "at $0.0750 and $2.00 a million;" in priced["summary"]
    thoughts = priced["output_tokens"] - plain["output_tokens"]
    assert thoughts > 0 and f"{thoughts} of the tokens out are a guess" in priced["summary"]


def test_a_dry_run_leaves_out_what_is_saved(fitted):
    estimate = json.loads(fitted.fit("--dry-run", "--json", "--aspects", 3).stdout)
    assert (estimate["requests"], estimate["cached"]) == (3, 120)


def test_the_fit_says_what_it_spent(fitted_once):
    requests = len(fitted_once.server.chats)
    assert f"{requests} requests, {100 * requests} tokens in and {50 * requests} out" in (
        fitted_once.messages
    )


def test_progress_shows_the_spend_and_the_time_left(shop):
    shop.server.script = lambda chat: time.sleep(0.15) if len(shop.server.chats) < 4 else None
    screen, terminal = pty.openpty()
    with shop.start_fit("--llm-concurrency", 1, stderr=terminal) as fit:
        os.close(terminal)
        shown = b""
        while not re.search(rb"\$0\.000[1-9] spent, \d+ s left", shown):
            shown += os.read(screen, 4096)  # Raises if the fit ends first.
        fit.kill()
    os.close(screen)


def test_max_cost_holds_even_if_every_reply_is_as_dear_as_it_can_be(shop):
    bills = []

    def dear(chat):
        usage = sum(len(m["content"]) for m in chat.body["messages"]), chat.body["max_tokens"]
        bills.append((0.4 * usage[0] + 1.6 * usage[1]) / 1e6)
        return completion(chat.content(), usage=usage)

    shop.server.script = dear
    assert "--max-cost" in shop.fit("--max-cost", 0.02, status=1).stderr
    assert 0.01 < sum(bills) <= 0.02
    shop.read()
    assert shop.each_was_read_once()


def test_a_max_cost_of_nothing_sends_nothing(shop):
    shop.fit("--max-cost", 0, status=1)
    shop.fit("--max-cost", 0, BATCH, status=1)
    assert not shop.server.visits


def test_a_killed_fit_repeats_no_answered_request(shop):
    def kill_at_the_fourth(chat):
        if len(shop.server.chats) == 4:
            fit.kill()
            return Response(None)

    shop.server.script = kill_at_the_fourth
    with shop.start_fit("--llm-concurrency", 1) as fit:
        assert fit.wait() == -signal.SIGKILL
    shop.server.chats.pop()
    shop.server.script = lambda chat: None

    shop.fit("--llm-pack", 7)
    assert shop.each_was_read_once()


def test_ctrl_c_waits_for_the_replies_under_way(shop):
    interrupted = threading.Event()

    def interrupt_at_the_fourth(chat):
        if len(shop.server.chats) == 4:
            fit.send_signal(signal.SIGINT)
        interrupted.wait(30)

    shop.server.script = interrupt_at_the_fourth
    with shop.start_fit() as fit:
        assert any("waiting for the replies" in line for line in fit.stderr)
        interrupted.set()
        assert fit.wait() == 1
    assert len(shop.server.chats) == 4

    shop.server.script = lambda chat: None
    shop.read()
    assert shop.each_was_read_once()


def test_what_came_before_the_credit_ran_out_is_kept(shop):
    broke = error(429, code="insufficient_quota")
    shop.server.script = lambda chat: broke if chat in shop.server.chats[3:] else None
    shop.fit(status=1)
    del shop.server.chats[3:]
    shop.server.script = lambda chat: None
    shop.read()
    assert shop.each_was_read_once()


def test_a_refit_with_other_options_reads_no_review_again(fitted):
    fitted.fit("--method", "paper", "--split-seed", 2, "--llm-pack", 3, "--llm-context", 9000)
    assert not fitted.server.asked("extraction")


def test_the_same_text_is_paid_for_once(shop):
    shop.add(*["The staff were rude."] * 5)
    shop.read()
    assert shop.times_read()["The staff were rude."] == 1
