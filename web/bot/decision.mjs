// Lenient reading: works out what a site asks the seat to decide. envs/views/decision.py is the twin.

import { sum } from "./arithmetic.mjs";
import { rankOf } from "./cards.mjs";
import { CALL, CATCH, DRAW, JOKER, PASS } from "./constants.mjs";
import { seatsSkipped } from "./turns.mjs";

/** A set offers what a turn does too, so only `isInASet` tells those two apart. */
export function decisionAmong(offered) {
  if (offered.some((action) => action <= JOKER || action === DRAW)) return "turn";
  if (offered.some((action) => action < DRAW)) return "suit";
  return offered.includes(CALL) ? "call" : offered.includes(CATCH) ? "catch" : "turn";
}

/** Whether the seat has played the top card, and may add another. `stated` is the view's own decision. */
export function isInASet({ rules, seat, hand, top, drawn, draws, events }, offered, stated) {
  const [cards, isOfRank] = [(offered ?? []).filter((each) => each !== PASS), (card) => rankOf(card) === rankOf(top)];
  if (!rules.sets || rules.wild[top] || cards.some((action) => action > JOKER)) return false;
  if (stated === "set") return true;
  if (hand.includes(drawn) || draws || (stated && !offered) || !cards.every(isOfRank)) return false;
  const [moves, isOwn] = [
    events.filter((event) => event.action !== null),
    (event, type) => event?.seat === seat && event.type === type,
  ];
  if (cards.length && offered.includes(PASS)) return !isOwn(moves.at(-1), "draw"); // after which a turn offers both
  const run = moves.slice(moves.findLastIndex((event) => !isOwn(event, "play")) + 1).map((event) => event.card);
  const skips = sum(run.filter(isOfRank).map((card) => seatsSkipped(rules, card)));
  return run.at(-1) === top && skips < rules.players - 1; // or else the turn may have come back
}
