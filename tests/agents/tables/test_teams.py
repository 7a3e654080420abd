"""Who sits with a learner under rules with teams, and what each seat is paid."""

import gymnasium
import numpy as np
import pytest

import crazy_eights as ce

FOUR, SIX = ce.Rules.load("online+partners"), ce.Rules.load("online+partners", players=6)


def seated(tables):
    """Each table's names, upwards from the learner."""
    arena, names = tables.arena, ["self", *(agent.name for agent in tables.opponents.agents)]
    return [
        " ".join(names[lineup[(seat + up) % players]] for up in range(players))
        for lineup, seat, players in zip(arena.seatings["lineup"], tables.learner_seats, tables.players, strict=True)
    ]


@pytest.mark.parametrize(
    ("rules", "opponents", "partner", "expected"),
    [
        (FOUR, "greedy", None, {"self greedy self greedy"}),
        (FOUR, "greedy", "Self", {"self greedy self greedy"}),
        (FOUR, "self", "expert", {"self self expert self"}),
        (FOUR, "greedy, random", None, {"self greedy self random"}),
        (FOUR, "greedy, expert, random", None, {"self greedy expert random"}),
        (SIX, "greedy", "expert", {"self greedy expert greedy expert greedy"}),
        (FOUR, {"greedy": 1, "random": 1}, None, {"self greedy self greedy", "self random self random"}),
        ([FOUR, "online"], "greedy", "expert", {"self greedy expert greedy", "self greedy"}),
    ],
)
def test_who_sits_where(rules, opponents, partner, expected):
    tables = ce.LearnerTables(rules, 32, opponents, partner=partner, observation="v1")
    tables.reset(0)
    assert set(seated(tables)) == expected


@pytest.mark.parametrize(
    ("opponents", "partner", "expected"),
    [
        ("random", None, {"self random random random"}),
        ("random", "expert", {"self random expert random"}),
        ({"greedy": 1, "random": 1}, None, {"self greedy greedy greedy", "self random random random"}),
    ],
)
def test_a_learner_with_one_seat_has_a_partner(opponents, partner, expected):
    settings = {"rules": FOUR, "opponents": opponents, "partner": partner}
    single = gymnasium.make("crazy_eights:CrazyEights-v1", **settings).unwrapped
    batches = gymnasium.make_vec("crazy_eights:CrazyEights-v1", 32, **settings), ce.sb3_env(**settings, observation=1)
    for env in (single, *batches):
        env.reset()
        assert set(seated(env.tables)) <= expected
    assert set(seated(env.tables)) == expected


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rules": "online", "partner": "greedy"}, "online has no teams"),
        ({"rules": FOUR, "partner": "self"}, "self-play needs LearnerTables"),
        ({"rules": SIX, "opponents": ["greedy"] * 2}, "name one, or 3 for the other team"),
    ],
)
def test_seats_that_make_no_sense_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        gymnasium.make("crazy_eights:CrazyEights-v1", **settings)


@pytest.mark.parametrize("rules", [FOUR, SIX], ids=["four", "six"])
def test_each_of_the_learners_seats_is_paid_its_teams_result_once(rules):
    tables = ce.LearnerTables(rules, 200, "greedy", observation="v1")
    tables.reset(0)
    decided, paid, totals = np.zeros((3, 200, 7))
    while len((decisions := tables.decisions()).rows):
        decided[decisions.rows, decisions.seats] += 1
        outcome = tables.act(decisions.rows, decisions.masks.argmax(1))
        paid += outcome.owed
        totals += outcome.rewards * outcome.owed
    seats, shares = np.arange(7), tables.win_shares(np.arange(200))
    ours = (seats % 2 == tables.learner_seats[:, None] % 2) & (seats < rules.players)
    assert np.array_equal(decided > 0, ours) and np.array_equal(paid, decided)
    assert np.array_equal(totals, ours * (2 * shares[:, None] - 1)) and 0.3 < shares.mean() < 0.7
