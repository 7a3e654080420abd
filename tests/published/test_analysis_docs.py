"""The figures and the examples of `docs/analysis.md`."""

import re

from results import analysis, analysis_tables, study, tip_positions
from tests.support.checkout import ROOT, page


def flowed(text):
    return " ".join(text.split())


def test_the_page_has_the_stored_figures():
    tips = tip_positions.table(study.read_rows(ROOT / "results" / "tip_positions.csv"))
    for passage in (tips, *analysis_tables.passages().values()):
        assert flowed(passage) in flowed(page("analysis"))


def test_its_examples_run(capsys):
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page("analysis"), re.DOTALL):
        exec(block, names)
    assert capsys.readouterr().out.startswith("7H ") and names["game"].player == 1


def test_the_studies_still_run(tmp_path, monkeypatch):
    monkeypatch.setitem(analysis.UNHURRIED, "seconds", 0.001)
    monkeypatch.setattr(analysis, "WORLDS", 50)
    monkeypatch.setattr(analysis, "JOBS", 1)
    monkeypatch.setattr("crazy_eights.analysis.values.FIRST_WORLDS", 16)
    for part, size in {"exact": 6, "calibration": 16, "tails": 2, "ranking": 2, "search": 2}.items():
        analysis.main([part, "--games", str(size), "--out", str(tmp_path)])
    assert "`hard_v1`" in analysis_tables.passages(tmp_path)["ranking"]
    assert tip_positions.measure("keep_last_wild", precision=0.05)["gain_low"] > 0
