"""An encoder is known by its contents, wherever its folder is."""

import os
import shutil
from pathlib import Path

import pytest
from planted import own_project, reviews_csv
from program import fire, fire_json


@pytest.fixture
def project(tmp_path):
    return own_project(tmp_path)


@pytest.fixture
def encoder(project, tmp_path):
    """A copy of the one that the project was fitted with."""
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    return shutil.copytree(next(cache.glob("fire/encoder-*")), tmp_path / "encoder")


def swap_two_words(encoder):
    vocabulary = encoder / "vocab.txt"
    words = vocabulary.read_text().split("\n")
    quiet, loud = words.index("quiet"), words.index("loud")
    words[quiet], words[loud] = words[loud], words[quiet]
    vocabulary.write_text("\n".join(words))


def test_checkpoints_follow_the_contents_and_not_the_path(project, encoder):
    def reused():
        return fire_json("fit", reviews_csv(), "-o", project, "--encoder", encoder)["reused"]

    assert "aspects" in reused()
    swap_two_words(encoder)
    assert reused() == []


def test_another_encoder_of_the_same_width_is_refused(project, encoder):
    question = "explain", project, "h1", "--needs", "a peaceful stay", "--encoder", encoder
    fire(*question)
    swap_two_words(encoder)
    for command in question, ("add", project, reviews_csv(), "--encoder", encoder):
        assert "not the one that the project was fitted with" in fire(*command, status=2).stderr


def test_another_pooling_makes_another_encoder(project, encoder):
    question = "explain", project, "h1", "--needs", "a peaceful stay", "--encoder", encoder
    config = encoder / "1_Pooling/config.json"
    config.parent.mkdir()
    config.write_text('{"pooling_mode_cls_token": false, "pooling_mode_mean_tokens": true}')
    fire(*question)
    config.write_text('{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}')
    assert "not the one that the project was fitted with" in fire(*question, status=2).stderr
