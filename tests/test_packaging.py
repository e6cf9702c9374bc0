import re
import subprocess

import pytest
from program import BUILD, ROOT, fire

GENERATED = BUILD / "packaging"


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_library_exports_what_its_header_declares_and_that_is_the_promised_list():
    listing = output_of("nm", "--dynamic", "--defined-only", BUILD / "libfire.so")
    exported = set(re.findall(r" T (\w+)@@FIRE_", listing))
    header = (ROOT / "include" / "fire.h").read_text()
    declared = set(re.findall(r"^FIRE_API [^(;]*?(\w+)\(", header, re.MULTILINE))

    assert exported == declared
    assert len(re.findall(r" [^A] \w", listing)) == len(exported)
    assert exported == set(
        re.findall(r"fire_\w+", (ROOT / "packaging" / "symbols.map").read_text())
    )


def test_the_page_of_options_is_current():
    page = (ROOT / "docs" / "options.md").read_text()
    assert page == (GENERATED / "options.md").read_text(), "run `make options`"


def test_the_recipe_has_the_version_and_the_libraries_of_the_build():
    recipe = (ROOT / "packaging" / "conda" / "recipe.yaml").read_text()
    assert f"version: {fire('--version').stdout.split()[1]}\n" in recipe

    packages = re.findall(r"- ([\w-]+)(?:=([\d.]+))?", (ROOT / "environment.yml").read_text())
    for name, version in packages:
        if name not in {"conda-forge", "nodefaults", "cmocka", "pytest", "pytest-xdist", "python"}:
            assert f"- {name} {version}".strip() in recipe


def test_the_man_page_has_every_flag_of_the_help():
    page = (GENERATED / "fire.1").read_text().replace("\\-", "-")
    flags = set(re.findall(r"--[a-z-]+", fire("fit", "--help").stdout)) - {"--help"}
    assert len(flags) > 10
    assert flags <= set(re.findall(r"--[a-z-]+", page))


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("fire expl", ["explain"]),
        ("fire fit --meth", ["--method"]),
        ("fire explain --meth", []),
        ("fire fit --method p", ["paper"]),
        ("fire fit revi", []),
    ],
)
def test_bash_completes_commands_their_flags_and_choices(typed, offered):
    script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _fire; echo "${COMPREPLY[@]}"'
    assert output_of("bash", "-c", script, GENERATED / "fire", *typed.split()).split() == offered
