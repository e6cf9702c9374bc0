"""The default fit, held to its floors on reviews that people wrote."""

import pytest
from program import SHARED, fire, fire_json, needs_shared

pytestmark = [needs_shared, pytest.mark.real_data]

PEERS = ["popular", "knn", "ease"]


def test_real_reviews_get_varied_sentences_whose_claims_hold(tmp_path):
    project = tmp_path / "instruments.fire"
    fire("fit", SHARED / "reviews" / "instruments.json.gz", "-o", project)

    systems = fire_json("evaluate", project, "--no-refits")["systems"]

    ours = systems["fire"]
    assert ours["with_aspect"] >= 0.7
    assert ours["claim_truth"] >= max(0.75, ours["claim_guess"] + 0.05)
    assert ours["usr_items"] >= 0.8 and ours["top_opening"] <= 0.15
    assert ours["specificity"] >= systems["random_sentence"]["specificity"] + 0.05
    assert ours["median_words"] <= 22 and ours["most_words"] <= 30 and ours["captioned"] >= 0.65
    assert ours["log_loss"] <= systems["bias"]["log_loss"] + 0.002
    assert ours["ndcg"] >= max(0.085, 0.95 * max(systems[peer]["ndcg"] for peer in PEERS))
    assert ours["coverage"] >= 0.3 and ours["overlap"] <= 0.35
    assert ours["term_deletion"] >= 5 * abs(ours["term_deletion_other"])
