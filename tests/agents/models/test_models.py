"""ONNX and SB3 models as agents."""

import pickle

import gymnasium
import numpy as np
import onnx
import pytest
from gymnasium.wrappers import DtypeObservation, FlattenObservation, NormalizeObservation, TransformObservation
from onnx import TensorProto, helper, numpy_helper
from sb3_contrib import QRDQN, MaskablePPO
from scipy.special import softmax
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import crazy_eights as ce
from crazy_eights.agents.networks.trial_inputs import trial_inputs
from crazy_eights.envs.layout import LAYOUTS
from tests.support.seats import ENV_ID

pytestmark = pytest.mark.filterwarnings("ignore:.*forfeits the game")  # PPO and DQN know no masks

WEIGHTS = np.random.default_rng(0).normal(size=(514, 61)).astype(np.float32)


def linear_model(path, rows="N", weights=WEIGHTS, then=(), **saving):
    """As another tool might write it: floats in, no mask and no value. `then` are operators after the product."""
    given = helper.make_tensor_value_info("x", TensorProto.FLOAT, [rows, len(weights)])
    result = helper.make_tensor_value_info(f"y{len(then)}", TensorProto.FLOAT, [rows, weights.shape[1]])
    nodes, constants = [helper.make_node("MatMul", ["x", "w"], ["y0"])], [numpy_helper.from_array(weights, "w")]
    nodes += [helper.make_node(operator, [f"y{place}"], [f"y{place + 1}"]) for place, operator in enumerate(then)]
    graph = helper.make_graph(nodes, "linear", [given], [result], constants)
    onnx.save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 18)]), path, **saving)
    return path


@pytest.mark.parametrize("options", [{}, {"rows": 1}, {"save_as_external_data": True}])
def test_an_onnx_model_from_elsewhere_plays_its_best_legal_score(tmp_path, options):
    agent, (observations, masks) = ce.load_agent(linear_model(tmp_path / "Mine.ONNX", **options)), trial_inputs(50)
    expected = np.where(masks, observations @ WEIGHTS, -np.inf).argmax(1).tolist()
    for each in (agent, pickle.loads(pickle.dumps(agent))):
        assert each.act_batch(observations, masks).tolist() == expected


@pytest.mark.parametrize("then", [[], ["Softmax"], ["Softmax", "Identity"], ["LogSoftmax"], ["LogSoftmax", "Exp"]])
def test_an_onnx_actor_is_sampled_by_its_own_probabilities(tmp_path, then):
    agent = ce.load_agent(linear_model(tmp_path / "actor.onnx", weights=WEIGHTS / 20, then=then), 0, sample=True)
    observations, masks = trial_inputs(50)
    expected = softmax(np.where(masks, observations @ WEIGHTS / 20, -np.inf), axis=1)
    assert agent.probabilities_batch(observations, masks) == pytest.approx(expected, abs=1e-4)
    drawn = np.mean([np.eye(61)[agent.act_batch(observations, masks)] for _ in range(400)], axis=0)
    assert drawn == pytest.approx(expected, abs=0.1)


@pytest.mark.filterwarnings("error")
def test_a_model_in_half_precision_plays(tmp_path):
    model = onnx.load(path := linear_model(tmp_path / "half.onnx", then=["Cast"]))
    model.graph.node[-1].attribute.append(helper.make_attribute("to", TensorProto.FLOAT16))
    model.graph.output[0].type.tensor_type.elem_type = TensorProto.FLOAT16
    onnx.save(model, path)
    observations, masks = trial_inputs(50)
    scores = ce.load_agent(path).assess(observations, masks)[0]
    assert np.isfinite(scores).all() and scores[masks] == pytest.approx((observations @ WEIGHTS)[masks], abs=1)


def test_scores_that_are_never_negative_are_not_taken_for_probabilities(tmp_path):
    agent, (observations, masks) = ce.load_agent(linear_model(tmp_path / "q.onnx", then=["Relu"])), trial_inputs(50)
    assert agent.assess(observations, masks)[0][masks] == pytest.approx(
        (observations @ WEIGHTS).clip(0)[masks], abs=0.01
    )


def test_an_actor_that_is_sure_of_an_illegal_move_plays_a_legal_one(tmp_path):
    agent = ce.load_agent(linear_model(tmp_path / "actor.onnx", then=["Hardmax"]), 0, sample=True)
    observations, masks = trial_inputs(50)
    actions, wanted = agent.act_batch(observations, masks), (observations @ WEIGHTS).argmax(1)
    assert masks[range(50), actions].all() and not masks[range(50), wanted].all()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weights": WEIGHTS[:99]}, "is no observation"),
        ({"weights": WEIGHTS[:, :9]}, r"gave \(16, 9\)"),
        ({"rows": 8}, "dynamic"),
    ],
)
def test_a_model_that_does_not_fit_is_refused_in_one_line(tmp_path, options, cause):
    with pytest.raises(ValueError, match=f"^[^\\n]*{cause}[^\\n]*$"):
        ce.load_agent(linear_model(tmp_path / "mine.onnx", **options))


def test_an_onnx_model_may_take_some_arrays_of_v1_by_name(tmp_path):
    seen, mask = ce.Game("pesten", 0).observe(observation="v1")
    model = onnx.load(path := linear_model(tmp_path / "table.onnx", weights=(weights := WEIGHTS[: len(seen["table"])])))
    model.graph.input[0].name = model.graph.node[0].input[0] = "table"
    onnx.save(model, path)
    scores = ce.load_agent(path).assess({name: part[None] for name, part in seen.items()}, np.ones_like(mask)[None])[0]
    assert scores[0] == pytest.approx(seen["table"] @ weights, abs=1e-4)


@pytest.mark.parametrize("content", [b"", b"<!doctype html>"])
def test_what_is_no_model_is_refused(tmp_path, content):
    (tmp_path / "mine.onnx").write_bytes(content)
    with pytest.raises(ValueError, match="cannot be played as an ONNX model"):
        ce.load_agent(tmp_path / "mine.onnx")


@pytest.mark.parametrize(("history", "normalise"), [(0, False), (8, False), (0, True)])
def test_a_maskable_model_plays_as_it_predicts(tmp_path, history, normalise):
    env = ce.sb3_env("online", 8, seed=0, history=history)
    env = VecNormalize(env) if normalise else env
    model = MaskablePPO("MultiInputPolicy" if history else "MlpPolicy", env, n_steps=8, n_epochs=1, seed=0).learn(64)
    observations, masks, *tokens = inputs = trial_inputs(200, history)
    seen = {"observation": observations, "history": tokens[0]} if history else observations
    expected = model.predict(env.normalize_obs(seen) if normalise else seen, action_masks=masks, deterministic=True)[0]
    model.save(tmp_path / "model")
    for source in [model] if normalise else [model, f"sb3:{tmp_path}/model.zip", f"SB3: {tmp_path}/model"]:
        assert ce.load_agent(source).act_batch(*inputs).tolist() == expected.tolist()
    assert ce.evaluate(model, "greedy", "online", 20).games == 20


@pytest.mark.parametrize(("algorithm", "history"), [(MaskablePPO, 0), (MaskablePPO, 8), (DQN, 0)])
def test_a_model_on_v1_plays_as_it_predicts_under_its_house_rules(tmp_path, algorithm, history):
    rules = ce.Rules.load("pesten", hand_size=4)
    settings = {"rules": rules, "observation": "v1", "history": history}
    env = gymnasium.make(ENV_ID, **settings) if algorithm is DQN else ce.sb3_env(num_envs=2, **settings)
    (model := briefly_trained(algorithm, env, "MultiInputPolicy")).save(tmp_path / "model.zip")
    rows, masks, *tokens = trial_inputs(50, history, [rules], LAYOUTS[1])
    seen, masks = LAYOUTS[1].present(rows), np.ones_like(masks) if algorithm is DQN else masks
    told = {} if algorithm is DQN else {"action_masks": masks}
    expected = model.predict(seen | {"history": tokens[0]} if history else seen, deterministic=True, **told)[0]
    for source in (model, f"sb3:{tmp_path}/model.zip"):
        assert ce.load_agent(source).act_batch(seen, masks, *tokens).tolist() == expected.tolist()
        assert ce.evaluate(source, "greedy", games=4).rules == rules


def test_a_model_on_v0_is_refused_a_house_rule():
    with pytest.raises(ValueError, match=r"MaskablePPO reads .* cannot show sets .* v1"):
        ce.evaluate(MaskablePPO("MlpPolicy", ce.sb3_env("online", 2)), "greedy", "sets", 4)


def test_what_a_model_on_v1_last_saw_tells_its_rules_and_its_wrappers():
    env, later = gymnasium.make("CrazyEights-v1"), ce.Rules.load("pesten+sets", players=3, target=150)
    model = briefly_trained(MaskablePPO, env, "MultiInputPolicy")
    model.set_env(gymnasium.make("CrazyEights-v1", rules=later))
    assert ce.load_agent(model.learn(8)).trained_on == [later]
    model.set_env(TransformObservation(env, lambda seen: {name: part / 2 for name, part in seen.items()}, None))
    with pytest.raises(ValueError, match="a wrapper had changed"):
        ce.load_agent(model.learn(8))


def briefly_trained(algorithm, env, policy="MlpPolicy"):
    settings = {"buffer_size": 100} if algorithm is DQN else {"n_steps": 8, "batch_size": 8, "n_epochs": 1}
    return algorithm(policy, env, seed=0, **settings).learn(32)


@pytest.mark.parametrize(("algorithm", "history"), [(MaskablePPO, 0), (MaskablePPO, 8), (DQN, 0)])
def test_a_normalized_model_plays_with_its_statistics_or_not_at_all(tmp_path, algorithm, history):
    plain = make_vec_env(ENV_ID, 2, env_kwargs={"history": history})
    model = briefly_trained(algorithm, VecNormalize(plain), "MultiInputPolicy" if history else "MlpPolicy")
    model.save(path := tmp_path / "model.zip")
    model.get_vec_normalize_env().save(tmp_path / "statistics.pkl")
    for source in [f"sb3:{path}", algorithm.load(path), *([] if algorithm is DQN else [algorithm.load(path, plain)])]:
        with pytest.raises(ValueError, match="trained under VecNormalize"):
            ce.load_agent(source)
    restored = ce.load_agent(algorithm.load(path, VecNormalize.load(tmp_path / "statistics.pkl", plain)))
    inputs = trial_inputs(50, history)
    for agent in (restored, pickle.loads(pickle.dumps(restored))):
        assert np.array_equal(agent.assess(*inputs)[0], ce.load_agent(model).assess(*inputs)[0])


@pytest.mark.parametrize("algorithm", [PPO, DQN])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda env: env,
        lambda env: DtypeObservation(env, np.float32),
        lambda env: VecNormalize(DummyVecEnv([lambda: env]), norm_obs=False),
    ],
    ids=["bare", "floats", "normalized rewards"],
)
def test_a_model_that_saw_the_games_own_values_plays_from_its_file(tmp_path, algorithm, wrap):
    model, inputs = briefly_trained(algorithm, wrap(gymnasium.make(ENV_ID))), trial_inputs(50)
    model.save(path := tmp_path / "model.zip")
    for source in (f"sb3:{path}", algorithm.load(path)):
        assert np.array_equal(ce.load_agent(source).assess(*inputs)[0], ce.load_agent(model).assess(*inputs)[0])


@pytest.mark.parametrize(
    ("algorithm", "make"),
    [
        (MaskablePPO, lambda rules: ce.sb3_env(rules, 2)),
        (MaskablePPO, lambda rules: VecNormalize(ce.sb3_env(rules, 2, history=4), norm_obs=False)),
        (DQN, lambda rules: gymnasium.make(ENV_ID, rules=rules)),
    ],
)
def test_without_rules_a_model_plays_those_of_its_environment(tmp_path, algorithm, make):
    env = make(rules := ce.Rules.load("online", hand_size=3, effects={"7": "skip"}))
    model = briefly_trained(algorithm, env, "MlpPolicy" if env.observation_space.shape else "MultiInputPolicy")
    model.save(tmp_path / "model.zip")
    for source in (model, model.policy, f"sb3:{tmp_path}/model.zip"):
        assert ce.evaluate(source, "greedy", games=4).rules == rules
    with pytest.warns(UserWarning, match="not on classic"):
        ce.evaluate(model, "greedy", "classic", 4)


def test_a_model_that_went_on_under_other_rules_does_not_claim_its_first(tmp_path):
    briefly_trained(MaskablePPO, ce.sb3_env("online", 2)).save(path := tmp_path / "model.zip")
    MaskablePPO.load(path, ce.sb3_env("switch", 2)).learn(16).save(path)
    assert ce.load_agent(f"sb3:{path}").trained_on == [ce.Rules.load("switch")]


@pytest.mark.parametrize(
    ("options", "is_found"),
    [
        ({"preset": "online"}, True),
        ({"preset": "online+draw_one", "players": 3, "target": 100}, True),
        ({"wild_rank": "5"}, False),
    ],
)
def test_a_model_whose_space_has_no_rules_plays_the_presets_that_it_last_saw(options, is_found):
    rules = ce.Rules.load(options)
    model = briefly_trained(MaskablePPO, FlattenObservation(gymnasium.make(ENV_ID, rules=rules)))
    assert ce.load_agent(model).trained_on == [rules] * is_found


def logarithms(env):
    return TransformObservation(env, np.log1p, gymnasium.spaces.Box(0, 6, (514,)))


@pytest.mark.parametrize(
    "wrap",
    [
        NormalizeObservation,
        logarithms,
        lambda env: VecNormalize(DummyVecEnv([lambda: logarithms(env)])),
        lambda env: TransformObservation(env, np.log1p, None),  # which SB3 casts back to bytes
        lambda env: TransformObservation(env, lambda seen: seen / 255, None),
    ],
)
def test_a_model_that_saw_through_another_wrapper_is_refused(tmp_path, wrap):
    model = briefly_trained(MaskablePPO, wrap(gymnasium.make(ENV_ID)))
    model.save(tmp_path / "model.zip")
    for source in (model, f"sb3:{tmp_path}/model.zip"):
        with pytest.raises(ValueError, match="observations that a wrapper had changed"):
            ce.load_agent(source)


@pytest.mark.parametrize("algorithm", [PPO, DQN, QRDQN])
def test_a_model_that_knows_no_masks_plays_only_legal_moves(tmp_path, algorithm):
    settings = {"n_steps": 8} if algorithm is PPO else {"buffer_size": 100}
    model = algorithm("MlpPolicy", ce.sb3_env("online", 8), seed=0, **settings)
    model.save(tmp_path / "model.zip")
    here = ce.evaluate(model, "greedy", "online", 100)
    assert ce.evaluate(f"sb3:{tmp_path}/model.zip", "greedy", "online", 100).win_rate == here.win_rate > 0


def test_a_model_that_has_learnt_travels_to_workers():
    model = MaskablePPO("MlpPolicy", ce.sb3_env("online", 8), n_steps=8, n_epochs=1, seed=0).learn(64)
    there, here = (ce.evaluate(model, "greedy", "online", 100, workers=workers).win_rate for workers in (2, 1))
    assert there == here


def test_a_bare_zip_is_not_unpickled(tmp_path):
    (path := tmp_path / "model.zip").write_bytes(b"PK")
    with pytest.raises(ValueError, match=r"can run any code; if you trust the file, name it as sb3:.*model\.zip"):
        ce.load_agent(path)
    with pytest.raises(ValueError, match="could not be loaded as an SB3 model"):
        ce.load_agent(f"sb3:{path}")


def test_a_model_of_another_game_is_refused():
    with pytest.raises(ValueError, match="PPO was not made for this game"):
        ce.load_agent(PPO("MlpPolicy", "CartPole-v1"))
