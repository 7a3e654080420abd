"""The games that the page offers, and the one that a policy is most at home in."""

from typing import Any

from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.presets import PRESETS, preset_file

OWN = "own"  # the name of a policy's rules that are no preset
_TITLES = {"mau_mau": "Mau-Mau", "ocho_loco": "Ocho Loco", "ocho_loco_40": "Ocho Loco, 40 cards"}


def home_rules(policy: Policy) -> Rules:
    """The web game as it is usually played, if the policy knows that; otherwise the first rules of its training."""
    usual = Rules.load("online", target=100)
    return usual if usual in policy.rules else policy.rules[0]


def preset_of(rules: Rules) -> str | None:
    """The preset that they are, but for the table's size and the game's length."""
    table = {name: getattr(rules, name) for name in ("players", "target", "max_moves")}
    for name in PRESETS:
        try:
            if Rules.load(name, **table) == rules:
                return name
        except ValueError:  # its deck is too small for that table
            continue
    return None


def offered_games(policy: Policy) -> dict[str, Any]:
    """As the page's `offered.mjs` names them."""
    home = home_rules(policy)
    games, usual = [*map(_game, PRESETS)], preset_of(home)
    if not usual:
        about = {"title": "The bot's own rules", "description": "The rules that this bot was trained on."}
        games.insert(0, {"name": OWN, **about, "rules": home.to_dict(), "actions": None})
    return {"GAMES": games, "USUAL": {"rules": usual or OWN, "players": home.players, "target": home.target}}


def _game(name: str) -> dict[str, Any]:
    """The web game's action cards can be added to a plain deck that has none."""
    rules = Rules.load(name)
    is_plain = rules.cards == Rules.load("classic").cards and not any(map(rules.effect, rules.cards))
    return {
        "name": name,
        "title": _TITLES.get(name, name.replace("_", " ").capitalize()),
        "description": preset_file(name)["description"],
        "rules": {"preset": name},
        "actions": "J" if name == "online_actions" else "off" if is_plain else None,
    }
