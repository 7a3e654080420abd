// The network, from a row of the observation v1 to its outputs.

import { range } from "../../../web/bot/arithmetic.mjs";
import { CHANNELS, LAYOUTS } from "../../../web/bot/constants.mjs";
import { scoring } from "../suits_v1/scoring.mjs";
import CENTRES from "./centres.json";

const { arrays } = LAYOUTS[1];
const placeOf = (part, name, row) =>
  arrays[part].start + CHANNELS[part].findIndex(([each]) => each === name) * arrays[part].rows + row;

/** An input is a place in the observation, and the usual value that is taken off it. */
function inputOf(part, name, row) {
  const centre = CENTRES[part][name] ?? 0;
  return { place: placeOf(part, name, row), centre: Array.isArray(centre) ? (centre[row] ?? 0) : centre };
}

const inputsOf = (part, rows) => CHANNELS[part].flatMap(([name]) => rows.map((row) => inputOf(part, name, row)));
const [OF_SUIT, OF_CARD] = ["suits", "cards"].map((part) =>
  range(arrays[part].rows).map((row) => inputsOf(part, [row])),
);
const OF_TABLE = [...inputsOf("seats", range(arrays.seats.rows)), ...inputsOf("table", [0])];
const [WILD, ...HOLDERS] = ["wild", "held", "next_holds", "unseen"].map((name) => placeOf("cards", name, 0));

/** Each action's score, `ILLEGAL` outside the mask, and the position's value. */
export function forward(policy, observation, mask) {
  const read = (inputs) => inputs.map(({ place, centre }) => observation[place] - centre);
  const { scores, table } = scoring(policy, mask, {
    table: read(OF_TABLE),
    suit: (suit) => read(OF_SUIT[suit]),
    card(card) {
      const wild = observation[WILD + card] > 0;
      const ofRank = (holder) => [0, 13, 26, 39].map((first) => (wild ? 0 : observation[holder + first + (card % 13)]));
      return { features: read(OF_CARD[card]), wild, sameRank: HOLDERS.map(ofRank) };
    },
  });
  return { scores, value: policy.layers.value_out.into(0, [table])[0] };
}
