import re
from collections import defaultdict

from program import ROOT

LAYERS = [
    "base", "forest", "text", "table", "llm", "metrics", "data", "extract", "aspects", "profile",
    "rating", "rank", "insights", "explain", "write", "store", "project", "edit", "fit",
    "evaluate", "query", "api",
]  # fmt: skip


def includes(path):
    return re.findall(r'^#\s*include [<"](.+?)[>"]', path.read_text(), re.MULTILINE)


def sources(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*.[ch]")]


def test_a_folder_includes_only_folders_above_it():
    assert sources("src")
    for path in sources("src"):
        own = LAYERS.index(path.relative_to(ROOT / "src").parts[0])
        for header in includes(path):
            assert header.split("/")[0] not in [*LAYERS[own + 1 :], "cli", "server", ".."], path


def test_each_dependency_has_one_home():
    homes = {
        "sqlite3": "src/store/",
        "adbc": "src/table/",
        "onnxruntime": "src/text/",
        "curl/": "src/base/",
        "microhttpd": "server/",
    }
    for path in sources("src", "cli", "server"):
        for header in includes(path):
            for name, home in homes.items():
                assert name not in header or str(path.relative_to(ROOT)).startswith(home), path


def test_the_program_and_the_server_reach_the_library_by_its_public_header():
    for path in sources("cli", "server"):
        assert not {header.split("/")[0] for header in includes(path)} & set(LAYERS[1:]), path


def test_no_two_modules_include_each_other():
    """A module is a .c file with its header."""
    uses = defaultdict(set)
    for path in sources("src"):
        if path.with_suffix(".c").exists():
            module = str(path.relative_to(ROOT / "src").with_suffix(""))
            uses[module] |= {header.removesuffix(".h") for header in includes(path)}
    assert not [(a, b) for a in uses for b in uses[a] if a < b and a in uses.get(b, ())]
