"""Training runs that take a fraction of a second."""

from tensorboard.backend.event_processing.plugin_event_accumulator import EventAccumulator

TINY = {
    "rules": {"presets": "online", "max_moves": 8},  # the longest game sets the cost of an evaluation
    "steps": 1_000,
    "threads": 1,
    "device": "cpu",
    "network": {"width": 8},
    "ppo": {"tables": 128, "n_steps": 2, "batch_size": 128, "precision": "float32"},
    "dqn": {"tables": 128, "learning_starts": 200, "batch_size": 128, "buffer_size": 50_000},
    "evaluation": {"times": 2, "games": 20, "final_games": 20, "final_opponents": ["greedy"]},
}
TINY_RUN = "ppo-online-max_moves=8-seed0"  # its name in a sweep


def logged(run, tag):
    """The steps and values that TensorBoard shows for a tag."""
    events = EventAccumulator(str(run / "tensorboard"), size_guidance={"tensors": 0}).Reload()
    return [(event.step, event.tensor_proto.float_val[0]) for event in events.Tensors(tag)]
