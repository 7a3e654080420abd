"""Views from a site whose own engine has the last word, in JavaScript and in Python alike."""

import json
import random

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.envs.rules.mixtures import mixtures
from crazy_eights.envs.rules.presets import PRESETS
from crazy_eights.export.browser import policy_of
from crazy_eights.export.positions import sample_positions
from results.readings import READINGS
from tests.support.bundles import random_policy, run_node, write_site

LEAST = {"rules": "online", "hand": ["7H", "8S", "KD"], "top": "7S", "suit": "S", "hand_sizes": [3, 2]}
READ = """
    const bot = await loadBot(bytes, { untrained: "ignore" });
    console.warn = () => {};
    return given.map(([view, legal]) => {
      const options = { legal, strict: false };
      const { observation, mask } = observe(view, options);
      return { observation: [...observation], mask: [...mask], ...bot.choose(view, options) };
    });
"""
JUNK = [None, -1, 0, 1, 2, 7, 108, 1.5, 10**9, "", "x", "8H", "JK", "S", "play", "draw", "reshuffle", [], {}, ["2C"]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), random_policy(depth=0))


@pytest.fixture(scope="module")
def positions():
    return sample_positions([*map(ce.Rules.load, PRESETS), *mixtures(24, seed=1)], 1_000)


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
    assert views[0].is_lenient and not ce.View.from_json(positions.views[0]).is_lenient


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
    for name in chance.sample([*optional, "gone", "lacks", "version", "id"], chance.randint(0, 5)):
        view[name] = chance.choice([None, junk(), [junk(), junk()]])
    if chance.random() < 0.2:
        view["hand_sizes"] = [chance.choice([0, 1, 9, 108]) for _ in view["hand_sizes"]]
        view["hand"] += [view["top"], "JK", *view["hand"][:1]]
        view["top"] = chance.choice([view["top"], "JK", "2H", "8C"])
    return view


@pytest.mark.filterwarnings("ignore:legal")
def test_whatever_else_a_view_holds_the_move_is_one_of_the_sites(folder, positions):
    chance = random.Random(0)
    offers = [[ce.action_name(action) for action in chance.sample(range(61), n % 4 + 1)] for n in range(300)]
    views = [spoilt(json.loads(view), chance) for view in positions.views[-900:]]
    legal = [[*map(ce.action_name, np.flatnonzero(mask))] for mask in positions.masks[-600:-300]]
    _, read = read_alike(folder, list(zip(views, [*offers, *legal, *[None] * 300], strict=True)))
    agents = [ce.load_agent(name, 0) for name in ("hard", "easy", "expert", "greedy", "random")]
    for number, view in enumerate(read):
        if view.rules.suits == ("C", "D", "H", "S"):
            assert agents[number % len(agents)].act(view) in view.legal_actions()


@pytest.mark.parametrize("reading", READINGS)
def test_a_sites_engine_drives_the_bot_which_sees_that_sites_table(folder, reading):
    script = """
        const bot = await loadBot(bytes, { untrained: "ignore" });
        const seen = [];
        const keep = (view, legal, { pile, stock, direction, owed }) =>
          seen.push({ view, legal, pile: [...pile], stock: stock.length, direction, owed });
        const play = (history, players, hands, strict = false) =>
          site.playHands(bot, { reading: given, history, strict, players, hands, seed: 0 }, strict ? undefined : keep);
        const tallies = [play("whole", 2, 6), play("whole", 3, 8), play("recent", 4, 3), play("none", 4, 3)];
        try { play("whole", 2, 30, true); } catch (error) { return { seen, tallies, refusal: error.message }; }
        return { seen, tallies };
    """
    played = run_node(folder, script, reading)
    assert not any(tally["unfinished"] for tally in played["tallies"])
    assert ("strict: false" in played.get("refusal", "")) == (reading != "ours")
    sample = played["seen"][::5]
    _, views = read_alike(folder, [(each["view"], each["legal"]) for each in sample])
    for each, view in zip(sample, views, strict=True):
        known, pile = {card.name for card in view.discards}, set(each["pile"])
        if "starter" in each["view"] and len(each["view"]["events"]) > 2:
            assert (known, view.stock_size) == (pile, each["stock"])
            assert view.decision == "suit" or view.penalty == each["owed"]
            assert view.direction == each["direction"] or view.rules.players != 3
        elif "events" in each["view"]:
            assert known <= pile


def test_a_position_is_read_as_ce_position_reads_it(folder):
    facts = {"gone": ["2H", "9C"], "lacks": {"1": ["H"]}, "stock_size": 20, "scores": [10, 40]}
    rules = {"preset": "online", "target": 100}
    _, views = read_alike(folder, [(LEAST, None), (LEAST | facts | {"rules": rules}, None)])
    expected = ce.position("online", "7H 8S KD", "7S", [3, 2]), ce.position(rules, "7H 8S KD", "7S", [3, 2], **facts)
    for view, position in zip(views, expected, strict=True):
        assert np.array_equal(view.observe()[0], position.observe()[0])
    with pytest.raises(ValueError, match="strict=False cannot be played on"):
        ce.analyse(views[0])


def test_the_move_is_spelt_as_the_site_spells_it_and_a_move_that_could_stall_is_a_last_resort(folder):
    offers = [["kd"], [38], ["♥"], ["pass", "draw", "call", " 7 h"], ["Pass", "DRAW"], ["knock"], ["knock", "8S"]]
    with pytest.warns(UserWarning, match="'knock' is no known move"):
        answers, _ = read_alike(folder, [(LEAST, legal) for legal in offers])
    assert [answer["move"] for answer in answers] == ["kd", 38, "♥", " 7 h", "DRAW", "knock", "8S"]
    assert answers[3]["probabilities"] == {"7H": 1, "draw": 0, "pass": 0, "call": 0}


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
    assert typo == 'choose has no option "strcit"; use legal or strict'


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
