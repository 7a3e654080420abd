"""PPO: its settings, its rollout buffer and its learner. Importing the settings loads no torch."""
