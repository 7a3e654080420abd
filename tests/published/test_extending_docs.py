"""`docs/extending.md` runs, and its table is that of the stored runs."""

import re
from pathlib import Path

import crazy_eights as ce
from crazy_eights.training.recipes.sweep_plan import plan_runs, read_sweep
from results import networks_table, study
from tests.support.checkout import ROOT, page
from tests.support.tiny import TINY

PAGE, RESULTS = page("extending"), ROOT / "results" / "networks"


def test_its_network_trains_with_its_algorithm(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, source in re.findall(r"```python\n# (\w+\.py)\n(.*?)```", PAGE, re.DOTALL):
        Path(name).write_text(source)
    settings = {"network": "net.py:Small", "algo": "reinforce.py:Reinforce", "opponents": "self=3,pool=1"}
    run = ce.train(TINY | settings, custom={"tables": 32}, progress=False)
    assert run.steps >= TINY["steps"] and ce.load_agent(run).policy.algo == "Reinforce"


def test_its_table_has_every_planned_run():
    rows = study.read_rows(RESULTS / "runs.csv")
    assert len(rows) == sum(len(plan_runs(read_sweep(file))) for file in RESULTS.glob("*.yaml"))
    assert networks_table.table(rows) in PAGE
