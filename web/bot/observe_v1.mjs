// The observation v1. envs/layout/v1.py is the original, and v1_channels.py has the meanings.
// A search makes thousands for one move, so this is written as loops over the cards, on arrays that are used again.

import { clip, range } from "./arithmetic.mjs";
import { CARD_KINDS, CARDS, rankOf, suitOf } from "./cards.mjs";
import { CHANNELS, COULD_RANK, COULD_RECYCLED, COULD_SUIT, COULD_WILD, DOUBT, JOKER } from "./constants.mjs";
import { LAYOUTS, LEFT, LIKELY_SUIT, SUITS, SURPRISES, WANTED } from "./constants.mjs";
import { suitIsOpen } from "./legal.mjs";
import { oncePerRules, pointsOf } from "./rules.mjs";
import { arePartners, effectOfTurn, seatsSkipped } from "./turns.mjs";

const { max, min } = Math;
const { arrays, size: ROW_SIZE } = LAYOUTS[1];
const numbers = new Float64Array(ROW_SIZE); // the row before it is scaled

/** Where each channel of a part starts. */
const startsOf = (part) =>
  Object.fromEntries(CHANNELS[part].map(([name], number) => [name, arrays[part].start + number * arrays[part].rows]));
const [CARD, SUIT, SEAT, TABLE] = ["cards", "suits", "seats", "table"].map(startsOf);
const channelOfCards = (name) => numbers.subarray(CARD[name], CARD[name] + CARD_KINDS);
const [own, unseen, outOfStock, nextHolds] = ["held", "unseen", "out_of_stock", "next_holds"].map(channelOfCards);

const BY_PLACE = Object.keys(arrays).flatMap((part) => CHANNELS[part].flatMap((c) => Array(arrays[part].rows).fill(c)));
const UNITS = Float64Array.from(BY_PLACE, ([, unit]) => unit);
const SATURATES = Uint8Array.from(BY_PLACE, ([, , most]) => most === null);
const NEIGHBOURS = ["next", "second", "previous"].map((who) =>
  ["holds", "could", "likely", "wanted", "left"].map((name) => SUIT[`${who}_${name}`]),
);

export function rowOfV1(position) {
  const rules = byRules(position.table.rules);
  numbers.set(rules.template);
  writeKnown(position, rules);
  writeSeats(position, rules);
  writeFollowers(rules);
  writeTurn(position);
  const row = new Float32Array(ROW_SIZE);
  for (let place = 0; place < ROW_SIZE; place++) {
    const n = numbers[place];
    if (n !== 0) row[place] = SATURATES[place] ? (2 * n) / (n + UNITS[place]) : n / UNITS[place];
  }
  return row;
}

/** The numbers that only the rules decide, and the deck's cards by kind. */
const byRules = oncePerRules((rules) => {
  const [template, deck] = [new Float64Array(ROW_SIZE), CARDS.filter((card) => rules.copies[card])];
  for (const card of deck) {
    const [{ draw, cancels, stacks, reverse }, skipped] = [rules.effect[card], seatsSkipped(rules, card)];
    template[CARD.wild + card] = rules.wild[card];
    template[CARD.points + card] = pointsOf(rules, card);
    template[CARD.draw + card] = draw;
    template[CARD.answers + card] = cancels || stacks / 2;
    template[CARD.skips + card] = skipped === rules.players - 1 ? 1 : skipped / 2;
    template[CARD.reverses + card] = reverse && rules.players > 2;
  }
  for (const suit of rules.suits) template[SUIT.in_deck + SUITS.indexOf(suit)] = 1;
  for (const place of range(rules.players)) {
    template[SEAT.present + place] = 1;
    template[SEAT.own_side + place] = arePartners(rules, 0, place);
  }
  const chosen = ["last_card", "scoring", "starter", "drawn_card", "stacking"];
  const options = {
    ...rules,
    ...Object.fromEntries(chosen.map((option) => [`${option}_${rules[option]}`, 1])),
    players: rules.players - 2,
    two_players: rules.players === 2,
    has_target: rules.target > 0,
    deck_size: rules.cards.length,
    max_draws: rules.max_draws && 1 / rules.max_draws,
    target: rules.target && 100 / rules.target,
    max_moves: 100 / rules.max_moves,
  };
  for (const name in TABLE) template[TABLE[name]] = options[name] ?? 0;
  return { template, deck, plain: deck.filter((card) => !rules.wild[card]) };
});

function writeKnown({ table: { rules, pile, recycled, stockSize }, hand }, { deck }) {
  for (const card of hand) own[card] += 1;
  const reshuffled = recycled.some(Boolean);
  numbers[TABLE.reshuffled] = Number(reshuffled);
  for (const card of deck) {
    const [held, hidden] = [own[card], max(rules.copies[card] - own[card] - pile[card], 0)];
    unseen[card] = hidden;
    // What the latest reshuffle did not put into the stock is elsewhere, as is everything once the stock is empty.
    outOfStock[card] = !stockSize ? hidden : reshuffled ? max(hidden - recycled[card], 0) : 0;
    const [points, wild, answers] = [
      numbers[CARD.points + card],
      numbers[CARD.wild + card],
      numbers[CARD.answers + card],
    ];
    numbers[TABLE.own_points] += held * points;
    numbers[TABLE.unseen_points] += hidden * points;
    numbers[TABLE.own_wilds] += held * wild;
    numbers[TABLE.unseen_wilds] += hidden * wild;
    numbers[TABLE.own_answers] += answers && held;
    numbers[TABLE.unseen_answers] += answers && hidden;
  }
}

const share = (part, whole) => min(part / max(whole, 1), 1);
const [laterHolds, oldWeights, freshWeights] = range(3).map(() => new Float64Array(CARD_KINDS));

function writeSeats({ table, seat: observer, scores }, { deck, plain }) {
  const { rules, sizes } = table;
  numbers[TABLE.fewest_cards] = Infinity;
  for (let place = 0, seat = observer; place < rules.players; place++, seat = table.seatAfter(seat)) {
    const [history, size] = [table.history[seat], sizes[seat]];
    numbers[SEAT.cards + place] = numbers[TABLE.previous_cards] = size;
    numbers[SEAT.one_card + place] = Number(size === 1);
    if (rules.target) {
      numbers[SEAT.score + place] = share(scores[seat], rules.target);
      numbers[SEAT.points_to_go + place] = max(rules.target - scores[seat], 0);
    }
    if (!place) continue;
    numbers[SEAT.could_wild + place] = share(history[COULD_WILD], size);
    numbers[SEAT.fresh + place] = share(history[COULD_RECYCLED], size);
    numbers[SEAT.surprises + place] = history[SURPRISES];
    if (!arePartners(rules, observer, seat)) {
      numbers[TABLE.fewest_cards] = min(numbers[TABLE.fewest_cards], size);
      numbers[TABLE.surprises] += history[SURPRISES];
    }
    const expected = expectHand(table, deck, seat, place === 1 ? nextHolds : laterHolds);
    [1, 2, rules.players - 1].forEach((itsPlace, neighbour) => {
      if (place !== itsPlace) return;
      const [holds, could, likely, wanted, left] = NEIGHBOURS[neighbour];
      for (const card of plain) numbers[holds + suitOf(card)] += expected[card];
      for (let suit = 0; suit < 4; suit++) {
        numbers[could + suit] = share(history[COULD_SUIT + suit], size);
        numbers[likely + suit] = share(history[LIKELY_SUIT + suit], size);
        numbers[wanted + suit] = history[WANTED + suit];
        numbers[left + suit] = history[LEFT + suit];
      }
    });
  }
}

/** Shares the seat's cards out over the unseen ones, as its draws suggest. */
function expectHand({ rules, history, sizes, stockSize, faceDown }, deck, seat, expected) {
  const [row, size] = [history[seat], sizes[seat]];
  const taken = stockSize ? min(row[COULD_RECYCLED], size) : 0;
  let outside = 0,
    oldTotal = 0,
    freshTotal = 0;
  for (const card of deck) {
    const could = rules.wild[card]
      ? row[COULD_WILD]
      : min(row[COULD_SUIT + suitOf(card)], row[COULD_RANK + rankOf(card)]);
    outside += outOfStock[card];
    oldTotal += oldWeights[card] = outOfStock[card] * clip(could - taken, DOUBT, 1);
    freshTotal += freshWeights[card] = (unseen[card] - outOfStock[card]) * max(min(could, taken), DOUBT);
  }
  const hasOneHolder = rules.players === 2 && !faceDown;
  const eachOld = (size - taken) / max(oldTotal, DOUBT);
  const eachFresh = (hasOneHolder ? max(size - outside, 0) : taken) / max(freshTotal, DOUBT);
  for (const card of deck) {
    const old = hasOneHolder ? outOfStock[card] : min(oldWeights[card] * eachOld, outOfStock[card]);
    expected[card] = old + min(freshWeights[card] * eachFresh, unseen[card] - outOfStock[card]);
  }
  return expected;
}

const [ownRanks, unseenRanks, nextRanks] = range(3).map(() => new Float64Array(13));

/** All that goes by the plain cards of a suit or of a rank. */
function writeFollowers({ plain }) {
  for (const totals of [ownRanks, unseenRanks, nextRanks]) totals.fill(0);
  for (const card of plain) {
    const [suit, rank] = [suitOf(card), rankOf(card)];
    ownRanks[rank] += own[card];
    unseenRanks[rank] += unseen[card];
    nextRanks[rank] += nextHolds[card];
    numbers[SUIT.held + suit] += own[card];
    numbers[SUIT.unseen + suit] += unseen[card];
    numbers[SUIT.out_of_stock + suit] += outOfStock[card];
    numbers[SUIT.own_skips + suit] += numbers[CARD.skips + card] && own[card];
    numbers[SUIT.own_draws + suit] += numbers[CARD.draw + card] && own[card];
    numbers[SUIT.unseen_draws + suit] += numbers[CARD.draw + card] && unseen[card];
  }
  for (const card of plain) {
    const [suit, rank, held] = [suitOf(card), rankOf(card), own[card]];
    const [ownBridges, unseenBridges] = [ownRanks[rank] - held, unseenRanks[rank] - unseen[card]];
    numbers[CARD.own_followers + card] = numbers[SUIT.held + suit] + ownBridges - min(held, 1);
    numbers[CARD.unseen_followers + card] = numbers[SUIT.unseen + suit] + unseenBridges;
    numbers[SUIT.own_bridges + suit] += ownBridges && held;
    numbers[SUIT.unseen_bridged + suit] += ownBridges && unseen[card];
    numbers[SUIT.unseen_bridges + suit] += held * unseenBridges;
    numbers[SUIT.next_bridges + suit] += held * max(nextRanks[rank] - nextHolds[card], 0);
  }
  for (let suit = 0; suit < 4; suit++) {
    numbers[SUIT.any_held + suit] = min(numbers[SUIT.held + suit], 1);
    numbers[SUIT.next_lacks + suit] = max(1 - numbers[SUIT.next_holds + suit], 0);
  }
}

function writeTurn({ table, seat: observer, legal }) {
  const { rules, decision } = table;
  if (decision !== "over") {
    const { direction, skips, penalty } = decision === "turn" ? table : effectOfTurn(table);
    const placeOf = (seat) => ((seat - observer) * table.direction + 2 * rules.players) % rules.players;
    numbers[TABLE[decision]] = numbers[SEAT.decides + placeOf(table.player)] = 1;
    numbers[SEAT.has_turn + placeOf(table.turn)] = 1;
    numbers[SEAT.plays_next + placeOf(table.turn + ((skips ?? 0) + 1) * direction)] = 1;
    numbers[TABLE.penalty] = penalty;
    numbers[TABLE.reversing] = Number(direction !== table.direction && rules.players > 2);
    numbers[TABLE.set_size] = table.setCards.length;
  }
  for (const action of legal) if (action <= JOKER) numbers[CARD.playable + action] = numbers[TABLE.can_play] = 1;
  numbers[CARD.top + table.top] = 1;
  numbers[SUIT.in_play + table.suit] = Number(!suitIsOpen(table));
  numbers[TABLE.wild_on_top] = Number(rules.wild[table.top]);
  numbers[TABLE.draws] = table.draws;
  numbers[TABLE.passes] = table.passes;
  numbers[TABLE.age] = table.moves;
  numbers[TABLE.stock] = table.stockSize;
  numbers[TABLE.stock_empty] = Number(table.stockSize === 0);
  numbers[TABLE.discards] = table.pileSize + table.faceDown;
  numbers[TABLE.face_down] = table.faceDown;
}
