// The network, from a row of the observation v1 to its outputs.

import { range } from "../../../web/bot/arithmetic.mjs";
import { CHANNELS, LAYOUTS } from "../../../web/bot/constants.mjs";
import { scoring } from "../suits_v1/scoring.mjs";
import CENTRES from "./centres.json";

const { arrays } = LAYOUTS[1];
const NAMES = Object.fromEntries(Object.entries(CHANNELS).map(([part, all]) => [part, all.map(([name]) => name)]));

/** Each action's score, `ILLEGAL` outside the mask, and the position's value. */
export function forward(policy, observation, mask) {
  const shown = (part, name, row) =>
    observation[arrays[part].start + NAMES[part].indexOf(name) * arrays[part].rows + row];
  const centred = (part, name, row) => {
    const centre = CENTRES[part][name] ?? 0;
    return shown(part, name, row) - (Array.isArray(centre) ? (centre[row] ?? 0) : centre);
  };
  const rowOf = (part, row) => NAMES[part].map((name) => centred(part, name, row));
  const seats = NAMES.seats.flatMap((name) => range(arrays.seats.rows).map((row) => centred("seats", name, row)));
  const { scores, table } = scoring(policy, mask, {
    table: [...seats, ...rowOf("table", 0)],
    suit: (suit) => rowOf("suits", suit),
    card(card) {
      const wild = shown("cards", "wild", card) > 0;
      const ofRank = (holder) => range(4).map((suit) => (wild ? 0 : shown("cards", holder, 13 * suit + (card % 13))));
      return { features: rowOf("cards", card), wild, sameRank: ["held", "next_holds", "unseen"].map(ofRank) };
    },
  });
  return { scores, value: policy.layers.value_out.apply([table])[0] };
}
