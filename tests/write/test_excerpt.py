"""The reviewer's own words that a sentence may quote."""

import pytest
from program import fire_json
from projects import write_rows

USUAL = ["The room was clean.", "The staff were friendly.", "The breakfast was good."]
ECHO = "We took the shuttle to the harbour."
PLAIN = "The free harbour shuttle runs every ten minutes"
PASSAGES = {
    "plain": f"{PLAIN} and is wonderful.",
    "person": f"{PLAIN} and Mr Okonkwo is wonderful.",
    "reader": f"{PLAIN} and is wonderful for your trip.",
    "slip": f"{PLAIN} and is punktuall.",
    "markup": f"{PLAIN} and is [url] wonderful.",
    "complaint": f"{PLAIN} and is terrible.",
    "common slip": f"{PLAIN} and is accomodating.",
    "run-on": f"{PLAIN} it is wonderful it is punctual.",
    "repeat": f"{PLAIN} and is a wonderful shuttle.",
    "taken back": f"{PLAIN} and is wonderful, but it stops at six.",
    "question": f"{PLAIN} and is wonderful?",
    "story": "We took the wonderful harbour shuttle with our niece on Monday.",
    "oath": f"{PLAIN} and is damn wonderful.",
    "rival": "The Zephyr runs to the harbour every ten minutes and is wonderful.",
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("excerpts")
    reviews = [(f"h{n % 40}", USUAL[n % 3]) for n in range(600)]
    reviews += [(f"h{n}", "The harbour shuttle was punctual and accomodating.") for n in range(12)]
    reviews += [(item, text) for item, own in PASSAGES.items() for text in (own, ECHO)]
    rows = [
        {"user": f"u{n}", "item": item, "rating": 5 - (n % 7 == 0 and n < 600), "text": text}
        for n, (item, text) in enumerate(reviews)
    ]
    fire_json("fit", write_rows(folder / "reviews.csv", rows), "-o", folder / "shop.fire")
    return folder / "shop.fire"


def test_praise_that_another_review_bears_out_is_quoted_word_for_word(shop):
    assert f"“{PASSAGES['plain'][:-1]}”" in fire_json("explain", shop, "plain")["text"]


@pytest.mark.parametrize("item", list(PASSAGES)[1:])
def test_what_a_shop_would_not_print_is_not_quoted(shop, item):
    assert "“" not in fire_json("explain", shop, item)["text"]
