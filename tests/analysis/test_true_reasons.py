"""Over many positions, every fact is a difference between the two moves, and large enough for their gap.

Each is worked out again here, through `Game` alone.
"""

from itertools import islice

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.analysis.facts import WORTHS, facts_for
from crazy_eights.analysis.moves import moves_of
from crazy_eights.analysis.reasons import reason
from crazy_eights.evaluation.statistics import Estimate
from results.analysis import real_choices

RULES = ["online", {"preset": "switch", "target": 100}, "pesten+sets", "online+online_actions+partners+sets"]


def after(game, move):
    game = game.clone()
    for action in (*move.actions, *[move.naming] * bool(move.naming)):
        if game.decision == "call":
            game.apply("call")
        game.apply(action)
    while game.decision in ("set", "call") and not game.last_hand:
        game.apply("pass" if game.decision == "set" else "call")
    return game


def figure(fact, view, games):
    """What the fact is about, after one move, in its kind's unit and so that more is better."""
    rules, seat, first = view.rules, view.seat, games[0]
    hand = first.hand(seat)
    plain = [card for card in hand if not rules.is_wild(card)]

    def share(test):
        return np.mean([*map(test, games)])

    def can_play(game):
        return game.legal_actions()[0] <= 52

    def holds_suit(game):
        return any(card // 13 == game.suit and not rules.is_wild(card) for card in game.hand(fact["seat"]))

    return {
        "stuck": lambda: 1 - share(can_play),
        "partner_follows": lambda: share(can_play),
        "partner_suit": lambda: share(holds_suit),
        "penalty": lambda: first.penalty * (first.player == fact["seat"]) + (first.penalty > 0),
        "spares_partner": lambda: -first.penalty * (first.player == fact["seat"]),
        "plays_again": lambda: first.player == seat,
        "holds_up": lambda: first.player != fact["seat"],
        "partner_plays": lambda: first.player in view.partners,
        "saves_wild": lambda: hand.count(ce.parse_card(fact["card"])) * (1 + 3 * fact["last"]),
        "saves_action": lambda: hand.count(ce.parse_card(fact["card"])),
        "fewer_cards": lambda: -len(hand),
        "own_suit": lambda: (cards := sum(card // 13 == first.suit for card in plain)) + (cards > 0),
        "more_suits": lambda: len({card // 13 for card in plain}),
        "keeps_set": lambda: -len({card % 13 for card in plain}),
        "keeps_pair": lambda: -len({card % 13 for card in plain}),
        "sheds": lambda: -sum(map(rules.points, hand)),
        "rank": lambda: sum(each.rank == card % 13 for card in hand for each in view.unseen),
    }[fact["kind"]]()


def test_each_fact_tells_the_moves_apart_by_enough():
    kinds, generator = set(), np.random.default_rng(0)
    for rules in map(ce.Rules.load, RULES):
        choices = real_choices(rules, [ce.load_agent("expert")] * rules.players, iter(range(100)))
        views = (view for game, _ in choices if len((view := game.view()).hand) > 2 and view.decision == "turn")
        for view in islice(views, 0, 450, 3):
            moves = [move for move in moves_of(view) if move.cards and len(move.cards) < len(view.hand)]
            if len(moves) < 2:
                continue
            best, other = (moves[place] for place in generator.choice(len(moves), 2, replace=False))
            games, lead = [*islice(ce.Sampler(view, 0), 40)], generator.uniform(0, 0.15)
            held = np.concatenate([game.to_table()["held"] for game in games])
            for fact in facts_for(view, best, other, held, lead):
                ours, theirs = (figure(fact, view, [after(game, move) for game in games]) for move in (best, other))
                gap = float(ours) - float(theirs)
                assert gap > 0 and gap * WORTHS[fact["kind"]] >= lead / 3 - 1e-9, (fact, best, other, view)
                if fact.keys() & {"drew_turns_ago", "lacks", "named"}:  # a cause that is about the suit
                    assert after(games[0], best).suit != after(games[0], other).suit
                kinds |= {fact["kind"], *fact.keys() & {"by_rank", "drew_turns_ago"}}
    assert kinds >= {"stuck", "by_rank", "drew_turns_ago", "keeps_set", "partner_suit", "saves_action", "rank", "sheds"}


def test_a_draw_on_a_suit_is_no_reason_between_two_cards_of_it():
    view = ce.position("online", "4D 2D 9C", "7D", [3, 5], lacks={1: "D"}, gone="4C 4H 4S")
    analysis = ce.analyse(view, precision=0.02, threads=1)
    assert analysis.best.move == "4D" and "diamonds" not in analysis.reason
    assert analysis.facts[0]["kind"] == "stuck" and analysis.facts[0].keys() & {"by_rank", "cards_that_follow"}


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["You", "mcFly"], "mcFly drew on hearts last turn, and so will be stuck"),
        (["West", "You"], "You drew on hearts last turn, and so will be stuck"),
        (["West", "You"], "saves West's 8♠"),
        ([], "Seat 1 drew on hearts"),
    ],
)
def test_names_stay_as_given_and_take_no_verb_that_could_be_wrong(names, words):
    stuck = {"kind": "stuck", "seat": 1, "suit": "H", "chance": 0.9, "otherwise": 0.2, "drew_turns_ago": 1}
    facts, view = (
        [stuck, {"kind": "saves_wild", "card": "8S", "last": False}],
        ce.position("online", "7H 8S", "7S", [2, 2]),
    )
    assert words in reason("7H", "8S clubs", Estimate(0.05, 0.04, 0.06), facts, view, names)


@pytest.mark.slow
def test_at_least_85_percent_of_the_leads_of_three_points_have_a_reason():
    choices = islice(real_choices("online", [ce.load_agent("hard")] * 2, iter(range(200, 299))), 0, 700, 7)
    analyses = [ce.analyse(game.view(), precision=0.025, threads=1) for game, _ in choices]
    clear = [each for each in analyses if min((move.loss for move in each.moves if move.loss_high), default=0) >= 0.03]
    assert len(clear) > 20 and np.mean([bool(each.facts) for each in clear]) >= 0.85
