// The inputs that this version adds: what may follow a plain card or the naming of a suit, which is the next player's
// reply and then the player's own. Lists go by card, and a naming's figures stand at each card of its suit.
// features.py explains them.

import { clip, dot, range, sum } from "../../../web/bot/arithmetic.mjs";
import { CARDS, rankOf, suitOf } from "../../../web/bot/cards.mjs";
import { JOKER, NAME_SUIT } from "../../../web/bot/constants.mjs";

const SLIGHT = 0.05; // added to a divisor that may be zero
const NO_LIMIT = 255; // of draws in a turn
const POINTS_THAT_TELL = 20; // a lead beyond this is as good as any

const squared = (number) => number * number;
const fading = (amount) => squared(squared(squared(Math.max(1 - amount / 8, 0))));

/** A loop, which is several times faster than `map` here. */
function times(numbers, others) {
  const products = [];
  for (let card = 0; card <= JOKER; card++) products.push(numbers[card] * others[card]);
  return products;
}

/** How many of these plain cards are replies to each card, or with nothing `spent`, to its suit. */
function reach(cards, spent) {
  const [bySuit, byRank] = [Array(5).fill(0), Array(14).fill(0)];
  for (let card = 0; card < JOKER; card++) {
    bySuit[suitOf(card)] += cards[card];
    byRank[rankOf(card)] += cards[card];
  }
  const replies = [];
  for (let card = 0; card <= JOKER; card++) {
    replies.push(bySuit[suitOf(card)] + spent * (byRank[rankOf(card)] - cards[card]));
  }
  return replies;
}

export function lookAhead(seen) {
  const ahead = prospectsOf(seen);
  const card = threatOf(seen, ahead, 1);
  const comebacks = reach(times(seen.own.plain, card.hurt), 1);
  const [afterNaming, afterCard] = [0, 1].map((spent) => sequelOf(seen, ahead, card, comebacks, spent));
  return { ...ahead, card, naming: threatOf(seen, ahead, 0), afterCard, afterNaming };
}

function prospectsOf(seen) {
  const { unseen, nextHand: theirs, surelyHeld, hand_sizes: sizes } = seen;
  const parted = (cards) => ({
    plain: cards.map((copies, card) => (seen.wild[card] ? 0 : copies)),
    wilds: dot(cards, seen.wild),
    total: sum(cards),
  });
  const stock = seen.stock_size[0];
  const faceDown = Math.max(unseen.total - stock - sum(sizes) + sizes[0], 0);
  const chanceOfNone = (weight, expected) => fading(weight * (1 + expected / Math.max(sizes[1], 1)));
  const sureness = (held, card) => held / (unseen.every[card] || 1);
  const weights = parted(theirs.every.map((held, card) => held * (1 + 2 * squared(sureness(held, card)))));
  const drawable = parted(unseen.every.map((copies, card) => copies - surelyHeld.every[card]));
  const pile = parted(CARDS.map((card) => seen.discards[card] + (unseen.every[card] * faceDown) / (unseen.total || 1)));
  return {
    faceDown,
    chanceOfNone,
    weights: weights.plain,
    noWild: chanceOfNone(weights.wilds, theirs.wilds),
    drawable,
    inStock: stock / Math.max(drawable.total - seen.could_recycled[0], stock, 1),
    pile,
    recyclable: pile.total * seen.reshuffle[0],
    follows: reach(seen.own.plain, 1),
  };
}

function threatOf(seen, { chanceOfNone, weights, noWild, drawable, inStock, pile, recyclable }, spent) {
  const replies = reach(seen.nextHand.plain, spent);
  const lacks = reach(weights, spent).map((weight, card) => chanceOfNone(weight, replies[card]));
  const inPile = reach(pile.plain, spent);
  const cost = reach(drawable.plain, spent).map((plain, card) => {
    const found = (plain + drawable.wilds) * inStock;
    const fromPile = recyclable / (inPile[card] + pile.wilds + 1);
    const needed = (seen.stock_size[0] + 1) / (found + 1) + fading(2 * found) * fromPile;
    const draws = Math.min(needed, seen.max_draws[0] || NO_LIMIT);
    return (2 * draws) / (draws + 5);
  });
  const stuck = lacks.map((chance) => chance * noWild);
  return { lacks, stuck, cost, hurt: times(stuck, cost) };
}

function sequelOf(seen, { chanceOfNone, weights, drawable, follows }, { cost, hurt }, comebacks, spent) {
  const theirs = seen.nextHand.plain;
  const isTrap = follows.map((cards) => clip(1 + spent - cards, 0, 1));
  const reachOf = (...factors) => reach(factors.reduce(times), spent);
  const shares = (parts, wholes) => parts.map((part, card) => part / (wholes[card] + SLIGHT));
  const [replies, traps] = [reachOf(theirs), reachOf(theirs, isTrap)];
  const answers = reachOf(theirs, comebacks).map((total, card) => total - spent * replies[card] * hurt[card]);
  return {
    safe: reachOf(weights, isTrap).map((weight, card) => chanceOfNone(weight, traps[card])),
    trapped: shares(traps, replies),
    trappedByDraw: shares(reachOf(drawable.plain, isTrap), reachOf(drawable.plain)),
    pain: shares(reachOf(theirs, isTrap, cost), replies),
    comeback: shares(answers, replies),
  };
}

const figuresAt = (card, ...groups) => groups.flatMap((group) => Object.values(group).map((byCard) => byCard[card]));

export function addedForTable(seen, ahead, mask) {
  const { own, nextHand: theirs, hand_sizes: sizes } = seen;
  const [ownPoints, theirPoints] = [own, theirs].map((holder) => dot(holder.every, seen.points));
  const [ownToGo, theirToGo] = seen.points_to_go;
  const reaching = [ownPoints, theirPoints].flatMap((points) => [points - ownToGo, points - theirToGo]);
  const leads = [theirToGo - ownToGo, ...reaching].map((lead) => seen.target[0] && lead);
  const highest = (byCard) => Math.max(...range(4).map((suit) => byCard[13 * suit]));
  return [
    Math.min(sum(mask.slice(0, NAME_SUIT)), 1),
    seen.to_act[0] / 2, // for a brisk policy, how late the hand is
    Math.min(seen.to_act[0], 1),
    ahead.faceDown / 20,
    Math.min(ahead.faceDown, 1),
    4 / (4 + seen.stock_size[0] + ahead.recyclable),
    ahead.noWild,
    highest(ahead.naming.stuck),
    highest(ahead.naming.hurt),
    Math.max(...own.bySuit) / Math.max(sizes[0], 1),
    dot(own.every, seen.answers) / 2,
    dot(theirs.every, seen.answers),
    Math.min(sizes[0] - own.wilds, 3) / 2,
    ownPoints / (ownPoints + theirPoints + 1),
    ...[theirPoints - ownPoints, ...leads].map((lead) => clip(lead / POINTS_THAT_TELL, -1, 1)),
  ];
}

export function addedForSuit(seen, ahead, suit) {
  const inSuit = (byCard) => byCard.slice(13 * suit, 13 * suit + 13);
  const alone = ahead.follows.map((cards) => Math.max(2 - cards, 0));
  const ofOwnCards = [ahead.card.stuck, ahead.card.hurt, ahead.afterCard.trapped, alone];
  return [
    ...figuresAt(13 * suit, ahead.naming, ahead.afterNaming),
    ...ofOwnCards.map((byCard) => dot(inSuit(seen.own.plain), inSuit(byCard)) / 2),
    sum(inSuit(ahead.drawable.plain)) / 6,
  ];
}

export const addedForCard = (seen, ahead, card) =>
  figuresAt(card, ahead.card, ahead.afterCard).map((figure) => (seen.wild[card] ? 0 : figure));
