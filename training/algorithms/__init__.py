"""A file for each way of learning. Importing this, or their settings, loads no torch."""

# Each one's `Algorithm`, and the packaged recipe with its defaults
ALGORITHMS = {
    "ppo": ("crazy_eights.training.algorithms.ppo:PPO", "default"),
    "dqn": ("crazy_eights.training.algorithms.dqn:DQN", "dqn"),
}
