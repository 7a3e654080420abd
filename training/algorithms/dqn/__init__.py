"""DQN: its settings, its replay buffer and its learner. Importing the settings loads no torch."""
