import gzip
import os
import subprocess

import pytest
from program import FIRE, fire_json

HEADER = b"user,item,rating,text\n"
MB = 1000 * 1000


def refusal_and_memory(path):
    """The message, and the most bytes of memory that the process held."""
    with subprocess.Popen([FIRE, "inspect", path], stderr=subprocess.PIPE, text=True) as process:
        message = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == 2, message
    return message, usage.ru_maxrss * 1024


def test_a_review_and_an_id_at_their_limits_are_read(tmp_path):
    path = tmp_path / "reviews.csv"
    path.write_bytes(HEADER + b"u" * 1000 + b',h,5,"' + b'""' * MB + b'"\n')
    assert fire_json("inspect", path)["reviews"] == 1


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        (
            HEADER + b"u,h,5," + b"a" * (MB + 1),
            ":2: the review has 1000001 bytes; the limit is 1 MB",
        ),
        (
            HEADER + b"u," + b"h" * 1001 + b",5,a",
            ":2: the item id has 1001 bytes; the limit is 1 kB",
        ),
        (b'{"a": ' + b"[" * 64 + b"]" * 64 + b"}", "nested deeper than the limit of 64"),
        (b"[" * MB, "nested deeper than the limit of 64"),
    ],
    ids=["review", "id", "depth", "great depth"],
)
def test_input_beyond_a_limit_is_refused(tmp_path, contents, words):
    path = tmp_path / "reviews"
    path.write_bytes(contents)
    assert words in refusal_and_memory(path)[0]


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        (HEADER + b"u,h,5,", b"a"),
        (HEADER + b'u,h,5,"', b'a""'),
        (b'{"text": "', b'\\"'),
        (HEADER, b"\0"),
    ],
)
def test_a_row_of_gigabytes_is_refused_without_being_held(tmp_path, start, filler):
    path = tmp_path / "reviews.gz"
    path.write_bytes(gzip.compress(start) + gzip.compress(filler * MB) * 4000)
    message, memory = refusal_and_memory(path)
    assert "longer than the limit" in message
    assert memory < 500 * MB
