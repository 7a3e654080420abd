"""Cards, moves and numbers as people type them."""

import pytest

from crazy_eights.agents.spec import read_spec
from crazy_eights.common.parsing import Options, duration, real_number, whole_number
from crazy_eights.envs.actions import ACTIONS, action_name, parse_action
from crazy_eights.envs.cards import CARD_KINDS, card_code, card_name, parse_card, parse_rank


def test_card_and_action_numbers_are_fixed():
    assert [card_code(card) for card in (0, 12, 13, 35, 39, 52)] == ["AC", "KC", "AD", "10H", "AS", "JK"]
    assert " ".join(map(action_name, range(53, ACTIONS))) == "clubs diamonds hearts spades draw pass call catch"


def test_whatever_is_shown_can_be_typed_back():
    assert [parse_action(action_name(action)) for action in range(ACTIONS)] == list(range(ACTIONS))
    for deck in ("standard52", "spanish48"):
        assert [parse_card(card_name(card, deck)) for card in range(CARD_KINDS)] == list(range(CARD_KINDS))


@pytest.mark.parametrize("typed", ["10H", "th", "T♥", "10♥️", " 10 h ", "10♡", "Ten of Hearts", "sota de copas"])
def test_the_ten_of_hearts(typed):
    assert parse_card(typed) == parse_action(typed) == 35


@pytest.mark.parametrize("typed", ["", "8", "14H", "8X", "8H 9H", "twos"])
def test_what_is_no_card_is_refused(typed):
    with pytest.raises(ValueError, match="not a card"):
        parse_card(typed)
    with pytest.raises(ValueError, match="not a move"):
        parse_action(typed)


def test_spanish_cards_go_by_their_own_names():
    assert card_name(parse_card("JD"), "spanish40") == "caballo de oros"
    assert [parse_rank(rank) for rank in (1, "Sota", 11, "rey")] == [0, 9, 10, 11]


@pytest.mark.parametrize("typed", ["1000000", "1_000_000", "1,000,000", "1 000 000", "1e6", "1.0E+06", "1M", 1e6])
def test_a_million(typed):
    assert whole_number(typed) == 1_000_000


@pytest.mark.parametrize("typed", ["1.5", "1,5", "1.000", "nan", "inf", "1e999999", "", True, None])
def test_what_is_no_whole_number_is_refused(typed):
    with pytest.raises(ValueError, match=r"number|ambiguous"):
        whole_number(typed)


@pytest.mark.parametrize(
    "typed", [90, "90", "90s", "90 S", "1.5m", "1.5 min", "1m30s", "1 minute 30 seconds", "0.025h"]
)
def test_ninety_seconds(typed):
    assert duration(typed) == 90
    assert duration(typed, unit=60) == (90 if str(typed) == "90" else 1.5)


@pytest.mark.parametrize("typed", ["1M", "2k", "5ms", "soon", "1:30", "m", "-5m", "1m 30", "1.2.3s", ""])
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(ValueError, match="not a time"):
        duration(typed)


@pytest.mark.parametrize("typed", ["1m", "3k"])
def test_a_rate_takes_no_suffix(typed):
    with pytest.raises(ValueError, match="for counts only"):
        real_number(typed)


def test_options_read_nested_values():
    class Network(Options):
        widths: tuple[int, ...] = ()

    class Recipe(Options):
        learning_rate: float
        network: Network = Network()

    recipe = Recipe.parse({"Learning Rate": "3e-4", "network": {"WIDTHS": ["1e2", 64]}})
    assert (recipe.learning_rate, recipe.network.widths) == (0.0003, (100, 64))
    with pytest.raises(ValueError, match=r"^network: unknown option 'width'; did you mean widths\?$"):
        Recipe.parse({"learning_rate": 1, "network": {"width": 1}})
    with pytest.raises(ValueError, match=r"^learning_rate: is missing$"):
        Recipe.parse({})


def test_a_decimal_comma_in_an_agents_option_is_not_read_as_thousands():
    assert read_spec("mine.py:Mine(playouts=12,000, rate=0.5)")[1] == {"playouts": 12_000, "rate": 0.5}
    with pytest.raises(ValueError, match=r"write 0\.001"):
        read_spec("mine.py:Mine(rate=0,001)")
