"""A folder for each way of learning. Importing this loads no torch."""

# Each one's `Algorithm`, and the packaged recipe with its defaults
ALGORITHMS = {
    "ppo": ("crazy_eights.training.algorithms.ppo.learner:PPO", "default"),
    "dqn": ("crazy_eights.training.algorithms.dqn.learner:DQN", "dqn"),
}
