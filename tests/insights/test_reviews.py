import pytest
from program import fire, fire_lines
from projects import add, file_bytes, review, sql, write_rows
from stories import story_shop


def found(project, words, *flags):
    return fire_lines("reviews", project, "--search", words, "-n", 1000, *flags)


def test_reviews_come_whole_and_dated_the_latest_first_in_pages(shop):
    everything = fire_lines("reviews", shop, "--item", "mocha", "-n", 1000)
    written = [row for row in story_shop().rows if row["item"] == "mocha"]
    assert sorted((one["date"], one["text"]) for one in everything) == sorted(
        (row["date"], row["text"]) for row in written
    )
    assert everything == sorted(everything, key=lambda one: one["date"], reverse=True)
    assert fire_lines("reviews", shop, "--item", "mocha", "--offset", 20) == everything[20:40]
    (own,) = fire_lines("reviews", shop, "--user", everything[0]["user"])
    assert own["id"] == everything[0]["id"]
    assert 'no user "nobody"' in fire("reviews", shop, "--user", "nobody", status=2).stderr


def test_a_passage_is_marked_by_characters(own_shop):
    add(own_shop, review("emoji", "mint", "😀 Très bon: the Crème was leaking, “palm oil” too.", 2))
    (one,) = found(own_shop, "creme leaks", "--topic", "palm oil")
    marked = [one["text"][passage["start"] : passage["end"]] for passage in one["passages"]]
    assert marked == [p["text"] for p in one["passages"]] == ["Crème", "leaking", "palm oil"]
    assert "the «Crème» was" in fire("reviews", own_shop, "--search", "creme").stdout


def test_a_search_wants_all_words_and_keeps_quoted_ones_together(shop):
    assert len(found(shop, "oil palm")) == len(found(shop, '"palm oil"')) > 0
    assert found(shop, '"oil palm"') == found(shop, "palm skor") == []


@pytest.mark.parametrize("typed", ["palm-oil", '"palm oil', "(palm) oil*", "^palm: + oil"])
def test_nothing_else_in_a_search_is_syntax(shop, typed):
    assert len(found(shop, typed)) == len(found(shop, "palm oil"))


def test_a_search_needs_a_word(shop):
    assert "has no word" in fire("reviews", shop, "--search", '"*"', status=2).stderr


def test_an_erasure_leaves_no_word_in_the_index(own_shop):
    add(own_shop, review("gone", "mint", "Qzxwvkjh zzyqqx."))
    assert len(found(own_shop, "qzxwvkjh")) == 1 and b"zxwvkjh" in file_bytes(own_shop)
    fire("erase", own_shop, "--user", "gone")
    assert found(own_shop, "qzxwvkjh") == []
    assert b"zxwvkjh" not in file_bytes(own_shop) and b"yqqx" not in file_bytes(own_shop)


def test_the_index_follows_an_edit_and_a_refit(own_shop):
    add(own_shop, review("editor", "mint", "Aardvark."))
    add(own_shop, review("editor", "mint", "Bandicoot."))
    rows = [row for row in story_shop().rows if row["item"] != "toffee"]
    fire("fit", write_rows(own_shop.with_name("fewer.csv"), rows), "-o", own_shop)
    assert [len(found(own_shop, word)) for word in ["aardvark", "bandicoot", "skor"]] == [0, 1, 0]
    sql(own_shop, "INSERT INTO review_search (review_search, rank) VALUES ('integrity-check', 1)")
    assert sql(own_shop, "SELECT count(DISTINCT generation) FROM changes") == [(1,)]
