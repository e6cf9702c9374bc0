"""The Batch API: a batch always ends, and leaves no review with the provider."""

import re

import pytest
from llm_providers import openai_reasoning_model, thinking_model
from llm_server import LlmServer, Response, error

BATCH = "--llm-batch"
FULL_QUEUE = {"code": "token_limit_exceeded", "message": "Enqueued token limit reached"}


def test_a_batch_is_collected_by_the_same_command(shop):
    assert "run the same command again" in shop.fit(BATCH, status=1).stderr
    assert "batch-0 (validating" in shop.fit(BATCH, status=1).stderr
    assert "batch-0 (validating" in shop.fit(status=1).stderr
    assert len(shop.server.batches) == 1
    assert [len(chat.reviews) for chat in shop.server.chats] == [1]

    shop.server.end_batch()
    batched = len(shop.server.chats) - 1
    cost = float(re.search(r"out, \$([\d.]+)", shop.fit(BATCH).stderr)[1])
    named = len(shop.server.asked("naming"))
    assert shop.each_was_read_once() and len(shop.mentions()) == 240
    assert cost == pytest.approx((batched / 2 + named) * 120e-6, abs=1e-4)
    assert not shop.server.files


@pytest.mark.parametrize("end", ["expired", "cancelled"])
def test_a_batch_that_ends_early_keeps_its_finished_rows(shop, end):
    shop.fit(BATCH, status=1)
    shop.server.end_batch(end, after=3)
    assert "batch-1 (sent now" in shop.fit(BATCH, status=1).stderr
    shop.server.end_batch()
    shop.read(BATCH)
    assert shop.each_was_read_once()


def test_a_batch_s_failures_are_asked_directly_and_never_batched_again(shop):
    shop.add("choking")
    shop.server.script = lambda chat: error(400) if "choking" in chat.reviews else None
    shop.fit(BATCH, status=1)
    shop.server.end_batch()
    for _ in range(2):
        assert "1 of 121 got no usable answer" in shop.read(BATCH).stderr
    assert len(shop.server.batches) == 1


@pytest.mark.parametrize("model", [openai_reasoning_model, thinking_model(2000)])
def test_one_direct_question_shows_how_to_put_the_batch(shop, model):
    shop.server.script = model
    shop.fit(BATCH, status=1)
    shop.server.end_batch()
    assert "no usable answer" not in shop.read(BATCH).stderr
    assert len(shop.server.batches) == 1


def test_quirks_that_only_batches_show_are_kept_between_commands(shop):
    shop.server.script = lambda chat: (
        openai_reasoning_model(chat) if chat.packed else error(400, code="OperationNotSupported")
    )
    shop.add("The staff were rude.")
    for _ in range(3):
        shop.fit(BATCH, "--llm-context", 99999, status=1)
        shop.server.end_batch()
    assert "no usable answer" not in shop.read(BATCH).stderr


def test_a_quirk_that_never_helps_does_not_batch_for_ever(shop):
    shop.fit(BATCH, status=1)
    shop.server.script = lambda chat: error(400, param="temperature") if chat.packed else None
    shop.server.end_batch()
    shop.fit(BATCH, status=1)
    shop.server.end_batch()
    shop.read(BATCH)
    assert len(shop.server.batches) == 2


def test_a_wrong_model_is_found_before_anything_is_uploaded(shop):
    shop.server.script = lambda chat: error(404, code="model_not_found")
    assert "--llm is still on offer" in shop.fit(BATCH, status=1).stderr
    assert not shop.server.files


@pytest.mark.parametrize("at_once", [False, True], ids=["in validation", "on creation"])
def test_batches_shrink_to_the_account_s_queue(shop, at_once):
    server, create = shop.server, shop.server.create_batch

    def limited(order):
        if len(server.files[order["input_file_id"]].splitlines()) <= 4:
            return create(order)
        if at_once:
            return error(400, **FULL_QUEUE)
        create(order).body.update(status="failed", errors={"data": [FULL_QUEUE]})
        return Response(200, list(server.batches.values())[-1])

    server.create_batch = limited
    for _ in range(8):
        said = shop.fit("--encoder", shop.folder, BATCH, status=None).stderr
        if "learning from the LLM" in said:
            break
        if any(batch["status"] == "validating" for batch in server.batches.values()):
            assert "sent now" not in shop.fit(BATCH, status=1).stderr
            server.end_batch()
    assert shop.each_was_read_once() and not server.files


def test_a_deletion_that_fails_is_reported_and_tried_again(shop):
    shop.fit(BATCH, status=1)
    shop.server.end_batch()
    delete, shop.server.delete = shop.server.delete, lambda name: error(403)
    assert "may still hold reviews from the upload file-0" in shop.read(BATCH).stderr
    shop.server.delete = delete
    assert "may still hold" not in shop.read().stderr
    assert not shop.server.files


def test_a_failed_batch_gives_its_cause_and_can_be_sent_again(shop):
    shop.fit(BATCH, status=1)
    errors = {"data": [{"message": "Enqueued token limit reached"}]}
    shop.server.batches["batch-0"].update(status="failed", errors=errors)
    assert "Enqueued token limit reached" in shop.fit(BATCH, status=1).stderr
    assert not shop.server.files
    assert "batch-1 (sent now" in shop.fit(BATCH, status=1).stderr


def test_a_batch_whose_receipt_was_lost_is_found_and_not_sent_twice(shop):
    create = shop.server.create_batch
    shop.server.create_batch = lambda order: create(order) and Response(None)
    shop.fit(BATCH, status=1)
    assert "batch-0 (validating" in shop.fit(BATCH, status=1).stderr
    assert len(shop.server.batches) == 1


def test_a_server_with_no_batch_route_is_named_as_such(shop):
    shop.server.upload = lambda *_: Response(404, b"404 page not found")
    assert "leave out --llm-batch" in shop.fit(BATCH, status=1).stderr


def erase(shop, user, **options):
    return shop.run("erase", shop.project, "--user", user, **options)


def test_an_erasure_deletes_the_upload_and_the_results_that_hold_the_review(shop):
    shop.fit(BATCH, status=1)
    shop.server.end_batch()
    assert "is deleted from the LLM's provider" in erase(shop, "u3").stdout
    assert not shop.server.files

    shop.fit(BATCH, status=1)
    sent = b"".join(shop.server.files.values()).decode()
    assert {row[0] for row in shop.rows[1:] if row[3] not in sent} == {"u3"}


def test_an_erasure_cancels_a_running_batch_and_the_next_deletes_its_results(shop):
    shop.fit(BATCH, status=1)
    assert "still being cancelled" in erase(shop, "u3").stdout
    assert not shop.server.files

    shop.server.end_batch("cancelled", after=3)
    assert shop.server.files
    erase(shop, "u3", status=None)
    assert not shop.server.files


def test_an_erasure_leaves_a_batch_that_holds_nothing_of_the_person(fitted):
    fitted.add("A new review.", "And another.", "And a third.", "And one more.")
    fitted.fit(BATCH, status=1)
    visits = len(fitted.server.visits)
    assert "provider" not in erase(fitted, "u3").stdout
    assert len(fitted.server.visits) == visits and fitted.server.files


def test_an_erasure_sends_the_key_only_to_the_server_that_it_was_given(shop):
    shop.fit(BATCH, status=1)
    with LlmServer() as other:
        assert "may still hold reviews" in erase(shop, "u3", env=other.env).stdout
        assert not other.visits
    assert shop.server.batches["batch-0"]["status"] == "validating"
