"""The bundle's analysis, review and words."""

import numpy as np
import pytest
from hypothesis import given

import crazy_eights as ce
from crazy_eights.analysis.moves import in_words, moves_of
from crazy_eights.analysis.reasons import reason
from crazy_eights.envs.rules.explain import explain
from crazy_eights.envs.rules.presets import PRESETS
from crazy_eights.evaluation.statistics import Estimate
from crazy_eights.export.browser import policy_of
from crazy_eights.export.positions import sample_positions
from results.analysis import played_by
from tests.support.any_rules import any_rules, examples
from tests.support.bundles import random_policy, run_node, words_of, write_site
from tests.support.endgames import RULES as ENDGAME_RULES
from tests.support.endgames import endgames, the_sure_win
from tests.support.table import deal, play

ANALYSE = """
    const bot = await loadBot(bytes, { untrained: "ignore" });
    return given.map((view) => bot.analyse(view, { strict: typeof view === "string" }));
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), policy_of("hard"))


def position(hand, top, other, rules="online", **facts):
    return {"rules": rules, "hand": hand.split(), "top": top, "hand_sizes": [len(hand.split()), other], **facts}


def test_every_move_has_a_chance_and_the_reason_is_pythons_for_the_same_facts(folder):
    settings = [ce.Rules.load(name) for name in PRESETS]
    settings.append(ce.Rules.load("action_cards", players=4, target=100))
    positions = sample_positions(settings, 900, seed=2)
    texts = [view for view, mask in zip(positions.views, positions.masks, strict=True) if mask[:57].sum() > 1][::8]
    texts += positions.views[:10]
    texts.append(deal("online+online_actions", ["2H 5H 5C", "KC QD 4S"], "9H").view().to_json())
    *analyses, again = run_node(folder, ANALYSE, [*texts, texts[0]])
    assert again == analyses[0]
    kinds = set()
    for view, found in zip(map(ce.View.from_json, texts), analyses, strict=True):
        moves, rules = found["moves"], view.rules
        assert sorted(map(words_of, moves)) == sorted(move.name for move in moves_of(view))
        assert [each["name"] for each in moves] == [in_words(words_of(each), rules) for each in moves]
        chances = [each["winChance"] for each in moves]
        assert chances == pytest.approx(sorted(chances, reverse=True)) and 0 <= chances[-1] <= chances[0] <= 1
        assert [each["loss"] for each in moves] == pytest.approx([chances[0] - chance for chance in chances])
        assert all(each["ciLow"] <= each["winChance"] <= each["ciHigh"] for each in moves)
        assert all(each["lossLow"] <= each["loss"] <= each["lossHigh"] for each in moves)
        assert (words_of(found), found["chanceOf"]) == (words_of(moves[0]), "game" if rules.target else "hand")
        if found["facts"]:
            lead = Estimate(0.5, 0.4, 0.6)
            theirs = [reason(words_of(found), words_of(each), lead, found["facts"], view) for each in moves[1:]]
            assert found["reason"].partition(" It is close")[0] in theirs
            kinds |= {fact["kind"] for fact in found["facts"]}
    assert kinds >= {"saves_wild", "own_suit", "stuck", "rank", "penalty", "endgame", "fewer_cards"}


def test_plain_positions_get_their_known_answers(folder):
    views = [
        position("5H 8S", "JH", 3),
        position("5H", "JH", 3),
        position("2H 5H 5C", "9H", 1, "online+online_actions"),
        position("7H 7C 2D", "7S", 1, lacks={1: ["H"]}),
    ]
    events = [(0, "play", "KH"), (1, "draw", None), (1, "play", "KS")]
    events = [dict(zip(("seat", "type", "card"), each, strict=True)) for each in events]
    views.append(position("8C 4H 3D", "KS", 2, events=events))
    keeps_wild, goes_out, penalty, lacks, drew = run_node(folder, ANALYSE, views)
    assert (keeps_wild["move"], keeps_wild["winChance"]) == ("5H", 1)
    assert keeps_wild["facts"][0] == {"kind": "saves_wild", "card": "8S", "last": True}
    assert 0.03 < keeps_wild["moves"][1]["loss"] < 0.2  # Python's playouts make it 0.10
    assert (goes_out["winChance"], goes_out["reason"]) == (1, "There is no other move.")
    assert penalty["reason"].startswith("Playing 2♥ makes seat 1 draw two")
    assert lacks["reason"].startswith("With no hearts, seat 1") and lacks["moves"][1]["loss"] > 0.03
    assert drew["naming"] == "hearts" and drew["reason"].startswith("Seat 1 drew on hearts last turn, and so")


def test_an_endgame_gets_pythons_exact_values(folder):
    games = [game for rules in ENDGAME_RULES for game in endgames(rules, 16, 4) if not game.rules.house_rules]
    views = [game.view() for game in games if game.decision == "turn"]
    for view, found in zip(views, run_node(folder, ANALYSE, [view.to_json() for view in views]), strict=True):
        theirs = {each.move: each for each in ce.analyse(view, policy="expert", precision=0.2, threads=1).moves}
        for each in found["moves"]:
            other = theirs[words_of(each)]
            assert each["exact"] and each.get("points") == other.points
            assert other.points is not None or each["winChance"] == each["ciLow"] == other.win_chance


def test_a_sure_win_is_one_at_every_level(folder):
    script = """
        const bots = await Promise.all(["easy", "hard", "master"].map((level) => loadBot(bytes, { level })));
        return [bots.map((bot) => bot.analyse(given, { strict: false })), bots[2].choose(given, { strict: false })];
    """
    view = position("10C 6D AS", "QC", 3, "switch", stock_size=0, gone=[*the_sure_win().origin.gone])
    analyses, choice = run_node(folder, script, view)
    assert [(each["winChance"], each["exact"]) for each in analyses] == [(1, False), (1, True), (1, True)]
    assert choice["move"] in ("10C", "AS") and choice["probabilities"][choice["move"]] == choice["winChance"] == 1


def test_masters_chance_in_an_endgame_is_the_solvers(folder):
    script = """
        const bot = await loadBot(bytes, { level: "master" });
        return given.map((view) => bot.choose(view).winChance);
    """
    games = [game for rules in ENDGAME_RULES for game in endgames(rules, 14, 2) if not game.rules.house_rules]
    views = [game.view() for game in games if game.decision == "turn"]
    for view, found in zip(views, run_node(folder, script, [view.to_json() for view in views]), strict=True):
        best = ce.analyse(view, precision=0.05, threads=1).best
        assert found == pytest.approx(best.win_chance, abs=0.15 * (best.points is not None))


def test_the_worst_of_four_cards_is_not_called_better(folder):
    script = """
        const [bot, game] = [await loadBot(bytes), new Game("online", 7)];
        for (let moves = 0; !game.done; ) {
          const legal = game.legalMoves();
          const own = game.view().top === "JS" && legal.includes("8C") ? "8C" : legal.find((move) => move[0] !== "8");
          game.apply(game.player ? bot.choose(game.view()).move : (own ?? legal[0]));
        }
        return (await bot.reviewAsync(game.record(), 0, { most: 2 })).decisions;
    """
    decisions = run_node(folder, script)
    assert decisions
    for decision in decisions:
        theirs = {each.move: each for each in ce.analyse(ce.View.from_json(decision["view"]), precision=0.02).moves}
        played, best = (theirs[words_of(decision[name])] for name in ("played", "best"))
        assert played.loss - best.loss == pytest.approx(decision["loss"], abs=0.07) and best.loss < 0.04


def test_a_chance_is_against_the_level_that_is_played(folder):
    script = """
        const bot = await loadBot(bytes, { level: "easy" });
        const view = new Game({ preset: "online", target: 100 }, 1).view();
        return [bot.analyse(view), bot.analyse(view, { opponent: "hard" })].map(({ winChance }) => winChance);
    """
    against_easy, against_hard = run_node(folder, script)
    assert against_easy > 0.8 and 0.4 < against_hard < 0.6


@pytest.mark.parametrize(("level", "target"), [("easy", None), ("medium", None), ("easy", 100)])
def test_a_lower_levels_own_chance_is_how_often_it_wins(folder, level, target):
    script = """
        const bot = await loadBot(bytes, { level: given.level });
        const views = Array.from({ length: 30 }, (_, seed) => new Game(given.rules, seed).view());
        return views.map((view) => bot.choose(view).winChance);
    """
    rules = {"preset": "online", "target": target}
    wins = ce.evaluate(f"hard(level={level})", "hard", rules, 2000).win_rate
    assert np.mean(run_node(folder, script, {"level": level, "rules": rules})) == pytest.approx(wins, abs=0.06)


def test_an_answer_is_refined_in_slices_until_it_is_called_off(folder):
    script = """
        const [bot, view, stop] = [await loadBot(bytes), given, new AbortController()];
        let [ticks, answers] = [0, []];
        const timer = setInterval(() => ticks++, 1);
        const onUpdate = (answer) => answers.push(answer) === 2 && stop.abort();
        const refining = bot.analyseAsync(view, { strict: false, signal: stop.signal, onUpdate });
        const error = await refining.catch(({ name }) => name);
        clearInterval(timer);
        return [error, ticks, answers, bot.analyse(view, { strict: false })];
    """
    error, ticks, (first, second), at_once = run_node(folder, script, position("5H 8S 9H 2C KD", "JH", 4))
    assert error == "AbortError" and ticks > 5 and first == at_once
    assert max(e["lossHigh"] - e["loss"] for e in second["moves"]) < max(
        e["lossHigh"] - e["loss"] for e in first["moves"]
    )


def test_without_webassembly_the_network_gives_the_same(folder):
    script = """
        const fast = await loadBot(bytes);
        WebAssembly.Module = class { constructor() { throw new WebAssembly.CompileError("refused by the page"); } };
        const seen = observe(new Game("online", 1).view());
        return [fast, await loadBot(bytes)].map((bot) => [...bot.assess(seen).scores]);
    """
    fast, plain = run_node(folder, script)
    assert plain == pytest.approx(fast, abs=1e-4) and plain != fast


def test_a_sites_own_draw_and_pass_are_valued_but_never_advised(folder):
    script = "return (await loadBot(bytes)).analyse(given, { legal: ['pass', 'kh', 'draw'], strict: false })"
    found = run_node(folder, script, position("KH 4D", "5H", 3))
    assert found["move"] == "kh" and {each["move"] for each in found["moves"]} == {"kh", "draw", "pass"}


def test_the_chances_are_near_those_of_pythons_playouts(folder):
    hard, views = ce.load_agent("hard"), []
    for seed in range(12):
        game = ce.Game("online", seed)
        while not game.done and (len(game.actions) < 6 or len(game.view().playable) < 2):
            game.apply(hard.act(game.view()))
        views += [game.view()] * (not game.done)
    gaps = []
    for view, found in zip(views, run_node(folder, ANALYSE, [view.to_json() for view in views]), strict=True):
        played_out = {each.move: each.win_chance for each in ce.analyse(view, precision=0.04, threads=1).moves}
        gaps += [abs(each["winChance"] - played_out[words_of(each)]) for each in found["moves"]]
    assert len(gaps) > 30 and np.mean(gaps) < 0.06


def test_a_review_finds_the_wasted_eight_and_nothing_in_play_that_follows_the_hints(folder):
    game = deal("online", hands=["5H 8S 9H", "KC QD 4S"], starter="JH", stock="2C 3C 4C 6C 7C 9C")
    play(game, "8S clubs KC draw")
    script = """
        const bot = await loadBot(bytes, { level: "easy", random: () => 0.1 });
        const game = new Game({ preset: "mau_mau", target: 15 }, 2);
        for (let naming; !game.done; ) {
          if (game.result) game.nextHand();
          const view = game.view();
          const ask = game.player ? bot.choose : bot.analyse;
          const hint = ask(view);
          if (view.decision === "suit" && naming && naming !== hint.move) throw new Error("the hints disagree");
          if (hint.move !== "call") naming = hint.naming;
          game.apply(hint.move);
        }
        const [whole, unplayed] = [{ most: 3 }, { hand: 9 }].map((options) =>
          bot.review(game.record(), 1, { ...options, opponent: "hard" }));
        return [bot.review(given, 0, { names: ["You", "West"] }), bot.review(game.record()), whole, unplayed];
    """
    wasted, hinted, whole, unplayed = run_node(folder, script, ce.Record.of(game).to_json())
    (decision,) = wasted["decisions"]
    assert (wasted["choices"], decision["number"], words_of(decision["played"])) == (1, 1, "8S clubs")
    assert decision["view"]["hand"] == ["5H", "9H", "8S"] and decision["best"]["move"] in ("5H", "9H")
    assert decision["loss"] > 0.1 and "saves your 8♠" in decision["reason"]
    assert hinted["choices"] > 5 and hinted["decisions"] == []
    losses = [each["loss"] for each in whole["decisions"]]
    assert losses == sorted(losses, reverse=True) and 1 < len(losses) <= 3
    assert (unplayed["choices"], unplayed["decisions"]) == (0, [])


@pytest.mark.slow
def test_a_short_review_finds_the_mistakes_that_cost_most(folder):
    rules = ce.Rules.load("online", target=100)
    records = [ce.Record.of(played_by(["random", "hard"], rules, seed)).to_json() for seed in range(3)]
    script = """
        const bot = await loadBot(bytes);
        const costliest = (record, most) => bot.review(record, 0, { most }).decisions.slice(0, 2);
        return [2, 10].map((most) => given.flatMap((record) => costliest(record, most)));
    """
    found, worst = (sum(each["loss"] for each in decisions) for decisions in run_node(folder, script, records))
    assert found > 0.6 * worst > 0


def test_a_policy_for_points_names_a_move_but_no_chance(tmp_path):
    script = """
        const [bot, game] = [await loadBot(bytes), new Game("online", 7)];
        try { bot.review(game.record()); } catch (error) {
          return [bot.analyse(given, { strict: false }), bot.choose(given, { strict: false }).move, error.message];
        }
    """
    folder = write_site(tmp_path, random_policy(reward="points"))
    found, move, error = run_node(folder, script, position("5H 8S 9H", "JH", 3))
    assert found["move"] == move and {each["winChance"] for each in found["moves"]} == {None}
    assert "trained for points" in error


def test_any_rules_are_put_into_the_words_of_python(folder):
    settings = list(PRESETS)
    examples(60)(given(any_rules())(lambda rules: settings.append(rules)))()
    for source, found in zip(settings, run_node(folder, "return given.map(describeRules)", settings), strict=True):
        rules = ce.Rules.load(source)
        assert found["words"] == explain(rules)
        cards = {ce.card_code(card): [rules.is_wild(card), rules.points(card)] for card in rules.cards}
        assert {code: [card["wild"], card["points"]] for code, card in found["cards"].items()} == cards
