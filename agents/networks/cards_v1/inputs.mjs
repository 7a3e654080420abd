// Which numbers of the observation v1 go to which of the network's inputs.

import { range } from "../../../web/bot/arithmetic.mjs";
import { CHANNELS, LAYOUTS } from "../../../web/bot/constants.mjs";
import CENTRES from "./centres.json";

const { arrays } = LAYOUTS[1];
export const placeOf = (part, name, row) =>
  arrays[part].start + CHANNELS[part].findIndex(([each]) => each === name) * arrays[part].rows + row;

/** An input is a place in the observation, and the usual value that is taken off it. */
function inputOf(part, name, row) {
  const centre = CENTRES[part][name] ?? 0;
  return { place: placeOf(part, name, row), centre: Array.isArray(centre) ? (centre[row] ?? 0) : centre };
}

const inputsFor = (part, rows) => CHANNELS[part].flatMap(([name]) => rows.map((row) => inputOf(part, name, row)));
const [OF_SUIT, OF_CARD] = ["suits", "cards"].map((part) =>
  range(arrays[part].rows).map((row) => inputsFor(part, [row])),
);
const OF_TABLE = [...inputsFor("seats", range(arrays.seats.rows)), ...inputsFor("table", [0])];
const [WILD, ...HOLDERS] = ["wild", "held", "next_holds", "unseen"].map((name) => placeOf("cards", name, 0));

/** As `scoring` takes them. */
export function inputsOf(observation) {
  const read = (inputs) => inputs.map(({ place, centre }) => observation[place] - centre);
  return {
    table: read(OF_TABLE),
    suit: (suit) => read(OF_SUIT[suit]),
    card(card) {
      const wild = observation[WILD + card] > 0;
      const ofRank = (holder) => [0, 13, 26, 39].map((first) => (wild ? 0 : observation[holder + first + (card % 13)]));
      return { features: read(OF_CARD[card]), wild, sameRank: HOLDERS.map(ofRank) };
    },
  };
}
