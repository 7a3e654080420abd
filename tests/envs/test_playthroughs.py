"""A saved game for each preset, so that no change to deals, rules, observations or records goes unnoticed.

After a change that is meant, write them again with `python -m tests.envs.test_playthroughs` and read the diff.
"""

import hashlib

import pytest

from crazy_eights.envs.actions import action_name
from crazy_eights.envs.game import Game
from crazy_eights.envs.record import Record
from crazy_eights.envs.render.text import transcript
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.presets import HOUSE_PRESETS, PRESETS
from tests.support.checkout import ROOT
from tests.support.table import finish

FOLDER = ROOT / "tests" / "playthroughs"


def story(record):
    """The transcript, and digests of what every seat was shown on the way."""
    legal, observations = hashlib.sha256(), hashlib.sha256()
    for game in record.positions():
        legal.update(" ".join(map(action_name, game.legal_actions())).encode())
        for seat in range(game.rules.players):
            # v0 cannot show house rules, and the last bits of v1's floats may differ between processors.
            observations.update((game.history(seat) if game.rules.house_rules else game.observe(seat)[0]).tobytes())
    digests = ["", f"legal moves   {legal.hexdigest()[:16]}", f"observations  {observations.hexdigest()[:16]}", ""]
    return "\n".join([*transcript(record), *digests])


@pytest.mark.parametrize("preset", PRESETS)
def test_the_saved_game_replays_as_it_was_played(preset):
    record = Record.load(FOLDER / f"{preset}.json")
    assert story(record) == (FOLDER / f"{preset}.txt").read_text(encoding="utf-8")
    fresh = Record.of(Game(Rules.load(preset, players=record.rules.players), record.seed))
    assert (fresh.rules, fresh.dealer, fresh.stock) == (record.rules, record.dealer, record.stock)


if __name__ == "__main__":
    for seed, preset in enumerate(sorted(PRESETS, key=HOUSE_PRESETS.__contains__)):
        rules = Rules.load(preset, players=3) if "action" in preset or preset == "last_card" else preset
        record = Record.of(finish(Game(rules, seed), seed))
        record.save(FOLDER / f"{preset}.json")
        (FOLDER / f"{preset}.txt").write_text(story(record), encoding="utf-8")
