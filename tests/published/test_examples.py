"""The scripts in `examples/` run. Its networks and its algorithm have tests of its own."""

import runpy

import crazy_eights as ce
from crazy_eights.agents.asking import with_act
from examples import callback, clone_expert, open_spiel_bot
from tests.support.checkout import ROOT
from tests.support.tiny import TINY, logged


def run(name):
    return runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")


def test_an_agent_of_ones_own_beats_random():
    assert run("own_agent")["match"].ci_low > 0.5


def test_house_rules_are_saved_and_played(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run("house_rules")
    assert ce.Rules.load("house.yaml").effect(ce.parse_card("QS")).draw == 5
    assert "expert wins more than its fair share" in capsys.readouterr().out


def test_a_recurrent_agent_plays_in_batches_as_it_does_alone():
    example = run("recurrent_agent")
    assert example["match"].games == 4_000

    class Alone:
        def __init__(self):
            self.act = with_act(example["Recurrent"]()).act

    batched, alone = (ce.evaluate(agent, "greedy", "online", 40) for agent in (example["Recurrent"](), Alone()))
    assert (batched.win_rate, batched.moves_per_hand) == (alone.win_rate, alone.moves_per_hand)


def test_a_clone_of_the_expert_beats_random():
    network, agreement = clone_expert.clone(games=1_500, epochs=2)
    assert agreement > 0.5 and ce.evaluate(network, "random", "online", 4_000).ci_low > 0.55


def test_the_callback_stops_a_run_that_is_good_enough(tmp_path, monkeypatch):
    monkeypatch.setattr(callback, "GOOD_ENOUGH", 0)
    assert ce.train(TINY, steps=1e6, out=tmp_path, callback=callback.watch, progress=False).steps < 1_000
    assert logged(tmp_path, "mine/weight_norm")


def test_a_mixed_strategy_is_measured_exactly():
    example = run("exact_answers")
    match = ce.evaluate(example["response"].agent, example["Thrifty"](), "tiny", 3_000)
    assert match.ci_low < example["response"].win_rate < match.ci_high


def test_a_bot_of_open_spiel_is_seated(capsys):
    open_spiel_bot.main(simulations=5, games=10)
    assert "ISMCTSBot against greedy" in capsys.readouterr().out
