"""How files of events and catalogs are read."""

import gzip
import json

import pytest
from program import fire, fire_json


def inspect(folder, flag, text, *flags, name="file.csv"):
    path = folder / name
    path.write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return fire_json("inspect", flag, path, *flags)[flag.lstrip("-")]


def refusal(folder, flag, text, *flags):
    path = folder / "file.csv"
    path.write_text(text)
    return fire("inspect", flag, path, *flags, status=2).stderr.replace(str(path), "FILE")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plain.csv", "user,item,time,kind\na,x,2024-03-01,view\nb,y,2024-03-02,\n"),
        (
            "excel.csv.gz",
            "\ufeffCustomer ID;SKU;Order Date;Action\r\n"
            "a;x;25/03/2024;Product Viewed\r\nb;y;01/03/2024;BUY\r\n",
        ),
        (
            "analytics.tsv",
            "timestamp\tvisitorid\tevent\titemid\n"
            "1433221332117\t1\tview\t5\n1433224214164\t2\ttransaction\t6\n",
        ),
        (
            "lines.jsonl",
            '{"user_pseudo_id": "a", "item_id": 1, "event_name": "view_item", "ts": 1709251200}\n'
            '{"user_pseudo_id": "b", "item_id": 2, "event_name": "purchase", "ts": 1709251201}\n',
        ),
    ],
)
def test_events_are_read_as_shops_export_them(tmp_path, name, text):
    report = inspect(tmp_path, "--events", text, name=name)

    assert report["kinds"] == {"view": 1, "cart": 0, "purchase": 1}
    assert (report["users"], report["items"], report["dated"], report["skipped"]) == (2, 2, 2, {})


def test_rows_that_are_no_events_are_counted_and_shown(tmp_path):
    text = "user,item,kind\na,x,cart\n,x,view\na,,view\na,x,refund\na,x,view,1,2\na,x,cart\n"

    report = inspect(tmp_path, "--events", text)

    assert (report["rows"], report["events"]) == (6, 1)
    assert report["skipped"] == {"no_user": 1, "no_item": 1, "bad_kind": 1, "malformed": 1}
    assert report["examples"]["bad_kind"].endswith(
        ':5: kind is "refund", expected view, cart or purchase'
    )


def test_columns_can_be_named_or_counted(tmp_path):
    named = inspect(
        tmp_path,
        "--events",
        "who,what\na,x\n",
        "--event-column",
        "user=who",
        "--item-column",
        "what",
    )
    positions = ["--event-column", "user=2", "--event-column", "item=1"]
    counted = inspect(tmp_path, "--events", "x,a\ny,a\n", "--no-header", *positions)

    assert named["events"] == 1
    assert (counted["users"], counted["items"]) == (1, 2)


@pytest.mark.parametrize(
    ("flag", "text", "flags", "message"),
    [
        ("--events", "who,item\na,x\n", [], 'FILE: no user column among "who", "item"; name it'),
        ("--events", "user,item\n", [], "FILE: the file is empty below its header"),
        ("--events", "user,item,kind\na,x,7\n", [], 'FILE:2: kind is "7", expected view'),
        ("--events", "user_id,customer_id,item\na,b,x\n", [], "choose with --event-column user="),
        ("--events", f"user,item\na,{'x' * 1001}\n", [], "FILE:2: the item has 1001 bytes"),
        ("--events", "user,item\na,x\n", ["--event-column", "who"], "expected ROLE=COLUMN"),
        ("--catalog", "colour,price\nred,1\n", [], "name it with --catalog-column item=COLUMN"),
        ("--catalog", f"item,notes\nx,{'n' * 100_001}\n", [], 'FILE:2: "notes" is longer than'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, flag, text, flags, message):
    assert message in refusal(tmp_path, flag, text, *flags)


def test_a_catalog_has_its_item_name_and_description_and_the_rest_are_attributes(tmp_path):
    text = "Handle,Title,Body (HTML),Variant Price,Tags\ntuner,A tuner,<p>Clips on</p>,9.5,\n"

    report = inspect(tmp_path, "--catalog", text)

    assert report["files"][0]["columns"] == {
        "item": "Handle",
        "name": "Title",
        "description": "Body (HTML)",
    }
    assert report["attributes"] == {"name": 1, "description": 1, "variant_price": 1}


def test_a_catalogs_id_goes_before_its_column_of_names(tmp_path):
    text = json.dumps({"products": [{"id": 7, "product_name": "A tuner", "brand": "Acme"}]})

    columns = inspect(tmp_path, "--catalog", text, name="reply.json")["files"][0]["columns"]

    assert (columns["item"], columns["name"]) == ("id", "product_name")
