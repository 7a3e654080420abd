"""bot.mjs as a site's developer meets it."""

import json

import numpy as np
import pytest

import crazy_eights as ce
from benchmarks.calibration import hints_given, win_chances
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.export.positions import sample_positions, web_settings
from tests.support.bundles import random_policy, run_node, write_site
from tests.support.table import deal

EVENTS = [
    {"seat": 0, "type": "play", "card": "7D"},
    {"seat": 1, "type": "draw"},
]
VIEW = {
    "version": 1,
    "rules": {"preset": "online", "target": 100},
    "seat": 1,
    "decision": "turn",
    "hand": ["3C", "9C", "KC", "10H", "5H", "5S", "QS", "2D"],
    "drawn": "2D",
    "top": "7D",
    "suit": "D",
    "hand_sizes": [6, 8],
    "stock_size": 36,
    "scores": [42, 17],
    "dealer": 1,
    "starter": "7S",
    "events": EVENTS,
}

# A change that spoils the view, and the field that the error must name
SPOILT = [
    ({"version": 4, "novelty": 1}, "version"),
    ({"version": None}, "version"),
    ({"seed": 1}, "seed"),
    ({"handSizes": [6, 8]}, "handSizes"),
    ({"rules": "onlin"}, "rules"),
    ({"rules": "mine.yaml"}, "rules"),
    ({"rules": {"players": 8}}, "rules.players"),
    ({"rules": {"jump_in": True}}, "rules.jump_in"),
    ({"rules": {"reshuffle": "maybe"}}, "rules.reshuffle"),
    ({"rules": {"deck": "spanish40"}}, "rules.wild_rank"),
    ({"rules": {"hand_size": 30}}, "rules.hand_size"),
    ({"rules": {"effects": {"Z": "skip"}}}, "rules.effects.Z"),
    ({"rules": {"effects": {"JK": "skip"}}}, "rules.effects.JK"),
    ({"rules": {"effects": {"2": {"draw": 2, "skip": True}}}}, "rules.effects.2"),
    ({"rules": {"effects": {"2": {"swap": True}}}}, "rules.effects.2.swap"),
    ({"seat": 2}, "seat"),
    ({"seat": True}, "seat"),
    ({"dealer": -1}, "dealer"),
    ({"decision": "suit"}, "decision"),
    ({"hand": "3C"}, "hand"),
    ({"hand": VIEW["hand"][1:]}, "hand"),
    ({"hand": ["7D", *VIEW["hand"][1:]]}, "hand"),
    ({"hand": ["9C", *VIEW["hand"][1:]]}, "hand"),
    ({"hand": ["JK", *VIEW["hand"][1:]]}, "hand"),
    ({"hand": ["3X", *VIEW["hand"][1:]]}, "hand.0"),
    ({"drawn": None}, "drawn"),
    ({"drawn": "AS"}, "drawn"),
    ({"top": "7S"}, "top"),
    ({"suit": "H"}, "suit"),
    ({"suit": None}, "suit"),
    ({"hand_sizes": [6, 8, 0]}, "hand_sizes"),
    ({"stock_size": 35}, "stock_size"),
    ({"scores": [42]}, "scores"),
    ({"scores": [100, 17]}, "scores"),
    ({"scores": [42, 1.5]}, "scores.1"),
    ({"starter": "8S"}, "starter"),
    ({"events": None}, "events"),
    ({"events": [None]}, "events.0"),
    ({"events": EVENTS[::-1]}, "events.0"),
    ({"events": [{"seat": 0, "type": "play", "card": "6D"}]}, "events.0"),
    ({"events": [{"seat": 0, "type": "play", "card": "7S"}]}, "events.0"),
    ({"events": [{"seat": 0, "type": "play"}]}, "events.0.card"),
    ({"events": [{"seat": 0, "type": "skip"}]}, "events.0.type"),
    ({"events": [EVENTS[0], {"seat": 1, "type": "pass"}]}, "events.1"),
    ({"events": [EVENTS[0], {"seat": 1, "type": "draw", "cards": 2}]}, "events.1.cards"),
    ({"events": [0] * 200_001}, "events"),
]

ERRORS = """
    const bot = await loadBot(bytes);
    return given.map((view) => {
      try {
        return bot.choose(view);
      } catch (error) {
        return error instanceof ViewError && error.message.startsWith(`${error.field}: `) ? error.field : `${error}`;
      }
    });
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), random_policy())


def test_a_bad_view_throws_an_error_that_names_the_field_and_python_refuses_it_too(folder):
    views = [VIEW | change for change, _ in SPOILT]
    assert run_node(folder, ERRORS, views) == [field for _, field in SPOILT]
    for view in views:
        with pytest.raises(ValueError):
            ce.View.from_json(view)


def test_a_missing_field_or_view_is_named(folder):
    views = [{name: value for name, value in VIEW.items() if name != missing} for missing in VIEW]
    assert run_node(folder, ERRORS, [*views, None, [], "{"]) == [*VIEW, "view", "view", "view"]


def test_only_the_seat_to_act_has_a_move(folder):
    game = ce.Game("online", seed=0)
    waiting = game.view(1 - game.player).to_json()
    while not game.done:
        game.apply(game.legal_actions()[0])
    assert run_node(folder, ERRORS, [waiting, game.view().to_json()]) == ["seat", "decision"]


def test_a_view_may_be_spelt_in_other_ways(folder):
    camel = {name.replace("_s", "S"): value for name, value in VIEW.items()}
    spellings = [
        "\ufeff" + json.dumps(VIEW, indent=2).replace("\n", "\r\n"),
        camel,
        VIEW | {"hand": ["2♦️", "qs", " 5 S", "5h", "T♥", "kc", "9c", "3c"], "suit": "Diamonds"},
        VIEW | {"rules": {"Presets": "Classic + Online", "players": "2", "target": "100", "effects": None}},
        VIEW | {"rules": {"voluntaryDraw": "false", "reshuffle": True, "target": 100, "max_draws": "none"}},
    ]
    first, *others = run_node(folder, ERRORS, [VIEW, *spellings])
    assert first["move"] == "2D"
    assert others == [first] * len(spellings)
    assert all(ce.View.from_json(view) == ce.View.from_json(VIEW) for view in spellings)


@pytest.mark.parametrize("header", [{"algo": "ppo"}, {"algo": "dqn"}, {"reward": "points"}], ids=str)
def test_a_choice_has_the_move_its_probabilities_and_the_chance_of_winning(tmp_path, header):
    policy, positions = random_policy(depth=0, **header), sample_positions(web_settings(), 150)
    scores, values = PolicyAgent(policy).assess(positions.observations, positions.masks)
    choices = run_node(write_site(tmp_path, policy), ERRORS, positions.views + positions.views[::-1])
    assert choices == choices[::-1]  # it keeps no state

    for choice, row, mask in zip(choices, scores, positions.masks, strict=False):
        weights = (row == row.max()) if policy.algo == "dqn" else np.exp(row - row.max())
        expected = {ce.action_name(action): weights[action] / weights.sum() for action in np.flatnonzero(mask)}
        assert choice["move"] == ce.action_name(choice["action"])
        assert row[choice["action"]] == pytest.approx(row.max(), abs=1e-5)
        if policy.algo == "ppo" or np.sort(row)[-2] < row.max() - 1e-5:
            assert choice["probabilities"] == pytest.approx(expected, abs=1e-5)
    chances = [choice["winChance"] for choice in choices[:150]]
    if policy.reward == "points":
        assert set(chances) == {None}
    else:
        assert len(set(chances)) > 50
        assert chances == pytest.approx(win_chances(policy, positions.observations, scores, values), abs=1e-5)


def test_the_chances_that_hard_states_against_itself_come_true():
    hard = ce.load_agent("hard")
    hints, stated, won = hints_given(hard, hard, games=360, seed=1)
    assert stated.sum() / hints.sum() == pytest.approx((hints * won).sum() / hints.sum(), abs=0.07)


@pytest.mark.parametrize("algo", ["ppo", "dqn"])
def test_the_chance_of_winning_is_the_value_whatever_the_level_of_the_scores(tmp_path, algo):
    """Neither algorithm trains that level: PPO takes a softmax, and DQN's best action is worth just the value."""
    policy = random_policy(algo=algo)
    policy.weights["value_out.weight"][:], policy.weights["value_out.bias"][:] = 0, 0.2
    (choice,) = run_node(write_site(tmp_path, policy), ERRORS, [VIEW])
    assert choice["winChance"] == pytest.approx(0.6)


def test_going_out_in_a_single_hand_is_a_sure_win(folder):
    games = [deal(ce.Rules.load("online", target=target), hands=["5H", "KS"], starter="7H") for target in (None, 100)]
    single, to_100 = run_node(folder, ERRORS, [game.view().to_json() for game in games])
    assert to_100["winChance"] < single["winChance"] == 1


def test_rules_outside_the_training_are_warned_of_once_or_refused(folder):
    script = """
        const warnings = [];
        console.warn = (message) => warnings.push(message);
        const [bot, strict] = [await loadBot(bytes), await loadBot(bytes, { untrained: "throw" })];
        for (const view of [given[0], given[1], given[1]]) bot.choose(view);
        try { strict.choose(given[0]); strict.choose(given[1]); } catch (error) { warnings.push(error.field); }
        return [warnings, bot.untrained({ preset: "online+draw_one", max_moves: 200 }), bot.untrained("classic")];
    """
    (warning, field), none, some = run_node(folder, script, [VIEW, VIEW | {"rules": "online+last_card"}])
    assert warning.startswith("rules.last_card: the policy was not trained")
    assert (field, none, some) == ("rules.last_card", [], ["voluntary_draw", "reshuffle"])


def test_the_policy_loads_from_bytes_a_url_or_a_path(folder):
    script = """
        const shifted = new Uint8Array([0, ...bytes]).subarray(1);
        const sources = [bytes, new Uint8Array(bytes).buffer, shifted, `data:;base64,${bytes.toString("base64")}`];
        if (process.getBuiltinModule) sources.push(undefined, "policy.bin");
        return Promise.all(sources.map(async (source) => (await loadBot(source)).choose(given)));
    """
    first, *others = run_node(folder, script, VIEW)
    assert others == [first] * len(others)


def test_a_truncated_damaged_foreign_or_newer_policy_is_refused(folder):
    script = r"""
        const text = bytes.toString("latin1");
        const newer = Buffer.from(text.replace(/(\\"version\\": )\d/, (_, key) => key + 9), "latin1");
        const zeroed = Buffer.from(bytes).fill(0, bytes.length - 64);
        const sources = [bytes.subarray(0, -4), bytes.subarray(0, 3), Buffer.from("<!doctype html>"), newer, 7, zeroed];
        return Promise.all(sources.map((source) => loadBot(source).catch((error) => error.message)));
    """
    causes = ["truncated", "truncated", "not a Crazy Eights policy", "version 9", "bytes of policy.bin", "checksum"]
    for message, cause in zip(run_node(folder, script), causes, strict=True):
        assert cause in message


def test_an_unknown_option_and_a_wrong_address_are_named(folder):
    script = """
        const { createServer } = await import("node:http");
        const bodies = { "/page": "<!doctype html>", "/text": "{}", "/half": bytes.subarray(0, 900) };
        const server = createServer(({ url }, reply) => reply.writeHead(url in bodies ? 200 : 404).end(bodies[url]));
        await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
        const urls = ["page", "text", "half", "gone"].map((path) => `http://127.0.0.1:${server.address().port}/${path}`);
        const tries = [[bytes, { difficulty: "easy" }], [bytes, "easy"], ...urls.map((url) => [url])];
        const errors = await Promise.all(tries.map((each) => loadBot(...each).catch((error) => error.message)));
        server.close().closeAllConnections();
        return errors;
    """
    option, text, page, other, half, gone = run_node(folder, script)
    assert option == 'loadBot has no option "difficulty"; use level, brisk, random or untrained'
    assert text == 'the options of loadBot should be an object, not "easy"'
    assert "/page is not a Crazy Eights policy, but a web page" in page and "/text is not a Crazy Eights" in other
    assert half.endswith("/half is truncated") and gone.endswith("/gone: HTTP 404, which is not a policy")


def test_the_functions_can_be_passed_to_map(folder):
    script = "return [given.map((await loadBot(bytes)).choose)[1].move, given.map(legalMoves)[1]];"
    assert run_node(folder, script, [VIEW, VIEW]) == ["2D", ["2D"]]


def test_an_illegal_move_changes_nothing(folder):
    script = """
        const game = new Game("online", 1);
        const before = JSON.stringify([game.view(), game.record()]);
        try { game.apply("pass"); } catch (error) {
          return [error.message, before === JSON.stringify([game.view(), game.record()])];
        }
    """
    legal = ", ".join(ce.Game("online", 1).view().legal_moves)
    assert run_node(folder, script) == [f'"pass" is not legal; legal: {legal}', True]
