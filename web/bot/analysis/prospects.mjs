// Facts that come from playing two moves a few turns on. crazy_eights/analysis/prospects.py is the original.

import { mean } from "../arithmetic.mjs";
import { JOKER, REASON_PHRASES } from "../constants.mjs";
import { Playout } from "../search/playout.mjs";
import { thatMatter } from "./facts.mjs";

const STANDARD_ERRORS = 3; // by which the two moves must differ, since several kinds are tried

export function* prospectFacts(belief, judges, moves, lead, determinizations) {
  const [{ position }, sample] = [belief, yield* belief.sample(determinizations)];
  for (const turns of REASON_PHRASES.horizons) {
    const pairs = [];
    for (const deal of sample) {
      pairs.push(moves.map((move) => playOn(position, Playout.after(position, deal, move, judges), turns)));
      yield;
    }
    const [fact] = thatMatter(differences(pairs, turns), lead); // the others mostly tell the same
    if (fact) return [fact];
  }
  return [];
}

function differences(pairs, turns) {
  return Object.entries(REASON_PHRASES.least_gaps).flatMap(([kind, least]) => {
    const gaps = pairs.map(([ours, theirs]) => (ours[kind] - theirs[kind]) * Math.sign(least));
    const gap = mean(gaps);
    const error = Math.sqrt(mean(gaps.map((each) => (each - gap) ** 2)) / gaps.length);
    const [figure, otherwise] = [0, 1].map((place) => mean(pairs.map((pair) => pair[place][kind])));
    const fact = { kind, turns, [["draws", "wilds"].includes(kind) ? "cards" : "chance"]: figure, otherwise };
    return gap >= Math.max(Math.abs(least), STANDARD_ERRORS * error) ? [[gap, fact]] : [];
  });
}

/** Until the seat has had so many more turns. Gives each kind's figure. */
function playOn({ seat, table: { rules } }, playout, horizon) {
  let [turns, follows, position] = [0, false, null];
  while ((position = playout.playOn(seat, false))) {
    const starts = position.table.decision === "turn" && !position.table.draws;
    follows ||= starts && !turns && position.legal.some((action) => action <= JOKER && !rules.wild[action]);
    if (starts && ++turns > horizon) break;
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
