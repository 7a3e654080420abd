// Who plays next, and under which penalty: the effects of the cards that have been played.

/** Whether they win together. A seat is its own partner. */
export const arePartners = (rules, seat, other) => (seat - other) % rules.sides === 0;

export function seatsSkipped({ effect, players }, card) {
  const { again, skip, reverse } = effect[card];
  return again ? players - 1 : Number(skip || (reverse && players === 2));
}

/** The direction, the seats skipped and the penalty, once the top card and the rest of its set have taken effect. */
export function effectOfTurn({ rules, setCards, top, direction, penalty }) {
  let skips = 0;
  for (const card of [...setCards, top]) {
    const { reverse, cancels, draw } = rules.effect[card];
    if (reverse) direction = -direction;
    skips += seatsSkipped(rules, card);
    penalty = cancels ? 0 : penalty + draw;
  }
  return { direction, skips: Math.min(skips, rules.players - 1), penalty };
}
