"""What the page tells, what it keeps, and how it takes slips of the hand."""

import json
import re
from dataclasses import replace
from itertools import islice

import pytest

import crazy_eights as ce
from tests.support.bundles import random_policy
from tests.support.checkout import ROOT
from tests.support.chromium import browser  # noqa: F401
from tests.support.page import (  # noqa: F401
    SMALL_PHONE,
    address,
    downloaded_record,
    middle_of,
    moves_in,
    play_out,
    press,
    seed_for,
    served,
    stored_record,
    v1_address,
    visit,
    wait_for_you,
)

# ruff: noqa: F811
ACTIONS = "online+online_actions"


def holding(*codes):
    return lambda game: {*codes} <= {card.name for card in game.view().hand}


def rank_in_play(rank):
    return lambda game: any(card.name[0] == rank for card in game.view().playable)


def own_moves(page):
    record = stored_record(page)
    return [move for move, game in zip(record.moves, record.positions(), strict=False) if game.player == 0]


def all_shown(page):
    return "\n".join(page.locator("header, #opponents, #stock, #log, #hand, footer").all_inner_texts())


def freeze_the_bots(page):
    page.evaluate("window.setTimeout = () => {}")


def test_a_double_tap_and_a_held_key_make_one_move(visit):
    seed = seed_for("classic", lambda game: len(game.view().playable) > 3)
    page = visit(f"rules=classic&seed={seed}", SMALL_PHONE)
    tap = """([x, y]) => [0, 1].forEach((more) => document.elementFromPoint(x, y)
        .dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX: x + 5 * more, clientY: y })))"""
    page.evaluate(tap, middle_of(page, "#draw"))
    assert own_moves(page) == ["draw"]
    page.mouse.dblclick(*middle_of(page, "#hand .playable"))
    wait_for_you(page)
    assert len(own_moves(page)) == 2
    for key, start in (("d", None), ("Enter", "h")):
        made = len(own_moves(page))
        if start:
            page.keyboard.press(start)
            page.wait_for_selector(".hinted")
        for _ in range(4):
            page.keyboard.down(key)
            wait_for_you(page)
        page.keyboard.up(key)
        page.keyboard.press("Enter")
        assert len(own_moves(page)) == made + 1


def is_stuck_twice(game):
    return all(game.legal_actions() == [ce.DRAW] and not game.apply("draw") for _ in range(2))


def test_a_forced_run_of_draws_takes_one_press_and_marks_its_cards(visit):
    game = ce.Game("online", seed := seed_for("online", is_stuck_twice))
    page = visit(f"seed={seed}")
    page.keyboard.press("h")
    page.wait_for_selector(".hinted")
    assert page.inner_text("#reason") == "None of your cards can be played, so you have to draw."
    assert re.fullmatch(r"\d+%.*", page.inner_text("#chances-list"))
    press(page, "draw")
    wait_for_you(page)
    while not game.view().playable:
        game.apply("draw")
    assert own_moves(page) == ["draw"] * len(game.actions)
    assert sorted(moves_in(page, ".drawn")) == sorted(card.name for card in game.view().draws)


def test_taps_that_go_on_after_a_forced_run_draw_no_card_by_choice(visit):
    def needs_draws(game):
        return game.legal_actions() == [ce.DRAW]

    game = ce.Game("classic", seed := seed_for("classic", needs_draws))
    page = visit(f"rules=classic&seed={seed}")
    while needs_draws(game):
        game.apply("draw")
    tap = """async ([x, y]) => {
        for (let taps = 0; taps < 5; taps++) {
            draw.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX: x, clientY: y }));
            await new Promise((resolve) => setTimeout(resolve, 350));
        }
    }"""
    page.evaluate(tap, middle_of(page, "#draw"))
    assert len(own_moves(page)) == len(game.actions)
    page.wait_for_timeout(700)
    page.click("#draw")
    assert len(own_moves(page)) == len(game.actions) + 1


@pytest.mark.parametrize("ending", ["in the hand", "on Rules", "Esc"])
def test_a_card_that_is_dragged_and_not_let_go_over_the_table_goes_back(visit, ending):
    page = visit(f"seed={seed_for('online', lambda game: game.view().playable)}")
    x, y = middle_of(page, "#hand .playable")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 200)
    assert page.is_visible("#ghost")
    if ending == "Esc":
        page.keyboard.press("Escape")
    else:
        page.mouse.move(*middle_of(page, "#open-rules" if ending == "on Rules" else "#hand .playable"))
    page.mouse.up()
    assert own_moves(page) == [] and not page.is_visible("#ghost") and not page.is_visible("dialog[open]")


def test_a_tap_that_comes_as_the_hand_ends_shows_its_result(visit):
    page = visit("seed=7", SMALL_PHONE)
    places = [middle_of(page, button) for button in ("#pass", "#hint")]
    play_out(page)
    page.goto(page.url.replace("pace=0", "pace=60000"))
    page.wait_for_selector("[data-state=over]")
    assert [page.evaluate("(at) => document.elementFromPoint(...at).id", at) for at in places] == ["open-result"] * 2
    page.evaluate("for (const id of ['open-result', 'go-on']) document.getElementById(id).click()")
    assert page.is_visible("#result") and "Hand 1" in page.inner_text("#summary")
    page.wait_for_timeout(750)
    page.click("#go-on")
    assert "Hand 2" in page.inner_text("#summary")


def test_the_final_result_stays_within_reach_and_play_again_has_its_own_address(visit):
    page = visit("target=none&seed=7")
    play_out(page)
    record = downloaded_record(page)
    for key in ("Escape", "Enter"):
        page.keyboard.press(key)
        assert not page.is_visible("#result")
        page.get_by_role("button", name="See the result").dispatch_event("click")
    page.reload()
    assert not wait_for_you(page) and downloaded_record(page) == record

    page.click("#go-on")
    wait_for_you(page)
    assert f"seed={stored_record(page).seed}&" in page.url and "seed=7&" not in page.url
    page.go_back()
    page.wait_for_selector("#result[open]")
    page.dispatch_event("#same-deal", "click")
    again = stored_record(page)
    assert again.stock == record.stock and not again.winners
    page.go_back()
    page.wait_for_selector("#result[open]")
    assert downloaded_record(page) == record


def test_a_reload_or_a_closed_tab_loses_nothing(visit):
    page = visit("rules=switch&players=3&target=200&level=medium&seed=1")
    play_out(page)
    first = downloaded_record(page)
    assert first.replay().last_hand.moves == len(first.moves)
    page.reload()
    assert not wait_for_you(page)
    page.click("#go-on")
    wait_for_you(page)
    press(page, "draw")
    wait_for_you(page)
    seen, profile = all_shown(page), page.context
    page.close()
    assert "Hand 2, to 200 · Medium · Switch" in seen
    visit("seed=2", beside=profile).close()  # another game does not push it out
    for query in ("rules=switch&players=3&target=200&level=medium", ""):
        assert all_shown(visit(query, beside=profile)) == seen


def test_a_stored_save_opens_and_a_damaged_one_is_reported(visit):
    ((key, saved),) = json.loads((ROOT / "tests/stored/2/page_save.json").read_bytes()).items()
    page = visit("")
    for value, notice in ((saved, ""), (saved | {"record": {"version": 1}}, "The saved game could not be opened")):
        page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, json.dumps(value)])
        page.goto(f"{page.url.partition('?')[0]}?{key.partition('?')[2]}&pace=0")
        wait_for_you(page)
        assert page.text_content("#notice-text").partition(" (")[0] == notice
        assert notice or list(stored_record(page).moves) == saved["record"]["moves"]


def test_an_address_is_used_or_the_page_says_that_it_was_not(visit):
    page = visit("SEED=9_007_199_254_740_993&Rules=Mau-Mau&players=+3&utm_source=x")
    record = stored_record(page)
    assert (record.seed, record.rules) == (2**53 + 1, ce.Rules.load("mau_mau", players=3))
    assert record.stock == ce.Record.of(ce.Game(record.rules, record.seed)).stock and page.is_hidden("#notice")

    wrong = ["players=4", "target=<b>", f"seed={2**63}", "level=hardest", "actions=J", "player=3"]
    page = visit("&".join(["rules=tiny", *wrong]))
    assert re.findall("“(.*?)” in the address was not used", page.inner_text("#notice")) == wrong
    assert stored_record(page).rules == ce.Rules.load("tiny")


def test_the_form_deals_a_new_game_and_cancelling_keeps_the_old_one(visit):
    page = visit("seed=1")
    hand = moves_in(page, "#hand button")
    page.keyboard.press("n")
    page.get_by_label("4", exact=True).check()
    page.keyboard.press("Escape")
    assert moves_in(page, "#hand button") == hand

    page.keyboard.press("n")
    for label in ("Easy", "3", "One hand", "By choice", "Queen skips"):
        page.get_by_label(label, exact=True).check()
    page.get_by_role("button", name="Deal").click()
    assert "level=easy&players=3&target=none&draw=until&when=choice&actions=Q&seed=" in page.url
    expected = ce.Rules.load(ACTIONS, players=3, voluntary_draw=True, effects={"J": None, "Q": "skip"})
    assert stored_record(page).rules == expected


def test_another_game_keeps_the_choices_and_its_note_contradicts_none(visit, v1_address):
    page = visit("rules=online&seed=1", at=v1_address)
    page.keyboard.press("n")
    for label in ("To 200", "Master", "One card", "With a partner"):
        page.get_by_label(label, exact=True).check()
    for game in ("mau_mau", "tiny", "big_table", "online_actions"):
        page.select_option("#game", game)
    assert "with your changes" in page.inner_text("#game-note")
    page.get_by_role("button", name="Deal").click()
    assert stored_record(page).rules == ce.Rules.load(f"{ACTIONS}+partners+draw_one", target=200)
    assert "Master" in page.inner_text("#summary")
    assert stored_record(visit(page.url.partition("?")[2].replace("&pace=0", ""), at=v1_address)).rules.teams


def test_a_policy_opens_on_its_own_rules_and_others_get_a_caution(visit):
    rules = ce.Rules.load("mau_mau", wild_rank="K", players=3, target=150)
    with served(replace(random_policy(depth=0), rules=[rules])) as at:
        for query, notice in (("", ""), ("rules=online", "This bot was not trained on these rules.")):
            page = visit(query, at=at)
            assert (stored_record(page).rules == rules, page.text_content("#notice-text")) == (not query, notice)


def test_a_slow_or_failed_fetch_shows_progress_and_then_a_way_to_try_again(visit):
    held = []
    page = visit("seed=1", before=lambda page: page.route("**/policy.bin", lambda route: held.append(route)))
    failures = {
        "the connection failed": lambda route: route.abort(),
        "the server answered 503": lambda route: route.fulfill(status=503),
        "is not a Crazy Eights policy": lambda route: route.fulfill(body="<!doctype html>"),
        None: lambda route: route.continue_(),
    }
    for cause, answer in failures.items():
        while not held:
            page.wait_for_timeout(10)
        assert page.is_visible("#progress") and page.is_hidden("#retry")
        answer(held.pop())
        if cause:
            page.wait_for_selector(f"#loading-text:has-text('{cause}')")
            page.keyboard.press("Enter")
    assert wait_for_you(page) and page.is_hidden("#loading")


def test_a_move_that_cannot_be_made_says_why(visit):
    page = visit("draw=one&when=choice&seed=7")
    playable = moves_in(page, "#hand .playable")
    view = stored_record(page).replay().view()
    stray = next(card.name for card in view.hand if card.name not in playable)
    assert view.top.name == "JS"
    told = []
    for move in (stray, "pass", "draw", playable[0], "draw"):
        press(page, move)
        told.append(page.inner_text("#prompt"))
    assert told[0].endswith("does not match: it takes spades or a jack.")
    assert told[1:] == [
        "You may pass only after drawing, or if you can neither play nor draw.",
        "The card you drew cannot be played, so pass.",
        "After drawing, you may play only the card you drew.",
        "You may draw only 1 card in a turn.",
    ]
    assert own_moves(page) == ["draw"]


def test_the_suits_counts_leave_out_wild_cards(visit):
    seed = seed_for("online", holding("8H", "8C"))
    page = visit(f"seed={seed}", SMALL_PHONE)
    freeze_the_bots(page)
    press(page, "8H")
    plain = [card for card in ce.Game("online", seed).view().hand if card.name[0] != "8"]
    held = [sum(card.suit == suit for card in plain) for suit in range(4)]
    shown = [text.split()[:2] for text in page.locator("#suits button").all_inner_texts()]
    assert shown == [
        [suit, str(count)] for suit, count in zip(["Clubs", "Diamonds", "Hearts", "Spades"], held, strict=True)
    ]
    page.locator("#suits").get_by_role("button", name="Spades").tap()
    assert page.get_attribute("#suit", "aria-label") == "Suit in play: spades"
    assert page.inner_text("#log") == "You played 8♥ and named spades."


@pytest.mark.parametrize(
    ("players", "rank", "words"),
    [
        (3, "J", "West is skipped."),
        (3, "A", "Play reverses, and now runs anticlockwise."),
        (2, "A", "Bot is skipped by the reverse."),
        (4, "2", "West is to draw 2 cards.\nWest took the penalty, 2 cards, and lost the turn."),
    ],
)
def test_the_log_tells_every_turn_since_the_persons_with_its_effect(visit, players, rank, words):
    rules = ce.Rules.load(ACTIONS, players=players)
    seed = seed_for(rules, rank_in_play(rank))
    page = visit(f"actions=J&players={players}&seed={seed}")
    card = next(card for card in ce.Game(rules, seed).view().playable if card.name[0] == rank)
    press(page, card.name)
    wait_for_you(page)
    log = "\n".join(page.locator("#log p").all_inner_texts())
    played = [event.card.name for event in stored_record(page).replay().events if event.type == "play"]
    assert [ce.card_code(ce.parse_card(name)) for name in re.findall(r"played (\w+.)", log)] == played
    assert log.startswith("You played") and words in log


@pytest.mark.parametrize(("target", "stake"), [("none", "hand"), ("100", "game")])
def test_the_hint_and_the_review_say_what_their_chances_are_of(visit, target, stake):
    seed = seed_for("online", lambda game: len(game.view().playable) == 3 and holding("8H")(game))
    with served("hard_v1") as at:
        page = visit(f"target={target}&seed={seed}", at=at)
    page.keyboard.press("h")
    page.wait_for_selector("#advice[aria-busy=false]")
    (hinted,) = moves_in(page, ".hinted")
    assert ce.parse_card(re.match(r"Hint: play (\w+.)", page.inner_text("#prompt"))[1]) == ce.parse_card(hinted)
    assert page.inner_text("#chances-title") == f"Your chance of winning the {stake}:"
    assert len(re.findall(r"\d+%", page.inner_text("#chances-list"))) == 3 and page.inner_text("#reason")
    play_out(page)
    page.wait_for_selector("#review:not([aria-busy])", timeout=120_000)
    review = page.inner_text("#review")
    assert f"Chances are of winning the {stake}." in review
    chosen, better = re.search(r"You chose: play 8.*?(\d+)%.*?Better: .*?(\d+)%", review, re.DOTALL).groups()
    assert int(better) > int(chosen)
    number, held = map(int, re.search(r"Move (\d+).*?Bot held (\d+) card", review, re.DOTALL).groups())
    assert next(islice(stored_record(page).positions(), number - 1, None)).view().hand_sizes[1] == held
