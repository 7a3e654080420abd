// The chance of a bot that plays worse or better than its policy. The value head expects the policy's own play.

import { clip, mean } from "../arithmetic.mjs";
import { MASTER, POOL_BATCH_IF_SLOW } from "../constants.mjs";
import { completedByPolicy } from "../moves.mjs";
import { beliefOf } from "./belief.mjs";
import { isEndgame, Solver, withinBudget } from "./endgame.mjs";
import { Rollouts } from "./evaluators.mjs";

const DETERMINIZATIONS = 128;
const NODES = 2 * MASTER.nodes; // a whole line takes more than its first move did

/** After an action, if its side goes on as `own` plays and the other sides as `rival` does. */
export function levelsChance(position, action, own, rival) {
  const { sizes, rules } = position.table;
  const judges = sizes.map((_, seat) => ((seat - position.seat) % rules.sides ? rival : own));
  const move = completedByPolicy(own, position, action);
  return meanChance(position, judges, (rollouts, sample) => rollouts.toTheEnd(position, sample, [move]));
}

/** After an action, with best play on both sides. Null unless this is an endgame that can be solved. */
export function* solvedChance(position, action, judge) {
  const line = isEndgame(position) && (yield* withinBudget(new Solver(position, NODES).line([action])));
  if (!line) return null;
  return yield* meanChance(position, [judge, judge], (rollouts, sample) =>
    rollouts.afterHands(position, sample, [line.end]),
  );
}

function* meanChance(position, judges, evaluate) {
  const sample = yield* (yield* beliefOf(position, judges, 0, true)).sample(DETERMINIZATIONS);
  const { chances } = yield* evaluate(new Rollouts(position, judges, POOL_BATCH_IF_SLOW), sample);
  return clip(mean(chances.flat()), 0, 1);
}
