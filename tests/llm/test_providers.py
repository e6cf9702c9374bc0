"""Where providers depart from OpenAI's own API, or from its older models."""

import json
import re
import time

import pytest
from llm_providers import openai_reasoning_model, thinking_model
from llm_server import Response, completion, error

ONE_BY_ONE = "--llm-concurrency", 1


def refuses(parameter, response):
    return lambda chat: response if parameter in json.dumps(dict(chat.body, messages=0)) else None


def once(response):
    left = [response]
    return lambda chat: left.pop() if left else None


def google_error(*details):
    body = {"code": 429, "message": "Quota exceeded", "details": details}
    return Response(429, [{"error": body}])


def read_all(shop, *flags):
    done = shop.read(*flags)
    assert "no usable answer" not in done.stderr
    return done


REFUSALS = {
    "Anthropic": ("temperature", error(400, message="`temperature` is deprecated for this model.")),
    "a proxy": (
        "max_tokens",
        error(400, message="'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
    ),
    "DeepSeek": ("json_schema", error(400, message="This response_format type is unavailable now")),
    "no format": ("response_format", error(400, param="response_format")),
    "FastAPI": (
        "temperature",
        Response(422, {"detail": [{"loc": ["temperature"], "msg": "Extra inputs not permitted"}]}),
    ),
    "OpenRouter": (
        "temperature",
        Response(200, {"error": {"code": 400, "metadata": {"raw": "Unsupported: temperature"}}}),
    ),
}


@pytest.mark.parametrize("provider", REFUSALS)
def test_a_refused_parameter_is_left_out_from_then_on(shop, provider):
    shop.server.script = script = refuses(*REFUSALS[provider])
    read_all(shop, *ONE_BY_ONE)
    assert not any(map(script, shop.server.chats[2:]))


def test_quirks_are_kept_for_the_model_that_showed_them(fitted):
    fitted.server.script = openai_reasoning_model
    for item in "h6", "h7":
        fitted.server.chats.clear()
        fitted.explain("u1", item)
    assert "max_completion_tokens" in fitted.server.chats[0].body

    fitted.server.chats.clear()
    fitted.run("explain", fitted.project, "u1", "h7", "--llm", "another")
    assert "max_tokens" in fitted.server.chats[0].body


def test_an_error_that_only_quotes_a_review_changes_no_other_request(shop):
    odd = "The temperature is not supported"
    shop.add(odd)
    shop.server.script = lambda chat: error(400, message=odd) if odd in chat.reviews else None
    shop.read(*ONE_BY_ONE)
    assert all("temperature" in chat.body for chat in shop.server.chats if odd not in chat.reviews)


THINKERS = {
    "thoughts apart": thinking_model(3000, reasoning="Let me see"),
    "the answer barely begun": thinking_model(3000, lambda answer: answer[:20]),
    "thoughts in the text": thinking_model(3000, lambda answer: "<think>" + "hmm " * 3000),
    "no room is enough": thinking_model(10**6),
}


@pytest.mark.parametrize("kind", THINKERS)
def test_a_thinking_model_gets_room_or_is_told_not_to_think(shop, kind):
    shop.server.script = script = THINKERS[kind]
    assert "--llm-effort" in read_all(shop, *ONE_BY_ONE).stderr
    assert not any(map(script, shop.server.chats[2:]))


def test_a_thinking_model_writes_the_sentence(fitted):
    fitted.server.script = thinking_model(1000)
    assert fitted.explain("u1", "h7")["writer"] == "llm"


def test_the_effort_is_the_user_s_to_choose(shop):
    shop.server.script = thinking_model(10**6)
    done = shop.fit("--llm-effort", "high", "--llm-context", 6000, *ONE_BY_ONE, status=1)
    assert "cut off while the model was thinking" in done.stderr
    assert {chat.body["reasoning_effort"] for chat in shop.server.chats} == {"high"}
    assert all(3000 < chat.body["max_tokens"] < 6000 for chat in shop.server.chats)


def test_thoughts_that_show_only_in_the_total_are_billed(shop):
    def gemini(chat):
        response = completion(chat.content())
        response.body["usage"]["total_tokens"] = 1150
        return response

    shop.server.script = gemini
    said = shop.fit().stderr
    assert f"and {1050 * len(shop.server.chats)} out" in said


WRAPPINGS = [
    lambda text: f"```json\n{text}\n```",
    lambda text: f"Here it is:\r\n```\r\n{text}\r\n```\r\nAnything else?",
    lambda text: f'<think>Perhaps {{"mentions": []}}?</think>\n\n{text}',
    lambda text: f"So {{}} will not do.</think>```json\n{text}```",
    lambda text: [{"type": "thinking", "thinking": "{}"}, {"type": "text", "text": text}],
]


def test_an_answer_is_found_inside_its_wrapping(shop):
    def wrapped(chat):
        response = completion(None)
        wrap = WRAPPINGS[len(shop.server.chats) % len(WRAPPINGS)]
        response.body["choices"][0]["message"]["content"] = wrap(json.dumps(chat.content()))
        return response

    shop.server.script = wrapped
    read_all(shop, *ONE_BY_ONE)
    assert shop.each_was_read_once() and len(shop.server.chats) >= len(WRAPPINGS)


@pytest.mark.parametrize(
    ("response", "least"),
    [
        (Response(200, {"error": {"code": 429, "message": "rate-limited upstream"}}), 0.37),
        (Response(200, {"choices": [{"finish_reason": "error", "error": {"code": 502}}]}), 0.37),
        (google_error({"@type": "google.rpc.RetryInfo", "retryDelay": "0.8s"}), 0.8),
    ],
    ids=["inside a 200", "inside a choice", "inside an array"],
)
def test_an_error_of_another_shape_is_waited_out(shop, response, least):
    times, script = [], once(response)
    shop.server.script = lambda chat: times.append(time.monotonic()) or script(chat)
    shop.read(*ONE_BY_ONE)
    assert shop.server.chats[0].reviews == shop.server.chats[1].reviews
    assert times[1] - times[0] >= least


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (Response(200, {"error": {"code": 402, "message": "Add more"}}), "credit.*Add more"),
        (google_error({"retryDelay": "900s"}), "a wait of 901 s.*Quota exceeded"),
        (google_error({"violations": [{"quotaId": "RequestsPerDay"}]}), "run out of"),
    ],
)
def test_an_error_of_another_shape_can_stop_the_fit_with_its_words(shop, response, words):
    shop.server.script = lambda chat: response
    assert re.search(words, shop.fit(*ONE_BY_ONE, status=1).stderr)
    assert len(shop.server.chats) == 1


@pytest.mark.parametrize(
    "refusal",
    [
        error(403, code=403, metadata={"reasons": ["violence"], "flagged_input": "Visit"}),
        error(400, code="content_filter"),
    ],
    ids=["OpenRouter", "Azure"],
)
def test_moderation_costs_only_the_flagged_reviews(shop, refusal):
    shop.write([(f"foe{n}", "h1", 1, f"flagged {n}") for n in range(4)] + shop.rows)
    shop.server.script = lambda chat: refusal if "flagged" in "".join(chat.reviews) else None
    assert "4 of 124 got no usable answer" in shop.read(*ONE_BY_ONE).stderr


@pytest.mark.parametrize(("context", "count"), [(4096, 4095), (4096, 2050), (16384, 1026)])
def test_the_answer_to_a_truncated_prompt_is_not_kept(shop, context, count):
    shop.server.script = lambda chat: (
        completion(chat.content(), usage=(count, 50)) if len(shop.server.chats) == 1 else None
    )
    shop.read(*ONE_BY_ONE, "--llm-context", context, "--llm-pack", 100)
    assert {shop.times_read()[text] for text in shop.server.chats[0].reviews} == {2}
