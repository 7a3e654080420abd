"""Makes a variation of your own, saves it for `--rules`, and plays it: `python examples/house_rules.py`."""

import crazy_eights as ce

rules = ce.Rules.load("online", players=3, target=100, effects={"Q": "skip", "QS": {"draw": 5}})
rules.save("house.yaml")
print(ce.evaluate("expert", "greedy", rules="house.yaml", games=3_000))
