"""Action cards, penalties and the last-card call, as hands at the table. Seat 0 always plays first."""

from tests.support.table import deal, moves, play, sizes


def test_a_skip_passes_over_one_seat():
    game = deal("action_cards", hands=["JH 2C", "3C 4C", "5C 6C"], starter="7H")
    play(game, "JH")
    assert game.player == 2


def test_a_reverse_turns_the_direction():
    game = deal("action_cards", hands=["AH 2C", "3C 4C", "5C 6C", "3H 4H"], starter="7H")
    play(game, "AH 3H")
    assert game.player == 2


def test_between_two_players_a_reverse_is_a_skip():
    game = deal("action_cards", hands=["AH 2C", "3C 4C"], starter="7H")
    play(game, "AH")
    assert game.player == 0


def test_a_card_that_reverses_and_skips_turns_first():
    hands, both = ["KH 2C", "3C 4C", "5C 6C", "3D 4D", "5D 6D"], {"K": ["skip", "reverse"]}
    for players, next_seat in ((5, 3), (2, 0)):
        game = deal("classic", hands=hands[:players], starter="7H", effects=both)
        play(game, "KH")
        assert game.player == next_seat


def test_only_a_two_answers_a_two():
    game = deal("action_cards", hands=["2H 2C 8S 9S", "2S 5C 5D KH"], starter="7H")
    play(game, "2H 2S")
    assert moves(game) == {"2C", "draw"}


def test_one_draw_takes_the_whole_penalty_and_ends_the_turn():
    game = deal("action_cards", hands=["2H 9C", "2S 5C"], starter="7H", stock="3S 4S 5S 6S")
    play(game, "2H 2S draw")
    assert (game.player, sizes(game), game.penalty) == (1, [5, 1], 0)


def test_a_penalty_may_be_taken_even_where_drawing_by_choice_is_not_allowed():
    game = deal("online+draw_one+action_cards", hands=["2H 9C", "2S 5C"], starter="7H")
    play(game, "2H")
    assert moves(game) == {"2S", "draw"}
    play(game, "draw")
    assert sizes(game) == [1, 4]


def test_the_web_games_twos_do_not_stack():
    game = deal("online+online_actions", hands=["2H 9C", "2S 5C"], starter="7H")
    play(game, "2H")
    assert moves(game) == {"draw"}


def test_no_queen_answers_the_queen_of_spades():
    game = deal("action_cards", hands=["QS 9C", "QH 2S"], starter="7S")
    play(game, "QS")
    assert (moves(game), game.penalty) == ({"draw"}, 5)


def test_in_switch_black_jacks_stack_and_a_red_jack_cancels():
    game = deal("switch", hands=["JS JH 9C", "JC 4H 2C"], starter="7S")
    play(game, "JS JC")
    assert (moves(game), game.penalty) == ({"JH", "draw"}, 10)
    play(game, "JH")
    assert (moves(game), game.penalty) == ({"4H", "draw"}, 0)


def test_a_wild_card_is_no_answer_even_if_it_stacks():
    game = deal("jokers_wild", hands=["JK 9C", "JK 5C"], starter="7H", effects={"JK": {"draw": 4, "stacks": True}})
    play(game, "JK clubs")
    assert moves(game) == {"draw"}


def test_penalty_cards_that_cannot_be_drawn_are_forgiven_but_the_turn_is_lost():
    game = deal("action_cards", hands=["2H 9C", "3H 5C"], starter="7H")
    play(game, "draw " * 47 + "2H")
    assert moves(game) == {"draw"}
    play(game, "draw")
    assert (game.player, sizes(game)[1], game.penalty) == (0, 2, 0)


def test_a_penalty_runs_on_into_a_reshuffle():
    game = deal("action_cards+reshuffle", hands=["2H 9C", "3H 5C"], starter="7H")
    play(game, "draw " * 46 + "2H draw")
    assert (sizes(game)[1], game.stock, len(game.discards)) == (4, [], 1)


def test_a_called_last_card_cannot_be_caught():
    game = deal("last_card", hands=["2H 9C", "3H 5C"], starter="7H")
    play(game, "2H")
    assert (game.player, moves(game)) == (0, {"call", "pass"})
    play(game, "call")
    assert (game.player, moves(game)) == (1, {"3H", "draw"})


def test_the_first_catch_costs_a_silent_player_two_cards():
    game = deal("last_card", hands=["2H 9C", "3H 5C", "3D 5D", "3S 5S"], starter="7H")
    play(game, "2H pass pass")
    assert (game.player, moves(game)) == (2, {"catch", "pass"})
    play(game, "catch")
    assert (game.player, game.decision, sizes(game)) == (1, "turn", [3, 2, 2, 2])


def test_silence_is_free_if_nobody_catches_and_going_out_needs_no_call():
    game = deal("last_card", hands=["2H 9H", "3H 5C"], starter="7H")
    play(game, "2H pass pass 3H call 9H")
    assert game.winners == [0]


def test_catchers_are_asked_in_the_direction_of_play_before_the_cards_own_reverse():
    game = deal("last_card+action_cards", hands=["AH 9C", "3D 5D", "3H 5C"], starter="7H")
    play(game, "AH pass")
    assert game.player == 1
    play(game, "pass pass 3H pass")
    assert (game.player, game.decision) == (1, "catch")


def test_the_call_comes_before_the_suit_is_named():
    game = deal("last_card", hands=["8H 9C", "3H 5C"], starter="7H")
    play(game, "8H pass catch")
    assert (game.player, game.decision, sizes(game)) == (0, "suit", [3, 2])


def test_a_forgotten_mau_draws_one_card_at_once():
    game = deal("mau_mau", hands=["9H KC", "10H QC"], starter="AH")
    play(game, "9H pass")
    assert (game.player, game.decision, sizes(game)) == (1, "turn", [2, 2])


def test_in_mau_mau_you_are_out_only_once_you_call():
    game = deal("mau_mau", hands=["7H", "QC"], starter="AH")
    play(game, "7H")
    silent = game.clone()
    play(game, "call")
    play(silent, "pass")
    assert game.winners == [0]
    assert (silent.done, sizes(silent), silent.penalty) == (False, [1, 1], 2)


def test_with_nothing_to_draw_a_silent_player_still_goes_out():
    game = deal("mau_mau", hands=["KC", "9H"], starter="AH")
    play(game, "draw " * 29 + "10H 9H pass")
    assert game.winners == [1]
