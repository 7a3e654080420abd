"""Each part of the browser's search against Python's, on the same input."""

import json
from itertools import islice

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.search.core import Move, Ranking, Search, counted
from crazy_eights.agents.search.endgame import Solver
from crazy_eights.agents.search.evaluators import AgentRollouts
from crazy_eights.agents.search.sampler import CHOICES_READ, _constraints_of
from crazy_eights.agents.search.tally import GROUPS, Outcomes
from crazy_eights.analysis.moves import moves_of
from crazy_eights.analysis.prospects import prospect_facts
from crazy_eights.analysis.seen_game import seen_game
from crazy_eights.envs.views.view import cards_of
from crazy_eights.export.browser import policy_of
from results.analysis import played_by, real_choices
from tests.support import typed_games
from tests.support.bundles import run_node, words_of, write_site
from tests.support.checkout import ROOT
from tests.support.endgames import RULES, endgames
from tests.support.table import wander

# The bundle's network, with the parts that it does not export
PARTS = f"""
    const names = "belief constraints core endgame evaluators ../reading ../table ../observe ../pacing ../arithmetic";
    const imported = (name) => import(`{(ROOT / "web" / "bot" / "search").as_uri()}/${{name}}.mjs`);
    const others = ["../analysis/seen_game", "../analysis/prospects", "../layouts"];
    const modules = await Promise.all([...names.split(" "), ...others].map(imported));
    const parts = Object.assign({{}}, ...modules);
    const {{ atOnce, readQuestion }} = parts;
    const [bot, version] = [await loadBot(bytes), {ce.load_agent("hard").layout.version}];
    const judge = {{
      knowsChances: true,
      style: {{ careless: 0, brisk: "auto" }},
      weigh(position) {{
        const {{ observation: row, mask }} = parts.encode(position, version);
        const observation = parts.present(version, row);
        const {{ scores, value }} = bot.assess({{ observation, mask, moves: position.table.moves }});
        const {{ sides }} = position.table.rules;
        const best = parts.bestOf(position.legal, (each) => scores[each]);
        return {{ scores, best, chance: (value * (sides - 1) + 1) / sides }};
      }},
      act: (position) => judge.weigh(position).best,
      chancesAt(position) {{
        const {{ scores, best }} = judge.weigh(position);
        const weightOf = (action) => Math.exp(scores[action] - scores[best]);
        return (action) => weightOf(action) / parts.sum(position.legal.map(weightOf));
      }},
    }};
    const judgesAt = (position) => position.table.sizes.map(() => judge);
"""


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = write_site(tmp_path_factory.mktemp("site"), policy_of("hard"))
    return lambda script, given=None: run_node(folder, PARTS + script, given)


def positions(rules, count, every=7):
    rules = ce.Rules.load(rules)
    choices = real_choices(rules, [ce.load_agent("hard")] * rules.players, iter(range(1000)))
    views = (view for game, _ in choices if (view := game.view()).stock_size and view.playable[1:])
    return [*islice(views, every, every * (count + 1), every)]


def rollouts_for(view):
    return AgentRollouts(view.rules, [ce.load_agent("hard")] * view.rules.players, 0)


def test_the_constraints_are_the_same(ask):
    settings = [
        "online",
        "mau_mau",
        "pesten+sets",
        "big_table+reshuffle",
        {"preset": "draw_one", "drawn_card": "must_play"},
    ]
    views = [game.view() for rules in settings for game in islice(wander(ce.Game(rules, 1), 1), 5, 200, 13)]
    script = """
        return given.map((view) => {
          const { table, past, seat, hand } = readQuestion(view, {});
          const dealt = parts.Table.dealt(table.rules, past.dealer, past.starter);
          const found = new parts.Constraints(dealt, past.actions, seat, hand);
          const pieces = found.pieces.map(({ card, played, earliest, stop }) => [card, played, earliest, stop]);
          return [found.slots.map(({ owner, arrived }) => [owner, arrived]), pieces, found.choices.length];
        });
    """
    for view, found in zip(views, ask(script, [view.to_json() for view in views]), strict=True):
        slots, pieces, _, _, counts = _constraints_of(view, view.first_table(), view.to_table(), CHOICES_READ)
        pieces = [[each["card"], each["played"], each["earliest"].tolist(), each["stop"]] for each in pieces]
        assert found == [[[each["owner"], each["arrived"]] for each in slots], pieces, counts["choices"][0]]


@pytest.mark.slow
def test_the_beliefs_give_each_card_the_same_chance(ask):
    views, size = (
        [*positions("online", 6, 11), *positions("mau_mau", 4), *positions({"preset": "online", "players": 3}, 2)],
        2000,
    )
    script = f"""
        return given.map((view) => {{
          const position = readQuestion(view, {{}});
          const sample = atOnce(atOnce(parts.beliefOf(position, judgesAt(position), 0, false)).sample({size}));
          return sample.map(({{ hands }}) => hands[(position.seat + 1) % hands.length]);
        }});
    """
    gaps, unread = [], []
    for view, hands in zip(views, ask(script, [view.to_json() for view in views]), strict=True):
        ours = np.bincount(np.concatenate(hands), minlength=53) / size
        samples = rollouts_for(view).belief(view, 0).sample(size), ce.Sampler(view, 0, read_play=False).sample(size)
        theirs, uniform = (each.tables["hands"][:, (view.seat + 1) % view.rules.players].mean(0) for each in samples)
        gaps.append(np.abs(ours - theirs).max())
        unread.append(np.abs(ours - uniform).max())
    assert np.mean(gaps) < 0.06 < np.mean(unread) / 2


def test_the_evaluators_give_the_same_in_the_same_determinizations(ask):
    """Without a reshuffle, nothing else is left to chance."""
    views = [*positions({"voluntary_draw": False}, 3), *positions({"preset": "switch", "players": 3}, 2)]
    cases, expected = [], []
    for view in views:
        rollouts, moves = rollouts_for(view), moves_of(view)[:3]
        sample = rollouts.belief(view, 0).sample(24)
        deals = [
            {
                "hands": [cards_of(hand) for hand in table["hands"][: view.rules.players]],
                "stock": table["stock"][: table["stock_size"]][::-1].tolist(),
                "isShuffled": not table["wilds_returned"],
                **{"seed": 0, "dealer": 0, "place": place},
            }
            for table, place in zip(sample.tables, sample.places, strict=True)
        ]
        cases.append([view.to_json(), deals, [[*move.actions, *[move.naming] * bool(move.naming)] for move in moves]])
        expected += [evaluate(view, sample, moves).chances for evaluate in (rollouts.to_the_end, rollouts.to_values)]
    script = """
        return given.flatMap(([view, deals, moves]) => {
          const position = readQuestion(view, {});
          const rollouts = new parts.Rollouts(position, judgesAt(position), 0);
          return ["toTheEnd", "toValues"].map((name) => atOnce(rollouts[name](position, deals, moves)).chances);
        });
    """
    for found, chances in zip(ask(script, cases), expected, strict=True):
        np.testing.assert_allclose(found, chances, atol=1e-4)


def test_both_look_ahead_to_the_same_fact(ask):
    """Seat 2 has one card and no clubs."""
    view = ce.position("online", "7H 7C 2D", "7S", [3, 9, 1], lacks={2: "C"})
    rollouts, moves = rollouts_for(view), [ce.parse_card(card) for card in ("7C", "7H")]
    (expected,) = prospect_facts(rollouts, rollouts.belief(view, 0), *map(Move, moves), 0.02)
    script = """
        const position = readQuestion(given.view, { strict: false });
        const belief = atOnce(parts.beliefOf(position, judgesAt(position), 0, false));
        return atOnce(parts.prospectFacts(belief, judgesAt(position), given.moves.map((card) => [card]), 0.02, 1000));
    """
    (found,) = ask(script, {"view": view.to_json(), "moves": moves})
    assert found == pytest.approx(expected, abs=0.06) and found["kind"] == "danger"


def test_master_wins_every_endgame_that_python_solves_as_a_win(ask):
    views = [game.view() for rules in RULES[:3] for game in endgames(rules, 22, 40)]
    solvers = [Solver(view, 200_000) for view in views]
    script = """
        const master = await loadBot(bytes, { level: "master" });
        return given.map((view) => [master.choose(view).action, bot.choose(view).action]);
    """
    won = [(solver, view) for solver, view in zip(solvers, views, strict=True) if solver.value(solver.root) > 0]
    kept = [
        [solver.keeps(solver.root, action, solver.value(solver.root)) for action in actions]
        for (solver, _), actions in zip(won, ask(script, [view.to_json() for _, view in won]), strict=True)
    ]
    assert np.all(kept, axis=0).tolist() == [True, False]


def test_the_same_outcomes_are_ranked_and_dropped_alike(ask):
    table = np.random.default_rng(0).random((2000, 4)) < [0.5, 0.56, 0.3, 0.52]
    handicaps, rounds = [0, 0.1, 0.2, 0.5], []

    class Belief:
        view = None

        def sample(self, count):
            rounds.append(count)
            return np.arange(sum(rounds) - count, sum(rounds))

    def evaluate(_, rows, moves):
        return Outcomes(table[rows][:, [move.action for move in moves]] * 1.0, rows % GROUPS)

    search = Search(Belief(), evaluate, [*map(Move, range(4))], Ranking(1.25, handicaps))
    best = search.run(counted(4000)).action
    script = """
        const [[table, handicaps], rounds] = [given, []];
        const belief = {
          *sample(count) {
            const first = parts.sum(rounds);
            rounds.push(count);
            return parts.range(count).map((row) => first + row);
          },
        };
        function* evaluate(_, rows, moves) {
          const chances = rows.map((row) => moves.map((move) => table[row][move]));
          return { chances, groups: rows.map((row) => row % 128) };
        }
        const search = new parts.Search(belief, evaluate, [0, 1, 2, 3], { clearlyBehind: 1.25, handicaps });
        return [atOnce(search.runCounted(4000)), rounds, search.live, search.tally.lead(1, 0)];
    """
    lead = {"value": pytest.approx(search.tally.leads[1, 0]), "margin": pytest.approx(search.tally.margins[1, 0])}
    assert ask(script, [(table * 1).tolist(), handicaps]) == [best, rounds, search.live, lead] and 2 not in search.live


def test_the_solvers_give_the_same_values(ask):
    views = [game.view() for rules in RULES for game in endgames(rules, 18, 6)]
    script = """
        const solvers = given.map((view) => new parts.Solver(readQuestion(view, {}), 1e6));
        return solvers.map((solver) => atOnce(solver.value(solver.root)));
    """
    solvers = [Solver(view, 10**6) for view in views]
    assert ask(script, [view.to_json() for view in views]) == [solver.value(solver.root) for solver in solvers]


SEEN = """
    return given.map(([source, strict]) => {
      try {
        const { moments } = parts.seenGame(source, 0, strict);
        return [...moments].map(({ number, actions, viewOf, reading }) => {
          const { hand, table, scores, legal } = readQuestion(viewOf(), reading ?? {});
          return [number, actions[0], hand, table.top, table.sizes, table.stockSize, scores, legal];
        });
      } catch (error) {
        return error.message;
      }
    });
"""


def seen_in_python(source, strict):
    return [
        [number, actions[0], [*v.hand], v.top, [*v.hand_sizes], v.stock_size, [*v.scores], v.legal_actions()]
        for number, v, actions in seen_game(source, 0, strict).moments
    ]


def test_typed_games_and_views_are_read_alike(ask):
    cases = [(text, True) for text in (typed_games.EXAMPLE, *typed_games.ALIKE)]
    for seed, (presets, options) in enumerate(typed_games.RULES * 2):
        rules = ce.Rules.load(presets, **options)
        game = played_by(["random(forget_call=0.4)"] * rules.players, rules, seed)
        cases.append((typed_games.typed(ce.Record.of(game), presets), True))
        if not rules.target:
            view = json.loads(game.view(0).to_json())
            cases += [(view, True), (view, False)] + [(view | {"starter": None}, False)] * (rules.last_card == "none")
    for case, found in zip(cases, ask(SEEN, cases), strict=True):
        assert found == seen_in_python(*case), case


def test_the_same_lines_are_refused(ask):
    texts = [(typed_games.EXAMPLE.replace(old, new), True) for old, new, _ in typed_games.FAULTS]
    for (*_, complaint), found in zip(typed_games.FAULTS, ask(SEEN, texts), strict=True):
        with pytest.raises(ValueError, match=f"^{complaint}"):
            raise ValueError(found)


@pytest.mark.slow
def test_a_refined_answer_agrees_with_pythons_within_its_intervals(ask):
    views = [*positions("online", 4), *positions({"preset": "online", "target": 100}, 1), *positions("mau_mau", 2)]
    script = "return Promise.all(given.map(async (view) => (await bot.analyseAsync(view)).moves))"
    agree = []
    for view, moves in zip(views, ask(script, [view.to_json() for view in views]), strict=True):
        theirs = {each.move: each for each in ce.analyse(view, precision=0.015, threads=1).moves}
        for each in moves:
            chance = theirs[words_of(each)].win_chance
            agree.append(each["ciLow"] - 0.015 <= chance <= each["ciHigh"] + 0.015)
    assert len(agree) > 15 and np.mean(agree) > 0.9
