// What the bundle offers. bot.d.mts documents it. forward.mjs comes from the folder of the policy's network.

import { ACTION_NAMES, CARELESS, JOKER, OBSERVATION_SIZE } from "./constants.mjs";
import { quote, refuse, ViewError } from "./fields.mjs";
import { forward } from "./forward.mjs";
import { Game } from "./game.mjs";
import { casualActions, makeBrisk, tellLateness } from "./manner.mjs";
import { encode } from "./observe.mjs";
import { fetchBytes, readPolicy } from "./policy.mjs";
import { readRules } from "./rules.mjs";
import { comparerWith } from "./trained.mjs";
import { clip, sum } from "./arithmetic.mjs";
import { readView } from "./view.mjs";

const legalMoves = (view) => readView(view).legal.map((action) => ACTION_NAMES[action]);
const observe = (view) => encode(readView(view));

async function loadBot(source = new URL("./policy.bin", import.meta.url), options = {}) {
  const { untrained = "warn", random = Math.random } = options;
  const level = typeof options.level === "string" ? options.level.trim().toLowerCase() : (options.level ?? "hard");
  requireOneOf("untrained", untrained, ["warn", "throw", "ignore"]);
  requireOneOf("level", level, Object.keys(CARELESS));
  requireOneOf("brisk", options.brisk ?? true, [true, false]);
  if (typeof random !== "function") throw new TypeError(`random should be a function, not ${quote(random)}`);
  const policy = readPolicy(await fetchBytes(source));
  const brisk = options.brisk ?? policy.brisk;
  const differences = comparerWith(policy, brisk);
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
    const { scores, value } = assess({ ...encode(position), moves: table.moves });
    const careless = CARELESS[level];
    const open = careless ? casualActions(position) : legal;
    const best = open.reduce((leader, each) => (scores[each] > scores[leader] ? each : leader));
    const action = careless && random() < careless ? (open[Math.floor(random() * open.length)] ?? best) : best;
    const weights = legal.map((each) => {
      const share = open.filter((other) => other === each).length / open.length;
      if (careless) return careless * share + (1 - careless) * (each === best);
      // A DQN's scores are no logits: it always takes the best.
      return policy.algo === "dqn" ? Number(each === best) : Math.exp(scores[each] - scores[best]);
    });
    return {
      action,
      move: ACTION_NAMES[action],
      probabilities: Object.fromEntries(
        legal.map((each, place) => [ACTION_NAMES[each], weights[place] / sum(weights)]),
      ),
      winChance: policy.reward === "win" ? chanceOf(value, position, action) : null,
    };
  }

  function assess({ observation, mask, moves }) {
    if (observation?.length !== OBSERVATION_SIZE || mask?.length !== ACTION_NAMES.length) {
      throw new TypeError("assess takes what observe(view) returns");
    }
    const given = [Uint8Array.from(observation), Uint8Array.from(mask)];
    if (brisk) makeBrisk(...given);
    if (brisk && (policy.hurries ?? policy.brisk) && moves !== undefined) tellLateness(given[0], moves);
    return forward(policy, ...given);
  }

  return { choose, assess, untrained: (rules) => differences(readRules(rules)) };
}

function requireOneOf(option, value, choices) {
  if (choices.includes(value)) return;
  const [last, ...others] = choices.map(quote).reverse();
  throw new TypeError(`${option} should be ${others.reverse().join(", ")} or ${last}, not ${quote(value)}`);
}

/** Training pays (n * share - 1) / (n - 1) for a share of the win among n players. */
function chanceOf(value, { table, hand }, action) {
  const { players, target } = table.rules;
  if (!target && hand.length === 1 && action <= JOKER) return 1; // going out wins; the network never had to learn it
  return clip((value * (players - 1) + 1) / players, 0, 1);
}

export { ACTION_NAMES, Game, legalMoves, loadBot, observe, ViewError };
