"""The bundle's analysis and review under house rules, with a policy that reads v1."""

import numpy as np
import pytest
from hypothesis import given

import crazy_eights as ce
from crazy_eights.analysis.facts import facts_for
from crazy_eights.analysis.moves import in_words, moves_of
from crazy_eights.analysis.reasons import reason
from crazy_eights.evaluation.statistics import Estimate
from tests.support.any_rules import any_rules, examples
from tests.support.bundles import random_policy, run_node, words_of, write_site
from tests.support.checkout import ROOT
from tests.support.table import deal, play, wander

HOUSES = ["pesten", "online+sets", "pesten+sets+partners", "switch+sets+partners+penalty_scoring"]
SOURCES = f"""
    const names = ["analysis/facts", "moves", "reading"];
    const modules = await Promise.all(names.map((name) => import(`{(ROOT / "web" / "bot").as_uri()}/${{name}}.mjs`)));
    const {{ factsFor, movesOf, readQuestion }} = Object.assign({{}}, ...modules);
"""
EVIDENCE = {"drew_turns_ago", "lacks", "cards_that_follow", "cards_that_follow_other", "named", "by_rank"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), random_policy(depth=1, kind="cards_v1"))


def choices(rules, seed=0, moves=60):
    games = (game for game, _ in zip(wander(ce.Game(rules, seed), seed), range(moves), strict=False))
    return [game.clone() for game in games if len(game.legal_actions()) > 1]


def hands_of(game):
    return [game.hand(seat) for seat in range(game.rules.players)]


def test_the_moves_and_their_facts_are_pythons(folder):
    often_skipping = {"preset": "online+sets+partners", "hand_size": 3, "effects": dict.fromkeys("2345679", "skip")}
    settings = [*HOUSES, often_skipping, often_skipping] * 3
    examples(20)(given(any_rules(house=True, max_moves=300))(lambda rules: settings.append(rules)))()
    games = [game for seed, rules in enumerate(settings) for game in choices(rules, seed)[::2]]
    script = """
        return given.map(([view, hands]) => {
          const position = readQuestion(view, {});
          const moves = movesOf(position);
          const facts = (move, place) => factsFor(position, move, moves.at(place - 1), [hands]);
          return [moves, moves.slice(0, 4).map(facts)];
        });
    """
    found = run_node(folder, SOURCES + script, [[game.view().to_json(), hands_of(game)] for game in games])
    kinds = set()
    for game, (listed, all_facts) in zip(games, found, strict=True):
        moves = moves_of(view := game.view())
        assert [" ".join(map(ce.action_name, move)) for move in listed] == [move.name for move in moves]
        held = np.array([[sum(1 << card for card in set(hand)) for hand in hands_of(game)]])
        for place, facts in enumerate(all_facts):
            ours, theirs = (
                [{key: fact[key] for key in fact.keys() - EVIDENCE} for fact in each]
                for each in (facts, facts_for(view, moves[place], moves[place - 1], held))
            )
            assert ours == theirs, view.to_json()
            kinds |= {fact["kind"] for fact in facts}
    assert kinds >= {"partner_plays", "partner_follows", "plays_again", "penalty", "fewer_cards", "sheds", "goes_out"}


def test_a_set_or_a_penalty_that_keeps_the_turn_is_one_turn_since_a_draw(folder):
    hands = ["KH 2C 5H 5D 9D", "6S 6C 5C 4D QD"]
    game = deal("online+online_actions+sets", hands, "JH", "KS 3S 7S 9S", penalty_ends_turn=False)
    play(game, "KH pass draw KS pass draw 3S pass 6S 6C pass 2C pass draw 5C pass")
    script = """
        const position = readQuestion(given.view, {});
        const [hearts, diamonds] = movesOf(position).filter((move) => move.length > 1 && move[1] < 52);
        return factsFor(position, hearts, diamonds, [given.hands])[0];
    """
    fact = run_node(folder, SOURCES + script, {"view": game.view().to_json(), "hands": hands_of(game)})
    assert (fact["kind"], fact["suit"], fact["drew_turns_ago"]) == ("stuck", "H", 3)


def test_every_move_has_a_chance_and_pythons_words_and_hints_agree_through_a_set(folder):
    views = [game.view() for rules in HOUSES for game in choices(rules, 1, 30)[::2]]
    script = """
        const bot = await loadBot(bytes, { untrained: "ignore" });
        const game = new Game({ preset: "online+sets", decks: 2, hand_size: 14 }, 1);
        const followed = [];
        for (let planned = []; !game.done; ) {
          if (game.legalMoves().length === 1 && game.decision === "set") game.apply("pass");
          else {
            const { move, rest = [], moves } = bot.analyse(game.view());
            const isPlanned = (each) => `${planned}` === `${[each.move, ...(each.rest ?? [])]}`;
            if (game.decision === "set") followed.push(moves.find(isPlanned).lossLow <= 0);
            game.apply(move);
            planned = rest;
          }
        }
        return [given.map((view) => bot.analyse(view)), followed, bot.review(game.record()).decisions];
    """
    analyses, followed, mistakes = run_node(folder, script, [view.to_json() for view in views])
    assert len(followed) > 3 and all(followed) and not mistakes
    for view, found in zip(views, analyses, strict=True):
        moves = found["moves"]
        assert len(moves) == len(moves_of(view)) and all(0 <= each["winChance"] <= 1 for each in moves)
        assert [each["name"] for each in moves] == [in_words(words_of(each), view.rules) for each in moves]
        if found["facts"]:
            lead = Estimate(0.5, 0.4, 0.6)
            theirs = [reason(words_of(found), words_of(each), lead, found["facts"], view) for each in moves[1:]]
            assert found["reason"].partition(" It is close")[0] in theirs


def test_a_review_takes_a_set_as_one_decision(folder):
    game = deal("online+sets", ["5H 5C 5D", "KC QD 4S"], "JH")
    play(game, "5H 5C")
    unfinished = ce.Record.of(game).to_json()
    play(game, "pass KC")
    script = "const bot = await loadBot(bytes); return given.map((record) => bot.review(record))"
    nothing, review = run_node(folder, script, [unfinished, ce.Record.of(game).to_json()])
    (decision,) = review["decisions"]
    assert (nothing["choices"], review["choices"], decision["played"]["name"]) == (0, 1, "just 5♥ then 5♣")
    assert (decision["best"]["winChance"], decision["facts"]) == (1, [{"kind": "goes_out"}])
