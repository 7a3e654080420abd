"""Compiles everything once. Test workers would otherwise each do it, and race to write the same cache."""

import gymnasium

import crazy_eights as ce

if __name__ == "__main__":
    ce.View.from_json(ce.Game("online", seed=0).view().to_json()).history()

    batch = ce.vector_env("online", num_envs=2, seed=0)
    batch.reset()
    batch.step(batch.sample_actions())

    further = ce.vector_env("online", num_envs=2, seed=0, skip_forced=True, history=4)
    further.step(ce.load_agent("greedy").label(further))

    seats = gymnasium.make_vec("CrazyEights-v0", 2, rules="online")
    _, info = seats.reset(seed=0)
    seats.step(info["action_mask"].argmax(axis=1))

    ce.evaluate("search(playouts=20)", "expert", rules="online", games=4)
    ce.evaluate("hard", "hard_v1", rules="online", games=4)
    ce.evaluate("hard", "greedy", rules="online", games=4, luck_adjusted=True)
    ce.analyse(ce.position({"preset": "online", "target": 100}, "7H 8S", "7S", [2, 2]), seconds=0.01)
    ce.best_response(ce.solve("tiny", exploitability=0.1), "tiny")
