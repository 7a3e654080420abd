// The observation v1, channel by channel. envs/layout/v1.py is the original, and v1_channels.py has the meanings.

import { addTo, clip, dot, range, sum } from "./arithmetic.mjs";
import { CARDS, copiesOf, rankOf, suitOf } from "./cards.mjs";
import { CHANNELS, COULD_RANK, COULD_RECYCLED, COULD_SUIT, COULD_WILD, DECISIONS, DOUBT } from "./constants.mjs";
import { JOKER, LAYOUTS, LEFT, LIKELY_SUIT, SUITS, SURPRISES, WANTED } from "./constants.mjs";
import { suitIsOpen } from "./legal.mjs";
import { pointsOf } from "./rules.mjs";
import { arePartners, effectOfTurn, seatsSkipped } from "./turns.mjs";

export function rowOfV1(position) {
  const { table } = position;
  const known = knownTo(position);
  const seats = [position.seat];
  while (seats.length < table.rules.players) seats.push(table.seatAfter(seats.at(-1)));
  const hands = seats.map((seat, place) => (place ? expectedHand(table, known, seat) : known.own));
  const seen = { ...position, ...known, rules: table.rules, seats, hands, ahead: afterTheTurn(table) };

  const values = { cards: ofCards(seen), suits: ofSuits(seen), seats: ofSeats(seen), table: ofTable(seen) };
  const row = new Float32Array(LAYOUTS[1].size);
  for (const [part, { start, rows }] of Object.entries(LAYOUTS[1].arrays)) {
    CHANNELS[part].forEach(([name, unit, most], channel) => {
      [values[part][name] ?? 0].flat().forEach((n, at) => {
        row[start + channel * rows + at] = most === null ? (2 * n) / (n + unit) : n / unit;
      });
    });
  }
  return row;
}

function knownTo({ table: { rules, pile, recycled, stockSize }, hand }) {
  const own = [...copiesOf(hand)];
  const unseen = CARDS.map((card) => Math.max(rules.copies[card] - own[card] - pile[card], 0));
  const reshuffled = recycled.some(Boolean);
  // What the latest reshuffle did not put into the stock is elsewhere, as is everything once the stock is empty.
  const outOfStock = unseen.map((n, card) => (!stockSize ? n : reshuffled ? Math.max(n - recycled[card], 0) : 0));
  const plain = CARDS.map((card) => Number(rules.copies[card] > 0 && !rules.wild[card]));
  const wild = CARDS.map((card) => Number(rules.copies[card] > 0 && rules.wild[card]));
  return { own, unseen, outOfStock, reshuffled, plain, wild };
}

/** Shares the seat's cards out over the unseen ones, as its draws suggest. */
function expectedHand({ rules, history, sizes, stockSize, faceDown }, { unseen, outOfStock, plain }, seat) {
  const [row, size] = [history[seat], sizes[seat]];
  const could = CARDS.map((card) =>
    plain[card] ? Math.min(row[COULD_SUIT + suitOf(card)], row[COULD_RANK + rankOf(card)]) : row[COULD_WILD],
  );
  const sharedOut = (cards, copies, weightOf) => {
    const weights = copies.map((n, card) => n * weightOf(could[card]));
    const each = cards / Math.max(sum(weights), DOUBT);
    return weights.map((weight, card) => Math.min(weight * each, copies[card]));
  };
  const taken = stockSize ? Math.min(row[COULD_RECYCLED], size) : 0;
  const hasOneHolder = rules.players === 2 && !faceDown;
  const old = hasOneHolder ? outOfStock : sharedOut(size - taken, outOfStock, (n) => clip(n - taken, DOUBT, 1));
  const fresh = hasOneHolder ? Math.max(size - sum(old), 0) : taken;
  const inStock = unseen.map((n, card) => n - outOfStock[card]);
  return addTo(
    sharedOut(fresh, inStock, (n) => Math.max(Math.min(n, taken), DOUBT)),
    old,
  );
}

/** The direction, the penalty and the seat that has the next turn, as things stand. */
function afterTheTurn(table) {
  const isPending = !["turn", "over"].includes(table.decision);
  const { direction, skips, penalty } = isPending ? effectOfTurn(table) : { ...table, skips: 0 };
  const { players } = table.rules;
  return { direction, penalty, nextTurn: (table.turn + (skips + 1) * direction + players) % players };
}

/** Of the plain cards, by `groupOf`. */
function totals(copies, plain, groups, groupOf) {
  const found = Array(groups).fill(0);
  for (const card of CARDS) if (plain[card]) found[groupOf(card)] += copies[card];
  return found;
}

const bySuit = (copies, plain) => totals(copies, plain, SUITS.length, suitOf);
const share = (part, whole) => Math.min(part / Math.max(whole, 1), 1);

const times = (numbers, factors) => numbers.map((n, place) => n * factors[place]);

function bridges(copies, plain) {
  const ranks = totals(copies, plain, 13, rankOf);
  return copies.map((n, card) => (plain[card] ? ranks[rankOf(card)] - n : 0));
}

function following(copies, plain) {
  const suits = bySuit(copies, plain);
  return bridges(copies, plain).map((n, card) => (plain[card] ? n + suits[suitOf(card)] : 0));
}

function ofCards({ table, rules, legal, own, unseen, outOfStock, plain, wild, hands }) {
  const byCard = (numberOf) => CARDS.map((card) => (rules.copies[card] ? Number(numberOf(card)) : 0));
  const skipped = byCard((card) => seatsSkipped(rules, card));
  return {
    wild,
    points: byCard((card) => pointsOf(rules, card)),
    draw: byCard((card) => rules.effect[card].draw),
    answers: byCard((card) => rules.effect[card].cancels || rules.effect[card].stacks / 2),
    skips: skipped.map((seats) => (seats === rules.players - 1 ? 1 : seats / 2)),
    reverses: byCard((card) => rules.effect[card].reverse && rules.players > 2),
    held: own,
    playable: byCard((card) => legal.includes(card)),
    top: byCard((card) => card === table.top),
    unseen,
    out_of_stock: outOfStock,
    own_followers: following(own, plain).map((n, card) => n - Math.min(own[card], plain[card])),
    unseen_followers: following(unseen, plain),
    next_holds: hands[1],
  };
}

function ofSuits({ table, rules, own, unseen, plain, seats, hands }) {
  const channels = {
    in_play: range(4).map((suit) => suit === table.suit && !suitIsOpen(table)),
    in_deck: [...SUITS].map((suit) => rules.suits.includes(suit)),
    held: bySuit(own, plain),
    unseen: bySuit(unseen, plain),
    own_bridges: bySuit(times(own, bridges(own, plain).map(Math.sign)), plain),
    unseen_bridges: bySuit(times(own, bridges(unseen, plain)), plain),
  };
  for (const [who, place] of Object.entries({ next: 1, second: 2, previous: rules.players - 1 })) {
    if (place === rules.players) continue;
    const size = table.sizes[seats[place]];
    const shown = (column) => [...table.history[seats[place]].subarray(column, column + 4)];
    channels[`${who}_holds`] = bySuit(hands[place], plain);
    channels[`${who}_could`] = shown(COULD_SUIT).map((cards) => share(cards, size));
    channels[`${who}_likely`] = shown(LIKELY_SUIT).map((cards) => share(cards, size));
    channels[`${who}_wanted`] = shown(WANTED);
    channels[`${who}_left`] = shown(LEFT);
  }
  return channels;
}

function ofSeats({ table, rules, seat: observer, scores, seats, ahead }) {
  const is = (who) => seats.map((seat) => seat === who && table.decision !== "over");
  const shown = (column) => seats.map((seat, place) => (place ? table.history[seat][column] : 0));
  const sizes = seats.map((seat) => table.sizes[seat]);
  return {
    present: seats.map(() => 1),
    own_side: seats.map((seat) => arePartners(rules, observer, seat)),
    decides: is(table.player),
    has_turn: is(table.turn),
    plays_next: is(ahead.nextTurn),
    cards: sizes,
    one_card: sizes.map((size) => size === 1),
    could_wild: shown(COULD_WILD).map((cards, place) => share(cards, sizes[place])),
    fresh: shown(COULD_RECYCLED).map((cards, place) => share(cards, sizes[place])),
    surprises: shown(SURPRISES),
    score: rules.target && seats.map((seat) => share(scores[seat], rules.target)),
    points_to_go: rules.target && seats.map((seat) => Math.max(rules.target - scores[seat], 0)),
  };
}

function ofTable({ table, rules, seat: observer, legal, own, unseen, wild, reshuffled, seats, ahead }) {
  const opponents = seats.filter((seat) => !arePartners(rules, observer, seat));
  const points = CARDS.map((card) => pointsOf(rules, card));
  const answers = rules.effect.map(({ stacks, cancels }) => Number(stacks || cancels));
  const chosen = ["last_card", "scoring", "starter", "drawn_card", "stacking"];
  return {
    ...rules,
    ...Object.fromEntries(chosen.map((option) => [`${option}_${rules[option]}`, 1])),
    players: rules.players - 2,
    two_players: rules.players === 2,
    has_target: rules.target > 0,
    deck_size: rules.cards.length,
    max_draws: rules.max_draws && 1 / rules.max_draws,
    target: rules.target && 100 / rules.target,
    max_moves: 100 / rules.max_moves,

    ...Object.fromEntries(DECISIONS.map((decision) => [decision, decision === table.decision])),
    can_play: legal.some((action) => action <= JOKER),
    wild_on_top: wild[table.top],
    penalty: table.decision !== "over" && ahead.penalty,
    reversing: ahead.direction !== table.direction && rules.players > 2,
    set_size: table.decision !== "over" && table.setCards.length,
    draws: table.draws,
    passes: table.passes,
    age: table.moves,
    stock: table.stockSize,
    stock_empty: table.stockSize === 0,
    discards: table.pileSize + table.faceDown,
    face_down: table.faceDown,
    reshuffled,
    own_points: dot(own, points),
    unseen_points: dot(unseen, points),
    own_wilds: dot(own, wild),
    unseen_wilds: dot(unseen, wild),
    own_answers: dot(own, answers),
    unseen_answers: dot(unseen, answers),
    previous_cards: table.sizes[seats.at(-1)],
    fewest_cards: Math.min(...opponents.map((seat) => table.sizes[seat])),
    surprises: sum(opponents.map((seat) => table.history[seat][SURPRISES])),
  };
}
