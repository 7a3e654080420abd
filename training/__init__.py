"""PPO, DQN, self-play, run folders and sweeps."""
