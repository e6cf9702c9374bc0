"""The reviewer's own words that a sentence may quote."""

import pytest
from program import fire_json
from projects import write_rows

USUAL = ["The room was clean.", "The staff were friendly.", "The breakfast was good."]
ECHO = "We took the shuttle to the harbour."
PASSAGES = {
    "plain": "The harbour shuttle is wonderful and punctual.",
    "person": "The harbour shuttle with Mr Okonkwo is wonderful.",
    "reader": "The harbour shuttle is wonderful for your trip.",
    "slip": "The harbour shuttle is wonderful and punktuall.",
    "markup": "The harbour shuttle is wonderful [url] indeed.",
    "complaint": "The harbour shuttle is terrible and late.",
    "common slip": "The harbour shuttle is wonderful and accomodating.",
    "run-on": "The harbour shuttle is wonderful it is punctual.",
    "repeat": "The harbour shuttle is a wonderful shuttle.",
    "taken back": "The harbour shuttle is wonderful, but it stops at six.",
    "story": "We took the wonderful harbour shuttle.",
    "oath": "The harbour shuttle is damn wonderful.",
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
