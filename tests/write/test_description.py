"""What a sentence says an item is, and which of its reviews' opinions it trusts."""

import pytest
from program import fire_json
from projects import write_rows

TOWNS = ["Lisbon", "Porto", "Beijing", "Seville"]
HOTELS = {
    "town": ["This hotel is the best in Beijing.", "We stayed in Beijing, at this hotel."],
    "visited": ["This hotel is fine. We drove to Seville.", "This hotel is good. Seville is far."],
    "country": ["This hotel is the best in China.", "We stayed in China, at this hotel."],
    "near": ["This hotel is close to the beach and the Old Fort."] * 3,
    "once near": [
        "This hotel is close to the Old Fort.",
        "This hotel is fine.",
        "We saw the Old Fort.",
    ],
    "far": ["This hotel is a taxi ride from the Old Fort."] * 3,
    "conference": ["It is a conference, and this conference is in this hotel."] * 3,
    "tram": ["This hotel is fine. The tram is excellent."] * 4,
}
DRINKS = {
    "notes": ["This stout has notes of hazelnut, nuts, coffee."] * 4,
    "brown": ["This brown beer is fine."] * 4,
    "color": ["This beer has a lovely white head."] * 4,
}


def fit_shop(folder, usual, own):
    reviews = [(f"u{n % 40}", text) for n, text in enumerate(usual)]
    reviews += [(item, text) for item, texts in own.items() for text in texts]
    rows = [
        {"user": f"u{n}", "item": item, "rating": 5 - (n % 7 == 0), "text": text}
        for n, (item, text) in enumerate(reviews)
    ]
    fire_json("fit", write_rows(folder / "reviews.csv", rows), "-o", folder / "shop.fire")
    return lambda item: fire_json("explain", folder / "shop.fire", item)["text"]


@pytest.fixture(scope="module")
def hotel(tmp_path_factory):
    usual = [f"This hotel is in {TOWNS[n % 4]}, and the room was clean." for n in range(400)]
    usual += ["We were in China.", "It is near the Old Fort.", "It is near the beach."] * 10
    return fit_shop(tmp_path_factory.mktemp("hotels"), usual, HOTELS)


@pytest.fixture(scope="module")
def drink(tmp_path_factory):
    usual = ["This beer is good.", "A fine beer with a good taste."] * 200
    usual += ["This stout is good.", "It has notes of nuts and oak."] * 10
    return fit_shop(tmp_path_factory.mktemp("drinks"), usual, DRINKS)


def test_a_venue_is_placed_in_its_town_but_not_in_its_country(hotel):
    assert hotel("town").startswith("A hotel in Beijing")
    assert "hotel in China" not in hotel("country")


def test_a_town_that_was_only_visited_and_a_place_that_one_review_calls_near_are_left_out(hotel):
    assert "in Seville" not in hotel("visited")
    assert "near" not in hotel("once near")


def test_each_place_in_a_list_is_near_and_one_that_needs_a_taxi_is_not(hotel):
    assert "near" in hotel("near") and "the Old Fort" in hotel("near") and "beach" in hotel("near")
    assert "near" not in hotel("far")


def test_a_hotel_is_no_other_kind_of_thing_and_is_not_praised_for_its_town(hotel):
    assert "conference" not in hotel("conference").split("“")[0]
    assert "tram" not in hotel("tram")


def test_notes_describe_a_drink_and_none_repeats_another(drink):
    text = drink("notes")
    assert text.startswith("A stout with notes of") and "hazelnut" in text and "coffee" in text
    assert "nuts" not in text


def test_a_restaurant_is_praised_for_a_dish_and_is_not_taken_for_one(tmp_path):
    usual = ["This place is nice.", "This restaurant is good.", "This burger is fine."] * 60
    usual += ["We ate here, and the food came soon."] * 200
    own = ["This restaurant is nice. This burger is great, the burger is delicious."] * 5
    text = fit_shop(tmp_path, usual, {"grill": own})("grill")
    assert text.startswith("This restaurant") and "burger" in text


def test_a_color_is_neither_a_kind_nor_a_merit(drink):
    assert "brown" not in drink("brown").split("“")[0]
    assert "white" not in drink("color").split("“")[0]
