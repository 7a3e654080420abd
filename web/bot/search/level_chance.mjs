// The chance of a bot below full strength. Its value head cannot tell, since it expects the best play of its own seat.

import { clip, mean } from "../arithmetic.mjs";
import { POOL_BATCH_IF_SLOW } from "../constants.mjs";
import { completedByPolicy } from "../moves.mjs";
import { beliefOf } from "./belief.mjs";
import { Rollouts } from "./evaluators.mjs";

const PLAYOUTS = 128;

/** After an action, if its side goes on as `own` plays and the other sides as `rival` does. */
export function* levelsChance(position, action, own, rival) {
  const { sizes, rules } = position.table;
  const judges = sizes.map((_, seat) => ((seat - position.seat) % rules.sides ? rival : own));
  const [rollouts, belief] = [
    new Rollouts(position, judges, POOL_BATCH_IF_SLOW),
    yield* beliefOf(position, judges, 0, true),
  ];
  const move = completedByPolicy(own, position, action);
  const { chances } = yield* rollouts.toTheEnd(position, yield* belief.sample(PLAYOUTS), [move]);
  return clip(mean(chances.flat()), 0, 1);
}
