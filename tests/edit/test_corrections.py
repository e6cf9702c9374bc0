from planted import own_project, reviews_csv, shared_project
from program import fire, fire_json, fire_lines
from projects import add, review


def aspects(project):
    return {aspect["name"]: aspect for aspect in fire_lines("aspects", project)}


def cited(project):
    explanations = fire_lines("recommend", project, "-n", 24)
    return {reason["name"] for e in explanations for reason in e["reasons"] + e["evidence"]}


def test_a_new_name_and_a_hidden_aspect_hold_at_once_and_after_a_refit(tmp_path):
    project = own_project(tmp_path)
    renamed, hidden = sorted(cited(project))[:2]
    phrases = {name: aspect["phrases"][0] for name, aspect in aspects(project).items()}

    fire("correct", project, "rename", renamed.upper(), "Our Own Name")
    fire("correct", project, "hide", aspects(project)[hidden]["aspect"])

    assert "Our Own Name" in cited(project)
    assert not {renamed, hidden} & cited(project)

    fire("fit", reviews_csv(seed=2), "-o", project, "--seed", 5)

    assert phrases[renamed] in aspects(project)["Our Own Name"]["phrases"]
    (still_hidden,) = (a for a in aspects(project).values() if phrases[hidden] in a["phrases"])
    assert not still_hidden["citable"]


def test_a_merge_takes_effect_at_the_next_fit_and_covers_later_reviews(tmp_path):
    project = own_project(tmp_path)
    before = aspects(project)
    small, large = sorted(cited(project))[:2]

    assert not fire_json("correct", project, "merge", small, large)["applied"]
    assert fire_json("fit", "-o", project)["reused"] == ["extractor", "mentions", "aspects"]

    after = aspects(project)
    assert after.keys() == before.keys() - {small}
    assert after[large]["mentions"] == before[large]["mentions"] + before[small]["mentions"]
    assert fire_json("correct", project)["applied"]
    add(project, review("visitor 1", "new", f"The {small} was excellent."))
    assert large in [aspect["name"] for aspect in fire_lines("aspects", project, "--item", "new")]
    needs = fire_json("explain", project, "h1", "--needs", small)["needs"]
    assert needs["matched"][0]["name"] == large


def test_a_hidden_aspect_does_not_hide_a_larger_one_that_swallows_it(tmp_path):
    project = own_project(tmp_path)
    smallest = min(aspects(project).values(), key=lambda aspect: aspect["mentions"])
    fire("correct", project, "hide", smallest["aspect"])

    refit = fire("fit", "-o", project, "--aspects", 2)

    assert "has no effect in this fit" in refit.stderr
    assert not fire_json("correct", project)["applied"]


def test_a_correction_can_be_undone(tmp_path):
    project = own_project(tmp_path)
    number = fire_json("correct", project, "rename", 0, "other")["number"]

    fire("correct", project, "undo", number)

    assert aspects(project) == aspects(shared_project())
    assert fire_lines("correct", project) == []


def test_a_wrong_correction_is_refused_with_the_cause(tmp_path):
    project = own_project(tmp_path)
    first, second = list(aspects(project))[:2]

    for words, cause in [
        (["hide", "unicorns"], 'no aspect "unicorns"'),
        (["hide", 9999], 'no aspect "9999"'),
        (["rename", first, second], "merge the two"),
        (["rename", first, " "], "printable"),
        (["rename", first, "a\x1b[2Jb"], "printable"),
        (["merge", first, first], "itself"),
        (["undo", 1], "no correction"),
        (["rename", first], "usage"),
    ]:
        assert cause in fire("correct", project, *words, status=2).stderr
    assert project.read_bytes() == shared_project().read_bytes()
