// Facts that come from playing two moves a few turns on. crazy_eights/analysis/prospects.py is the original.

import { mean } from "../arithmetic.mjs";
import { JOKER, REASON_PHRASES } from "../constants.mjs";
import { Playout } from "../search/playout.mjs";
import { thatMatter } from "./facts.mjs";

const TURNS = 3;
const STANDARD_ERRORS = 3; // by which the two moves must differ, since several kinds are tried

export function* prospectFacts(belief, judges, moves, lead, determinizations) {
  const pairs = [];
  for (const deal of yield* belief.sample(determinizations)) {
    pairs.push(moves.map((move) => playOn(belief.position, Playout.after(belief.position, deal, move, judges))));
    yield;
  }
  const found = Object.entries(REASON_PHRASES.least_gaps).flatMap(([kind, least]) => {
    const gaps = pairs.map(([ours, theirs]) => (ours[kind] - theirs[kind]) * Math.sign(least));
    const gap = mean(gaps);
    const error = Math.sqrt(mean(gaps.map((each) => (each - gap) ** 2)) / gaps.length);
    const [figure, otherwise] = [0, 1].map((place) => mean(pairs.map((pair) => pair[place][kind])));
    const fact = { kind, [["draws", "wilds"].includes(kind) ? "cards" : "chance"]: figure, otherwise };
    return gap >= Math.max(Math.abs(least), STANDARD_ERRORS * error) ? [[gap, fact]] : [];
  });
  return thatMatter(found, lead).slice(0, 1); // the others mostly tell the same
}

/** Until the seat has had `TURNS` more turns. Gives each kind's figure. */
function playOn({ seat, table: { rules } }, playout) {
  let [turns, follows, position] = [0, false, null];
  while ((position = playout.playOn(seat, false))) {
    const starts = position.table.decision === "turn" && !position.table.draws;
    follows ||= starts && !turns && position.legal.some((action) => action <= JOKER && !rules.wild[action]);
    if (starts && ++turns > TURNS) break;
    playout.answer(position);
  }
  const [soon, drawn] = [!position && playout.outcome().winners.includes(seat), playout.hand.draws[seat]];
  const beaten = !position && !soon;
  return {
    soon,
    beaten,
    danger: beaten && !turns,
    follows,
    draws: drawn.length,
    wilds: drawn.filter((card) => rules.wild[card]).length,
  };
}
