"""The figures of `docs/export.md`, and the commands that make them."""

import re
import subprocess

from crazy_eights.export.browser import package_modules
from crazy_eights.export.package_files import PACKAGE, package_json
from results import export_tables, hints, readings, study
from tests.support.bundles import random_policy, require_node
from tests.support.checkout import ROOT, page


def test_the_page_has_the_stored_figures():
    for passage in export_tables.passages().values():
        assert passage in page("export")


def test_under_every_reading_10_000_hands_end_with_a_win_rate_near_the_strict_one():
    strict, *others = rows = study.read_rows(ROOT / "results" / "readings.csv")
    assert [(row["reading"], row["history"], row["strict"] == "True") for row in rows] == readings.CASES
    assert {(row["hands"], row["unfinished"]) for row in rows} == {("10000", "0")}
    assert max(abs(float(strict["win_rate"]) - float(row["win_rate"])) for row in others[:5]) <= 0.02


def test_the_studies_still_run(tmp_path, monkeypatch):
    require_node()
    monkeypatch.setattr(readings, "CASES", readings.CASES[-2:-1])
    monkeypatch.setattr(hints, "SETTINGS", hints.SETTINGS[:1])
    monkeypatch.setattr(hints, "PRECISION", 0.1)
    for module in (readings, hints):
        module.main(["--games", "2", "--out", str(tmp_path)])
    assert int(study.read_rows(tmp_path / "readings.csv")[0]["moves"]) > 10
    assert 0 < float(study.read_rows(tmp_path / "hints.csv")[0]["chance_gap"]) < 0.3


def test_the_javascript_of_the_manual_runs(tmp_path):
    for name, content in (package_modules(random_policy()) | {"package.json": package_json().encode()}).items():
        (tmp_path / name).write_bytes(content)
    for text in (page("export"), (ROOT / "README.md").read_text("utf-8")):
        (example,) = re.findall(r"```js\n(.*?)```", text, re.DOTALL)
        command = [require_node(), "--input-type=module", "--eval", example + "console.log(move, ignored)"]
        assert "events:" in example
        assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() in ("7H []", "8S []")
    assert PACKAGE in page("export")
