"""Facts in plain words."""

from crazy_eights.analysis.facts import Fact
from crazy_eights.envs.cards import SUITS, card_name, parse_card, suit_name
from crazy_eights.envs.rules import Rules
from crazy_eights.evaluation.statistics import Estimate

MOST_FACTS = 2
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def reason(best: str, other: str, lead: Estimate, facts: list[Fact], rules: Rules) -> str:
    """Why `best` beats `other`, both in words. Without a clear lead there are no facts."""
    points = f"{100 * lead.value:.1f} ±{100 * lead.margin:.1f} percentage points"
    if lead.ci_low <= 0:
        return f"It is too close to call between {best} and {other}: the difference is {points}."
    if not facts:
        return f"No simple fact puts {best} ahead of {other}. The margin of {points} comes from the playouts."
    subjects = [_as_subject(best), f"{_as_subject(best)} also"]
    return " ".join(_sentence(*each, best, other, rules) for each in zip(facts, subjects, strict=False))


def _sentence(fact: Fact, subject: str, best: str, other: str, rules: Rules) -> str:
    suit = _suit(fact["suit"], rules) if "suit" in fact else ""
    card = card_name(parse_card(fact["card"]), rules.deck) if "card" in fact else ""
    after = f"after {other if _as_subject(other).startswith('Playing') else _as_subject(other).lower()}"
    match fact:
        case {"kind": "goes_out"}:
            return f"{subject} empties your hand."
        case {"kind": "calls"}:
            return "Calling costs nothing, and silence can cost you cards."
        case {"kind": "catches"}:
            return "Catching makes the silent player draw."
        case {"kind": "penalty", "seat": seat, "cards": cards, "answers": answers}:
            unless = f", unless it has an answer, as it does {_often(answers)}" if answers >= 0.05 else ""
            return f"{subject} makes seat {seat} draw {_number(cards)} and lose its turn{unless}."
        case {"kind": "plays_again"}:
            return f"{subject} gives you another turn, and you have a card to follow it."
        case {"kind": "holds_up", "seat": seat, "cards": cards}:
            return f"{subject} keeps the turn from seat {seat}, which has only {_counted(cards, 'card')}."
        case {"kind": "stuck", "chance": chance, "otherwise": otherwise}:
            cause, who = _evidence(fact, rules)
            stuck, other_stuck = round(10 * chance), round(10 * otherwise)
            odds = f"{who} can hardly ever follow" if stuck == 10 else f"{_often(chance)} {who} cannot follow"
            rest = f"is stuck {_often(otherwise)}" if other_stuck else "nearly always can"
            return f"{cause} {odds} {best}, while {after} it {rest}."
        case {"kind": "saves_wild", "last": last}:
            later = "for later" if best in ("draw", "pass") else "for when you are stuck"
            return f"{subject} saves your {card} {'to go out on' if last else later}."
        case {"kind": "fewer_cards", "cards": cards, "otherwise": otherwise}:
            return f"{subject} leaves you {_counted(cards, 'card')}, against {_number(otherwise)} {after}."
        case {"kind": "own_suit", "cards": cards, "otherwise": otherwise}:
            kept = _number(otherwise) if otherwise else "none"
            rest = f"{after} it would be {_suit(fact['other_suit'], rules)}, with {kept}"
            return f"{subject} leaves {suit} in play, with {_number(cards)} more in your hand; {rest}."
        case {"kind": "sheds", "points": points, "otherwise": otherwise, "fewest": fewest}:
            danger = f", with an opponent down to {_counted(fewest, 'card')}" if fewest <= 3 else ""
            return f"{subject} sheds {points} points rather than {otherwise}{danger}."
        case {"kind": "rank", "unseen": unseen, "otherwise": otherwise}:
            mates = f"{_counted(unseen, 'unseen card')} of its rank, against {_number(otherwise)} for {other}"
            return f"{subject} gets rid of the card that is harder to match later: {card} has {mates}."
    raise AssertionError(fact)


def _evidence(fact: Fact, rules: Rules) -> tuple[str, str]:
    """The start of the sentence, and how it then refers to the seat."""
    seat, suit = fact["seat"], _suit(fact["suit"], rules)
    if "named" in fact:
        return f"Seat {seat} has just named {_suit(fact['named'], rules)}, so", "it"
    if turns := fact.get("drew_turns_ago"):
        when = "in its last turn" if turns == 1 else f"{_number(turns)} turns ago"
        return f"Seat {seat} drew on {suit} {when}, so", "it"
    if "lacks" in fact:
        return f"Seat {seat} has no {suit}, so", "it"
    if (cards := fact.get("cards_that_follow")) is not None:
        return f"With {_counted(cards, 'unseen card')} to fit,", f"seat {seat}"
    return "Going by what is known of its hand,", f"seat {seat}"


def _suit(letter: str, rules: Rules) -> str:
    return suit_name(SUITS.index(letter), rules.deck)


def _as_subject(move: str) -> str:
    if move in ("draw", "pass", "call", "catch"):
        return f"{move.capitalize()}ing"
    if move.startswith("joker"):
        return f"Playing the {move}"
    return f"Naming {move}" if move.isalpha() else f"Playing {move}"


def _often(chance: float) -> str:
    tenths = round(10 * chance)
    if tenths in (0, 10):
        return "nearly always" if tenths else "hardly ever"
    return f"{tenths} time{'s' * (tenths > 1)} in 10"


def _number(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def _counted(number: int, noun: str) -> str:
    return f"{_number(number)} {noun}{'s' * (number != 1)}"
