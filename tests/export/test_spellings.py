"""Python and JavaScript read and refuse the same spellings: those in `web/tests/spellings.json`."""

import json

import pytest

import crazy_eights as ce
from crazy_eights.envs.cards import SUITS
from tests.support.bundles import WEB_TESTS, random_policy, run_node, write_site

pytestmark = pytest.mark.filterwarnings("ignore:ignored")

TABLE = json.loads((WEB_TESTS / "spellings.json").read_text("utf-8"))
RULES = {"deck": "jokers54", "decks": 2}
VIEW = {"rules": RULES, "hand": ["2C", "3C", "4C"], "top": "8D", "suit": "D", "hand_sizes": [3, 2]}
DEAL = ["8S", "2C", "10H", "3C", "8H", "4C", "5H"]  # three cards each, and the starter
OPENINGS = {"hearts": ["8S"], "pass": ["draw"]}  # after which the move is legal


def cases(kind):
    """Each spelling, with the usual one or with None if it must be refused."""
    read = [(typed, usual) for usual, spellings in TABLE[kind]["read"].items() for typed in spellings]
    return [*read, *((typed, None) for typed in TABLE[kind]["refused"])]


def seen(**changes):
    view = ce.View.from_json(VIEW | changes, strict=False)
    if view.ignored:
        raise ValueError(view.ignored)
    return view


def played(move, usual):
    game, opening = ce.Game({"hand_size": 3, "max_draws": 1}, 0, dealer=1, stock=DEAL), OPENINGS.get(usual, [])
    for each in (*opening, move):
        game.apply(each)
    return " ".join(map(ce.action_name, game.actions[len(opening) :]))


def lacked(view):
    could_hold = ce.unpack(view.observe()[0])["could_suit"][0]
    return "".join(suit for suit, most in zip(SUITS, could_hold, strict=True) if not most)


IN_PYTHON = {
    "cards": lambda typed, _: seen(top=typed).top.name,
    "ranks": lambda typed, _: ce.Rules.load({"wild_rank": typed}).wild_rank,
    "suits": lambda typed, _: SUITS[seen(suit=typed).suit],
    "moves": played,
    "hands": lambda typed, _: " ".join(card.name for card in seen(hand=typed).hand),
    "lacks": lambda typed, _: lacked(seen(lacks=typed)),
}
IN_JAVASCRIPT = """
    const { kind, cases, view, deal, openings } = given;
    console.warn = () => {};
    function seen(changes) {
      const { observation, ignored } = observe({ ...view, ...changes }, { strict: false });
      if (ignored.length) throw new ViewError(ignored[0].field, ignored[0].expected);
      return observation.join();
    }
    const ifSeenAs = (usual, typed, plain) => (seen(typed) === (usual && seen(plain)) ? usual : "something else");
    const read = {
      cards: (typed, usual) => ifSeenAs(usual, { top: typed }, { top: usual }),
      ranks: (typed) => describeRules({ wild_rank: typed }).options.wild_rank,
      suits: (typed, usual) => ifSeenAs(usual, { suit: typed }, { suit: usual }),
      hands: (typed, usual) => ifSeenAs(usual, { hand: typed }, { hand: usual?.split(" ") }),
      lacks: (typed, usual) => ifSeenAs(usual, { lacks: typed }, { lacks: [[], [...(usual ?? "")]] }),
      moves(typed, usual) {
        const [rules, moves] = [{ hand_size: 3, max_draws: 1 }, openings[usual] ?? []];
        const game = Game.fromRecord({ version: 1, rules, seed: 0, dealer: 1, stock: deal, moves });
        game.apply(typed);
        return game.record().moves.slice(moves.length).join(" ");
      },
    }[kind];
    return cases.map(([typed, usual]) => {
      try { return [typed, read(typed, usual)]; } catch (error) { if (error instanceof TypeError) throw error; }
      return [typed, null];
    });
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), random_policy(depth=0))


@pytest.mark.parametrize("kind", TABLE)
def test_python_reads_the_table(kind):
    def read(typed, usual):
        try:
            return IN_PYTHON[kind](typed, usual)
        except ValueError:
            return None

    assert [(typed, read(typed, usual)) for typed, usual in cases(kind)] == cases(kind)


@pytest.mark.parametrize("kind", TABLE)
def test_javascript_reads_the_table(folder, kind):
    given = {"kind": kind, "cases": cases(kind), "view": VIEW, "deal": DEAL, "openings": OPENINGS}
    assert [*map(tuple, run_node(folder, IN_JAVASCRIPT, given))] == cases(kind)


def test_a_sites_legal_moves_are_read_by_the_same_table(folder):
    offers = [[typed] for typed, _ in cases("moves")]
    expected = [[usual.split()[0]] if usual else None for _, usual in cases("moves")]
    views = [ce.View.from_json(VIEW, legal=legal, strict=False) for legal in offers]
    assert [None if view.ignored else view.legal_moves for view in views] == expected
    script = """
        console.warn = () => {};
        const asked = given.offers.map((legal) => [given.view, { legal, strict: false }]);
        return asked.map((each) => (observe(...each).ignored.length ? null : legalMoves(...each)));
    """
    assert run_node(folder, script, {"view": VIEW, "offers": offers}) == expected


@pytest.mark.parametrize(("rules", "move"), [({}, "10H clubs"), ({"suits": "CHS"}, "8S diamonds")])
def test_a_card_with_a_suit_that_cannot_be_named_changes_nothing(folder, rules, move):
    game = ce.Game(rules | {"hand_size": 3}, 0, dealer=1, stock=" ".join(DEAL))
    with pytest.raises(ce.IllegalAction, match="cannot be named straight after") as refusal:
        game.apply(move)
    script = """
        const game = Game.fromRecord(given.record);
        try { game.apply(given.move); } catch (error) { return [error.message, game.record().moves]; }
    """
    given = {"record": ce.Record.of(game).to_json(), "move": move}
    assert run_node(folder, script, given) == [str(refusal.value), game.actions] and not game.actions
