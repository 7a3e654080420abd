// Control variates for playouts: how much better each drawn card was than the stock's average, in a few ways.
// agents/arena/draw_luck.py is the original.

import { dot, mean, range, sum } from "../arithmetic.mjs";
import { suitOf } from "../cards.mjs";
import { KINDS_OF_LUCK, RIDGE } from "../constants.mjs";
import { matches } from "../legal.mjs";
import { arePartners } from "../turns.mjs";

/** Adds to `luck`, just before a single card is drawn from a stock whose order is pure chance. */
export function noteDraw({ table, hands, stock }, watched, luck) {
  const [{ rules, player, top, suit }, rival] = [table, table.seatAfter(table.player)];
  const kinds = [0, 0, 0]; // it is wild, or fits, or fits and leaves the next seat stuck
  stock.forEach((card, place) => {
    const share = (place === 0) - 1 / stock.length;
    if (rules.wild[card]) kinds[0] += share;
    else if (matches(rules, top, suit, card)) {
      kinds[1] += share;
      if (!hands[rival].some((reply) => matches(rules, card, suitOf(card), reply))) kinds[2] += share;
    }
  });
  const side = arePartners(rules, player, watched) ? 1 : -1 / (rules.sides - 1);
  kinds.forEach((amount, kind) => {
    luck[kind] += (side * amount) / (table.sizes[player] || 1);
    luck[3 + kind] += (side * amount) / (table.sizes[rival] || 1);
  });
}

/** Of one move, by determinization. Each half gets the coefficients that fit the other half. */
export function withoutLuck(results, luck) {
  if (results.length < 2) return results;
  const middle = Math.ceil(results.length / 2);
  const [early, late] = [[0, middle], [middle]].map((half) => fitted(results.slice(...half), luck.slice(...half)));
  return results.map((result, row) => result - dot(luck[row], row < middle ? late : early));
}

/** Ridge regression, by Gauss-Jordan elimination. */
function fitted(results, luck) {
  const [average, kinds] = [mean(results), range(KINDS_OF_LUCK)];
  const rows = kinds.map((kind) => [
    ...kinds.map((other) => sum(luck.map((each) => each[kind] * each[other])) + RIDGE * (kind === other)),
    sum(luck.map((each, row) => each[kind] * (results[row] - average))),
  ]);
  for (const kind of kinds) {
    const pivot = rows[kind].map((number) => number / rows[kind][kind]);
    for (const other of kinds)
      rows[other] = other === kind ? pivot : rows[other].map((n, at) => n - rows[other][kind] * pivot[at]);
  }
  return rows.map((row) => row.at(-1));
}
