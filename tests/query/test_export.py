import json
from collections import Counter

from planted import own_project, reviews_csv, shared_project
from program import fire, fire_json, fire_lines
from projects import add, answers, exported, read_rows, review


def test_exported_reviews_are_the_files_and_read_back_in_every_format(tmp_path):
    project = own_project(tmp_path)

    def essence(rows):
        return [(row["user"], row["item"], float(row["rating"]), row["text"]) for row in rows]

    assert essence(exported(project, "reviews")) == essence(read_rows(reviews_csv()))
    for name in ["all.csv", "all.jsonl", "all.parquet"]:
        assert fire_json("export", project, "reviews", "-o", tmp_path / name)["rows"] == 1500
        assert fire_json("inspect", tmp_path / name)["reviews"] == 1500


def test_each_mention_quotes_its_review(tmp_path):
    project = own_project(tmp_path)
    texts = {row["number"]: row["text"] for row in exported(project, "reviews")}
    names = {row["aspect"]: row["name"] for row in exported(project, "aspects")}

    mentions = exported(project, "mentions")

    assert ",".join(mentions[0]).startswith("user,item,aspect,topic,need,feature,tone,quote")
    assert len(mentions) > 1500
    assert all(mention["quote"] in texts[mention["number"]] for mention in mentions)
    assert all(names.get(mention["aspect"], "") == mention["aspect_name"] for mention in mentions)
    assert list(names.values()) == [aspect["name"] for aspect in fire_lines("aspects", project)]


def test_columns_and_predictions_cover_their_parts(tmp_path):
    project = own_project(tmp_path)
    parts = Counter(row["part"] for row in exported(project, "reviews"))

    columns, predictions = exported(project, "columns"), exported(project, "predictions")

    assert list(columns[0])[:6] == ["user", "item", "part", "label", "weight", "margin"]
    assert Counter(row["part"] for row in columns) == parts
    del parts["train"]
    assert Counter(row["part"] for row in predictions) == parts
    assert all(row["text"] and isinstance(json.loads(row["reasons"]), list) for row in predictions)


def test_predictions_come_from_training_profiles_alone(tmp_path):
    project = own_project(tmp_path)
    before = exported(project, "predictions")

    add(project, *(review(f"new {n}", "h1", "The room was filthy.", 1) for n in range(30)))

    assert exported(project, "predictions") == before


def test_a_wrong_export_writes_nothing(tmp_path):
    project = own_project(tmp_path)

    for table, name, cause in [
        ("users", "users.csv", "expected reviews"),
        ("reviews", "reviews.doc", ".csv"),
        ("booster", "booster.csv", ".json or .ubj"),
        ("reviews", "shop.fire", "is a project"),
    ]:
        assert cause in fire("export", project, table, "-o", tmp_path / name, status=2).stderr

    assert list(tmp_path.iterdir()) == [project]
    assert answers(project) == answers(shared_project())
