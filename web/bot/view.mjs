// Writes what a seat may know as a view.

import { codeOf } from "./cards.mjs";
import { SUITS, USUAL_VIEW_VERSION, VIEW_VERSION } from "./constants.mjs";

export const copied = (data) => JSON.parse(JSON.stringify(data)); // `structuredClone` refuses a Proxy

/** `source` is the rules as they were given. */
export function viewOf({ source, seat, dealer, starter, events, table, hand, drawn, draws, scores, handNumber }) {
  return {
    version: table.setCards.length ? VIEW_VERSION : USUAL_VIEW_VERSION,
    rules: copied(source),
    seat,
    decision: table.decision,
    hand: hand.map(codeOf),
    drawn: seat === table.turn && table.draws ? (codeOf(drawn) ?? null) : null,
    draws: draws.map((card) => codeOf(card) ?? null),
    top: codeOf(table.top),
    suit: SUITS[table.suit],
    ...(table.penalty ? { penalty: table.penalty } : {}),
    ...(table.direction < 0 ? { direction: table.direction } : {}),
    ...(table.setCards.length ? { earlier_in_set: table.setCards.map(codeOf) } : {}),
    hand_sizes: [...table.sizes],
    stock_size: table.stockSize,
    scores: [...scores],
    hand_number: handNumber,
    dealer,
    starter: codeOf(starter),
    events: events.map((event) => ({ ...event })),
  };
}
