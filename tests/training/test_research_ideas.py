"""A recurrent state, an auxiliary loss, a critic that sees the hands, and ordered sequences."""

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file

import crazy_eights as ce
from crazy_eights.agents.asking import with_act
from crazy_eights.agents.networks.live import NetworkAgent
from crazy_eights.export.onnx_alone import export_onnx
from crazy_eights.training.algorithms.on_policy import Rollout
from crazy_eights.training.algorithms.rollout_buffer import VALUE
from crazy_eights.training.launch import advance_run
from crazy_eights.training.learners import make_learner, make_network
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.checkpoint import load_checkpoint
from crazy_eights.training.runs.folder import RunFolder
from examples import recurrent_network
from examples.hidden_cards import AllSeeing, Guessing
from examples.recurrent_network import Remembering
from examples.sequences import OneStep
from tests.support.tiny import TINY, logged

RECURRENT = TINY | {"rules": "online", "network": {"kind": Remembering, "width": 8, "narrow": 4}}


def collected(settings, rollouts=2, size=256):
    """The batches of an untrained network's last rollout."""
    torch.manual_seed(0)
    network = make_network(load_recipe(settings))
    tables = ce.LearnerTables(settings["rules"], 32, "self", lock_step=False, observation=network.layout.name)
    tables.reset(0)
    rollout = Rollout(network, steps=24)
    for _ in range(rollouts):
        rollout.collect(tables)
    return network, list(rollout.sequences(size))


def test_sequences_are_in_order_with_their_table_seat_and_hidden_hands():
    _, batches = collected(RECURRENT | {"rules": {"preset": "online", "players": 3}})
    assert len(batches) == 3 and max(batch.lengths.max() for batch in batches) > 5
    for batch in batches:
        seen = ce.vector_env("online", 1, observation="memory").layout.present(batch.features.observations)
        assert torch.equal(batch.hidden_hands[:, 0], seen["hand"].float())
        assert torch.equal(batch.hidden_hands.sum(2), seen["sizes"][:, 1:].float())
        for rows in torch.arange(len(batch.actions)).split(batch.lengths.tolist()):
            assert len({*zip(batch.tables[rows].tolist(), batch.seats[rows].tolist(), strict=True)}) == 1
            assert not batch.first[rows[1:]].any() and not batch.rewards[rows[:-1]].any()
            for earlier, events in zip(batch.actions[rows[:-1]], seen["events"][rows[1:]], strict=True):
                assert events.all() or events[events > 0][0] == 163 + earlier  # they start with its own last move
        assert not batch.features.state[batch.first].any() and batch.features.state[~batch.first].any(1).all()


def test_a_sequence_is_learnt_from_as_it_was_played_and_through_its_state():
    network, (batch, *_) = collected(RECURRENT)
    starts = batch.features.places == 0
    state = (batch.features.state * starts[:, None]).requires_grad_()  # the later ones must be worked out
    scores, values = network.judge(batch.features._replace(state=state))
    chosen = scores.log_softmax(1).gather(1, batch.actions[:, None])[:, 0]
    assert torch.allclose(values, batch.values, atol=1e-5) and torch.allclose(chosen, batch.log_chances, atol=1e-5)
    values[batch.features.places == 2].sum().backward()
    assert torch.equal(state.grad.any(1)[starts], batch.lengths > 2)


@pytest.fixture(scope="module")
def recurrent_run(tmp_path_factory):
    """With self-play and a pool, under rules that make it brisk, and paused on the way."""
    settings = RECURRENT | {"rules": {"preset": "reshuffle", "max_moves": 40}, "opponents": "self=1,pool=1,greedy=1"}
    folder = RunFolder(tmp_path_factory.mktemp("run"))
    advance_run(load_recipe(settings), folder, True, {}, seconds=0)
    assert not folder.finished
    return ce.train(out=folder.path, resume=True, progress=False)


def test_its_policy_file_and_its_export_play_as_the_network_does(recurrent_run, tmp_path):
    agent, network = ce.load_agent(recurrent_run), make_network(recurrent_run.recipe)
    network.load_weights(agent.policy.weights)

    class OneViewAtATime:
        def __init__(self):
            self.act = with_act(ce.load_agent(recurrent_run)).act

    class Forgetful:
        observation = "memory"

        def act_batch(self, observations, masks, context):
            return agent.act_batch(observations, masks, context=context._replace(first=context.tables >= 0))

    players = [agent, NetworkAgent(network, agent.style), export_onnx(agent, tmp_path, 50)[0], OneViewAtATime()]
    *same, other = (
        ce.evaluate(each, "greedy", agent.trained_on[0], 60).points_lead for each in [*players, Forgetful()]
    )
    assert len(set(same)) == 1 and other not in same
    with pytest.raises(ValueError, match="context"):
        agent.act_batch(*(part[None] for part in ce.Game("online", 0).raw_observation(0, agent.layout)))


def test_what_cannot_be_trained_is_refused_at_the_start(tmp_path):
    for settings, cause in [
        (RECURRENT | {"algo": "dqn"}, "has a state, which dqn"),
        (TINY | {"ppo.critic": "greedy"}, "expected a class"),
        (TINY | {"ppo.critic": Guessing}, "failed on observations v1 and hidden hands"),
        (TINY | {"evaluation.validation": True}, "needs evaluation.rules"),
    ]:
        with pytest.raises(ValueError, match=cause):
            ce.train(settings, out=tmp_path, progress=False)


def test_an_auxiliary_loss_trains_its_head_which_nothing_else_does(tmp_path):
    ce.train(TINY | {"network": {"kind": Guessing}, "steps": 12_000}, out=tmp_path, progress=False)
    (_, first), *_, (_, last) = logged(tmp_path, "train/auxiliary_loss")
    assert last < 0.75 * first and ce.evaluate(tmp_path, games=10).games == 10


@pytest.mark.parametrize("backend", ["compiled", "torch"])
def test_a_critic_gives_the_advantages_and_stays_out_of_the_policy(tmp_path, backend):
    settings = TINY | {"ppo.critic": AllSeeing, "backend": backend}
    learner = make_learner(
        recipe := load_recipe(settings), make_network(recipe), {"greedy": ce.load_agent("greedy")}, None, 0
    )
    learner.tables.reset(0)
    (rollout := learner.rollout_buffer).fill(learner.tables)
    seen = rollout.privileged.observations(rollout.ready), rollout.privileged.hidden_hands(rollout.ready)
    assert np.allclose(rollout.samples[rollout.ready, VALUE], rollout.critic._module(*seen).detach(), atol=1e-5)

    advance_run(recipe, folder := RunFolder(tmp_path), True, {}, seconds=0)
    learner.restore(saved := load_checkpoint(folder.checkpoint)[1]["learner"])
    assert all(torch.equal(each, saved[name]) for name, each in learner.checkpoint().items() if "critic" in name)
    run = ce.train(out=tmp_path, resume=True, progress=False)
    assert load_file(folder.best).keys() == run.recipe.network.weight_shapes().keys()
    assert logged(tmp_path, "train/critic_loss")


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings", [{"algo": OneStep, "custom.tables": 512}, {"ppo.critic": AllSeeing}], ids=["sequences", "critic"]
)
def test_the_examples_learn(settings, tmp_path):
    run = ce.train(
        settings, steps=400_000, out=tmp_path, progress=False, evaluation={"times": 1, "final_opponents": "greedy"}
    )
    assert run.final["greedy"]["ci_low"] > 0.55


@pytest.mark.slow
def test_the_recurrent_example_beats_itself_without_its_state(tmp_path):
    settings = {"steps": 400_000, "progress": False, "evaluation": {"times": 1, "final_opponents": None}}
    runs = [
        ce.train(recurrent_network.RECIPE, out=tmp_path / str(each), **settings, **{"network.remembers": each})
        for each in (True, False)
    ]
    remembering, forgetting = (ce.benchmark(run, "memory", games=10_000).tasks[0].win_rate for run in runs)
    assert remembering.ci_low > forgetting.ci_high
