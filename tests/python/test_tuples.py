import pickle
import subprocess
import sys

import cornac
import fire_explain
from planted import shared_project
from program import ROOT
from projects import read_rows


def test_offsets_count_characters_and_lead_to_the_words(reviews, tmp_path):
    reviews = reviews[:300].assign(text="Très naïve 🙂. " + reviews["text"])
    project = fire_explain.fit(reviews, tmp_path / "shop.fire")
    texts = project.export("reviews").set_index("number")["text"]

    tuples = project.export("tuples")

    whole = tuples.dropna(subset=["feature_start", "opinion_start"])
    assert len(whole) > len(tuples) / 2
    for row in whole.itertuples():
        assert texts[row.number][row.sentence_start : row.sentence_end] == row.sentence
        assert row.sentence[int(row.feature_start) : int(row.feature_end)] == row.feature
        assert row.sentence[int(row.opinion_start) : int(row.opinion_end)] == row.opinion


def test_cornacs_efm_learns_from_the_tuples_what_each_item_is_good_at(shop):
    reviews, tuples = shop.export("reviews"), shop.export("tuples")
    ratings = {
        part: list(rows[["user", "item", "rating"]].itertuples(index=False))
        for part, rows in reviews.groupby("part")
    }
    sentiment = cornac.data.SentimentModality(data=fire_explain.tuples.for_cornac(tuples))
    split = cornac.eval_methods.BaseMethod.from_splits(
        ratings["train"], ratings["test"], sentiment=sentiment, exclude_unknowns=True, seed=1
    )

    efm = cornac.models.EFM(max_iter=100, num_threads=1, seed=1).fit(split.train_set)

    quality = efm.U2 @ efm.V.T
    items, aspects = split.train_set.iid_map, split.train_set.sentiment.aspect_id_map
    said = tuples[tuples["part"] == "test"].query("topic in @aspects")
    learned = said.apply(lambda row: quality[items[row["item"]], aspects[row["topic"]]], axis=1)
    assert learned.corr(said["tone"]) > 0.3


def test_netes_layout_has_a_feature_in_each_sentence_and_the_projects_split(tmp_path):
    tuples = fire_explain.open(shared_project()).export("tuples")

    fire_explain.tuples.write_nete(tuples, tmp_path, fold=2)

    records = pickle.loads((tmp_path / "reviews.pickle").read_bytes())
    assert len(records) > 1300
    for feature, _, sentence, tone in (record["template"] for record in records):
        assert feature in sentence.split() and tone in (-1, 1)
    convert = [sys.executable, ROOT / "scripts" / "convert_nete.py", tmp_path, tmp_path / "back"]
    subprocess.run([*convert, "--fold=2"], check=True)
    parts = {(row.user, row.item): row.part for row in tuples.itertuples()}
    back = read_rows(tmp_path / "back" / "reviews.csv")
    assert len(back) == len(records)
    assert all(row["split"] == parts[row["user"], row["item"]] for row in back)
