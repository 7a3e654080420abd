// The level `master`: the policy, the search that it guides, and the endgame solver. agents/search/master.py is the
// original, and has more playouts.

import { CALL, MASTER, POOL_BATCH_IF_SLOW } from "../constants.mjs";
import { beliefOf } from "./belief.mjs";
import { Search } from "./core.mjs";
import { isEndgame, Solver, withinBudget } from "./endgame.mjs";
import { Rollouts } from "./evaluators.mjs";

const PLAYOUTS = 500;

export function* mastersAction(judge, position) {
  const { mask, scores, best } = judge.weigh(position);
  let actions = position.legal.filter((action) => mask[action]);
  if (actions.length < 2 || actions.at(-1) >= CALL) return actions.at(-1) ?? best;
  if (isEndgame(position)) actions = (yield* withinBudget(bestInTheEndgame(position, actions))) ?? actions;
  if (actions.length === 1) return actions[0];

  actions = actions.sort((a, b) => scores[b] - scores[a]).slice(0, MASTER.most_moves);
  const handicaps = actions.map((action) => MASTER.handicap * Math.min(scores[best] - scores[action], Math.log(1e4)));
  const judges = position.table.sizes.map(() => judge);
  const [rollouts, belief] = [
    new Rollouts(position, judges, POOL_BATCH_IF_SLOW),
    yield* beliefOf(position, judges, 0, true),
  ];
  const evaluator = (rollouts.hasValues ? rollouts.toValues : rollouts.toTheEnd).bind(rollouts);
  const moves = actions.map((action) => [action]);
  const search = new Search(belief, evaluator, moves, { clearlyBehind: MASTER.clearly_behind, handicaps });
  return (yield* search.runCounted(PLAYOUTS))[0];
}

/** One that wins, or else all that lose alike, of which the search finds the one that is hardest to answer. */
function* bestInTheEndgame(position, actions) {
  const solver = new Solver(position, MASTER.nodes);
  const [value, kept] = [yield* solver.value(solver.root), []];
  const winning = value > 0 ? yield* solver.bestAction(solver.root) : null;
  if (actions.includes(winning)) return [winning];
  for (const action of actions) if (yield* solver.keeps(solver.root, action, value)) kept.push(action);
  return kept.length ? kept : null;
}
