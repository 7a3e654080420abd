"""A site's views under the house rules: both languages read them alike, and as the game really stands."""

import itertools
import json
import random

import pytest
from hypothesis import Phase, given

import crazy_eights as ce
from crazy_eights.envs.engine.state import DECISIONS
from crazy_eights.export.positions import house_settings
from tests.export.test_lenient import JUNK, spoilt
from tests.support.any_rules import any_rules, examples
from tests.support.bundles import random_policy, run_node, write_site
from tests.support.checkout import ROOT
from tests.support.table import deal, play, wander, without_set_passes

pytestmark = pytest.mark.filterwarnings("ignore:ignored")

READ = """
    const { readQuestion } = await import(given.reader);
    return given.questions.map(([view, options]) => {
      try {
        const { table, legal, scores, ignored } = readQuestion(view, options);
        const { decision, player, turn, direction, penalty, draws, passes, moves, setCards, stockSize } = table;
        const counts = { decision, player, turn, direction, penalty, draws, passes, moves, stock_size: stockSize };
        const [pile, history] = [[...table.pile], table.history.map((row) => [...row])];
        return { ...counts, set_cards: setCards, pile, history, scores, legal, ignored };
      } catch (error) {
        if (error.name !== "ViewError") throw error;
        return error.field;
      }
    });
"""
TWOS = {"rules": "action_cards+sets", "hand": "2C 5S KD", "top": "2S", "hand_sizes": [3, 4]}
LENIENT = {"strict": False}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), random_policy(depth=0))


@pytest.fixture(scope="module")
def views():
    """From real games, with every one in which a penalty or a set makes the reading harder."""
    drawn = []
    examples(70, phases=[Phase.generate])(given(any_rules(house=True))(lambda options: drawn.append(options)))()
    games = (wander(ce.Game(rules, seed), seed) for seed, rules in enumerate([*house_settings() * 3, *drawn]))
    seen = (enumerate(game.view() for game in itertools.islice(each, 50)) for each in games)
    return [
        view
        for number, view in itertools.chain(*seen)
        if number % (2 if view.penalty or view.earlier_in_set else 9) == 0
    ]


def state_of(view):
    table, players = view.to_table()[0], view.rules.players
    counts = ("player", "turn", "direction", "penalty", "draws", "passes", "moves", "stock_size")
    return {name: int(table[name]) for name in counts} | {
        "decision": DECISIONS[table["phase"]],
        "set_cards": list(view.earlier_in_set),
        "pile": table["pile"].tolist(),
        "history": table["history"][:players].tolist(),
        "scores": list(view.scores),
        "legal": view.legal_actions(),
        "ignored": [each._asdict() for each in view.ignored],
    }


def read_alike(folder, questions):
    """Python's views, or for one that is refused the field at fault."""
    reader, read = (ROOT / "web" / "bot" / "reading.mjs").as_uri(), []
    answers = run_node(folder, READ, {"reader": reader, "questions": questions})
    for (view, options), answer in zip(questions, answers, strict=True):
        try:
            read.append(ce.View.from_json(view, **options))
        except ValueError as error:
            read.append(str(error).partition(":")[0])
        assert (read[-1] if isinstance(read[-1], str) else state_of(read[-1])) == answer, json.dumps([view, options])
    return read


def as_a_site_logs(view):
    """Without what follows from the moves."""
    events = without_set_passes(view) or json.loads(view.to_json())["events"]
    told = [{name: value for name, value in event.items() if name != "cards"} for event in events]
    follow = {"penalty": None, "direction": None, "earlier_in_set": None, "draws": None}
    data = json.loads(view.to_json()) | {"events": [event for event in told if event["type"] != "reshuffle"]}
    return {name: value for name, value in data.items() if name not in follow}


def events(text):
    """From `0:2H 1:draw 1:draw=3`."""

    def event(seat, move, cards=None):
        kind = {"type": "play", "card": move} if move.isupper() else {"type": move}
        return {"seat": int(seat), **kind, **({"cards": int(cards)} if cards else {})}

    return [event(*word.replace("=", ":").split(":")) for word in text.split()]


@pytest.mark.parametrize("strict", [True, False])
def test_a_whole_hand_is_read_as_it_stands_with_or_without_its_forced_steps(folder, views, strict):
    written = [*(json.loads(view.to_json()) for view in views[::2]), *map(as_a_site_logs, views[1::2])]
    real = [*views[::2], *views[1::2]]
    asked = [(data, {"strict": strict, "legal": view.legal_moves}) for data, view in zip(written, real, strict=True)]
    for view, read, data in zip(real, read_alike(folder, asked), written, strict=True):
        assert state_of(read) == state_of(view), json.dumps(data)
    assert {view.decision for view in views} == {"turn", "set", "suit", "call", "catch"}


def test_the_latest_events_and_the_legal_moves_show_the_set_and_the_penalty(folder, views):
    """No `decision` is given. With more than one legal move it follows from them, and from the events."""
    real = [view for view in views if view.events and len(view.legal_moves) > 1 and not view.rules.reshuffle]
    real = [view for view in real if view.rules.starter != "acts" and without_set_passes(view) is not None]
    latest = [as_a_site_logs(view) | {"events": without_set_passes(view), "starter": None} for view in real]
    asked = [
        (data | {"decision": None}, {"legal": view.legal_moves} | LENIENT)
        for data, view in zip(latest, real, strict=True)
    ]
    for view, read, (data, _) in zip(real, read_alike(folder, asked), asked, strict=True):
        shown = ("decision", "penalty", "earlier_in_set", "legal_moves", "drawn", "ignored")
        assert [getattr(read, name) for name in shown] == [getattr(view, name) for name in shown], json.dumps(data)
    assert sum(bool(view.earlier_in_set) for view in real) > 5 < sum(view.penalty > 0 for view in real)


@pytest.mark.parametrize("reading", ["starter_effect", "penalised_goes_on", "plays_sets"])
def test_a_site_with_its_own_engine_states_its_house_rule(folder, reading):
    script = """
        const [seen, first] = [[], { choose: (view) => ({ move: legalMoves(view)[0] }) }];
        const keep = (view, legal, { owed, direction }) => seen.push({ view, legal, state: [owed, direction] });
        for (const players of [3, 4]) {
          site.playHands(first, { reading: given, history: "told", strict: true, players, hands: 12, seed: 0 }, keep);
        }
        return seen;
    """
    seen = run_node(folder, script, reading)
    whole = [(each["view"], {"legal": each["legal"]}) for each in seen]
    latest = [{"events": view["events"][-8:], "starter": None} if view["events"][8:] else {} for view, _ in whole]
    partial = [
        (view | {"decision": None} | part, legal | LENIENT) for (view, legal), part in zip(whole, latest, strict=True)
    ]
    for each, *views in zip(seen, read_alike(folder, whole), read_alike(folder, partial), strict=True):
        assert [views[0].penalty, views[0].direction] == each["state"]
        assert len({(view.decision, view.penalty, view.earlier_in_set, view.ignored) for view in views}) == 1


def test_a_spoilt_view_is_read_alike(folder, views):
    chance, asked = random.Random(0), []
    for view in views:
        data = spoilt(chance.choice([json.loads(view.to_json()), as_a_site_logs(view)]), chance)
        if chance.random() < 0.3:
            data["earlier_in_set"] = chance.choice([*JUNK, [view.top.name] * 9, [f"{view.top.name[:-1]}H"]])
            data["decision"] = chance.choice(["set", "turn", None])
        other = [ce.action_name(action) for action in chance.sample(range(61), 2)]
        asked.append(
            (data, {"legal": chance.choice([view.legal_moves, [*view.legal_moves, "pass"], other, None])} | LENIENT)
        )
    read = [view for view in read_alike(folder, asked) if not isinstance(view, str)]
    expert = ce.load_agent("expert")
    assert len(read) > 0.95 * len(views)
    assert all(expert.act(view) in view.legal_actions() for view in read)


@pytest.mark.parametrize(
    ("change", "legal", "expected"),
    [
        ({}, ["2C", "pass"], ("set", "()", 0)),
        ({"events": events("1:2D 0:2H 0:2S")}, ["2C", "pass"], ("set", "(2H,)", 2)),
        ({"events": events("1:2D 0:2H 0:2S"), "decision": "turn"}, ["2C"], ("set", "(2H,)", 2)),
        ({"events": events("1:2D 0:2H 0:2S")}, None, ("set", "(2H,)", 2)),
        ({"decision": "set", "earlier_in_set": "2h", "penalty": 2}, None, ("set", "(2H,)", 2)),
        ({"events": events("1:2H 1:2S")}, ["2C", "draw"], ("turn", "()", 4)),
        ({"events": events("1:2H 1:2S 1:pass")}, None, ("turn", "()", 4)),
        ({"events": events("0:2S 1:draw"), "drawn": "2C"}, ["2C", "pass"], ("turn", "()", 0)),
        ({"events": events("0:JS"), "top": "JS"}, None, ("turn", "()", 0)),
        ({"events": events("0:2H 0:2S"), "rules": "sets", "decision": "turn"}, None, ("turn", "()", 0)),
        ({"events": events("1:2S"), "rules": "pesten", "hand": "JK 5S KD"}, ["JK", "draw"], ("turn", "()", 2)),
        ({"events": events("1:2S 0:penalty=2"), "rules": "pesten"}, ["draw"], ("turn", "()", 0)),
        (
            {"events": events("0:2H 0:2S"), "rules": {"sets": True, "effects": {"2H": "again", "2S": {"draw": 2}}}},
            ["draw"],
            ("turn", "()", 2),
        ),
    ],
    ids=str,
)
def test_a_site_need_not_say_what_is_being_decided(folder, change, legal, expected):
    (view,) = read_alike(folder, [(TWOS | change, {"legal": legal} | LENIENT)])
    assert (view.decision, str(view.earlier_in_set), view.penalty, view.ignored) == (*expected, ())
    assert legal in (None, view.legal_moves) and set(view.earlier_in_set) <= set(view.discards)


def test_a_penalty_and_the_draw_after_it_may_be_one_event(folder):
    drew = TWOS | {"rules": "pesten", "hand": "4C 5S 9D KD", "hand_sizes": [4, 4], "drawn": "5S"}
    logs = ("1:2S 0:draw=3", "1:2S 0:draw 0:draw", "1:2S 0:draw=1 0:draw=1 0:draw=1", "1:2S 0:penalty 0:draw")
    read = read_alike(folder, [(drew | {"events": events(log)}, LENIENT) for log in logs])
    assert [(view.legal_moves, view.penalty, view.ignored) for view in read] == [(["5S", "pass"], 0, ())] * 4


def test_a_pass_after_a_draw_that_ended_the_turn_shows_nothing(folder):
    game = deal({"drawn_card": "ends_turn"}, hands=["2C 3C", "4H 5C"], starter="7H", stock="9H")
    play(game, "draw")
    view = json.loads(game.view().to_json()) | {"events": events("0:draw 0:pass")}
    (read,) = read_alike(folder, [(view, LENIENT)])
    assert state_of(read) == state_of(game.view()) | {"moves": 2}


def test_the_starters_penalty_needs_no_count_of_cards(folder):
    game = deal("pesten", hands=["3C 4C", "5H 5C"], starter="2H", stock="9C 9D 9S")
    play(game, "draw draw pass")
    view = json.loads(game.view().to_json()) | {"events": events("0:draw 0:draw")}
    (read,) = read_alike(folder, [(view, LENIENT)])
    assert (read.ignored, read.stock_size, state_of(read)["history"][0][0]) == ((), game.view().stock_size, 5)


def test_partners_have_one_total_and_do_not_catch_each_other(folder):
    table = TWOS | {"rules": {"preset": "partners+last_card", "target": 100}, "hand_sizes": [3, 4, 1, 1]}
    totals = ([10, 40], {"2": 10, "1": 40}, [10, 40, 10, 35])
    read = read_alike(folder, [(table | {"scores": each}, {"legal": ["catch", "pass"]} | LENIENT) for each in totals])
    assert [(view.scores, len(view.ignored)) for view in read] == [((10, 40, 10, 40), lost) for lost in (0, 0, 1)]
    assert state_of(read[0])["turn"] == 3
    whole = json.loads(ce.Game(table["rules"], 0).view().to_json())
    two, unequal = read_alike(folder, [(whole | {"scores": each}, {}) for each in totals[::2]])
    assert (two.scores, unequal) == ((10, 40, 10, 40), "scores")


def test_what_the_house_rules_rule_out_is_listed_or_refused(folder):
    losses = [
        ({"earlier_in_set": "2H"}, "earlier_in_set"),
        ({"earlier_in_set": "3H", "decision": "set"}, "earlier_in_set"),
        ({"earlier_in_set": "2C", "decision": "set"}, "earlier_in_set"),
        ({"decision": "set", "rules": "classic"}, "decision"),
        ({"decision": "set", "top": "8H", "suit": "H"}, "decision"),
        ({"drawn": "KD", "rules": {"drawn_card": "ends_turn"}}, "drawn"),
    ]
    read = read_alike(folder, [(TWOS | change, LENIENT) for change, _ in losses])
    assert [[each.field for each in view.ignored] for view in read] == [[field] for _, field in losses]
    game = deal("action_cards+sets", hands=["JS JC 9D", "3H 5C 6C"], starter="JH")
    play(game, "JS JC")
    view = json.loads(game.view().to_json())
    wrong = [
        {"earlier_in_set": ["JD"]},
        {"rules": view["rules"] | {"starter": "plain"}},
        {"events": events("0:JS 0:9D")},
    ]
    assert read_alike(folder, [(view | change, {}) for change in wrong]) == ["earlier_in_set", "starter", "events.1"]
