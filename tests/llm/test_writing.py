"""The LLM's sentence."""

import json

from llm_server import completion, write
from program import fire_json

LIE = completion({"sentence": "Reviewers love the rooftop pool."})


def test_the_sentence_is_written_once_from_reasons_and_no_id(fitted):
    explanation = fitted.explain("u1", "h7")
    assert explanation["writer"] == "llm"
    assert explanation["text"].startswith("Reviewers really do fault the")
    assert fitted.explain("u1", "h7") == explanation

    (chat,) = fitted.server.chats
    assert "u1" not in json.dumps(chat.body) and "h7" not in json.dumps(chat.body)
    assert "one of our hotels" in chat.body["messages"][0]["content"]


def test_a_false_sentence_gets_one_retry_with_the_objection(fitted):
    fitted.server.script = lambda chat: None if chat.objection else LIE
    assert fitted.explain("u1", "h7")["writer"] == "llm"
    assert "rooftop pool" in fitted.server.chats[1].objection


def test_after_two_false_sentences_the_grammar_s_stands(fitted):
    fitted.server.script = lambda chat: LIE
    assert fitted.explain("u1", "h7") == fire_json("explain", fitted.project, "u1", "h7")
    assert len(fitted.server.chats) == 2


def test_a_newcomer_is_not_told_what_they_asked_for(fitted):
    def presume(question):
        return {"sentence": f"You have asked for better, but {write(question)['sentence'].lower()}"}

    fitted.server.model["sentence"] = presume
    assert fitted.explain("newcomer", "h7")["writer"] == "grammar"
    assert 'must not say "you"' in fitted.server.chats[1].objection


def test_the_grammar_writes_where_every_reason_speaks_against_the_prediction(fitted):
    fitted.write([(f"grump{n}", "h0", 1, "No.") for n in range(200)])
    fitted.run("add", fitted.project, fitted.folder / "reviews.csv")
    explanation = fitted.explain("u1", "h0")
    assert explanation["sentiment"] == "negative"
    assert {reason["tone"] for reason in explanation["reasons"]} == {"praise"}
    assert explanation["writer"] == "grammar" and not fitted.server.chats


def test_an_echo_of_the_objection_is_no_sentence(fitted):
    fitted.fit("--method", "paper")
    fitted.server.script = lambda chat: completion({"sentence": chat.objection or "<p>"})
    assert fitted.explain("u1", "h7")["writer"] == "grammar"


def test_another_language_is_translated_from_the_checked_sentence(fitted):
    explanation = fitted.explain("h0", "--language", "French")
    assert explanation["text"].startswith("Traduit : Reviewers really do praise")
    assert explanation["language"] == "French"
    assert "into French" in fitted.server.chats[1].body["messages"][0]["content"]


def test_the_paper_s_sentence_is_unchecked(fitted):
    fitted.fit("--method", "paper")
    assert "unicorn" in fitted.explain("u1", "h7")["text"]
    (chat,) = fitted.server.asked("paper-sentence")
    assert set(chat.questions[0]) == {"sentiment", "user needs", "item features"}


def test_erasure_takes_the_saved_sentence_and_readings(fitted):
    fitted.explain("u1", "h7")
    assert b"really do fault" in fitted.project.read_bytes()
    fitted.run("erase", fitted.project, "--user", "u1")
    assert b"really do fault" not in fitted.project.read_bytes()
