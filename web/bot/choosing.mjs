// A move at a level, with the probability of each legal one.

import { bestOf, sum } from "./arithmetic.mjs";
import { ACTION_NAMES, CARELESS } from "./constants.mjs";
import { casualActions } from "./play_style.mjs";

export function chooseAt(level, judge, position, random) {
  const { scores, chanceAfter } = judge.weigh(position);
  const careless = CARELESS[level];
  const open = careless ? casualActions(position) : position.legal;
  const best = bestOf(open, (each) => scores[each]);
  const action = careless && random() < careless ? (open[Math.floor(random() * open.length)] ?? best) : best;

  function weightOf(each) {
    if (!open.includes(each)) return 0;
    if (careless) {
      const share = open.filter((other) => other === each).length / open.length;
      return careless * share + (1 - careless) * (each === best);
    }
    // A DQN's scores are no logits: it always takes the best.
    return judge.policy.algo === "dqn" ? Number(each === best) : Math.exp(scores[each] - scores[best]);
  }
  const legal = [...position.spellings.keys()];
  const weights = legal.map(weightOf);
  const total = sum(weights);
  return {
    action,
    move: position.spellings.get(action),
    probabilities: Object.fromEntries(legal.map((each, place) => [ACTION_NAMES[each], weights[place] / total])),
    winChance: chanceAfter(action),
  };
}
