import zipfile

import pytest
from program import fire, fire_json

RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STYLES = (
    '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy"/>'
    '<numFmt numFmtId="165" formatCode="[Red]0&quot; days&quot;"/>'
    '<numFmt numFmtId="166" formatCode="000"/></numFmts>'
    '<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>'
    '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/>'
    '<xf numFmtId="166"/></cellXfs></styleSheet>'
)


def text(words):
    return f'<c t="inlineStr"><is><t>{words}</t></is></c>'


def row(*cells, number=None):
    written = "".join(cell if cell.startswith("<") else text(cell) for cell in cells)
    return f'<row r="{number}">{written}</row>' if number else f"<row>{written}</row>"


HEADER = row("item", "rating", "text")
REVIEW = row("h1", "<c><v>4</v></c>", "Quiet")


@pytest.fixture
def workbook(tmp_path):
    def workbook(sheets, strings="", settings=""):
        parts = {"styles": STYLES, "sharedStrings": f"<sst>{strings}</sst>"}
        for name, rows in sheets.items():
            parts[name] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        links = [f'<Relationship Id="{p}" Type="{RELATION}/{p}" Target="{p}.xml"/>' for p in parts]
        listed = [f'<sheet name="{name}" r:id="{name}"/>' for name in sheets]
        parts["workbook"] = f"<workbook>{settings}<sheets>{''.join(listed)}</sheets></workbook>"

        path = tmp_path / "reviews.xlsx"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("xl/_rels/workbook.xml.rels", f"<rels>{''.join(links)}</rels>")
            for name, xml in parts.items():
                archive.writestr(f"xl/{name}.xml", xml)
        return path

    return workbook


def test_shared_inline_and_rich_strings_are_read_whole(workbook):
    rich = (
        '<r><t>A "very" </t></r><r><rPr><b/></rPr><t>quiet_x000D_\nroom</t></r><rPh><t>x</t></rPh>'
    )
    cells = [
        '<c t="s"><v>1</v></c>',
        f'<c t="inlineStr"><is>{rich}</is></c>',
        '<c t="str"><f>A1</f><v>A "very" quiet\nroom</v></c>',
    ]
    rows = HEADER + "".join(row("h1", "4", cell) for cell in cells)
    path = workbook({"Data": rows}, f"<si><t/></si><si>{rich}</si>")
    assert fire("inspect", path).stdout.count('  A "very" quiet / room\n') == 3


@pytest.mark.parametrize(
    ("settings", "day"), [("", 45352), ('<workbookPr date1904="1"/>', 45352 - 1462)]
)
def test_numbers_and_dates_read_as_the_sheet_shows_them(workbook, settings, day):
    cells = ["<c><v>8.800000000011E12</v></c>", '<c s="2"><v>4.5999999999999996</v></c>']
    rows = row("item", "rating", "text", "date") + row(*cells, "Fine", f'<c s="1"><v>{day}</v></c>')
    shown = fire("inspect", workbook({"Data": rows}, settings=settings)).stdout
    assert "on 8800000000011: 4.6 of 5, 2024-03-01" in shown


def test_an_id_keeps_the_zeros_that_its_format_puts_in_front(workbook):
    rows = HEADER + row('<c s="3"><v>7</v></c>', "4", "Fine")
    assert "on 007: 4 of 5" in fire("inspect", workbook({"Data": rows})).stdout


def test_gaps_keep_cells_in_their_column_and_rows_at_their_number(workbook):
    rows = row("Report") + row("item", "notes", "rating", "text", number=3)
    rows += row("h1", '<c r="C4"><v>5</v></c>', "Two\nlines", "beyond the header")
    rows += row("h1", "no rating", number=9)
    report = fire_json("inspect", workbook({"Data": rows}))
    assert report["sentiments"]["positive"] == 1
    assert report["examples"]["no_rating"].endswith("reviews.xlsx:9: the rating is empty")


def test_the_sheet_with_the_table_is_found_and_two_need_a_choice(workbook):
    sheets = {"Notes": row("Exported today"), "March": HEADER + REVIEW, "Blank": ""}
    assert fire_json("inspect", workbook(sheets))["reviews"] == 1

    path = workbook({**sheets, "April": HEADER + REVIEW * 2})
    assert '"March" and "April"' in fire("inspect", path, status=2).stderr
    assert fire_json("inspect", path, "--worksheet", "april")["reviews"] == 2


@pytest.mark.parametrize(
    "rows",
    [
        "<row>",
        row('<c t="s"><v>9</v></c>'),
        row('<c r="ZZZZZZZZ1"><v>1</v></c>'),
        row("far below", number=10**12),
        "<a>" * 100,
    ],
)
def test_a_damaged_sheet_is_refused(workbook, rows):
    assert "damaged" in fire("inspect", workbook({"Data": HEADER + rows}), status=2).stderr


def test_a_sheet_that_unpacks_without_end_is_refused(workbook):
    path = workbook({"Data": HEADER + ("<a/>" + " " * 4000) * 10_000})
    assert "unpacks to more than the limit" in fire("inspect", path, status=2).stderr
