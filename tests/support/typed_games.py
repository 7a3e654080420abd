"""Games as a person would type them."""

import crazy_eights as ce

EXAMPLE = """rules: online
hand: 7H 8S KD 2C 9C 4D JS
starter: 7S
me: 7H
them: draws 2, QH
me: 8S clubs
them: 5C
me: 9C
"""
WON = "target: 100\nhand: 2H 3H 4H 5H 6H 7H 8C\nstarter: AH\nme: 2H\nthem: 9H\nme: 3H\nthem: 10H\nme: 4H\nthem: JH\n"
WON += "me: 5H\nthem: QH\nme: 6H\nthem: KH\nme: 7H\nthem: 7C\nme: 8C hearts\n"
ALIKE = [
    "\ufeff" + EXAMPLE.replace("\n", "\r\n\r\n").upper(),
    EXAMPLE.replace("draws 2, QH", "drew two cards and played the Q♥".replace("the ", "")).replace(
        "8S clubs", "8♠ → ♣"
    ),
    EXAMPLE.replace("rules: online", "# last night\nversion: 1")
    .replace("them", "Ana")
    .replace("9C\n", "nine of clubs.\n"),
    EXAMPLE.replace("draws 2, QH", "draws 1, draws 1 card, QH"),
    EXAMPLE.replace("draws 2, QH", "draws\nthem: draws 1 QH").replace("8S clubs", "8S naming clubs  # at last"),
]
# What is typed in place of what, and the number of the line at fault with its cause
FAULTS = [
    ("me: 7H", "me: 7D", "line 4: you do not hold 7D"),
    ("them: 5C", "them: 1c", "line 7: 1c could be the ace or the ten"),
    ("KD 2C", "1♦ 2C", "line 2: 1♦ could be the ace or the ten"),
    ("me: 7H", "me: KD", "line 4: KD cannot be played on 7S"),
    ("me: 7H", "me: draws 5S", "line 4: draw is no move here; you could choose from 7H, 8S, JS"),
    ("them: 5C", "them: 2C", "line 7: 2C is in your hand"),
    ("them: 5C", "them: 7H", "line 7: 7H is among the discards"),
    ("them: 5C", "them: 5D", "line 7: 5D cannot be played on 8S, with clubs named"),
    ("them: 5C", "me: 2C", "line 7: it is another player's turn"),
    ("8S clubs", "8S", "line 7: it is your turn to name a suit"),
    ("8S clubs\nthem: 5C\nme: 9C", "8S hearts\nthem: 5H\nme: draws 3H, 3H\nthem: 4H", "line 7: no deal of the cards"),
    ("me: 9C", "me: 9C\nthem: 9H\nme: 9X", "line 9: no deal of the cards"),
    ("draws 2, QH", "draws QH", "line 5: nobody sees what another player draws"),
    ("draws 2, QH", "draws 2, Queen", "line 5: .queen. is not a card"),
    ("me: 9C", "me: 9C\nthem: 3C\nme: 2C\nthem: 2S\nme: JS\nthem: JC\nme: draws 2", "line 14: name the 1 card that"),
    (" 4D JS", " 4D", "line 2: .* deals? 7 cards, not 6"),
    ("starter: 7S", "starter: 8H", "line 3: 8H cannot start the pile"),
    ("starter: 7S", "starter: JS", "line 3: the deck has no JS beside"),
    ("starter: 7S\n", "", "line 3: this hand needs a line 'starter"),
    ("hand:", "hand_size: 7\nhand:", "line 2: this hand needs a line 'hand: ...' before the turn of hand_size"),
    ("me: 7H", "me: 7H clubs", "line 4: the turn has passed before clubs"),
    ("me: 7H", "me: 7H silent", "line 4: there is no call to make here"),
    ("them: draws 2, QH\nme: 8S clubs\nthem", "Anna: QH\nme: 8S clubs\nAna", "line 2: .* .the others are Anna, Ana.$"),
    (EXAMPLE, WON + "scores: 0 100", "line 17: that hand adds 1 to 50 to total 1, not 0"),
    (EXAMPLE, WON + "scores: 10 40", "line 17: that hand adds 0 to total 2, not 40"),
    (EXAMPLE, WON + "them: 2C", "line 17: the hand is over"),
    ("rules: online", "rules: onlien", "line 1: "),
    ("me: 9C", "me 9C", "line 8: expected a short line"),
    ("me: 9C", "me: 9C\nhand: 2H", "line 9: a second hand needs a target"),
    ("rules: online", "version: 2", "line 1: .*newer"),
]
RULES = [
    ("online", {}),
    ("mau_mau", {"players": 3}),
    ("switch+draw_one", {}),
    ("pesten+sets", {"players": 3}),
    ("online+online_actions+last_card", {"target": 40}),
    ("partners+online", {}),
]


def typed(record, presets):
    """From seat 0, with none of what may be left out."""
    rules, lines, last = record.rules, [], None
    before = None
    for game, move in zip(record.positions(), [None, *record.moves], strict=True):
        if before:
            seat, mover = before.player, "me" if before.player == 0 else f"P{before.player}"
            has_ended = game.hand_number > before.hand_number or game.done
            events = (game.last_hand.events if has_ended else game.events)[len(before.events) :]
            hand = game.last_hand.hands[0] if has_ended else game.hand(0)
            gained = [*hand]
            for card in before.hand(0):
                gained.remove(card) if card in gained else None
            names = " ".join(map(ce.card_code, gained))
            words = {
                "pass": {"call": "silent", "turn": "" if before.to_table()["draws"][0] else "passes"}.get(
                    before.decision, ""
                ),
                "call": "",
                "catch": "catches",
            }.get(move, move)
            if move == "draw":
                words = f"draws {names if seat == 0 else events[-1].cards or ''}"
            starts_turn = before.decision == "turn" and not before.to_table()["draws"][0]
            if words and (starts_turn or last != mover or move == "catch"):
                lines.append(f"{mover}: {words}")
                last = mover
            elif words:
                lines[-1] += f", {words}"
            if gained and move != "draw":
                lines.append(f"me: draws {names}")
                last = "me"
        if not before or game.hand_number > before.hand_number or (game.done and rules.target):
            lines += [f"scores: {' '.join(map(str, game.scores[: rules.sides]))}"] * bool(before)
            lines += [f"hand: {' '.join(map(ce.card_code, game.hand(0)))}", f"starter: {ce.card_code(game.top)}"] * (
                not game.done
            )
        before = game.clone()
    return "\n".join([f"rules: {presets}", f"players: {rules.players}", f"target: {rules.target}", *lines])
