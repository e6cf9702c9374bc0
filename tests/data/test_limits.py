import gzip
import os
import resource
import subprocess

import pytest
from planted import shared_project
from program import FIRE, fire, fire_json

HEADER = b"user,item,rating,text\n"
MB = 1000 * 1000


def message_and_memory(path, status=2):
    """The message, and the most bytes of memory that the process held."""
    with subprocess.Popen([FIRE, "inspect", path], stderr=subprocess.PIPE, text=True) as process:
        message = process.stderr.read()
        _, ending, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(ending) == status, message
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
        (b"a," * 16384 + b"a\n", "more than the limit of 16384 columns"),
    ],
    ids=["review", "id", "depth", "great depth", "columns"],
)
def test_input_beyond_a_limit_is_refused(tmp_path, contents, words):
    path = tmp_path / "reviews"
    path.write_bytes(contents)
    assert words in message_and_memory(path)[0]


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
    message, memory = message_and_memory(path)
    assert "longer than the limit" in message
    assert memory < 500 * MB


@pytest.mark.parametrize(
    "header", [HEADER, HEADER.strip() + b",x" * 16380 + b"\n"], ids=["4", "all"]
)
def test_a_row_of_16384_cells_takes_little_memory(tmp_path, header):
    path = tmp_path / "reviews.csv"
    path.write_bytes(header + b"u,h,5,Fine\n" + b"v,h,5,Fine" + b",word" * 16380)
    assert message_and_memory(path, status=0)[1] < 500 * MB


@pytest.mark.parametrize("name", ["t.csv", "t.parquet", "t.xlsx"])
def test_a_limit_on_the_size_of_files_is_reported_and_leaves_nothing(tmp_path, name):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    arguments = ["export", shared_project(), "reviews", "-o", tmp_path / name]
    assert "File too large" in fire(*arguments, status=1, preexec_fn=limit_files).stderr
    assert not list(tmp_path.iterdir())
