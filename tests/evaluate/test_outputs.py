import gzip
import json
import pickle
import subprocess
import sys

import pytest
from planted import own_project, shared_project
from program import ROOT, SHARED, fire, fire_json, fire_lines, needs_shared
from projects import read_rows, write_rows


def scores(*arguments):
    return fire_json("evaluate", *arguments)["systems"]["outputs"]


def json_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def reviews(tmp_path):
    fire("export", shared_project(), "reviews", "-o", tmp_path / "reviews.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "reviews.jsonl").read_text().splitlines()]
    return {
        part: [
            {key: row[key] for key in ("user", "item", "text", "rating")}
            for row in rows
            if row["part"] == part
        ]
        for part in ("train", "test")
    }


@needs_shared
@pytest.mark.real_data
@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("tripadvisor-pepler", [14.8138, 0.9845, 15.5598, 1.9441, 12.2002, 0.6249]),
        ("steam-peter", [21.2996, 7.4898, 23.7498, 7.6971, 19.4055, 0.7817]),
    ],
)
def test_bleu_rouge_and_usr_are_those_of_peters_code(name, published):
    found = scores("--outputs", SHARED / "generated" / f"{name}-format.txt.gz")
    measures = ["bleu1", "bleu4", "rouge1", "rouge2", "rougeL", "usr"]
    assert [found[measure] for measure in measures] == pytest.approx(published, abs=0.001)


PEPLER = "the pool was warm\nthe pool was cold\n\nnice bar\n\n\nsoft bed\nsoft bed\n\n"
PETER = "the pool was warm\nx\nthe pool was cold\n\nnice bar\nx\n\n\nsoft bed\nx\nsoft bed\n\n"
TABLE = "Reference,Text\nthe pool was warm,the pool was cold\nnice bar,\nsoft bed,soft bed\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pepler.txt", PEPLER.encode()),
        ("peter.txt", PETER.encode()),
        ("unended.txt", PETER.rstrip().encode()),
        ("WINDOWS.TXT", PETER.replace("\n", "\r\n").encode("utf-8-sig")),
        ("zipped.txt.gz", gzip.compress(PEPLER.encode(), mtime=0)),
        ("table.csv", TABLE.encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_format_gives_the_same_score_even_with_an_empty_output(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert scores("--outputs", tmp_path / name)["rouge1"] == pytest.approx((75 + 0 + 100) / 3)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("torn.txt", PEPLER + "a\nb\nc\nd\n", "torn.txt:12: expected records"),
        ("bare.jsonl", '{"user": "u1", "item": "h1", "text": "a"}\n', "name the project"),
        ("lists.csv", "user,item,rank\nu1,h1,1\n", "name the project"),
        ("other.csv", "reference,output\na,b\n", 'no column "text"'),
        ("rated.csv", "reference,text,rating\na,b,good\n", 'rated.csv:2: rating is "good"'),
    ],
)
def test_a_file_that_cannot_be_scored_is_told_why(tmp_path, name, content, words):
    (tmp_path / name).write_text(content)
    assert words in fire("evaluate", "--outputs", tmp_path / name, status=2).stderr


def test_the_test_reviews_themselves_score_perfectly(tmp_path, reviews):
    found = scores(shared_project(), "--outputs", json_lines(tmp_path / "a.jsonl", reviews["test"]))
    assert [found["bleu4"], found["weighted_f1"], found["rmse"]] == pytest.approx([100, 1, 0])
    assert found["feature_alignment"] > 0.9


def test_pairs_that_are_not_test_rows_or_that_repeat_are_refused(tmp_path, reviews):
    first = reviews["test"][0]
    for second, words in [(reviews["train"][0], "not a test row"), (first, "already")]:
        path = json_lines(tmp_path / "a.jsonl", [first, second])
        message = fire("evaluate", shared_project(), "--outputs", path, status=2).stderr
        assert "a.jsonl:2" in message and words in message


def test_systems_are_scored_on_the_rows_that_all_have_with_paired_differences(tmp_path, reviews):
    tests = reviews["test"]
    ratings = [{"user": r["user"], "item": r["item"], "rating": r["rating"] - 0.5} for r in tests]
    files = [
        json_lines(tmp_path / "oracle.jsonl", tests[10:]),
        json_lines(tmp_path / "mf.jsonl", ratings[::-1][20:]),
    ]
    done = fire("evaluate", shared_project(), *(f"--outputs={file}" for file in files), "--json")

    found = json.loads(done.stdout)
    ours, oracle, rater = (found["systems"][name] for name in ("fire", "oracle", str(files[1])))
    assert found["rows"]["outputs"] == len(tests) - 30 and "every system" in done.stderr
    for system in (ours, rater, found["systems"]["bias"]):
        assert sum(sum(row.values()) for row in system["confusion"].values()) == len(tests) - 30
    assert [rater["rmse"], rater["mae"]] == [0.5, 0.5] and "bleu1" not in rater
    for measure in ["rmse", "bleu4", "rougeL", "fmr", "feature_alignment"]:
        gap = oracle["differences"][measure]
        assert gap["value"] == pytest.approx(ours[measure] - oracle[measure], abs=1e-5)
        assert gap["low"] <= gap["value"] <= gap["high"]


@pytest.mark.parametrize("reviewed", [True, False], ids=["with reviews", "events alone"])
def test_lists_are_judged_as_ours_are_and_people_with_only_events_count(tmp_path, reviewed):
    project = own_project(tmp_path) if reviewed else tmp_path / "events.fire"
    bought = [
        {"user": f"buyer{n}", "item": f"h{1 + (n + k) % 24}"} for n in range(60) for k in range(8)
    ]
    fire("fit", "-o", project, "--events", write_rows(tmp_path / "events.csv", bought))
    twice = [{**row, "rank": 1 + n % 2} for row in bought for n in range(2)]
    others = [{"user": row["user"], "item": "no such item", "rank": 1} for row in bought]
    files = [
        json_lines(tmp_path / "right.jsonl", twice),
        json_lines(tmp_path / "wrong.jsonl", others),
    ]

    done = fire("evaluate", project, *(f"--outputs={file}" for file in files), "--json")

    systems = json.loads(done.stdout)["systems"]
    assert [systems[name]["ndcg"] for name in ("right", "wrong")] == [1, 0]
    assert systems["wrong"]["differences"]["ndcg"]["value"] == systems["fire"]["ndcg"] > 0
    assert ("the lists cover" in done.stderr) == reviewed


def test_our_own_training_only_answers_differ_from_us_in_nothing(tmp_path, reviews):
    pairs = json_lines(tmp_path / "pairs.jsonl", reviews["test"])
    answers = fire_lines("explain", shared_project(), "--pairs", pairs, "--training-only")
    found = scores(shared_project(), "--outputs", json_lines(tmp_path / "ours.jsonl", answers))
    assert found["differences"]["rougeL"] == {"value": 0, "low": 0, "high": 0}


def test_with_no_project_systems_of_the_same_references_are_paired_with_the_first(tmp_path):
    texts = {"a": PEPLER, "b": PEPLER.replace("cold", "warm"), "c": "other\nother\n"}
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text)
    done = fire("evaluate", *(f"--outputs={name}.txt" for name in texts), "--json", cwd=tmp_path)

    systems = json.loads(done.stdout)["systems"]
    assert systems["b"]["differences"]["rouge1"]["value"] == pytest.approx(-25 / 3)
    assert "differences" not in systems["c"] and "a and c have different" in done.stderr


@pytest.mark.parametrize("name", ["fire", "twice"])
def test_two_systems_never_share_a_name(tmp_path, name):
    (tmp_path / "a.txt").write_text(PEPLER)
    flags = ["--outputs=twice=a.txt", f"--outputs={name}=a.txt"]
    assert "two systems are called" in fire("evaluate", *flags, cwd=tmp_path, status=2).stderr


def test_the_csv_and_the_latex_hold_the_figures_and_keep_names_as_text(tmp_path, reviews):
    name = r"-\input{x} & 100%_"
    flags = ["--csv", tmp_path / "figures.csv", "--latex", tmp_path / "tables.tex"]
    outputs = f"--outputs={name}={json_lines(tmp_path / 'a.jsonl', reviews['test'])}"

    systems = fire_json("evaluate", shared_project(), outputs, *flags)["systems"]

    rows = {(row["system"], row["measure"]): row for row in read_rows(tmp_path / "figures.csv")}
    gap = systems["bias"]["differences"]["rmse"]
    assert float(rows["bias", "rmse"]["difference_low"]) == pytest.approx(gap["low"], abs=1e-6)
    assert float(rows[f"'{name}", "bleu4"]["value"]) == 100
    latex = (tmp_path / "tables.tex").read_text()
    assert r"-\textbackslash{}input\{x\} \& 100\%\_ & $1.000" in latex
    assert f"Biases alone & ${systems['bias']['weighted_f1']:.3f}" in latex


def convert(source, *arguments):
    script = ROOT / "scripts" / "convert_nete.py"
    command = [sys.executable, script, source, source / "out", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_nete_data_keeps_its_fold_and_its_outputs_can_be_scored(tmp_path):
    records = [
        {"user": f"u{n % 20}", "item": n // 20, "rating": 1 + n % 5, "predicted": "bed",
         "template": (feature, "nice", f"the {feature} was nice , visit {n}", 1)}
        for n, feature in enumerate(["pool", "bed", "bar", "staff"] * 25)
    ]  # fmt: skip
    (tmp_path / "reviews.pickle").write_bytes(pickle.dumps(records))
    (tmp_path / "2").mkdir()
    for part, rows in {
        "train": range(14, 100),
        "validation": range(4, 14),
        "test": range(4),
    }.items():
        (tmp_path / "2" / f"{part}.index").write_text(" ".join(map(str, rows)))
    (tmp_path / "generated.txt").write_text("reference\ncontext\na fine pool\n\n" * 4)
    out = tmp_path / "out"

    assert convert(tmp_path, "--fold", "2", "--generated", tmp_path / "generated.txt").stderr == ""
    fire("fit", out / "reviews.csv", "-o", out / "nete.fire")
    found = fire_json(
        "evaluate", out / "nete.fire",
        "--outputs", out / "outputs.jsonl", "--features", out / "features.txt",
    )  # fmt: skip

    assert found["rows"] == {"train": 86, "validation": 10, "test": 4, "outputs": 4}
    assert [found["systems"]["outputs"][key] for key in ("fmr", "fcr", "div")] == [0.25, 0.25, 1]


def test_the_converter_refuses_a_pickle_that_names_a_class(tmp_path):
    (tmp_path / "reviews.pickle").write_bytes(pickle.dumps([tmp_path]))
    done = convert(tmp_path)
    assert done.returncode == 2 and "only plain data" in done.stderr
