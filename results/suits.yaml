version: 1
description: The learner of the exploitability studies. It states its network and rates, so new defaults do not alter them.
fit_chance: false
network: {kind: suits_v1}
ppo:
  n_steps: 8
  batch_size: 2048
  optimizer: adam
  learning_rate: 6e-3
  gae_lambda: 0.7
  vf_coef: 0.5
  ent_coef: 0.015
  final_ent_coef: 0.005
dqn: {learning_rate: 3e-3}
