"""A view without its past: the counterpart of the observation `memory`, for agents that read views."""

from collections import Counter
from dataclasses import replace

from crazy_eights.envs.cards import SUITS, card_code
from crazy_eights.envs.engine.state import DECISIONS
from crazy_eights.envs.view_json import Origin
from crazy_eights.envs.views.origin import completed
from crazy_eights.envs.views.tables import earlier_in_set, table_after
from crazy_eights.envs.views.view import View


def since_last_decision(view: View) -> View:
    """Its events start with the seat's last decision, and nothing is known of the discards before that."""
    if (place := view.last_decision) is None:
        return view
    table = table_after(view.first_table(), view.rules, view.log[:place], view.seat, Counter(), b"")[0]
    decision = DECISIONS[table["phase"]]
    facts = {name: int(table[name]) for name in ("penalty", "stock_size", "direction", "player")} | {
        "top": card_code(table["top"]),
        "hand_sizes": table["sizes"][: view.rules.players].tolist(),
        "suit": SUITS[table["suit"]] if decision == "turn" else None,
        "earlier_in_set": [*map(card_code, earlier_in_set(table))],
        "decision": decision,
        "silent": int(table["turn"]) if decision == "catch" else None,
        "drew": int(table["draws"]) * (decision == "turn"),
        "dealer": view.dealer,
    }
    draws = bytes(card for step in view.steps[place:] for card in step.cards)
    later = {"_log": view.log[place:].tobytes(), "_draws": draws, "_history": b""}
    return replace(view, origin=completed(Origin.parse(facts), view.rules), starter=None, **later)  # type: ignore[arg-type]
