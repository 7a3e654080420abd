// What a finished hand scores, and who wins it and the game.

import { range, sum } from "./arithmetic.mjs";
import { pointsOf } from "./rules.mjs";

export const handTotal = (rules, cards) => sum(cards.map((card) => pointsOf(rules, card)));

const seatsWith = (totals, best) => range(totals.length).filter((seat) => totals[seat] === best);

/** Its `points` and `winners`, the `scores` that follow those `before`, and the `gameWinners` if there are any yet. */
export function scoreHand({ rules, ending, turn }, hands, before) {
  const { sides, target } = rules;
  const totals = Array(sides).fill(0);
  hands.forEach((cards, seat) => (totals[seat % sides] += handTotal(rules, cards)));
  if (ending === "went_out" && rules.scoring !== "penalty") totals[turn % sides] = 0; // a partner's cards cost nothing
  const own = hands.map((_, seat) => totals[seat % sides]);
  const winningSides = ending === "went_out" ? [turn % sides] : seatsWith(totals, Math.min(...totals));
  const winners = range(hands.length).filter((seat) => winningSides.includes(seat % sides));
  const collected = (total, seat) => (winners.includes(seat) ? sum(totals) - sides * total : 0);
  const points = rules.scoring === "penalty" ? own : own.map(collected);
  const scores = before.map((score, seat) => score + points[seat]);
  return { points, winners, scores, gameWinners: target ? gameWinnersOf(rules, scores) : [...winners] };
}

/** None until a total has reached the target. */
export function gameWinnersOf({ target, scoring }, scores) {
  return Math.max(...scores) < target
    ? []
    : seatsWith(scores, (scoring === "penalty" ? Math.min : Math.max)(...scores));
}

/** The part of the win that goes to the seat, or to its team. */
export const winShare = (winners, { players, sides }, seat) =>
  winners.includes(seat) ? players / sides / winners.length : 0;
