"""A figure's labels can be read and told apart, however many agents there are and whatever they are called."""

import itertools

import pytest

import crazy_eights as ce
from crazy_eights.evaluation.reports.lettering import literals, width_of
from crazy_eights.evaluation.reports.plots import NARROW, plot_head_to_head, plot_ratings

LONG = [f"runs/sweep/ppo-online-learning_rate={rate}-seed0/best.safetensors" for rate in ("1e-3", "3e-3", "1e-2")]


@pytest.mark.parametrize("longest", [12, 18, 36])
def test_long_names_keep_what_tells_them_apart(longest):
    labels = literals([*LONG, "greedy"], longest)
    assert len(set(labels)) == 4 and labels[-1] == "greedy" and max(map(width_of, labels)) <= longest
    assert [rate in label for rate, label in zip(("1e-3", "3e-3", "1e-2"), labels, strict=False)] == [True] * 3


def test_names_that_differ_in_several_places_or_in_none_are_still_distinct():
    names = [f"{'x' * 30}{a}{'y' * 30}{b}{'z' * 30}" for a in "ab" for b in "cd"]
    assert len(set(literals([*names, "same", "same"], 14))) == 6


@pytest.mark.parametrize("agents", [3, 12, 16])
def test_on_a_phone_a_tournament_fits_the_screen_and_no_text_overlaps(agents):
    names = [f"greedy(forget_call=0.{500 + place}, miss_catch=0.5)" for place in range(agents)]
    result = ce.tournament(names, "online", games=20)
    for plot in (plot_head_to_head, plot_ratings):
        figure = plot(result, narrow=True)
        figure.draw_without_rendering()
        (axes,) = figure.axes
        assert figure.get_figwidth() <= NARROW and len({each.get_text() for each in axes.get_yticklabels()}) == agents
        texts = [*axes.texts, *axes.get_yticklabels()]
        assert min(each.get_fontsize() for each in texts) >= 8
        boxes = [each.get_window_extent().padded(-0.5) for each in texts]
        assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))
