import json
from html.parser import HTMLParser

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.evaluation.curves import Curve, Sweep
from crazy_eights.evaluation.reports.curve_plots import plot_curves, plot_sweep
from crazy_eights.evaluation.reports.page import report
from crazy_eights.evaluation.reports.plots import plot_head_to_head
from tests.support.chromium import PHONE, browser  # noqa: F401

AWKWARD = "_<script>alert(1)</script> & $x^$"


def score(rate):
    return {"win_rate": rate, "ci_low": rate - 0.01, "ci_high": rate + 0.01, "games": 1000}


def curve(label, rates, stride=1000):
    points = [{"steps": stride * place, "seconds": place, **score(rate)} for place, rate in enumerate(rates)]
    return {"version": 1, "label": label, "opponent": "greedy", "points": points}


def sweep():
    runs = [
        {"name": "a", "algo": "ppo", "seed": 0, "curve": curve("a", [0.4, 0.5, 0.6]), "final": {"greedy": score(0.60)}},
        {
            "name": "b",
            "algo": "ppo",
            "seed": 1,
            "curve": curve("b", [0.2, 0.4], 2000),
            "final": {"greedy": score(0.62)},
        },
        {"name": "c", "algo": "dqn", "seed": 0, "curve": curve("c", []), "final": {}},
    ]
    return {"version": 1, "kind": "sweep", "runs": [run | {"rules": "online", "settings": {"a": 1}} for run in runs]}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def tournament():
    return ce.tournament({AWKWARD: "random", "greedy": "greedy", "uniform": "uniform"}, games=400)


def test_one_page_holds_everything_and_names_stay_text(tmp_path, tournament):
    tournament.save(tmp_path / "tournament.json")
    ce.compare("greedy", "random", games=100).save(tmp_path / "comparison.json")
    for name, data in (("curve", curve(AWKWARD, [0.4, 0.55])), ("sweep", sweep())):
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.json").write_text(json.dumps(data))
    main(["report", *map(str, tmp_path.iterdir()), "--out", str(tmp_path / "page.html"), "--title", AWKWARD])

    page = Page((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert page.tags.count("img") == 4
    assert "script" not in page.tags
    assert all(link.startswith("data:") for link in page.links)
    for expected in (AWKWARD, "paired difference", "55.0% (54.0 to 56.0)", "61.0% (48.3 to 73.7)"):
        assert expected in page.text


def test_the_heat_map_puts_the_strongest_first(tournament):
    axes = plot_head_to_head(tournament).axes[0]
    assert axes.get_yticklabels()[0].get_text() == "greedy"
    assert axes.images[0].get_array()[0, 1] == tournament.head_to_head[1][0].value


def test_seeds_are_averaged_at_the_same_steps():
    lines = plot_sweep(Sweep.model_validate(sweep())).axes[0].lines
    assert lines[2].get_ydata() == pytest.approx([0.3, 0.4, 0.5])


def test_runs_are_grouped_by_the_settings_that_vary():
    data = sweep()
    data["runs"][1]["settings"] = {"a": 2}
    assert list(Sweep.model_validate(data).groups()["online"]) == ["ppo a=1", "ppo a=2", "dqn"]


def test_a_curve_can_be_plotted_against_time(tmp_path):
    (tmp_path / "curve.json").write_text(json.dumps(curve("run", [0.4, 0.5])))
    assert plot_curves([tmp_path], x="seconds").axes[0].lines[0].get_xydata().tolist() == [[0, 0.4], [1, 0.5]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer"),
        ({"kind": "recipe"}, "holds no match"),
        ({"rules": "rules.yaml"}, "cannot name a file"),
        ({"ratings": []}, "do not fit 3 agents"),
        ({"games": "many"}, "games"),
        ({"ratings": [{"value": float("nan"), "ci_low": 0, "ci_high": 0}] * 3}, "finite"),
    ],
)
def test_a_damaged_result_is_refused_by_name(tmp_path, tournament, change, message):
    (tmp_path / "bad.json").write_text(json.dumps(tournament.to_dict() | change))
    with pytest.raises(ValueError, match=rf"bad\.json: .*{message}"):
        report([tmp_path / "bad.json"])


def test_an_input_cannot_be_overwritten_by_a_slip(tmp_path, tournament, capsys):
    tournament.save(path := tmp_path / "result.json")
    with pytest.raises(SystemExit):
        main(["report", str(path), "--out", str(path)])
    assert "ends in .html" in capsys.readouterr().err
    assert json.loads(path.read_text()) == tournament.to_dict()


def test_a_page_given_for_a_result_is_refused_with_what_to_give(tmp_path, tournament):
    for name in ("page.html", "page.json"):
        (tmp_path / name).write_text(report([tournament]) if name == "page.html" else "\ufeff <!doctype html>", "utf-8")
        with pytest.raises(ValueError, match=rf"{name} cannot be read as a result \(not valid JSON.*; give the JSON"):
            report([tmp_path / name])


def test_runs_of_one_recipe_are_told_apart(tmp_path):
    folders = [tmp_path / name for name in ("monday/run", "tuesday/run", "other")]
    for folder, label in zip(folders, ("PPO on online", "PPO on online", "DQN on online"), strict=True):
        folder.mkdir(parents=True)
        (folder / "curve.json").write_text(json.dumps(curve(label, [0.4, 0.5])))

    def legend(sources):
        return [text.get_text() for text in plot_curves(sources).axes[0].get_legend().texts]

    labels = ["PPO on online (monday/run)", "PPO on online (tuesday/run)", "DQN on online"]
    assert legend(folders) == labels
    assert all(label in Page(report(folders)).text for label in labels)
    assert legend([Curve.load(folder) for folder in folders[:2]]) == ["PPO on online", "PPO on online #2"]


def test_a_verdict_gives_the_margin_and_its_interval(tournament):
    match, comparison = ce.evaluate("greedy", "uniform", games=400), ce.compare("uniform", "greedy", games=400)
    lead, low, high = (100 * (share - 0.5) for share in (match.win_rate, match.ci_low, match.ci_high))
    assert match.summary().verdict.endswith(f"by {lead:.1f} percentage points (95% interval {low:.1f} to {high:.1f}).")
    assert f"less than greedy, by {-100 * comparison.win_difference.value:.1f} " in comparison.summary().verdict
    gap = tournament.rating_gaps[1][0]
    assert (
        f"by {gap.value:.0f} Elo (95% interval {gap.ci_low:z.0f} to {gap.ci_high:.0f})" in tournament.summary().verdict
    )


def test_on_a_phone_every_figure_is_on_the_screen(browser, tournament):  # noqa: F811
    curves = [Curve.model_validate(curve("a long name " * 5, [0.4, 0.5]))]
    subjects = [tournament, tournament.matches[0], ce.compare("greedy", "random", games=100), *curves]
    page = browser.new_page(**PHONE)
    page.set_content(report([*subjects, Sweep.model_validate(sweep())]))
    measure = "all => all.map((each) => each.getBoundingClientRect().left + each.scrollWidth)"
    assert max(page.eval_on_selector_all("td, img, p", measure)) <= PHONE["viewport"]["width"]
    scales = page.eval_on_selector_all("img", "all => all.map((each) => each.width / each.naturalWidth)")
    assert len(scales) == 4 and min(scales) > 0.7, "a figure's text is too small to read"


def test_the_curves_and_the_sweep_of_a_larger_table_show_the_fair_share(tmp_path, capsys):
    small = "--set players=3 --set ppo.tables=8 --set evaluation.games=12 --set evaluation.final_games=12"
    main([*f"sweep --algo ppo --steps 64 --workers 1 {small} --out".split(), str(tmp_path)])
    out, lines = capsys.readouterr()
    assert "33.3%)" in out and "(fair share 33.3%)" in lines
    (run,) = (path for path in tmp_path.iterdir() if path.is_dir())
    for source, figure in ((run, plot_curves([run])), (tmp_path, plot_sweep(tmp_path))):
        assert "(fair share 33.3%)</td>" in report([source])
        assert [text.get_text() for text in figure.axes[0].texts] == ["fair share 33.3%"]
    assert not plot_curves([Curve(**curve("two players", [0.5, 0.6]), fair_share=0.5)]).axes[0].texts
    mixed = plot_curves([Curve(**curve(f"{share}", [0.4, 0.6]), fair_share=share) for share in (0.25, 0.5)])
    assert [text.get_text() for text in mixed.axes[0].texts] == ["fair share 25.0%", "fair share 50.0%"]
