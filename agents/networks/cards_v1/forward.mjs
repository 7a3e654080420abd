// The network, from a row of the observation v1 to its outputs.

import { range } from "../../../web/bot/arithmetic.mjs";
import { CHANNELS, LAYOUTS } from "../../../web/bot/constants.mjs";
import { scoring } from "../suits_v1/scoring.mjs";

const [WILD, ...HOLDERS] = ["wild", "held", "next_holds", "unseen"].map((wanted) =>
  CHANNELS.cards.findIndex(([name]) => name === wanted),
);

/** Each action's score, `ILLEGAL` outside the mask, and the position's value. */
export function forward(policy, observation, mask) {
  const { cards, suits, seats } = LAYOUTS[1].arrays;
  const rowOf = ({ start, rows, channels }, row) => range(channels).map((at) => observation[start + at * rows + row]);
  const { scores, table } = scoring(policy, mask, {
    table: observation.subarray(seats.start), // the table comes after the seats
    suit: (suit) => rowOf(suits, suit),
    card(card) {
      const features = rowOf(cards, card);
      const ofRank = range(4).map((suit) => rowOf(cards, 13 * suit + (card % 13)));
      const wild = features[WILD] > 0;
      return { features, wild, sameRank: HOLDERS.map((holder) => ofRank.map((row) => (wild ? 0 : row[holder]))) };
    },
  });
  return { scores, value: policy.layers.value_out.apply([table])[0] };
}
