"""The page, in headless Chromium. .ci/checks/server.sh installs what these need."""

import re
import zipfile
from urllib.parse import urlencode

import pytest
from planted import shared_project
from program import fire
from serving import Server
from stories import story_project

playwright = pytest.importorskip("playwright.sync_api", reason="run by .ci/checks/server.sh")
expect = playwright.expect

VIEWS = [
    "",
    "?user=u1&needs=quiet,+a+pony",
    "explain?user=u1&item=h1&versus=h2",
    "explain?item=h1&what_if=breakfast=bad",
    "items",
    "item?id=h1",
    "user?id=u1",
    "aspects",
    "overview",
    "reviews?topic=breakfast",
    "?history=h1&history=h2",
    "explain?user=u1&item=h1&order=choice",
]


@pytest.fixture(scope="module")
def story_server():
    with Server(story_project()) as running:
        yield running


def visit(page, server, view):
    page.goto("about:blank")
    page.goto(f"{server.url}/#/{view}")
    expect(page.locator("main h1")).to_be_visible()


def section(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title))


def figures(page, title="From baseline to score"):
    texts = section(page, title).locator(".waterfall").first.locator(".figure").all_inner_texts()
    return [float(text.replace("−", "-")) for text in texts]


def tab_to(page, selector):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"the keyboard does not reach {selector}")


def sentences(server, **parameters):
    return [answer["text"] for answer in server.get("/v1/recommend", **parameters).json()]


def test_the_keyboard_alone_goes_from_a_question_to_a_what_if(page, server):
    visit(page, server, "")
    tab_to(page, "#user")
    page.keyboard.type("u1")
    expect(page.locator("#user-choices option").first).to_have_attribute("value", "u1")
    tab_to(page, "#needs")
    page.keyboard.type("quiet, a pony\n")
    expected = sentences(server, user="u1", needs="quiet, a pony")
    expect(page.locator(".card .sentence")).to_have_text(expected)
    expect(page.locator(".needs .chip")).to_contain_text(["taken as", "matches no aspect"])
    expect(page.locator("#needs")).to_be_focused()

    tab_to(page, ".card a")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict .sentence")).to_have_text(expected[0])
    expect(page.locator("h1")).to_be_focused()
    before = figures(page)[-1]

    tab_to(page, "#rescore")
    page.keyboard.press("Enter")
    expect(page.locator(".supposing")).to_contain_text(f"{before:.2f} would be")
    assert figures(page)[-1] != before


def test_a_view_has_a_url_that_survives_reloading_and_going_back(page, server):
    visit(page, server, "")
    page.get_by_role("link", name="Next").click()
    second_page = sentences(server, offset=10)
    expect(page.locator(".card .sentence")).to_have_text(second_page)
    page.locator(".card").first.click()
    page.get_by_role("button", name="Rescore").click()
    supposed = page.locator(".supposing").inner_text()

    page.reload()
    expect(page.locator(".supposing")).to_have_text(supposed, use_inner_text=True)
    page.go_back()
    page.go_back()
    expect(page.locator(".card .sentence")).to_have_text(second_page)


@pytest.mark.parametrize("method", ["linked", "paper"])
def test_the_waterfall_leads_from_the_baseline_to_the_score_with_quotes(page, method):
    with Server(shared_project(method) if method == "paper" else shared_project()) as server:
        answer = server.get("/v1/explain", user="u1", item="h1").json()
        visit(page, server, "explain?user=u1&item=h1")
    *parts, score = figures(page)
    assert parts[0] == pytest.approx(answer["baseline"], abs=0.0051)
    assert score == pytest.approx(answer["score"], abs=0.0051)
    assert sum(parts) == pytest.approx(score, abs=0.05)

    quotes = [reason[who]["quote"] for reason in answer["reasons"] for who in ("item", "user")]
    assert page.locator(".waterfall q").all_inner_texts() == list(filter(None, quotes)) != []

    widths = [bar.bounding_box()["width"] for bar in page.locator(".step .bar").all()]
    scale = max(widths) / max(map(abs, parts[1:]))
    assert widths == pytest.approx([scale * abs(part) for part in parts[1:]], abs=2 + scale / 100)


def test_another_item_is_compared_by_its_name(page, server):
    versus = server.get("/v1/compare", item="h1", versus="h2").json()["versus"]
    visit(page, server, "explain?item=h1")
    page.get_by_label("Item").fill(versus["item_name"])
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("section .sentence")).to_have_text(versus["text"])
    assert figures(page, "Against")[0] == pytest.approx(versus["score"], abs=0.0051)


def test_an_item_is_found_and_shows_its_strengths_and_faults(page, server):
    item = server.get("/v1/items/h1").json()
    visit(page, server, "items")
    page.get_by_label("Name or id").fill(item["item_name"].lower())
    page.keyboard.press("Enter")
    page.get_by_role("link", name=item["item_name"], exact=True).click()
    expect(page.locator("h1")).to_have_text(item["item_name"])
    for fold in page.locator(".halves summary").all():
        fold.click()
    for title, tone in [("Strengths", "praise"), ("Faults", "fault")]:
        shown = section(page, title).locator(".label").all_inner_texts()
        wanted = {a["name"].lower() for a in item["aspects"] if a["tone"] == tone and a["citable"]}
        assert {name.lower() for name in shown} == wanted
    expect(page.locator(".halves q").first).to_be_visible()


def test_an_aspect_leads_to_the_items_that_do_it_best(page, server):
    visit(page, server, "aspects")
    expect(page.locator(".entries li")).to_have_count(len(server.get("/v1/aspects").json()))
    name = page.locator(".label a").first.inner_text()
    page.locator(".label a").first.click()
    expect(page.locator(".needs b")).to_have_text(re.compile(re.escape(name), re.IGNORECASE))


def test_a_visitors_history_gives_a_list_whose_terms_add_up(page, server):
    visit(page, server, "")
    page.get_by_label("Has chosen").fill(server.get("/v1/items/h1").json()["item_name"])
    page.keyboard.press("Enter")
    answers = server.get("/v1/recommend", history="h1").json()
    expect(page.locator(".history .chip")).to_have_count(1)
    expect(page.locator(".card .sentence")).to_have_text([one["text"] for one in answers])
    captions = [one["caption"] for one in answers if one["caption"]]
    expect(page.locator(".card .caption")).to_have_text(captions)

    page.locator(".card").first.click()
    expect(section(page, "Why it is in the list")).to_be_visible()
    *terms, score = figures(page, "Why it is in the list")
    assert score == pytest.approx(answers[0]["choice"]["score"], abs=0.0051)
    assert sum(terms) == pytest.approx(score, abs=0.06)

    visit(page, server, "item?id=h1")
    expect(section(page, "Similar items").get_by_role("link").first).to_have_text(
        answers[0]["item_name"]
    )
    visit(page, server, "?filter=colour=red")
    expect(page.get_by_role("alert")).to_contain_text("colour=red")


def test_an_owner_goes_from_the_worst_item_to_the_reviews_that_tell_its_story(page, story_server):
    page.goto(story_server.url)
    expect(page.locator(".headlines")).to_contain_text("fell from 5.0 to 2.")
    section(page, "The lowest rated now").get_by_role("link").first.click()
    expect(page.locator("h1")).to_have_text("toffee")
    first = section(page, "What people complain about").locator("tbody tr").first
    expect(first.locator(".topic")).to_have_text("Skor")
    count = first.locator("td a").inner_text()
    first.locator("td a").click()
    expect(page.locator(".heading")).to_contain_text(f"{count} reviews")
    assert {text.lower() for text in page.locator("mark").all_inner_texts()} == {"skor"}

    visit(page, story_server, "item?id=mocha")
    expect(page.locator(".trend .step.down")).to_have_count(1)
    expect(section(page, "What sets it apart")).to_contain_text("Palm oil")
    page.locator(".trend a").last.click()
    expect(page.locator(".heading")).to_contain_text("3 reviews")


def test_lists_sort_and_groups_stand_side_by_side(page, story_server):
    visit(page, story_server, "overview")
    page.get_by_label("Compare by").select_option("brand")
    page.get_by_role("button", name="Show", exact=True).click()
    groups = section(page, "By brand")
    expect(groups.locator("tbody th")).to_have_text(["Borealis", "Alpine"])
    for order in [["Borealis", "Alpine"], ["Alpine", "Borealis"]]:
        groups.get_by_role("button", name="Rating").click()
        expect(groups.locator("tbody th")).to_have_text(order)
    groups.get_by_role("link", name="Alpine").click()
    expect(page.locator("h1")).to_have_text("brand=Alpine")


def test_aspects_are_renamed_merged_and_hidden_and_that_is_undone(page, own_server):
    def complaints():
        return [topic["topic"] for topic in own_server.get("/v1/insights").json()["complaints"]]

    def edit(name, button, count):
        section(page, "To edit").get_by_role("button", name=button, exact=True).click()
        expect(section(page, "Your corrections").locator("li")).to_have_count(count)
        assert name not in complaints()

    listed = own_server.get("/v1/insights").json()["complaints"]
    first, second, third = [topic["topic"] for topic in listed if topic["kind"] == "aspect"][:3]
    visit(page, own_server, "overview")
    page.get_by_role("link", name=f"Edit {first}").first.click()
    page.get_by_label("New name").fill(second)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("already")
    page.get_by_label("New name").fill("renamed")
    edit(first, "Rename", 1)
    visit(page, own_server, f"aspects?edit={second}")
    page.get_by_label("Merge into").select_option("renamed")
    edit(second, "Merge", 2)
    visit(page, own_server, f"aspects?edit={third}")
    edit(third, "Hide", 3)
    page.get_by_role("button", name="Undo").last.click()
    expect(section(page, "Your corrections").locator("li")).to_have_count(2)
    assert {"renamed", third} <= set(complaints())


def test_the_report_is_saved_from_the_page_and_stands_alone(page, story_server, tmp_path):
    visit(page, story_server, "overview?by=brand")
    for button, name in [("Save as a report", "saved.html"), ("Save the tables", "saved.xlsx")]:
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        download.value.save_as(tmp_path / name)
    assert zipfile.is_zipfile(tmp_path / "saved.xlsx")
    fire("insights", story_project(), "--by", "brand", "--html", tmp_path / "written.html")
    assert (tmp_path / "saved.html").read_text() == (tmp_path / "written.html").read_text()

    page.goto("about:blank")
    page.set_viewport_size({"width": 320, "height": 600})
    page.set_content((tmp_path / "saved.html").read_text())
    expect(page.locator(".trend text").last).to_have_text(re.compile(r"\w{3} 2024"))
    expect(section(page, "What changed")).to_contain_text("palm oil")
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 320


def test_markup_in_names_quotes_and_urls_stays_text(page, own_server):
    markup = "<u id=planted>x</u>"
    own_server.post("/v1/reviews", [{"user": markup, "item": markup, "rating": 5}]).json()

    def plant_in_every_quote(route):
        response = route.fetch()
        words = r'("(?:quote|text|name|item_name|detail|topic|title|caption|trait)": *")'
        route.fulfill(response=response, body=re.sub(words, rf"\1{markup}", response.text()))

    page.route("**/v1/**", plant_in_every_quote)
    typed = urlencode(dict.fromkeys(["user", "item", "id", "needs", "versus", "what_if"], markup))
    for view in [
        *VIEWS,
        *(f"{name}?{typed}" for name in ["", "explain", "item", "user", "reviews"]),
    ]:
        visit(page, own_server, view)
        expect(page.locator("main")).to_contain_text(markup)
        expect(page.locator("#planted")).to_have_count(0)


def test_no_view_overflows_a_small_phone(page, server):
    page.set_viewport_size({"width": 320, "height": 600})
    for view in VIEWS:
        visit(page, server, view)
        expect(page.get_by_role("alert")).to_have_count(0)
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 320, view


def luminance(colour):
    channels = [int(number) / 255 for number in re.findall(r"\d+", colour)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_colours_follow_the_system_and_text_stands_out_from_them(page, server, scheme):
    page.emulate_media(color_scheme=scheme)
    visit(page, server, VIEWS[2])
    styles = "(all, name) => all.map((one) => getComputedStyle(one)[name])"
    grounds = set(page.locator("body, .panel").evaluate_all(styles, "backgroundColor"))
    inks = set(page.locator("body :not(button, option)").evaluate_all(styles, "color"))
    for ground in map(luminance, grounds):
        assert (ground < 0.05) == (scheme == "dark")
        for ink in map(luminance, inks):
            assert (max(ink, ground) + 0.05) / (min(ink, ground) + 0.05) >= 4.5  # WCAG's AA.


def test_a_mistake_is_shown_and_the_rest_of_the_view_stays(page, server):
    visit(page, server, "explain?item=h1&what_if=breakfast=splendid")
    expect(page.get_by_role("alert")).to_contain_text("splendid")
    expect(page.locator(".waterfall")).to_be_visible()
    for view in ("item?id=nowhere", "constructor"):
        visit(page, server, view)
        expect(page.locator("h1")).to_have_text("Not found")


def test_the_page_asks_for_the_key_once(page):
    with Server(shared_project(), key="sesame") as server:
        visit(page, server, "aspects")
        page.get_by_label("Key").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("not this server's key")
        page.get_by_label("Key").fill("sesame")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("Aspects")
        page.reload()
        expect(page.locator("h1")).to_have_text("Aspects")
    assert "sesame" not in page.url
