"""The games that the page offers with a policy, as its `settings.mjs` reads them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.presets import PRESETS, preset_file

OWN_RULES = "own"  # the page's name for a policy's rules that are none of its games
# With their presets. On `classic`, the first player wins `sets` by drawing the stock, and a partner draws it too.
GAMES = {name: f"online+{name}" if name in ("online_actions", "sets", "partners") else name for name in PRESETS}

_TITLES = {"mau_mau": "Mau-Mau", "ocho_loco": "Ocho Loco", "ocho_loco_40": "Ocho Loco, 40 cards"}
# In place of descriptions that state the table's size or the game's length, which the person sets
_NOTES = {
    "classic": "Eights are wild, and you may draw as often as you like.",
    "penalty_scoring": "Cards left in hand count against you, and the lowest total wins.",
    "big_table": "Two decks, and five cards each.",
    "sets": "Online, but you may play several cards of one rank in a turn.",
    "partners": "Online, in two teams on alternate seats. Partners win together.",
    "tiny": "Eight cards, two in each hand.",
    "small": "Ten cards, three in each hand.",
}


def home_rules(policy: Policy) -> Rules:
    """The web game as it is usually played, if the policy knows that; otherwise the first rules of its training."""
    usual = Rules.load("online", target=100)
    return usual if usual in policy.rules else policy.rules[0]


def preset_of(rules: Rules, among: Iterable[str] = PRESETS) -> str | None:
    """The preset that they are, but for the table's size and the game's length."""
    table = {name: getattr(rules, name) for name in ("players", "target", "max_moves")}
    for preset in among:
        with suppress(ValueError):  # its deck is too small for that table
            if Rules.load(preset, **table) == rules:
                return preset
    return None


def offered_games(policy: Policy) -> dict[str, Any]:
    """With the one that the page starts with."""
    home, layout = home_rules(policy), policy.architecture.layout
    games = [_game(name) for name, preset in GAMES.items() if layout.shows(Rules.load(preset))]
    usual = {preset: name for name, preset in GAMES.items()}.get(preset_of(home, GAMES.values()) or "")
    if not usual:
        about = {"title": "The bot's own rules", "note": "The rules that this bot was trained on."}
        games.insert(0, {"name": OWN_RULES, **about, "rules": home.to_dict(), "actions": None})
    table = {"rules": usual or OWN_RULES, "players": home.players, "target": home.target}
    return {"GAMES": games, "USUAL": table, "HOUSE_RULES": layout.shows_house_rules}


def _game(name: str) -> dict[str, Any]:
    """The web game's action cards can be added to a plain deck that has none."""
    rules = Rules.load(name)
    is_plain = rules.cards == Rules.load("classic").cards and not any(map(rules.effect, rules.cards))
    return {
        "name": name,
        "title": _TITLES.get(name, name.replace("_", " ").capitalize()),
        "note": _NOTES.get(name) or preset_file(name)["description"],
        "rules": {"preset": GAMES[name]},
        "actions": "J" if name == "online_actions" else "off" if is_plain else None,
    }
