import re
import shutil

import nbclient
import nbformat
import pytest
from planted import own_project, reviews_csv
from program import ROOT


def test_the_notebook_runs_and_draws_a_waterfall(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any(">baseline<" in output.get("data", {}).get("text/html", "") for output in outputs)


def script_of(page):
    return "".join(
        re.findall(r"^```python\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)
    )


PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", list(filter(script_of, PAGES)), ids=lambda page: page.name)
def test_a_pages_python_runs_in_order(page, tmp_path, monkeypatch):
    shutil.copy(reviews_csv(), tmp_path)
    own_project(tmp_path)
    monkeypatch.chdir(tmp_path)
    exec(compile(script_of(page), page, "exec"), {})
