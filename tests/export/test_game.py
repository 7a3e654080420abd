"""The bundle's `Game`: its records, and its life behind a Proxy."""

import json

import pytest
from hypothesis import given

import crazy_eights as ce
from crazy_eights.envs.render.text import transcript
from crazy_eights.envs.rules.presets import PRESETS
from tests.support.any_rules import any_rules, examples
from tests.support.bundles import random_policy, run_node, web_tool, write_site
from tests.support.checkout import ROOT
from tests.support.table import deal, finish, wander


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), random_policy(depth=0))


def test_a_game_goes_on_from_its_record_as_if_it_had_never_stopped(folder):
    script = """
        const game = new Game({ preset: "switch+reshuffle", players: 3, target: 400 }, 5);
        const state = (each) => JSON.stringify([each, each.view(), each.record(), each.legalMoves()]);
        const found = [];
        for (let moves = 0; !game.done; moves++) {
          if (game.result) game.nextHand();
          game.apply(game.legalMoves()[0]);
          if (game.result || moves % 20 === 0) found.push(state(Game.fromRecord(game.record())) === state(game));
        }
        return [found, game.handNumber];
    """
    found, later_hands = run_node(folder, script)
    assert len(found) > 5 and all(found) and later_hands


def test_pythons_records_load_also_with_a_scripted_deal_or_a_seed_above_2_to_the_53(folder):
    scripted = finish(deal("online", hands=["5H 8S", "KC QD"], starter="JH", target=100))
    records = [ce.Record.of(scripted), ce.Record.of(finish(ce.Game("online", 2**63 - 1)))]
    records += [ce.Record.load(path) for path in sorted(ROOT.glob("tests/playthroughs/*.json"))]
    texts = ["\ufeff" + record.to_json().replace("\n", "\r\n") for record in records]
    again = run_node(folder, "return given.map((text) => Game.fromRecord(text).record())", texts)
    assert [ce.Record.from_json(json.dumps(record)) for record in again] == records


def test_a_record_that_cannot_be_played_is_refused_by_its_field(folder):
    record = json.loads(ce.Record.of(finish(ce.Game("online", 1))).to_json())
    changes = {
        "record.version": {"version": 3},
        "record.moves.0": {"moves": ["pass"]},
        "record.moves.1": {"moves": ["draw", "fly"]},
        "record.scores": {"scores": [1, 1]},
        "record.stock": {"stock": ["2H", "2H"]},
        "record.dealer": {"dealer": 2},
        "seed": {"seed": 2**60},
    }
    script = "return given.map((each) => { try { Game.fromRecord(each) } catch (error) { return error.field } })"
    assert run_node(folder, script, [record | change for change in changes.values()]) == [*changes]


def test_a_record_that_ends_with_a_hand_shows_no_later_card():
    game = ce.Game({"preset": "online", "target": 500}, 1)
    next(each for each in wander(game) if each.last_hand)
    *_, last = passages = list(transcript(ce.Record.of(game)))
    assert last.endswith("The record stops here, before the next deal.") and "Hand 2" not in "".join(passages)
    game.apply(game.legal_actions()[0])
    assert "Hand 2" in "".join(transcript(ce.Record.of(game)))


def test_a_game_works_behind_a_proxy_and_vue_sees_each_change(folder):
    script = """
        const { computed, reactive } = await import(given);
        const bot = reactive(await loadBot(bytes));
        const rules = () => ({ preset: "online+online_actions", target: 100, effects: { Q: { skip: true } } });
        const plain = new Game(rules(), 3);
        const games = [reactive(new Game(reactive(rules()), 3)), new Proxy(new Game(rules(), 3), {})];
        const state = (game) => JSON.stringify([game.view(0), game.legalMoves(), game.done, game.record()]);
        const watched = computed(() => JSON.stringify(games[0].view(0)));
        console.warn = () => {};
        let same = true;
        while (!plain.done) {
          const move = plain.result ? null : bot.choose(reactive(games[0].view())).move;
          for (const game of [plain, ...games]) move ? game.apply(move) : game.nextHand();
          same &&= games.every((game) => state(game) === state(plain));
          same &&= watched.value === JSON.stringify(plain.view(0));
        }
        return [same, plain.handNumber, state(Game.fromRecord(reactive(plain.record()))) === state(plain)];
    """
    same, later_hands, loads = run_node(
        folder, script, web_tool("@vue/reactivity/dist/reactivity.esm-browser.js").as_uri()
    )
    assert same and later_hands and loads


PLAY_AND_TELL = """
    const { Hand } = await import(`${given.bot}/hand.mjs`);
    const { apply } = Hand.prototype;
    let states;
    Hand.prototype.apply = function (action) {
      const events = apply.call(this, action);
      const { decision, player, turn, direction, penalty, draws, passes, setCards, history } = this.table;
      const state = [decision, player, turn, direction, penalty, draws, passes, [...setCards], this.legal()];
      states.push([...state, history.map((row) => [...row])]);
      return events;
    };
    const sources = await import(`${given.bot}/game.mjs`);
    return given.rules.map((rules, seed) => {
      const game = new sources.Game(rules, seed);
      for (states = []; !game.done && states.length < 400; ) {
        if (game.result) game.nextHand();
        const legal = game.legalMoves();
        game.apply(legal[states.length % 5 ? 0 : states.length % legal.length]);
      }
      return [game.record(), states];
    });
"""


def state_of(game):
    table = game.to_table()[0]
    numbers = [table[name] for name in ("player", "turn", "direction", "penalty", "draws", "passes")]
    set_cards, history = table["set_cards"][: table["set_size"]], table["history"][: game.rules.players]
    return [game.decision, *numbers, set_cards.tolist(), game.legal_actions(), history.tolist()]


def test_both_engines_are_in_the_same_state_after_each_move_under_any_rules(folder):
    settings = [*PRESETS, "pesten+sets+partners", "pesten+partners+penalty_scoring", "switch+sets"]
    examples(150)(given(any_rules())(lambda rules: settings.append(rules)))()
    played = run_node(folder, PLAY_AND_TELL, {"bot": (ROOT / "web" / "bot").as_uri(), "rules": settings})
    for rules, (record, states) in zip(settings, played, strict=True):
        ce.Record.from_json(json.dumps(record))  # replaying it checks the scores and winners
        game = ce.Game(rules, record["seed"])
        for move, state in zip(record["moves"], states, strict=True):
            game.apply(move)
            assert state[0] == "over" or state == state_of(game), rules
