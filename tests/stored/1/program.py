"""A user's program, of the names that the manual shows. It must go on printing `program.txt`."""

import pickle
import tempfile
import zlib
from itertools import islice
from pathlib import Path

import gymnasium
import pettingzoo
from sb3_contrib import MaskablePPO

import crazy_eights as ce
import crazy_eights.envs.view_json
from crazy_eights.evaluation.reports.curve_plots import plot_curves, plot_sweep
from crazy_eights.evaluation.reports.plots import plot_estimates, plot_head_to_head, plot_ratings
from crazy_eights.evaluation.results import load_result

HERE = Path(__file__).parent


class HighFirst:
    def act(self, view):
        plain = [card for card in view.playable if not view.rules.is_wild(card)]
        return max(plain, key=view.rules.points, default=view.legal_moves[0])


def show(what, *values):
    print(f"{what}:", *(zlib.crc32(each.tobytes()) if hasattr(each, "tobytes") else each for each in values))


game, agent = ce.Game("online+draw_one", seed=1), ce.load_agent("expert", seed=0)
guesses = [guess.hand(1 - game.player) for guess in islice(ce.Sampler(game.view(), seed=0), 2)]
while not game.done:
    game.apply(agent.act(game.view()))
show("game", game.winners, game.scores, ce.Record.of(pickle.loads(pickle.dumps(game))).moves[:8], guesses)
show("schema", crazy_eights.envs.view_json.view_schema()["required"])
show("numbers", ce.NAME_SUIT, ce.DRAW, ce.PASS, ce.CALL, ce.CATCH, ce.OBSERVATION_SIZE, ce.SLICES)

env = pettingzoo.make("aec", "CrazyEights-v0", rules="mau_mau")
env.reset(seed=0)
for _ in env.agent_iter():
    observation, reward, terminated, _, info = env.last()
    env.step(None if terminated else observation["action_mask"].argmax())
show("pettingzoo", observation["observation"], reward, info["winners"], info["scores"])

batch = ce.vector_env(["online", "switch"], num_envs=64, seed=0)
batch.reset()
for _ in range(100):
    batch.step(batch.sample_actions())
show("vector", batch.last()[0]["observation"], batch.rewards)

envs = gymnasium.make_vec("crazy_eights:CrazyEights-v0", 16, rules="online")
envs.reset(seed=0)
for _ in range(30):
    observations, rewards, *_ = envs.step(envs.action_masks().argmax(axis=1))
show("gymnasium", observations, rewards)

tables = ce.LearnerTables("online", 16, opponents={"self": 3, "greedy": 1})
tables.reset(seed=0)
for _ in range(30):
    rows, seats, observations, masks = tables.decisions()
    rewards, ended = tables.act(rows, masks.argmax(axis=1))
    tables.restart(ended)
show("self-play", observations, seats)

show("match", ce.evaluate(HighFirst(), "greedy", rules="online", games=40).win_rate)
show("comparison", ce.compare("expert", "greedy", opponent="random", games=200).win_difference.value)
ladder = ce.tournament(["random", "greedy", "expert"], games=200)
show("tournament", ladder.ranking, load_result(HERE / "match.json").games)
figures = plot_head_to_head(ladder), plot_ratings(ladder), plot_estimates({"first": ladder.ratings[0]}, "rating")
show("figures", [len(figure.axes) for figure in (*figures, plot_curves([HERE / "run"]), plot_sweep(HERE / "sweep"))])

single = gymnasium.make("crazy_eights:CrazyEights-v0", rules="online", opponents="greedy")
for each in (single, ce.sb3_env("online", num_envs=2, seed=0)):
    show("stock SB3", MaskablePPO("MlpPolicy", each, n_steps=8, batch_size=8, n_epochs=1).learn(16).num_timesteps)

with tempfile.TemporaryDirectory() as folder:
    run = ce.train(HERE / "self_play.yaml", out=folder, steps=100, start_from=HERE / "run", progress=False)
    show("run", run == ce.Run.load(folder), run.steps >= 100, list(run.final), run.recipe.network.width)
