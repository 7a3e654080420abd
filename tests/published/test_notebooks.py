"""Every notebook runs from top to bottom, at a small size, and is stored with its plots."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.checkout import ROOT

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def plots(notebook):
    return sum("image/png" in output.get("data", ()) for output in outputs(notebook))


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_draws_the_plots_that_it_shows(path, tmp_path, monkeypatch):
    notebook = nbformat.read(path, as_version=4)
    saved = plots(notebook)
    assert saved > 0
    texts = [output.get("text") or output.get("data", {}).get("text/plain", "") for output in outputs(notebook)]
    assert not re.search(r"(?<![\w.])/\w+/\w+|[A-Z]:\\", "\n".join(texts)), "an output shows a local path"

    monkeypatch.setenv("CRAZY_EIGHTS_QUICK", "1")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert plots(notebook) == saved
