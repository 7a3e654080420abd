// What the bundle offers. bot.d.mts documents it. forward.mjs comes from the folder of the policy's network.

import { ACTION_NAMES, JOKER, OBSERVATION_SIZE } from "./constants.mjs";
import { quote, refuse, ViewError } from "./fields.mjs";
import { forward } from "./forward.mjs";
import { Game } from "./game.mjs";
import { encode } from "./observe.mjs";
import { fetchBytes, readPolicy } from "./policy.mjs";
import { readRules } from "./rules.mjs";
import { comparerWith } from "./trained.mjs";
import { clip, sum } from "./arithmetic.mjs";
import { readView } from "./view.mjs";

const legalMoves = (view) => readView(view).legal.map((action) => ACTION_NAMES[action]);
const observe = (view) => encode(readView(view));

async function loadBot(source = new URL("./policy.bin", import.meta.url), { untrained = "warn" } = {}) {
  if (!["warn", "throw", "ignore"].includes(untrained)) {
    throw new TypeError(`untrained should be "warn", "throw" or "ignore", not ${quote(untrained)}`);
  }
  const policy = readPolicy(await fetchBytes(source));
  const differences = comparerWith(policy.rules);
  const warned = new Set();

  function checkRules(rules) {
    const [name] = differences(rules);
    if (!name || untrained === "ignore" || warned.has(name)) return;
    if (untrained === "throw") refuse(`rules.${name}`, "the policy was not trained on this setting");
    console.warn(`rules.${name}: the policy was not trained on this setting; it may play badly`);
    warned.add(name);
  }

  function choose(view) {
    const position = readView(view);
    const { table, seat, legal } = position;
    if (table.decision === "over") refuse("decision", "the hand is over; deal the next one, as `nextHand()` does");
    if (seat !== table.player) refuse("seat", `seat ${seat} has no move to make; seat ${table.player} is to act`);
    checkRules(table.rules);
    const { observation, mask } = encode(position);
    const { scores, value } = forward(policy, observation, mask);
    const action = legal.reduce((best, each) => (scores[each] > scores[best] ? each : best));
    // A DQN's scores are no logits: it always takes the best.
    const isDqn = policy.algo === "dqn";
    const weights = legal.map((each) => (isDqn ? Number(each === action) : Math.exp(scores[each] - scores[action])));
    return {
      action,
      move: ACTION_NAMES[action],
      probabilities: Object.fromEntries(
        legal.map((each, place) => [ACTION_NAMES[each], weights[place] / sum(weights)]),
      ),
      winChance: policy.reward === "win" ? chanceOf(value, position, action) : null,
    };
  }

  function assess({ observation, mask }) {
    if (observation?.length !== OBSERVATION_SIZE || mask?.length !== ACTION_NAMES.length) {
      throw new TypeError("assess takes what observe(view) returns");
    }
    return forward(policy, Uint8Array.from(observation), mask);
  }

  return { choose, assess, untrained: (rules) => differences(readRules(rules)) };
}

/** Training pays (n * share - 1) / (n - 1) for a share of the win among n players. */
function chanceOf(value, { table, hand }, action) {
  const { players, target } = table.rules;
  if (!target && hand.length === 1 && action <= JOKER) return 1; // going out wins; the network never had to learn it
  return clip((value * (players - 1) + 1) / players, 0, 1);
}

export { ACTION_NAMES, Game, legalMoves, loadBot, observe, ViewError };
