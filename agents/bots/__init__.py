"""The compiled players: the baselines, `expert`, and the lapses that any agent can be given."""
