"""Briskness and the levels, in Python, inside the engine and in JavaScript."""

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.play_style import CARELESS, LATENESS, PlayStyle, lateness
from crazy_eights.envs.layout import LAYOUTS, observe_table, v1
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.export.browser import policy_of
from crazy_eights.export.positions import house_settings, sample_positions
from tests.support.bundles import random_policy, run_node, write_site
from tests.support.table import deal, play

pytestmark = pytest.mark.filterwarnings("ignore::crazy_eights.agents.networks.policy.UntrainedRulesWarning")


@pytest.fixture(scope="module")
def hoarder(tmp_path_factory):
    """A policy that would always rather draw or pass."""
    policy = random_policy(kind="suits_v2", brisk=True, hurries=True)
    policy.weights["table_out.bias"][:2] = 30
    policy.save(path := tmp_path_factory.mktemp("hoarder") / "policy.safetensors")
    return path


@pytest.fixture(scope="module")
def positions():
    settings = ("reshuffle", "mau_mau+draw_one", "switch+last_card", "jokers_wild")
    return sample_positions([ce.Rules.load(each, players=3) for each in settings], 800)


@pytest.mark.parametrize(("width", "actions", "moves"), [(513, 61, None), (514, 60, None), (514, 61, [0, 0, 0])])
def test_arrays_of_another_shape_never_reach_compiled_code(width, actions, moves):
    with pytest.raises(ValueError, match="shape"):
        PlayStyle(brisk=True, hurries=True).apply(np.zeros((2, width)), np.ones((2, actions)), moves)


def test_a_style_leaves_the_callers_arrays_alone_and_reads_any_memory_order(positions):
    observations, masks = (np.asfortranarray(part) for part in positions[1:3])
    style = PlayStyle("easy", brisk=True, hurries=True)
    shown = style.apply(observations, masks, positions.moves)
    np.testing.assert_equal((observations, masks), positions[1:3])
    np.testing.assert_equal(shown, style.apply(*positions[1:3], positions.moves))
    assert (shown[0] != observations).any() and (shown[1] != masks).any()


@pytest.mark.parametrize("style", [PlayStyle(brisk=True), PlayStyle(brisk="auto"), PlayStyle("easy", brisk="auto")])
def test_a_style_is_the_same_in_every_layout(style):
    settings = [ce.Rules.load(each, players=3) for each in ("reshuffle", "switch+reshuffle", "mau_mau", "jokers_wild")]
    old, new = (sample_positions(settings, 600, layout=layout)[1:3] for layout in (LAYOUTS[0], LAYOUTS[1]))
    scores = np.where(old[1], np.random.default_rng(0).random(old[1].shape), -1e9)
    assert np.array_equal(style.apply(*old)[1], style.apply(*new)[1]) and (style.apply(*new)[1] != new[1]).any()
    assert np.array_equal(style.probabilities(scores, *old), style.probabilities(scores, *new))


def seen_in_v1(game):
    return [part[None] for part in observe_table(game.to_table(), variation_of(game.rules), game.player, LAYOUTS[1])]


@pytest.mark.parametrize("rules", house_settings(), ids=str)
def test_a_brisk_v1_policy_sees_the_rules_without_drawing_by_choice_and_no_second_clock(rules):
    """Among players who never draw by choice, `auto` never takes a house rule for such a draw."""
    free, strict = (ce.Rules.load(rules, voluntary_draw=each, reshuffle=True, target=None) for each in (True, False))
    bot, style, declined = ce.load_agent("random", 0), PlayStyle(brisk="auto", hurries=True), 0
    must_play = v1.LAYOUT.size - len(v1.TABLE) + [*v1.TABLE].index("drawn_card_must_play")
    for seed in range(10):
        game, twin = ce.Game(free, seed), ce.Game(strict, seed)
        while not game.done:
            shown, expected = style.apply(*seen_in_v1(game), [400]), seen_in_v1(twin)
            expected[0][:, must_play] = free.drawn_card == "must_play"  # which may be idle in the twin alone
            np.testing.assert_equal(shown, expected)
            declined += game.legal_actions() != twin.legal_actions()
            game.apply(action := bot.act(twin.view()))
            twin.apply(action)
    assert declined > 20


def test_a_level_goes_on_with_a_set():
    play(game := deal("online+sets", hands=["7H 7S 7C 2D", "KD QD JD 9D"], starter="9H"), "7H")
    scores = np.eye(61)[[ce.PASS]]
    chances = PlayStyle("medium").probabilities(scores, *seen_in_v1(game))[0]
    assert [*map(ce.action_name, np.flatnonzero(chances))] == ["7C", "7S"]


def test_a_hand_is_late_from_its_150th_action():
    assert lateness([0, 149, 150, 199, 200, 299, 300, 5000]).tolist() == [0, 0, 1, 1, 2, 3, 4, 4]


@pytest.mark.parametrize(("target", "told"), [(None, [0, 1, 1, 2, 4, 4]), (5, [0, 0, 0, 1, 3, 4])])
def test_a_hand_of_a_game_to_a_target_is_played_as_if_50_actions_younger(target, told):
    seen = (np.tile(part, (6, 1)) for part in ce.Game(ce.Rules.load("online", target=target), 0).view().observe())
    assert (
        PlayStyle(brisk=True, hurries=True).apply(*seen, [149, 150, 199, 200, 349, 350])[0][:, LATENESS].tolist()
        == told
    )


@pytest.mark.parametrize("options", [{}, {"sample": True}, {"forget_call": 0.5}])
def test_a_brisk_policy_draws_only_when_stuck_or_under_a_penalty(hoarder, options):
    brisk, free = (ce.load_agent(hoarder, 0, brisk=brisk, **options) for brisk in (None, False))
    game = deal(ce.Rules.load("action_cards"), hands=["2H 5H KS", "2S 9C 9D"], starter="7H")
    assert free.act(game.view()) == ce.DRAW != brisk.act(game.view())
    game.apply("2H")
    assert brisk.act(game.view()) == ce.DRAW


def test_any_policy_can_be_made_brisk_and_exported_so(tmp_path):
    free, brisk = (ce.evaluate(agent, "expert", "reshuffle", 100) for agent in ("hard_v1", "hard_v1(brisk=on)"))
    assert brisk.ci_high < free.ci_low  # it owes that lead to hoarding
    for name, style in (("hard_v1(brisk=on)", (True, False)), ("hard(brisk=off)", (False, True))):
        policy_of(name).save(tmp_path / "policy.bin")
        exported = ce.load_agent(tmp_path / "policy.bin")
        assert (exported.style.brisk, exported.style.hurries) == style


@pytest.mark.parametrize(("rules", "draws"), [("reshuffle", False), ("classic", True)])
def test_a_search_is_as_brisk_as_its_guide(rules, draws):
    search = ce.load_agent("search(policy=hard, playouts=100)", 0)
    views = [view for seed in range(25) if (view := ce.Game(rules, seed).view()).playable]
    assert len(views) > 15 and (ce.DRAW in map(search.act, views)) == draws


def test_auto_holds_back_only_with_a_reshuffle_and_until_an_opponent_shows_a_draw_by_choice(hoarder):
    def draws(rules, moves, brisk):
        game = deal(rules, hands=["2H 5H 6H KS", "3H 9C 9D 9S"], starter="7H", stock="KC 4H QH")
        play(game, moves)
        assert game.view().playable
        return ce.load_agent(hoarder, brisk=brisk).act(game.view()) == ce.DRAW

    plain, kept_back = "2H 3H", "2H draw draw 4H 5H 3H"  # the 3♥ was there when its seat drew
    assert draws("classic", plain, "auto") and not draws("reshuffle", plain, "auto")
    assert draws("reshuffle", kept_back, "Auto") and not draws("reshuffle", kept_back, "on")
    assert not draws("classic", plain, "on")


def test_auto_plays_alike_in_the_engine_and_in_batches(hoarder):
    agents = [ce.load_agent(hoarder, brisk="auto"), ce.load_agent("uniform")]
    rules = [ce.Rules.load(name, players=3, max_moves=200) for name in ("reshuffle", "classic")]

    def hands(*agents, **options):
        arena = Arena(rules, 200, agents, **options)
        arena.start(np.arange(200), np.array([0, 0, 1]), np.arange(200))
        arena.play_on()
        return arena.tables["held"][:, 0]

    inside, always = hands(*agents), hands(ce.load_agent(hoarder, brisk=True), agents[1])
    assert np.array_equal(inside, hands(*agents, networks_inside=False)) and (inside != always).mean() > 0.8


def test_a_subclass_with_its_own_assess_plays_and_guides():
    class Own(PolicyAgent):
        def assess(self, observations, masks, history=None, moves=None):
            return super().assess(observations, masks)

    own, view = (
        Own(policy_of("hard")),
        deal(ce.Rules.load("online"), hands=["2H 5H KS", "2S 9C 9D"], starter="7H").view(),
    )
    assert own.act(view) == ce.load_agent("hard").act(view)
    assert ce.load_agent("search", 0, policy=own, playouts=50).act(view) in view.legal_actions()


@pytest.mark.parametrize("target", [None, 30])
def test_it_minds_the_lateness_alike_in_the_engine_in_batches_and_on_views(target):
    agent = PolicyAgent(random_policy(kind="suits_v2", brisk=True, hurries=True))
    rules = ce.Rules.load("reshuffle", players=4, max_moves=400, target=target)

    def lengths(player, **options):
        arena = Arena(rules, 100, [player], **options)
        arena.start(np.arange(100), np.zeros(4, int), np.arange(100))
        arena.play_on()
        return arena.seatings["moves"]

    class WithoutAClock:
        def act_batch(self, observations, masks):
            return agent.act_batch(observations, masks)

    inside, timeless = lengths(agent), lengths(WithoutAClock())
    assert np.array_equal(inside, lengths(agent, networks_inside=False))
    assert (inside != timeless).any() and np.array_equal(inside[inside < 150], timeless[inside < 150])
    game = ce.Game(rules, int(np.flatnonzero(inside != timeless)[0]))
    while not game.done:
        game.apply(agent.act(game.view()))
    assert len(game.actions) == inside[game.seed]


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_level_makes_no_absurd_move_even_if_its_policy_would(hoarder, positions, level):
    agent, mistakes = ce.load_agent(hoarder, 0, level=level), 0
    for text, chances in zip(positions.views, agent.probabilities_batch(*positions[1:3]), strict=True):
        view, possible = ce.View.from_json(text), set(np.flatnonzero(chances))
        held = {ce.NAME_SUIT + card.suit for card in view.hand if not view.rules.is_wild(card)}
        assert chances.sum() == pytest.approx(1) and possible <= set(view.legal_actions())
        if view.playable:
            assert possible == set(view.playable)
        elif view.decision == "suit" and held:
            assert possible == held
        elif view.decision in ("call", "catch"):
            assert possible == {ce.parse_action(view.decision)}
        mistakes += len(possible) > 1
    assert mistakes > 100


def test_a_level_draws_its_moves_by_its_probabilities_and_its_seed():
    game = deal(ce.Rules.load("online"), hands=["2H 5H 8S KS", "2S 9C 9D 3D"], starter="7H")
    medium, best = ce.load_agent("medium", seed=1), ce.load_agent("hard").act(game.view())
    seen = [np.tile(part, (4000, 1)) for part in game.raw_observation(game.player, medium.layout)]
    moves, chances = medium.act_batch(*seen), medium.probabilities_batch(*seen)[0]
    careless = CARELESS["medium"]
    assert chances[[best, ce.parse_card("8S")]] == pytest.approx([1 - careless * 4 / 5, careless * 3 / 5])
    assert np.bincount(moves, minlength=61) / 4000 == pytest.approx(chances, abs=0.03)
    assert np.array_equal(moves, ce.load_agent("Medium", seed=1).act_batch(*seen))


CHOOSE = """
    const choices = async (options) => {
      const bot = await loadBot(bytes, { untrained: "ignore", ...options });
      return given.views.map(bot.choose).map(({ action, probabilities }) => ({ action, probabilities }));
    };
    return Promise.all(given.options.map(({ luck, ...options }) => choices({ ...options, random: () => luck })));
"""


@pytest.mark.slow
@pytest.mark.parametrize("observation", ["v0", "v1"])
def test_javascript_has_the_same_styles(observation, hoarder, positions, tmp_path):
    source = hoarder
    if observation == "v1":
        random_policy(kind="cards_v1", brisk=True, hurries=True).save(source := tmp_path / "v1.safetensors")
        positions = sample_positions([*house_settings(), ce.Rules.load("reshuffle")], 800)
    options = [{}, {"brisk": False}, {"brisk": "auto"}, {"level": "easy", "luck": 0.0}]
    options += [{"level": " Medium", "luck": 0.99}, {"level": "medium", "brisk": "auto", "luck": 0.99}]
    given = {"views": positions.views, "options": options}
    assert lateness(positions.moves).any()
    for each, choices in zip(options, run_node(write_site(tmp_path, policy_of(source)), CHOOSE, given), strict=True):
        agent = ce.load_agent(source, **{name: value for name, value in each.items() if name != "luck"})
        expected = agent.probabilities_batch(positions.observations, positions.masks, moves=positions.moves)
        for choice, chances in zip(choices, expected, strict=True):
            found = {ce.parse_action(move): chance for move, chance in choice["probabilities"].items()}
            assert sorted(found.values()) == pytest.approx(sorted(chances[list(found)]), abs=1e-4)
            assert found.keys() >= set(np.flatnonzero(chances > 1e-4))
            if each.get("luck") == 0:
                assert choice["action"] == np.flatnonzero(chances)[0]
            else:
                assert found[choice["action"]] == max(found.values())


def test_wrong_styles_are_refused_by_name(tmp_path):
    with pytest.raises(ValueError, match="level"):
        ce.load_agent("hard(level=silly)")
    with pytest.raises(ValueError, match=r"brisk: unknown value 'always'.*; choose from on, .*off, .*auto"):
        ce.load_agent("hard(brisk=always)")
    with pytest.raises(ValueError, match="every bundle has them all"):
        policy_of("easy")
    script = "return Promise.all(given.map((options) => loadBot(bytes, options).catch((error) => error.message)));"
    given = [{"level": "silly"}, {"brisk": "no"}, {"random": 1}]
    assert run_node(write_site(tmp_path, random_policy()), script, given) == [
        'level should be "easy", "medium", "hard" or "master", not "silly"',
        'brisk should be true, false or "auto", not "no"',
        "random should be a function, not 1",
    ]


def test_a_built_in_name_comes_before_a_run_of_that_name_unless_it_is_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "easy").mkdir()
    random_policy(steps=7).save(tmp_path / "easy" / "best.safetensors")
    assert ce.load_agent("easy").style.level == "easy"
    assert ce.load_agent("./easy").policy.steps == 7
