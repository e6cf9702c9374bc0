import gzip
import json
import lzma

import pytest
from program import SHARED, fire, fire_json, needs_shared

HEADER = "user,item,rating,text\n"
ROWS = "u1,h1,5,The room was quiet\nu2,h1,3,The café was fine\nu1,h2,1,The bed was hard\n"
SENTIMENTS = {"negative": 1, "neutral": 1, "positive": 1}


@pytest.fixture
def save(tmp_path):
    def save(contents, name="reviews.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return save


def refusal(*arguments):
    done = fire("inspect", *arguments, status=2)
    assert done.stdout == ""
    (message,) = done.stderr.splitlines()
    return message


def test_the_report_has_the_counts_columns_and_scale(save):
    report = fire_json("inspect", save(HEADER + ROWS))
    wanted = {"rows": 3, "reviews": 3, "users": 2, "items": 2, "scale": [1, 5], "skipped": {}}
    assert report.items() >= {**wanted, "sentiments": SENTIMENTS}.items()
    assert all(report["columns"][role] == role for role in ["user", "item", "rating", "text"])


def test_each_guess_is_shown_with_the_flag_that_corrects_it(save):
    shown = fire("inspect", save("Reviewer,SKU,Stars,Body,Notes\n" + ROWS)).stdout
    lines = [line.split() for line in shown.splitlines()]
    assert ["item", "SKU", "--item-column"] in lines
    assert ["Not", "used:", "Notes"] in lines
    assert "The café was fine" in shown


# Each header is: the user, the item, the rating, the text, and columns that must not be taken.
@pytest.mark.parametrize(
    "header",
    [
        "reviewerID,asin,overall,reviewText,reviewerName,summary,helpful",
        "user_id,parent_asin,rating,text,asin,title",
        "customer_id,product_id,star_rating,review_body,review_id,product_parent,product_title",
        "user_id,business_id,stars,text,review_id,useful",
        "user_id,gmap_id,rating,text,name,resp",
        "author,hotel_url,rating,text,title",
        "UserId,ProductId,Score,Text,Id,ProfileName,Summary",
        "reviews.username,asins,reviews.rating,reviews.text,id,name,reviews.title",
        "review/profileName,beer/beerId,review/overall,review/text,review/taste,beer/name",
        "reviewer_email,product_id,rating,body,reviewer_name,product_handle,reply",
        "Review Consumer User Id,Business Unit Id,Review Stars,Review Content,Review Username,"
        "Review User Email,Location Id,Review Company Response",
        "comment_author_email,comment_post_ID,rating,comment_content,user_id,comment_author",
        "review/userId,product/productId,review/score,review/text,review/summary",
        "Customer #,Article No.,Stars (1-5),Review Comments,Review Id,Stars for delivery",
        "user_id.$oid,product_id.$oid,rating,text,Rating (value),_id.$oid",
    ],
)
def test_the_columns_of_known_exports_are_found(save, header):
    names = header.split(",")
    row = ["u", "h", "5", "fine"] + ["x"] * (len(names) - 4)
    path = save(",".join(reversed(names)) + "\n" + ",".join(reversed(row)))
    columns = fire_json("inspect", path)["columns"]
    assert [columns[role] for role in ["user", "item", "rating", "text"]] == names[:4]


def test_a_column_that_is_always_empty_loses_to_a_filled_one(save):
    path = save("product_id,product_handle,rating,text,comment\n,tote,5,,Sturdy\n")
    columns = fire_json("inspect", path)["columns"]
    assert (columns["item"], columns["text"]) == ("product_handle", "comment")


@pytest.mark.parametrize(("column", "other_role"), [("name", "user"), ("title", "title")])
def test_a_name_or_title_is_the_items_if_it_follows_the_item(save, column, other_role):
    def role_of(period):
        rows = [f"p{n % 2},Words {n % period},4,Text {n}" for n in range(8)]
        report = fire_json("inspect", save("\n".join([f"sku,{column},rating,text", *rows])))
        assert report["reviews"] == 8
        return [role for role, name in report["columns"].items() if name == column]

    assert role_of(period=2) == ["item_name"]
    assert role_of(period=5) == [other_role]


def test_reviews_listed_under_their_products_belong_to_them(save):
    reviews = [{"author": "ann", "rating": 5, "text": "Sturdy"}]
    products = [{"id": n, "name": f"Bag {n}", "rating": 1, "reviews": reviews} for n in (7, 8)]
    shown = fire("inspect", save(json.dumps(products), "shop.json")).stdout
    assert "ann on 7 (Bag 7): 5 of 5" in shown
    assert "ann on 8 (Bag 8): 5 of 5" in shown


def test_columns_can_be_given_by_name_or_position_or_turned_off(save):
    path = save("Bewertungen\n\nuser;Artikel;Note;Meinung\n" + ROWS.replace(",", ";"))
    flags = ["--item-column", "artikel", "--rating-column", "3", "--text-column", "Meinung"]
    report = fire_json("inspect", path, *flags, "--user-column", "none")
    assert (report["users"], report["items"], report["sentiments"]) == (0, 2, SENTIMENTS)


def test_a_file_without_a_header_loses_no_row(save):
    flags = [save(ROWS), "--item-column", "2", "--rating-column", "3", "--text-column", "4"]
    assert "--no-header" in refusal(*flags)
    assert fire_json("inspect", *flags, "--no-header")["reviews"] == 3


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("", "the file is empty"),
        ("\n \r\n", "the file is empty"),
        (HEADER, "there are no reviews"),
        ("user,item,text\nu,h,fine\n", 'no rating column among "user", "item", "text"'),
        ("user,item,rating,mots\nu,h,5,Un bon lit\n", "name it with --text-column"),
        (ROWS, "--no-header"),
        ("item,stars,score,text\nh,5,4,fine\n", '"stars" (column 2) or in "score" (column 3)'),
        ("name,rating,text\nTote,5,fine\n", '--item-column "name"'),
        (HEADER + "u,h,8,a\nv,h,9.5,b\nw,h,2,c\n", "reviews.csv:2: rating is 8, expected 1 to 5"),
        (HEADER + "u,h,good,a\n", 'reviews.csv:2: rating is "good"'),
        ("item,rating,text,split\nh,5,a,holdout\n", 'reviews.csv:2: split is "holdout"'),
        (gzip.compress((HEADER + ROWS).encode(), mtime=0)[:-12], "cut short"),
        (lzma.compress((HEADER + ROWS).encode()), "unpack it first"),
        (b"PAR1\x15 and no more", "the Parquet data is damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as plain xlsx or CSV"),
    ],
)
def test_bad_input_gets_one_message_that_names_the_cause(save, contents, words):
    assert words in refusal(save(contents))


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    assert "gone.csv: cannot open it" in refusal(tmp_path / "gone.csv")
    assert "Is a directory" in refusal(tmp_path)


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16"])
def test_another_encoding_is_asked_for_and_then_read(save, encoding):
    path = save((HEADER + ROWS).encode(encoding))
    assert "--encoding" in refusal(path)
    assert "The café was fine" in fire("inspect", path, "--encoding", encoding).stdout


def test_a_character_may_straddle_two_reads(save):
    path = save(HEADER + "".join(f"u{n},h,5,{'東京é' * 20}\n" for n in range(3000)))
    assert fire_json("inspect", path)["reviews"] == 3000


def test_every_row_is_read_or_counted_with_an_example(save):
    bad = "u3,h1,7,a\nu4,h1,,a\nu5,h1,n/a,a\nu6,,4,a\nu7,h1,4,a, b\n,,,\nu1,h1,4,again\nTotal,,,\n"
    path = save(HEADER + ROWS + bad)
    report = fire_json("inspect", path)
    assert report["skipped"] == {
        "out_of_scale": 1, "no_rating": 2, "bad_rating": 1, "no_item": 1, "malformed": 1,
        "duplicate": 1,
    }  # fmt: skip
    assert (report["rows"], report["reviews"]) == (10, 3)
    assert report["examples"]["out_of_scale"].endswith(":5: rating is 7, expected 1 to 5")
    assert "7 of 10 rows were skipped" in fire("inspect", path).stderr


def test_a_scale_is_given_or_written_in_the_ratings(save):
    given = save(HEADER + "u,h,10,a\nv,h,5.5,b\nw,h,1,c\n")
    assert fire_json("inspect", given, "--scale", "1-10")["sentiments"] == SENTIMENTS
    written = fire_json("inspect", save(HEADER + 'u,h,10/10,a\nv,h,"5,5/10",b\nw,h,1/10,c\n'))
    assert (written["scale"], written["sentiments"]) == ([1, 10], SENTIMENTS)


def test_files_of_any_format_and_standard_input_are_one_set(save):
    review = {"reviewerID": "u9", "asin": "h1", "overall": 5, "reviewText": "Quiet"}
    zipped = save(gzip.compress(json.dumps(review).encode()), "more.json.gz")
    report = fire_json("inspect", "-", zipped, input=HEADER + ROWS)
    assert (report["reviews"], report["users"], report["items"]) == (4, 3, 2)


def test_with_no_item_column_each_file_is_one_item(save):
    paths = [save("rating,text\n5,Fine\n", name) for name in ["Quay Inn.csv", "a/x.csv", "b/x.csv"]]
    assert fire_json("inspect", *paths)["items"] == 3
    done = fire("inspect", paths[0])
    assert "someone on Quay Inn: 5 of 5" in done.stdout
    assert "no item column" in done.stderr


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("u{},h,5,2024-03-01,The room was very quiet and the breakfast was good", None),
        ("u{},h,5,2024-03-01,Das Zimmer war sehr ruhig und das Frühstück war gut", "not English"),
        ("u{},h,5,2024-03-01,部屋はとても静かで、朝食もおいしかったです", "not English"),
        ("u{},8.8E+12,5,2024-03-01,Fine", "rounded by a spreadsheet"),
        ("u{},h,5,01/02/2024,Fine", "month first or day first"),
    ],
)
def test_what_may_spoil_a_fit_is_warned_of(save, row, warning):
    rows = [row.format(n) for n in range(5)]
    warnings = fire("inspect", save("\n".join(["user,item,rating,date,text", *rows]))).stderr
    assert warning in warnings if warning else not warnings


def test_nothing_in_a_file_or_its_name_steers_the_terminal(save):
    contents = "item,rating,text,\x1b[2Jx\n\x1b]0;t\x07,5,\x1b[31ma,\nh,\x1b[5m,b,\n"
    done = fire("inspect", save(contents, "\x1b[1m.csv"))
    assert not {"\x1b", "\x07"} & set(done.stdout + done.stderr)


@needs_shared
def test_each_shared_export_gives_its_expected_counts():
    exports = json.loads((SHARED / "exports" / "expected.json").read_text())
    assert exports
    for wanted in exports:
        report = fire_json("inspect", SHARED / "exports" / wanted.pop("file"), *wanted.pop("flags"))
        assert {key: report[key] for key in wanted} == wanted


@needs_shared
@pytest.mark.real_data
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("movies.csv.gz", [30139, 999, 697]),
        ("hotels.csv.gz", [22105, 5883, 1493]),
        ("instruments.json.gz", [10261, 1429, 900]),
        ("beer.parquet", [295168, 2226, 2024]),
    ],
)
def test_each_real_set_reads_whole_with_no_flags_or_warnings(name, counts):
    done = fire("inspect", SHARED / "reviews" / name, "--json")
    assert [json.loads(done.stdout)[key] for key in ["reviews", "users", "items"]] == counts
    assert "warning" not in done.stderr
