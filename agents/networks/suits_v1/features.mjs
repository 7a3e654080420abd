// The network's inputs. None of them names a suit or a rank, so what is learnt about one card holds for all.
// A search needs thousands for one move, so all lists by card are of one kind, and are used again.

import { clip } from "../../../web/bot/arithmetic.mjs";
import { CARD_KINDS, rankOf, suitOf } from "../../../web/bot/cards.mjs";
import { DRAW_BITS, EFFECT_BITS, JOKER, JOKER_POINTS, OBSERVATION_SIZE } from "../../../web/bot/constants.mjs";
import { unpack } from "../../../web/bot/observe_v0.mjs";

const { exp, max, min } = Math;
const DOUBT = 0.02; // the weight left to a card that the evidence speaks against

export const byCard = () => new Float64Array(CARD_KINDS);

/** Over all cards, or over those of one suit. */
export function dot(numbers, others, suit = -1) {
  let total = 0;
  for (let card = max(13 * suit, 0), stop = suit < 0 ? CARD_KINDS : card + 13; card < stop; card++) {
    total += numbers[card] * others[card];
  }
  return total;
}

/** Copies of each card, or their expected number. All but `every` and `total` leave the wild cards out. */
export class Tally {
  every = byCard();
  plain = byCard();
  bridges = byCard(); // the same rank in another suit, which changes the suit in play
  bySuit = new Float64Array(5);
  byRank = new Float64Array(14);
  total = 0.5;
  wilds = 0.5;

  /** Once `every` is filled. */
  addUp() {
    const { every, plain, bridges, bySuit, byRank } = this;
    let [total, wilds] = [0, 0];
    bySuit.fill(0);
    byRank.fill(0);
    for (let card = 0; card < CARD_KINDS; card++) {
      plain[card] = every[card] * (1 - wild[card]);
      total += every[card];
      wilds += every[card] * wild[card];
      bySuit[suitOf(card)] += plain[card];
      byRank[rankOf(card)] += plain[card];
    }
    for (let card = 0; card < CARD_KINDS; card++) bridges[card] = byRank[rankOf(card)] - plain[card];
    this.total = total;
    this.wilds = wilds;
  }
}

// The latest observation: its parts under their own names, and what follows from them
const bytes = new Uint8Array(OBSERVATION_SIZE);
export const seen = { ...unpack(bytes) };
export const [wild, points, draw, answers, skips, reverses, discards, ones] = Array.from({ length: 8 }, byCard);
export const [own, unseen, surelyHeld, theirs] = Array.from({ length: 4 }, () => new Tally());
const [hasOwnBridge, oldWeights, freshWeights] = Array.from({ length: 3 }, byCard);
ones.fill(1);
let reshuffled = 0;

export function readObservation(observation) {
  bytes.set(observation);
  const [twoPlayers, hasStock] = [seen.players[0] === 2, seen.stock_size[0] > 0];
  reshuffled = seen.recycled.some(Boolean) ? 1 : 0;
  for (let card = 0; card < CARD_KINDS; card++) {
    const [effects, rank] = [seen.effects[card], rankOf(card)];
    wild[card] = card === JOKER ? 1 : seen.wild_rank[rank];
    points[card] = card === JOKER ? JOKER_POINTS : wild[card] ? seen.wild_points[0] : min(rank + 1, 10);
    draw[card] = effects & DRAW_BITS;
    answers[card] = min(effects & (EFFECT_BITS.stacks | EFFECT_BITS.cancels), 1);
    skips[card] = min(effects & (twoPlayers ? EFFECT_BITS.skip | EFFECT_BITS.reverse : EFFECT_BITS.skip), 1);
    reverses[card] = twoPlayers ? 0 : min(effects & EFFECT_BITS.reverse, 1);
    discards[card] = seen.discards[card];
    own.every[card] = seen.hand[card];
    const hidden = (unseen.every[card] = seen.copies[rank] - seen.hand[card] - seen.discards[card]);
    // What the latest reshuffle did not put into the stock is in a hand, as is everything once it is empty.
    surelyHeld.every[card] = max(!hasStock ? hidden : reshuffled ? hidden - seen.recycled[card] : 0, 0);
  }
  expectInNextHand();
  for (const tally of [own, unseen, surelyHeld, theirs]) tally.addUp();
  for (let card = 0; card < CARD_KINDS; card++) hasOwnBridge[card] = min(own.bridges[card], 1);
}

/** Shares the next player's cards out over the unseen ones, as its draws suggest. */
function expectInNextHand() {
  // Cards drawn since the reshuffle came from the stock; the older ones are among the surely held.
  const fresh = seen.stock_size[0] ? seen.could_recycled[0] : 0;
  for (let card = 0; card < CARD_KINDS; card++) {
    const could = wild[card] ? seen.could_wild[0] : min(seen.could_suit[suitOf(card)], seen.could_rank[rankOf(card)]);
    oldWeights[card] = surelyHeld.every[card] * clip(could - fresh, DOUBT, 1);
    freshWeights[card] = (unseen.every[card] - surelyHeld.every[card]) * max(min(could, fresh), DOUBT);
  }
  const oldShare = (seen.hand_sizes[1] - fresh) / max(dot(oldWeights, ones), DOUBT);
  const freshShare = fresh / max(dot(freshWeights, ones), DOUBT);
  for (let card = 0; card < CARD_KINDS; card++) {
    theirs.every[card] = min(oldWeights[card] * oldShare + freshWeights[card] * freshShare, unseen.every[card]);
  }
}

/** Adds a number for three opponents: the next to play, the one after it, and the last. They may coincide. */
const addNeighbours = (features, numberOf) => features.push(numberOf(0), numberOf(1), numberOf(seen.players[0] - 2));
const sizeOf = (opponent) => max(seen.hand_sizes[opponent + 1], 1);
const total = (numbers, stop = numbers.length) => numbers.reduce((sum, n, place) => (place < stop ? sum + n : sum), 0);

export function tableFeatures() {
  const { hand_sizes: sizes, scores, points_to_go: toGo } = seen;
  const [size, stock, last] = [sizes[0], seen.stock_size[0], seen.players[0] - 1];
  const smallest = sizes.reduce((least, cards, place) => (place && cards ? min(least, cards) : least), 99);
  const features = [
    own.wilds / 2,
    min(own.wilds, 1),
    own.wilds / max(size, 1),
    dot(own.every, points) / 100,
    (dot(own.every, draw) - dot(own.plain, draw)) / 4,
    own.byRank.reduce((ranks, copies) => ranks + min(copies, 1), 0) / 8,
    unseen.wilds / 2,
    (unseen.wilds / max(unseen.total, 1)) * 5,
    dot(unseen.every, points) / max(unseen.total, 1) / 10,
    dot(unseen.every, draw) / 8,
    surelyHeld.wilds,
    surelyHeld.total / 10,
    theirs.wilds,
    exp(-2 * theirs.wilds),
    dot(theirs.every, points) / 100,
    dot(theirs.every, draw) / 2,
    min(seen.surprises[0], 3) / 2,
    seen.top_rank[13] + (seen.top_rank[seen.wild_rank.indexOf(1)] ?? 0),
    min(seen.penalty[0], 20) / 4,
    min(seen.draws[0], 1),
    seen.passes[0] / 2,
    stock / 20,
    2 / (2 + stock),
    min(stock, 1),
    dot(discards, ones) / 20,
    reshuffled,
    last === 1 ? 1 : 0,
    seen.players[0] / 4,
    seen.wild_on_wild[0],
    seen.max_draws[0] && 1 / seen.max_draws[0],
    seen.voluntary_draw[0],
    seen.reshuffle[0],
    seen.finish_on_special[0],
    seen.penalty_scoring[0],
    total(seen.copies, 13) / 13 - 1,
    dot(skips, ones) / 8,
    min(seen.target[0], 1),
    scores[0] / 255,
    scores.reduce((most, score, place) => (place ? max(most, score) : most), 0) / 255,
  ];
  for (const part of [seen.decision, seen.last_card]) for (const number of part) features.push(number);
  const [allSizes, allToGo] = [
    [size, sizes[1], sizes[2], sizes[last], smallest],
    [toGo[0], toGo[1], toGo[2], toGo[last]],
  ];
  for (const cards of allSizes) features.push(cards / 10);
  for (const cards of allSizes) features.push(cards && 2 / cards);
  for (const cards of allSizes) features.push(cards === 1 ? 1 : 0);
  for (const cards of allSizes) features.push(cards === 2 ? 1 : 0);
  addNeighbours(features, (opponent) => seen.could_wild[opponent] / sizeOf(opponent));
  for (const left of allToGo) features.push(left / 100);
  for (const left of allToGo) features.push(left && exp(-left / 30));
  features.push(clip(size - sizes[1], -6, 6) / 3, clip(size - smallest, -6, 6) / 3);
  return features;
}

export function suitFeatures(suit) {
  const [length, topRank] = [own.bySuit[suit], seen.top_rank.indexOf(1)];
  const features = [
    seen.suit[suit],
    length / 3,
    min(length, 1),
    min(length, 2) - min(length, 1),
    length / max(seen.hand_sizes[0], 1),
    dot(own.plain, points, suit) / 20,
    dot(own.plain, draw, suit) / 2,
    dot(own.plain, skips, suit),
    dot(own.plain, reverses, suit),
    dot(own.plain, answers, suit),
    dot(own.plain, hasOwnBridge, suit) / 2,
    dot(own.plain, unseen.bridges, suit) / 6,
    dot(own.plain, theirs.bridges, suit),
    dot(unseen.plain, hasOwnBridge, suit) / 3,
    dot(theirs.plain, hasOwnBridge, suit),
    dot(unseen.plain, draw, suit) / 2,
    dot(unseen.plain, skips, suit),
    unseen.bySuit[suit] / 6,
    (unseen.bySuit[suit] / max(unseen.total - unseen.wilds, 1)) * 3,
    min(unseen.bySuit[suit], 1),
    surelyHeld.bySuit[suit] / 2,
    theirs.bySuit[suit] / 2,
    exp(-theirs.bySuit[suit]) * 2,
    dot(theirs.plain, theirs.bridges, suit),
    dot(discards, ones, suit) / 6,
    topRank >= 0 && topRank < 13 ? own.plain[13 * suit + topRank] : 0,
  ];
  addNeighbours(features, (opponent) => seen.could_suit[4 * opponent + suit] / sizeOf(opponent));
  addNeighbours(features, (opponent) => seen.likely_suit[4 * opponent + suit] / sizeOf(opponent));
  addNeighbours(features, (opponent) => seen.wanted[4 * opponent + suit] / 3);
  addNeighbours(features, (opponent) => min(seen.left[4 * opponent + suit], 2) / 2);
  return features;
}

/** A playable card's features, and the copies of its rank in each suit: own, the next player's, and unseen. */
export function cardFeatures(card) {
  const [plain, suit, rank] = [1 - wild[card], suitOf(card), rankOf(card)];
  const sameRank = [own, theirs, unseen].map((holder) =>
    [0, 13, 26, 39].map((first) => plain && holder.plain[first + rank]),
  );
  const ownFollows = plain * (own.bySuit[suit] + own.bridges[card]);
  const theirReplies = plain * (theirs.bySuit[suit] + theirs.bridges[card]);
  const unseenReplies = plain * (unseen.bySuit[suit] + unseen.bridges[card]);
  const features = [
    wild[card],
    min(points[card], 20) / 10,
    draw[card] / 2,
    skips[card],
    reverses[card],
    answers[card],
    own.plain[card] - plain,
    plain * (own.byRank[rank] - 1),
    plain * theirs.byRank[rank] * 2,
    (plain * unseen.byRank[rank]) / 2,
    plain * min(unseen.byRank[rank], 1),
    ownFollows / 3,
    min(ownFollows, 2) - plain,
    theirReplies / 2,
    exp(-theirReplies - theirs.wilds) * 2,
    unseenReplies / 8,
    4 / (2 + unseenReplies + unseen.wilds),
  ];
  return { features, sameRank, wild: !plain };
}
