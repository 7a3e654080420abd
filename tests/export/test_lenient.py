"""Views from a site whose own engine has the last word, in JavaScript and in Python alike."""

import json
import random
import re

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.envs.rules.mixtures import mixtures
from crazy_eights.envs.rules.presets import SOLVABLE_PRESETS, STANDARD_PRESETS
from crazy_eights.export.browser import policy_of
from crazy_eights.export.positions import sample_positions
from results.readings import READINGS
from tests.support.bundles import random_policy, run_node, write_site
from tests.support.table import deal, play

pytestmark = pytest.mark.filterwarnings("ignore:ignored")

LEAST = {"rules": "online", "hand": ["7H", "8S", "KD"], "top": "7S", "suit": "S", "hand_sizes": [3, 2]}
READ = """
    const bot = await loadBot(bytes, { untrained: "ignore" });
    console.warn = () => {};
    return given.map(([view, legal]) => {
      const options = { legal, strict: false };
      const { observation, mask } = observe(view, { ...options, observation: "v0" });
      return { observation: [...observation], mask: [...mask], ...bot.choose(view, options) };
    });
"""
JUNK = [None, -1, 0, 1, 2, 7, 108, 1.5, 10**9, "", "x", "8H", "JK", "S", "play", "draw", "reshuffle", [], {}, ["2C"]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), random_policy(depth=0))


@pytest.fixture(scope="module")
def positions():
    return sample_positions([*map(ce.Rules.load, STANDARD_PRESETS + SOLVABLE_PRESETS), *mixtures(24, seed=1)], 1_000)


def read_alike(folder, questions):
    """JavaScript's answers, and Python's views."""
    answers, views = run_node(folder, READ, questions), []
    for (given, legal), answer in zip(questions, answers, strict=True):
        views.append(view := ce.View.from_json(given, legal=legal, strict=False))
        observation, mask = view.observe()
        differing = [
            name for name, part in ce.SLICES.items() if observation[part].tolist() != answer["observation"][part]
        ]
        assert not differing and mask.tolist() == answer["mask"], json.dumps([differing, given, legal])
        assert [each._asdict() for each in view.ignored] == answer["ignored"], json.dumps([given, legal])
        assert answer["move"] in (legal or view.legal_moves)
        assert sum(answer["probabilities"].values()) == pytest.approx(1) and 0 <= answer["winChance"] <= 1
    return answers, views


def test_a_whole_view_is_read_just_as_it_is_strictly(folder, positions):
    questions = [
        (json.loads(view), [ce.action_name(action) for action in np.flatnonzero(mask)] if row % 2 else None)
        for row, (view, mask) in enumerate(zip(positions.views, positions.masks, strict=True))
    ]
    for view, _ in questions[::3]:  # these follow from the events
        view |= {"penalty": None, "direction": None, "events": [e for e in view["events"] if e["type"] != "reshuffle"]}
    answers, views = read_alike(folder, questions)
    for name, part in ce.unpack(np.array([answer["observation"] for answer in answers])).items():
        assert np.array_equal(part, ce.unpack(positions.observations)[name]), name
    assert np.array_equal([answer["mask"] for answer in answers], positions.masks)
    assert [view.move_count for view in views] == positions.moves.tolist()
    assert {view.decision for view in views} == {"turn", "suit", "call", "catch"}
    assert not any(view.ignored for view in views)
    assert views[0].is_lenient and not ce.View.from_json(positions.views[0]).is_lenient


@pytest.mark.parametrize(
    ("rules", "hands", "moves"),
    [
        ("last_card", ["2H 9C", "3H 5C"], "2H pass catch"),
        ("mau_mau", ["9H 9C", "KH KC"], "9H pass KH call"),
        ("action_cards", ["2H 9C", "5C 6C"], "draw " * 46 + "2H draw"),
    ],
    ids=["a catch", "a silent mau", "a forgiven penalty"],
)
def test_what_follows_from_the_moves_need_not_be_told(folder, rules, hands, moves):
    game = deal(rules, hands=hands, starter="7H")
    play(game, moves)
    view = json.loads(game.view().to_json())
    told = [event for event in view["events"] if event["type"] not in ("penalty", "reshuffle")]
    view["events"] = [{name: value for name, value in event.items() if name != "cards"} for event in told]
    _, (read,) = read_alike(folder, [(view, None)])
    np.testing.assert_equal(read.observe(), game.observe())
    assert not read.ignored


def spoilt(view, chance):
    """As a site might get it wrong, in anything that a view can do without."""
    events, junk = view["events"], lambda: chance.choice(JUNK)
    start, end = sorted(chance.randint(0, len(events)) for _ in range(2))
    view["events"] = chance.choice(
        [
            events[start:],
            events[:end],
            events[:start] + events[end:],
            chance.sample(events, len(events)),
            [event for event in events if event["type"] == "play"],
            [{name: value for name, value in event.items() if name != "cards"} for event in events],
            [event | {chance.choice(list(event)): junk()} if chance.random() < 0.2 else event for event in events],
            [*events[:start], junk(), {"type": "reshuffle"}, {"seat": 0, "type": "draw", "cards": 60}, *events[start:]],
        ]
    )
    optional = ["decision", "drawn", "suit", "stock_size", "scores", "starter", "penalty", "direction", "events"]
    for name in chance.sample([*optional, "gone", "lacks", "silent", "draws", "version", "id"], chance.randint(0, 5)):
        view[name] = chance.choice([None, junk(), [junk(), junk()]])
    if chance.random() < 0.2:
        view["hand_sizes"] = [chance.choice([0, 1, 9, 108]) for _ in view["hand_sizes"]]
        view["hand"] += [view["top"], "JK", *view["hand"][:1]]
        view["top"] = chance.choice([view["top"], "JK", "2H", "8C"])
    return view


def test_whatever_else_a_view_holds_the_move_is_one_of_the_sites(folder, positions):
    chance = random.Random(0)
    offers = [[ce.action_name(action) for action in chance.sample(range(61), n % 4 + 1)] for n in range(300)]
    views = [spoilt(json.loads(view), chance) for view in positions.views[-900:]]
    for view in views[-300:]:
        view["draws"] = chance.randint(0, 2)  # without `legal`, a limit of draws may need it
    legal = [[*map(ce.action_name, np.flatnonzero(mask))] for mask in positions.masks[-600:-300]]
    _, read = read_alike(folder, list(zip(views, [*offers, *legal, *[None] * 300], strict=True)))
    agents = [ce.load_agent(name, 0) for name in ("hard", "easy", "expert", "greedy", "random")]
    for number, view in enumerate(read):
        if view.rules.suits == ("C", "D", "H", "S"):
            assert agents[number % len(agents)].act(view) in view.legal_actions()


@pytest.mark.slow
@pytest.mark.parametrize("reading", READINGS)
def test_a_sites_engine_drives_the_bot_which_sees_that_sites_table(folder, reading):
    script = """
        const bot = await loadBot(bytes, { untrained: "ignore" });
        const seen = [];
        const keep = (view, legal, { pile, stock, direction, owed }) =>
          seen.push({ view, legal, pile: [...pile], stock: stock.length, direction, owed });
        const play = (history, players, hands, strict = false) =>
          site.playHands(bot, { reading: given, history, strict, players, hands, seed: 0 }, strict ? undefined : keep);
        const tallies = [play("whole", 2, 8), play("whole", 3, 14), play("recent", 4, 4), play("none", 4, 4)];
        try { play("whole", 2, 30, true); } catch (error) { return { seen, tallies, refusal: error.message }; }
        return { seen, tallies };
    """
    played = run_node(folder, script, reading)
    assert not any(tally["unfinished"] for tally in played["tallies"])
    assert ("strict: false" in played.get("refusal", "")) == (reading != "ours")
    sample = played["seen"][::5]
    _, views = read_alike(folder, [(each["view"], each["legal"]) for each in sample])
    for each, view in zip(sample, views, strict=True):
        assert not view.ignored
        known, pile = {card.name for card in view.discards}, set(each["pile"])
        if "starter" in each["view"] and len(each["view"]["events"]) > 2:
            assert (known, view.stock_size) == (pile, each["stock"])
            assert view.decision == "suit" or view.penalty == each["owed"]
            assert view.direction == each["direction"] or view.rules.players != 3
        elif "events" in each["view"]:
            assert known <= pile


def test_a_position_is_read_as_ce_position_reads_it(folder):
    facts = {"gone": ["2H", "9C"], "lacks": {"1": "H"}, "stock_size": 20, "scores": [10, 40]}
    rules = {"preset": "online", "target": 100}
    _, views = read_alike(folder, [(LEAST, None), (LEAST | facts | {"rules": rules}, None)])
    expected = ce.position("online", "7H 8S KD", "7S", [3, 2]), ce.position(rules, "7H 8S KD", "7S", [3, 2], **facts)
    for view, position in zip(views, expected, strict=True):
        assert np.array_equal(view.observe()[0], position.observe()[0])
    lenient, strict = (ce.analyse(each[0], precision=0.03, threads=1) for each in (views, expected))
    assert lenient.best.move == strict.best.move == "7H"


def test_the_move_is_spelt_as_the_site_spells_it_and_a_move_that_could_stall_is_a_last_resort(folder):
    offers = [["kd"], [38], ["♥"], ["pass", "draw", "call", " 7 h"], ["Pass", "DRAW"], ["knock"], ["knock", "8S"]]
    answers, views = read_alike(folder, [(LEAST, legal) for legal in offers])
    assert [each.field for view in views for each in view.ignored] == ["legal", "legal.0", "legal.0"]
    assert [answer["move"] for answer in answers] == ["kd", 38, "♥", " 7 h", "DRAW", "knock", "8S"]
    assert answers[3]["probabilities"] == {"7H": 1, "draw": 0, "pass": 0, "call": 0}


PLAYED = [{"seat": 1, "type": "play", "card": "7S"}]
LOSSES = [
    ({"events": [{"player": 1, "type": "play", "card": "7S"}]}, ["events.0.player", "events.0.seat"]),
    ({"events": [{"seat": 2, "type": "draw"}, *PLAYED]}, ["events.0.seat"]),
    ({"events": [{"seat": 1, "type": "pickup"}, "7S"]}, ["events.0.type", "events.1"]),
    ({"events": [{"seat": 1, "type": "play", "card": "JK"}]}, ["events.0.card"]),
    ({"events": [{"seat": 1, "type": "draw", "cards": ["2C"]}]}, ["events.0.cards"]),
    ({"events": [*PLAYED, {"seat": 0, "type": "play", "card": "2S"}]}, ["events"]),
    ({"events": [{"seat": 1, "type": "draw", "cards": 9}]}, ["events"]),
    ({"events": {"0": PLAYED[0]}}, ["events"]),
    ({"history": PLAYED, "note": None}, ["history"]),
    ({"stockSize": 9, "stock_size": 8}, ["stock_size"]),
    ({"stock_size": 50}, ["stock_size"]),
    ({"gone": "2C 2X"}, ["gone.1"]),
    ({"gone": ["KD"]}, ["gone"]),
    ({"lacks": {"1": ["H", "red"], "2": "H"}}, ["lacks.1.1", "lacks.2"]),
    ({"lacks": "hearts"}, ["lacks"]),
    ({"scores": [5, 100], "rules": "penalty_scoring"}, ["scores.1"]),
    ({"drawn": "2C", "starter": "JK", "direction": 0}, ["direction", "drawn", "starter"]),
    ({"penalty": 2}, ["penalty"]),
    ({"hand": "7H 8S 7S"}, ["hand", "hand_sizes"]),
    ({"top": "JK"}, ["top"]),
    ({"top": "8H", "suit": None}, ["suit"]),
    ({"version": "1.0.2", "dealer": 1, "events": PLAYED, "gone": "2C", "scores": "0, 0", "drawn": "none"}, []),
]


def test_every_answer_lists_what_was_ignored(folder):
    questions = [(LEAST | change, ["7H", "8S"]) for change, _ in LOSSES]
    answers, views = read_alike(folder, questions)
    assert [[each.field for each in view.ignored] for view in views] == [fields for _, fields in LOSSES]
    script = """
        const [bot, [view, legal]] = [await loadBot(bytes), given];
        console.warn = () => {};
        return [bot.analyse, observe].map((ask) => ask(view, { legal, strict: false }).ignored);
    """
    assert run_node(folder, script, questions[0]) == [answers[0]["ignored"]] * 2


def test_events_whose_seats_are_numbered_otherwise_are_listed_and_not_believed(folder):
    whole = []
    for seed in range(60):
        game, greedy = ce.Game(ce.Rules.load("online", players=2 + seed % 2), seed), ce.load_agent("greedy")
        for _ in range(7):
            game.apply(greedy.act(game.view()))
        if game.decision == "turn" and len(set(game.view().hand_sizes)) > 1:
            whole.append(json.loads(game.view().to_json()))

    def renumbered(view):
        players = len(view["hand_sizes"])
        return view | {"events": [each | {"seat": (each["seat"] + 1) % players} for each in view["events"]]}

    wrong, without, partial = (
        read_alike(folder, [(change(view), None) for view in whole])[1]
        for change in (
            renumbered,
            lambda view: view | {"events": []},
            lambda view: view | {"events": view["events"][3:]},
        )
    )
    caught = [place for place, view in enumerate(wrong) if "numbered" in str(view.ignored)]
    assert len(caught) == len(whole) > 30 and not any(view.ignored for view in partial)
    assert all(np.array_equal(wrong[place].observe()[0], without[place].observe()[0]) for place in caught)


def test_the_first_loss_of_each_kind_warns_with_the_field_and_the_expected_form(folder):
    script = """
        const [bot, warnings] = [await loadBot(bytes), []];
        console.warn = (message) => warnings.push(message);
        for (const view of given) bot.choose(view, { strict: false });
        return warnings;
    """
    events = LOSSES[0][0]["events"]
    views = [LEAST, LEAST | {"id": 1}, LEAST | {"id": 2, "events": events}, LEAST | {"events": events * 2}]
    harmless, serious = run_node(folder, script, views)
    lost = "events.*.seat (expected a whole number from 0 to 1)"
    assert harmless.startswith("ignored id (expected one of the fields version, rules,") and lost in serious
    with pytest.warns(UserWarning, match=re.escape(lost)) as caught:
        for view in (LEAST, views[-1]):
            ce.View.from_json(view, strict=False)
    assert [warning.filename for warning in caught] == [__file__]


def test_a_wild_card_with_its_suit_is_one_move(folder):
    script = """
        const [bot, easy] = [await loadBot(bytes), await loadBot(bytes, { level: "easy", random: () => 0 })];
        const [view, legal] = given;
        const ask = (who, legal, changes) => who({ ...view, ...changes }, { legal, strict: false });
        const after = { hand: ["7H", "KD"], top: "8S", hand_sizes: [2, 2], stock_size: 30, gone: ["7S"] };
        return {
          chosen: [legal, ...legal.map((_, place) => legal.toSpliced(place, 1))].map((some) => [
            ask(bot.choose, some, { stock_size: 30 }).move,
            ask(bot.choose, some.map((move) => move.split(" ")[1]), after).move,
          ]),
          hint: ask(bot.analyse, ["7H", ...legal.slice(1)]),
          careless: ask(easy.choose, legal).move,
          last: ask(bot.choose, legal, { hand: ["8S"], hand_sizes: [1, 2] }).move,
        };
    """
    legal = ["8S clubs", "8S diamonds", "8S hearts", "8S spades"]
    found = run_node(folder, script, [LEAST, legal])
    assert all(move == f"8S {suit}" for move, suit in found["chosen"])
    assert len({move for move, _ in found["chosen"]}) == 2 and {found["careless"], found["last"]} <= {*legal}
    hinted = {each["move"]: each["naming"] for each in found["hint"]["moves"]}
    assert hinted == {"7H": None} | {move: move[3:] for move in legal[1:]}
    assert found["hint"]["move"] == found["hint"]["moves"][0]["move"]
    _, (view,) = read_alike(folder, [(LEAST, ["7H", *legal])])
    assert (view.legal_moves, view.ignored) == (["7H", "8S"], ())
    assert ce.View.from_json(LEAST, legal=view.legal_actions()[:1], strict=False).legal_moves == ["7H"]


def test_the_draws_of_a_turn_are_stated_or_shown_and_never_guessed(folder):
    drew, draw = LEAST | {"rules": {"max_draws": 2}, "drawn": "KD"}, {"seat": 0, "type": "draw"}
    counted = [{"draws": 1}, {"draws": 2}, {"events": [*PLAYED, draw]}, {"events": [*PLAYED, draw, draw]}]
    _, views = read_alike(folder, [*((drew | each, None) for each in counted), (drew, ["draw"]), (drew, ["pass"])])
    assert [ce.unpack(view.observe()[0])["draws"] for view in views] == [1, 2] * 3
    assert ["draw" in view.legal_moves for view in views] == [True, False] * 3
    script = "try { legalMoves(given, { strict: false }); } catch (error) { return error.message; }"
    for view in (drew, drew | {"events": [draw]}):
        with pytest.raises(ValueError, match=r"^draws: is needed") as refusal:
            ce.View.from_json(view, strict=False)
        assert run_node(folder, script, view) == str(refusal.value)


def test_a_count_of_draws_must_agree_with_the_events_of_a_whole_view(folder):
    game = ce.Game("classic", 1)
    game.apply("draw")
    view = json.loads(game.view().to_json())
    script = "try { return legalMoves(given); } catch (error) { return error.message; }"
    assert run_node(folder, script, view | {"draws": 1}) == ce.View.from_json(view | {"draws": 1}).legal_moves
    with pytest.raises(ValueError, match=r"^draws: the events lead to 1, not 2") as refusal:
        ce.View.from_json(view | {"draws": 2})
    assert run_node(folder, script, view | {"draws": 2}) == str(refusal.value)


def test_a_draw_that_would_bring_nothing_is_a_last_resort_too(folder):
    stuck = LEAST | {"rules": "classic", "hand": ["KC"], "version": "1.0.2"}
    views = [stuck | {"stock_size": 0}, stuck | {"stock_size": 1}, stuck | {"stock_size": 0, "rules": "online"}]
    answers, _ = read_alike(folder, [*((view, ["draw", "pass"]) for view in views), (views[0], ["draw"])])
    assert [answer["move"] for answer in answers] == ["pass", "draw", "draw", "draw"]


def test_a_drawn_card_may_be_kept_and_a_reverse_that_did_not_skip_is_not_relied_on(folder):
    ace = LEAST | {"rules": "online+online_actions", "top": "AS"}
    questions = [(LEAST | {"drawn": "8S"}, ["8S", "pass"]), (LEAST, ["8S", "pass"])]
    questions += [(ace | {"events": [{"seat": seat, "type": "play", "card": "AS"}]}, None) for seat in (0, 1)]
    _, (keeps, plays, skipped, idle) = read_alike(folder, questions)
    assert (keeps.legal_moves, plays.legal_moves) == (["8S", "pass"], ["8S"])
    assert [view.rules.effect(view.top).reverse for view in (skipped, idle)] == [True, False]


def test_a_hand_may_pass_the_limit_of_moves(folder):
    round_of_turns = [{"seat": seat, "type": kind} for seat in (0, 1) for kind in ("draw", "pass")]
    ((answer,), (view,)) = read_alike(folder, [(LEAST | {"events": round_of_turns * 1_500}, ["7H", "8S"])])
    assert view.move_count == 6_000 and answer["move"] in ("7H", "8S")


def test_only_what_a_view_cannot_do_without_is_refused_and_strict_errors_show_the_way_out(folder):
    script = """
        const bot = await loadBot(bytes);
        return given.map(([view, options]) => {
          try { return bot.choose(view, options).move; } catch (error) { return error.message; }
        });
    """
    whole, lenient = json.loads(ce.Game("online", 1).view().to_json()), {"strict": False}
    questions = [(LEAST | {name: None}, lenient) for name in ("rules", "hand", "top", "hand_sizes")]
    questions += [(LEAST | {"seat": 2}, lenient), (LEAST, lenient | {"legal": []}), (whole, {"legal": ["pass"]})]
    *errors, without_history, typo = run_node(folder, script, [*questions, (LEAST, {}), (LEAST, {"strcit": False})])
    for (view, options), error in zip(questions, errors, strict=True):
        with pytest.raises(ValueError, match=f"^{error.partition(':')[0]}: "):
            ce.View.from_json(view, **options)
    assert all(error.endswith("pass { legal, strict: false }") for error in (errors[-1], without_history))
    assert typo == 'choose has no option "strcit"; use legal, strict or withSuit'


def test_hard_makes_the_same_moves_in_both_languages_also_late_in_a_hand(tmp_path):
    late = [{"seat": 1, "type": "call"}] * 300
    views = [json.loads(view) for view in sample_positions([ce.Rules.load("online", players=3)], 200).views]
    questions = [
        (view | {"events": late[: 300 * (row % 2)] + view["events"][-9:]}, None) for row, view in enumerate(views)
    ]
    answers, views = read_alike(write_site(tmp_path, policy_of("hard")), questions)
    hard = ce.load_agent("hard")
    for answer, view in zip(answers, views, strict=True):
        move = ce.action_name(hard.act(view))
        assert answer["probabilities"][move] == pytest.approx(max(answer["probabilities"].values()), abs=1e-3)
