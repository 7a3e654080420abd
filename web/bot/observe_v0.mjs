// The observation v0. Seats count from the observer, in the direction of play.

import { rankOf, suitOf } from "./cards.mjs";
import { COULD_RANK, COULD_RECYCLED, COULD_SUIT, COULD_WILD, DECISIONS } from "./constants.mjs";
import { DRAW_BITS, EFFECT_BITS, JOKER, LAYOUT, LEFT, LIKELY_SUIT } from "./constants.mjs";
import { OBSERVATION_SIZE, RANKS, SURPRISES, WANTED } from "./constants.mjs";
import { suitIsOpen } from "./legal.mjs";
import { EFFECT_FLAGS, oncePerRules } from "./rules.mjs";

const HISTORY_COLUMNS = {
  could_suit: [COULD_SUIT, 4],
  could_rank: [COULD_RANK, 13],
  could_wild: [COULD_WILD, 1],
  could_recycled: [COULD_RECYCLED, 1],
  likely_suit: [LIKELY_SUIT, 4],
  wanted: [WANTED, 4],
  left: [LEFT, 4],
  surprises: [SURPRISES, 1],
};
const PLAIN_OPTIONS = [
  "players",
  "wild_points",
  "wild_on_wild",
  "max_draws",
  "voluntary_draw",
  "reshuffle",
  "finish_on_special",
];

/** The named parts of an observation, sharing its memory. */
export const unpack = (observation) =>
  Object.fromEntries(Object.entries(LAYOUT).map(([name, [start, stop]]) => [name, observation.subarray(start, stop)]));

const bytes = new Uint8ClampedArray(OBSERVATION_SIZE); // every number stops at 255
const seen = { ...unpack(bytes) };
const HISTORY_PARTS = Object.entries(HISTORY_COLUMNS).map(([name, [column, width]]) => ({
  part: seen[name],
  column,
  width,
}));

export function rowOfV0(position) {
  bytes.set(templateOf(position.table.rules));
  writePlay(position);
  writeSeats(position);
  return new Uint8Array(bytes);
}

const templateOf = oncePerRules((rules) => {
  bytes.fill(0);
  writeRules(rules);
  return bytes.slice();
});

function writePlay({ table, hand, drawn }) {
  for (const card of hand) seen.hand[card] += 1;
  for (let card = 0; card <= JOKER; card++) seen.discards[card] += table.pile[card];
  seen.recycled.set(table.recycled);
  markCard(table.top, seen.top_suit, seen.top_rank);
  if (!suitIsOpen(table)) seen.suit[table.suit] = 1;
  if (drawn !== null) markCard(drawn, seen.drawn_suit, seen.drawn_rank);
  if (table.decision !== "over") seen.decision[DECISIONS.indexOf(table.decision)] = 1;
  seen.reversed[0] = table.direction < 0;
  seen.penalty[0] = table.penalty;
  seen.draws[0] = table.draws;
  seen.passes[0] = table.passes;
  seen.stock_size[0] = table.stockSize;
}

function markCard(card, suits, ranks) {
  ranks[rankOf(card)] = 1;
  if (card !== JOKER) suits[suitOf(card)] = 1;
}

function writeSeats({ table, seat: observer, scores }) {
  const { players, target } = table.rules;
  for (let place = 0, seat = observer; place < players; place++, seat = table.seatAfter(seat)) {
    if (seat === table.player) seen.to_act[0] = place;
    if (seat === table.turn) seen.turn[0] = place;
    seen.hand_sizes[place] = table.sizes[seat];
    if (target) {
      seen.scores[place] = Math.floor((255 * scores[seat]) / target);
      seen.points_to_go[place] = target - scores[seat];
    }
    for (const { part, column, width } of place ? HISTORY_PARTS : []) {
      for (let at = 0; at < width; at++) part[(place - 1) * width + at] = table.history[seat][column + at];
    }
  }
}

function writeRules(rules) {
  for (const name of PLAIN_OPTIONS) seen[name][0] = rules[name];
  rules.effect.forEach((effect, card) => {
    seen.effects[card] = Math.min(effect.draw, DRAW_BITS);
    for (const flag of EFFECT_FLAGS) if (effect[flag]) seen.effects[card] += EFFECT_BITS[flag];
  });
  for (const card of rules.cards) seen.copies[rankOf(card)] = rules.copies[card];
  // `copies` goes by rank alone, so a missing suit shows as discarded.
  for (let card = 0; card < JOKER; card++) seen.discards[card] += seen.copies[rankOf(card)] - rules.copies[card];
  seen.wild_rank[RANKS.indexOf(rules.wild_rank)] = 1;
  seen.last_card.set([rules.last_card === "catch", rules.last_card === "mau"]);
  seen.penalty_scoring[0] = rules.scoring === "penalty";
  seen.target[0] = Math.ceil(rules.target / 10);
}
