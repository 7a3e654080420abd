// The inputs that this version adds: what may follow a plain card or the naming of a suit, which is the next player's
// reply and then the player's own. features.py explains them.

import { clip } from "../../../web/bot/arithmetic.mjs";
import { CARD_KINDS, suitOf } from "../../../web/bot/cards.mjs";
import { JOKER, NAME_SUIT } from "../../../web/bot/constants.mjs";
import { answers, byCard, discards, dot, ones, own, points, seen } from "../suits_v1/features.mjs";
import { surelyHeld, Tally, theirs, unseen, wild } from "../suits_v1/features.mjs";

const { max, min } = Math;
const SLIGHT = 0.05; // added to a divisor that may be zero
const NO_LIMIT = 255; // of draws in a turn
const POINTS_THAT_TELL = 20; // a lead beyond this is as good as any

const squared = (number) => number * number;
const fading = (amount) => squared(squared(squared(max(1 - amount / 8, 0))));
const chanceOfNone = (weight, expected) => fading(weight * (1 + expected / max(seen.hand_sizes[1], 1)));

/** How many of these plain cards are replies to a card, or with nothing `spent`, to the naming of its suit. */
const reach = (cards, card, spent) => cards.bySuit[suitOf(card)] + spent * cards.bridges[card];

const [weights, drawable, pile, hurting, comebacks] = Array.from({ length: 5 }, () => new Tally());
const [stuck, cost, hurt, trapped, alone] = Array.from({ length: 5 }, byCard); // after each card
// By the cards that the move spends: those replies after which the player would have no plain card
const TRAPS = [0, 1].map(() => ({
  weights: new Tally(),
  theirs: new Tally(),
  drawable: new Tally(),
  pain: new Tally(),
}));
const ahead = { faceDown: 0.5, noWild: 0.5, inStock: 0.5, recyclable: 0.5 };

export function lookAhead() {
  const stock = seen.stock_size[0];
  const held = seen.hand_sizes.reduce((cards, size, place) => (place ? cards + size : cards), 0);
  const faceDown = (ahead.faceDown = max(unseen.total - stock - held, 0));
  for (let card = 0; card < CARD_KINDS; card++) {
    weights.every[card] = theirs.every[card] * (1 + 2 * squared(theirs.every[card] / (unseen.every[card] || 1)));
    drawable.every[card] = unseen.every[card] - surelyHeld.every[card];
    pile.every[card] = discards[card] + (unseen.every[card] * faceDown) / (unseen.total || 1);
  }
  for (const tally of [weights, drawable, pile]) tally.addUp();
  ahead.noWild = chanceOfNone(weights.wilds, theirs.wilds);
  ahead.inStock = stock / max(drawable.total - seen.could_recycled[0], stock, 1);
  ahead.recyclable = pile.total * seen.reshuffle[0];

  for (let card = 0; card < JOKER; card++) {
    stuck[card] = lacks(card, 1) * ahead.noWild;
    cost[card] = costOf(card, 1);
    hurt[card] = stuck[card] * cost[card];
    hurting.every[card] = own.plain[card] * hurt[card];
  }
  hurting.addUp();
  for (let card = 0; card < JOKER; card++) {
    comebacks.every[card] = theirs.plain[card] * reach(hurting, card, 1);
    alone[card] = max(2 - reach(own, card, 1), 0);
  }
  comebacks.addUp();
  TRAPS.forEach(findTraps);
  for (let card = 0; card < JOKER; card++) trapped[card] = own.plain[card] && shareOf(TRAPS[1].theirs, theirs, card, 1);
}

const lacks = (card, spent) => chanceOfNone(reach(weights, card, spent), reach(theirs, card, spent));
const shareOf = (part, whole, card, spent) => reach(part, card, spent) / (reach(whole, card, spent) + SLIGHT);

function costOf(card, spent) {
  const found = (reach(drawable, card, spent) + drawable.wilds) * ahead.inStock;
  const fromPile = ahead.recyclable / (reach(pile, card, spent) + pile.wilds + 1);
  const draws = min(
    (seen.stock_size[0] + 1) / (found + 1) + fading(2 * found) * fromPile,
    seen.max_draws[0] || NO_LIMIT,
  );
  return (2 * draws) / (draws + 5);
}

function findTraps(traps, spent) {
  for (let card = 0; card < JOKER; card++) {
    const isTrap = clip(1 + spent - reach(own, card, 1), 0, 1);
    traps.weights.every[card] = weights.plain[card] * isTrap;
    traps.theirs.every[card] = theirs.plain[card] * isTrap;
    traps.drawable.every[card] = drawable.plain[card] * isTrap;
    traps.pain.every[card] = theirs.plain[card] * isTrap * cost[card];
  }
  for (const tally of [traps.weights, traps.theirs, traps.drawable, traps.pain]) tally.addUp();
}

/** The nine figures of a card, or of the naming of its suit, each times `counts`. */
function addFigures(features, card, spent, counts) {
  const [traps, lacking, costing] = [TRAPS[spent], lacks(card, spent), costOf(card, spent)];
  const replies = reach(theirs, card, spent);
  features.push(
    counts * lacking,
    counts * lacking * ahead.noWild,
    counts * costing,
    counts * lacking * ahead.noWild * costing,
    counts * chanceOfNone(reach(traps.weights, card, spent), reach(traps.theirs, card, spent)),
    counts * shareOf(traps.theirs, theirs, card, spent),
    counts * shareOf(traps.drawable, drawable, card, spent),
    counts * shareOf(traps.pain, theirs, card, spent),
    (counts * (reach(comebacks, card, spent) - spent * replies * hurt[card])) / (replies + SLIGHT),
  );
}

export function addForTable(features, mask) {
  const [sizes, ownToGo, theirToGo] = [seen.hand_sizes, seen.points_to_go[0], seen.points_to_go[1]];
  const [ownPoints, theirPoints] = [dot(own.every, points), dot(theirs.every, points)];
  let [mostStuck, mostHurt] = [-Infinity, -Infinity];
  for (let card = 0; card < JOKER; card += 13) {
    mostStuck = max(mostStuck, lacks(card, 0) * ahead.noWild);
    mostHurt = max(mostHurt, lacks(card, 0) * ahead.noWild * costOf(card, 0));
  }
  features.push(
    mask.includes(1) && mask.indexOf(1) < NAME_SUIT ? 1 : 0,
    seen.to_act[0] / 2, // for a brisk policy, how late the hand is
    min(seen.to_act[0], 1),
    ahead.faceDown / 20,
    min(ahead.faceDown, 1),
    4 / (4 + seen.stock_size[0] + ahead.recyclable),
    ahead.noWild,
    mostStuck,
    mostHurt,
    max(own.bySuit[0], own.bySuit[1], own.bySuit[2], own.bySuit[3]) / max(sizes[0], 1),
    dot(own.every, answers) / 2,
    dot(theirs.every, answers),
    min(sizes[0] - own.wilds, 3) / 2,
    ownPoints / (ownPoints + theirPoints + 1),
    clip((theirPoints - ownPoints) / POINTS_THAT_TELL, -1, 1),
  );
  const leads = [
    theirToGo - ownToGo,
    ownPoints - ownToGo,
    ownPoints - theirToGo,
    theirPoints - ownToGo,
    theirPoints - theirToGo,
  ];
  for (const lead of leads) features.push(seen.target[0] && clip(lead / POINTS_THAT_TELL, -1, 1));
  return features;
}

export function addForSuit(features, suit) {
  addFigures(features, 13 * suit, 0, 1);
  for (const figures of [stuck, hurt, trapped, alone]) features.push(dot(own.plain, figures, suit) / 2);
  features.push(dot(drawable.plain, ones, suit) / 6);
  return features;
}

export function addForCard(first, card) {
  addFigures(first.features, card % JOKER, 1, 1 - wild[card]);
  return first;
}
