import base64

from program import fire_json, fire_lines
from serving import Server
from stories import story_project


def test_insights_and_reviews_are_those_of_the_command_line():
    shop, scope = story_project(), ["--filter", "brand=Alpine", "--since", "2024"]
    asked = {"filter": "brand=Alpine", "since": "2024"}
    with Server(shop) as server:
        insights = server.get("/v1/insights", **asked, by="brand").json()
        reviews = server.get("/v1/reviews", **asked, search="palm", tone="complaint", n=5).json()
        report = server.get("/v1/insights/report", item="mocha", format="html").json()
        assert "colour" in server.get("/v1/insights", by="colour").problem(400)
        assert "html" in server.get("/v1/insights", html="report.html").problem(400)
        server.get("/v1/reviews", item="nothing").problem(404)
    assert insights == fire_json("insights", shop, *scope, "--by", "brand")
    flags = ["--search", "palm", "--tone", "complaint", "-n", 5]
    assert reviews == fire_lines("reviews", shop, *scope, *flags) != []
    assert "palm oil" in base64.b64decode(report["base64"]).decode()


def test_a_correction_is_made_listed_and_undone(own_server):
    name = own_server.get("/v1/aspects").json()[0]["name"]
    made = own_server.post(
        "/v1/corrections", {"action": "rename", "aspect": name, "to": "x"}
    ).json()
    assert own_server.get("/v1/corrections").json() == [made]
    own_server.delete(f"/v1/corrections/{made['number']}").json()
    assert own_server.get("/v1/aspects").json()[0]["name"] == name
    own_server.delete(f"/v1/corrections/{made['number']}").problem(404)
