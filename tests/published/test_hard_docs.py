"""The figures of `docs/hard.md`, and the commands that make them."""

from collections import Counter

import crazy_eights as ce
from crazy_eights.export.positions import web_settings
from crazy_eights.training.recipes.sources import load_recipe
from results import company, hard, hard_tables, hoarding, specialists, study
from tests.support.checkout import ROOT, page


def test_the_page_has_the_stored_figures():
    for passage in hard_tables.passages().values():
        assert " ".join(passage.split()) in " ".join(page("hard").split())


def test_the_stored_figures_meet_the_aims():
    strength, rivals, tables = (
        study.read_rows(ROOT / "results" / f"{name}.csv") for name in ("hard", "specialists", "company")
    )
    against_expert = [row for row in strength if row["part"] in (hard.WEB, hard.PRESETS)]
    assert hard_tables.above_the_fair_share(against_expert) == "50 of 50"
    assert min(float(row["win_rate_low"]) for row in rivals) >= 0.495
    own = [row for row in tables if row["agent"] == "hard"]
    too_long = [(row["preset"], row["players"]) for row in own if float(row["over_300_high"]) > 0.04]
    assert too_long == [("switch+reshuffle", "2")]  # the one miss, which the page gives
    assert max(float(row["over_1000_high"]) for row in own) <= 0.005


def test_the_card_covers_the_settings_and_presets_of_training_and_mixtures_that_it_never_drew():
    recipe, parts = load_recipe("hard"), {}
    for case in hard.cases():
        parts.setdefault(case.part, set()).add(case.rules)
    assert parts[hard.WEB] == set(web_settings()) and len(parts[hard.PRESETS]) == 14
    assert parts[hard.WEB] | parts[hard.PRESETS] <= set(recipe.rules)
    assert len(parts[hard.MIXTURES] - set(recipe.seated_rules)) == 20
    assert {rules.players for rules in recipe.rules} == set(range(2, 8))


def test_the_studies_still_run(tmp_path, monkeypatch):
    one_of_each = list({(case.part, case.part == hard.ALONE and case.setting): case for case in hard.cases()}.values())
    monkeypatch.setattr(hard, "cases", lambda: one_of_each)
    monkeypatch.setattr(company, "WEB_GAMES", ("online",))
    monkeypatch.setattr(company, "TARGETS", (10,))
    monkeypatch.setattr(company, "PRESETS", ["switch"])
    monkeypatch.setattr(hoarding, "MATCHES", hoarding.MATCHES[::4])
    for module in (hard, company, hoarding):
        module.main(["--games", "10", "--out", str(tmp_path)])
    assert Counter(row["part"] for row in study.read_rows(tmp_path / "hard.csv"))[hard.ALONE] == 3
    lengths = {row["agent"]: float(row["moves_per_hand"]) for row in study.read_rows(tmp_path / "company.csv")}
    assert lengths.keys() == {"hard", "hard_v1", "greedy"} and min(lengths.values()) > 10


def test_a_specialist_is_as_brisk_as_hard_and_has_its_kind_of_network():
    specialist, general = load_recipe(specialists.RECIPE), load_recipe("hard")
    assert (specialist.brisk, specialist.briskness.cost) == (True, general.briskness.cost)
    assert (specialist.network.kind, specialist.opponents) == (general.network.kind, "self")
    assert {ce.Rules.load(name).players for name in specialists.PRESETS} == {2}
