"""Either of `act` and `act_batch` is enough, and a batch agent can keep a memory for each player."""

import io
import sys

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from tests.support.tiny import TINY

RULES = ce.Rules.load("mau_mau", players=3, target=40)


class Counting:
    """Its move depends on how many decisions it has made in this game."""

    def __init__(self):
        self.counts = np.full((4096, 7), 99)

    def seed(self, seed):
        pass

    def act_batch(self, observations, masks, context):
        players = context.tables, context.seats
        self.counts[players] = counts = np.where(context.first, 0, self.counts[players] + 1)
        return (masks.cumsum(1) > (counts % masks.sum(1))[:, None]).argmax(1)


def alone(seed, agents):
    game = ce.Game(RULES, seed)
    while not game.done:
        legal = game.legal_actions()
        game.apply(agents[game.player](game) if legal[1:] else legal[0])
    return game.scores


def counting_by_hand():
    made = []
    return lambda game: (made.append(0), game.legal_actions()[(len(made) - 1) % len(game.legal_actions())])[1]


def test_a_memory_for_each_table_and_seat_lasts_one_game():
    tables = ce.LearnerTables(RULES, 6, Counting())
    for seeds in (np.arange(6), np.arange(6, 12)):
        tables.reset(0, seeds=seeds)
        while len((decisions := tables.decisions()).rows):
            tables.act(decisions.rows, decisions.masks.argmax(1))
        for row, seed in enumerate(seeds):
            agents = [counting_by_hand() for _ in range(3)]
            agents[tables.learner_seats[row]] = lambda game: game.legal_actions()[0]
            assert tables.arena.tables["scores"][row, :3].tolist() == alone(seed, agents)


@pytest.mark.parametrize("options", ["", "(miss_catch=1e-9)"])
def test_one_view_at_a_time_it_knows_a_new_game_too(options):
    agent = ce.load_agent(f"{__name__}:Counting{options}")
    for seed in range(4):
        on_views = [lambda game: agent.act(game.view())] * 3
        assert alone(seed, on_views) == alone(seed, [counting_by_hand() for _ in range(3)])


def test_an_evaluation_leaves_its_memory_alone():
    agent = Counting()
    assert ce.evaluate(agent, agent, RULES, 60).win_rate == pytest.approx(1 / 3)
    assert (agent.counts == 99).all()


BATCH_ONLY = """
class Trained:
    def act_batch(self, observations, masks):
        return masks.argmax(axis=1)
"""


@pytest.mark.parametrize(
    "command",
    [
        "evaluate mine.py:Trained greedy --games 20",
        "evaluate greedy mine.py:Trained(forget_call=0.5) --games 20 --workers 2",
        "tournament mine.py:Trained random --games 20",
        "collect mine.py:Trained mine.py:Trained --games 5 --out mine.npz",
        "train tiny.yaml --opponents mine.py:Trained",
        "exploit mine.py:Trained --recipe tiny.yaml",
        "play mine.py:Trained --hint mine.py:Trained --rules online --seed 2 --save game.json",
    ],
)
def test_every_command_takes_an_agent_with_only_act_batch(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO("hint\nquit\n"))
    (tmp_path / "mine.py").write_text(BATCH_ONLY)
    (tmp_path / "tiny.yaml").write_text(repr(TINY))
    main(command.split())
    out, err = capsys.readouterr()
    assert "Trained" in out + err or "mine.npz" in out
    assert "failed" not in out + err
