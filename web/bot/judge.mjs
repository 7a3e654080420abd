// A policy as it is played: briskly or not, and with its value as a chance of winning.
// forward.mjs comes from the folder of the policy's network.

import { clip } from "./arithmetic.mjs";
import { ACTION_NAMES, JOKER, LAYOUT, OBSERVATION_SIZE } from "./constants.mjs";
import { forward } from "./forward.mjs";
import { holdsBack, makeBrisk, tellLateness } from "./play_style.mjs";
import { encode } from "./observe.mjs";

export class Judge {
  constructor(policy, brisk) {
    this.policy = policy;
    this.brisk = brisk;
    this.knowsChances = policy.reward === "win";
  }

  assess({ observation, mask, moves }) {
    if (observation?.length !== OBSERVATION_SIZE || mask?.length !== ACTION_NAMES.length) {
      throw new TypeError("assess takes what observe(view) returns");
    }
    return this.#run({ observation: new Uint8Array(observation), mask: new Uint8Array(mask) }, moves);
  }

  /** Each action's score, and the chance of winning after an action that it likes. */
  weigh(position) {
    const { scores, value } = this.#run(encode(position), position.table.moves);
    return { scores, chanceAfter: (action) => (this.knowsChances ? chanceOf(value, position, action) : null) };
  }

  /** Whether the rules and its briskness let it draw by choice. */
  mayHoard(position) {
    const { observation } = encode(position);
    return observation[LAYOUT.voluntary_draw[0]] > 0 && !holdsBack(observation, this.brisk);
  }

  #run({ observation, mask }, moves) {
    const { policy, brisk } = this;
    if (holdsBack(observation, brisk)) makeBrisk(observation, mask);
    if (brisk && (policy.hurries ?? policy.brisk) && moves !== undefined) tellLateness(observation, moves);
    return forward(policy, observation, mask);
  }
}

/** Training pays (n * share - 1) / (n - 1) for a share of the win among n players. */
function chanceOf(value, { table, hand }, action) {
  const { players, target } = table.rules;
  if (!target && hand.length === 1 && action <= JOKER) return 1; // going out wins; the network never had to learn it
  return clip((value * (players - 1) + 1) / players, 0, 1);
}
