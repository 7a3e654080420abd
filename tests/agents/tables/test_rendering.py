"""An environment with one learner renders only what the learner may know."""

from functools import partial

import gymnasium
import numpy as np
import pytest
from stable_baselines3.common.vec_env import DummyVecEnv

import crazy_eights as ce
from crazy_eights.envs.render import RENDER_MODES
from tests.support.seats import ENV_ID

FORMS = {
    "single": partial(gymnasium.make, ENV_ID),
    "native": partial(gymnasium.make_vec, ENV_ID, 2),
    "sync": partial(gymnasium.make_vec, ENV_ID, 2, "sync"),
    "sb3": partial(ce.sb3_env, num_envs=2),
}


def dealt(env, own, hidden):
    """The learner leads from seat 0, on the 7 of hearts."""
    cards = [card for pair in zip(own.split(), hidden.split(), strict=True) for card in pair]
    options = {"seat": 0, "dealer": 1, "stock": [*cards, "7H"]}
    if hasattr(env, "set_options"):
        env.set_options(options)
        env.reset()
    else:
        env.reset(options=options)
    return env


@pytest.mark.parametrize(
    ("form", "mode"), [*((form, mode) for form in FORMS for mode in RENDER_MODES), ("looped sb3", "rgb_array")]
)
def test_the_learners_cards_show_and_the_opponents_do_not(capsys, form, mode):
    make = FORMS.get(form, lambda **settings: DummyVecEnv([partial(gymnasium.make, ENV_ID, **settings)]))

    def shown(own, hidden):
        frames = dealt(make(rules={"hand_size": 2}, render_mode=mode), own, hidden).render()
        return capsys.readouterr().out if mode == "human" else frames

    assert np.array_equal(shown("2H 9C", "8S KH"), shown("2H 9C", "3D 4D"))
    assert not np.array_equal(shown("2H 9C", "8S KH"), shown("2H 5C", "8S KH"))


def test_the_open_hand_is_the_learners_in_every_seat_and_to_the_end():
    env = gymnasium.make(ENV_ID, rules={"preset": "online", "players": 3}, render_mode="ansi")
    for game in range(3):
        env.reset(seed=None if game else 0)
        over = False
        while not over:
            over, view = env.step(env.action_masks().argmax())[2], env.view()
            for seat, line in enumerate(env.render().splitlines()[1:4]):
                size = view.hand_sizes[seat]
                assert sum(map(line.count, "♣♦♥♠")) == (size if seat == view.seat else 0)
                assert seat == view.seat or f" {size} card" in line


def test_tables_of_two_sizes_are_tiled():
    env = ce.sb3_env(["online", "big_table"], 2, seed=0, render_mode="rgb_array")
    env.reset()
    assert len(env.render()) == 2 * len(env.get_images()[1])


def test_a_batch_renders_only_if_it_was_made_to():
    env = FORMS["native"]()
    env.reset(seed=0)
    with pytest.raises(ValueError, match="with a render_mode"):
        env.render()
