"""Any rules in plain words. The sentences are in `configs/words/rules.yaml`."""

from typing import Any

from crazy_eights.envs.cards import JOKER, RANKS, SUITS, card_code, parse_card, rank_of
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.rules.card_names import CardNames
from crazy_eights.envs.rules.options import DECKS, JOKER_POINTS, PLAIN_OPTIONS
from crazy_eights.envs.rules.phrases import Phrases


def explain(rules: RulesLike, names: CardNames | None = None) -> dict[str, str]:
    """A paragraph for each part of the game, by heading. Without `names`, cards are written as in `Q♠`."""
    rules = Rules.load(rules)
    phrases, deck_size = Phrases("rules", rules.deck), len(rules.cards) // rules.decks
    own_points = dict(rules.own_points_in_force)
    effects = {card: _working_effect(rules, card) for card in rules.cards}
    values = {name: getattr(rules, name) for name in (*PLAIN_OPTIONS, "house_rules")} | {
        "deck_size": deck_size,
        "whole_deck": deck_size == len(DECKS[rules.deck]),
        "jokers": JOKER in rules.cards,
        "joker_points": JOKER_POINTS,
        "action_cards": _grouped(rules, effects),
        "penalties": any(effect["draw"] for effect in effects.values()),
        "wild_answers": any(each["stacks"] or each["cancels"] for card, each in effects.items() if rules.is_wild(card)),
        "own_values": _grouped(rules, {card: {"points": own_points.get(card)} for card in rules.cards}),
        "usual_ranks": [_usual_rank(rules, card) for card in rules.cards if card not in own_points],
    }
    if names:
        phrases.steps["card"] = lambda code: names.action(parse_card(code))
        phrases.steps["rank"] = lambda code: names.ranks[RANKS.index(code)]
        phrases.steps["suit"] = lambda letter: names.suits[SUITS.index(letter)]
    if names and names.is_disguise:
        values |= _in_disguise(rules, names, _grouped(rules, effects))
    paragraphs = phrases.book["paragraphs"].items()
    return {heading: text for heading, phrase in paragraphs if (text := phrases.say(phrase, values))}


def _in_disguise(rules: Rules, names: CardNames, action_cards: list[dict[str, Any]]) -> dict[str, Any]:
    """Every rank is listed with its points, in an order that does not give the usual one away."""

    def by_name(code: str) -> str:
        return names.ranks[RANKS.index(code)] if code in RANKS else "joker"

    points = _grouped(rules, {card: {"points": rules.points(card), "is_listed": True} for card in rules.cards})
    return {
        "whole_deck": False,
        "deck": None,
        "in_disguise": True,
        "ranks": sorted(rules.ranks, key=by_name),
        "house_rules": ["points"],
        "usual_ranks": [],
        "own_values": sorted(points, key=lambda group: by_name(group["codes"][0][:-1])),
        "action_cards": sorted(action_cards, key=lambda group: by_name(group["codes"][0][:-1])),
    }


def _grouped(rules: Rules, fields: dict[int, dict[str, Any]]) -> list[dict[str, Any]]:
    """Cards of one rank with the same fields, of which some are set."""
    groups: dict[object, dict[str, Any]] = {}
    for card in sorted(fields, key=lambda card: (rank_of(card), card)):
        if any(fields[card].values()):
            group = fields[card] | {"rank": card_code(card)[:-1], "codes": []}
            groups.setdefault((rank_of(card), *fields[card].values()), group)["codes"].append(card_code(card))
    return [group | {"whole_rank": len(group["codes"]) == len(rules.suits)} for group in groups.values()]


def _working_effect(rules: Rules, card: int) -> dict[str, Any]:
    """A wild card answers a penalty only where any rank does."""
    is_no_answer = rules.is_wild(card) and rules.stacking != "any"
    return dict(rules.effect(card)) | ({"stacks": False, "cancels": False} if is_no_answer else {})


def _usual_rank(rules: Rules, card: int) -> str:
    return "JK" if card == JOKER else "wild" if rules.is_wild(card) else RANKS[rank_of(card)]
