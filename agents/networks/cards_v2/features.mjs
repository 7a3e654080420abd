// The inputs that this version adds. features.py explains them.
// A search needs thousands for one move, so they are loops over the cards, on arrays that are used again.

import { clip, range } from "../../../web/bot/arithmetic.mjs";
import { CARD_KINDS, rankOf, suitOf } from "../../../web/bot/cards.mjs";
import { JOKER } from "../../../web/bot/constants.mjs";
import { placeOf } from "../cards_v1/inputs.mjs";

const SLIGHT = 0.05;
const READ = ["wild", "points", "draw", "held", "next_holds", "unseen", "out_of_stock"];
const [WILD, POINTS, DRAW, HELD, EXPECTED, UNSEEN, OUT_OF_STOCK] = READ.map((name) => placeOf("cards", name, 0));

const chanceOfNone = (expected) => 1 / (1 + expected + expected * expected);
const costOfDrawing = (fitting, drawable) => (drawable + 1) / (drawable + 3.5 + 5 * fitting);
const saturated = (amount) => (2 * amount) / (1 + amount);

/** A figure for each plain card, with its totals. */
class Grid {
  cards = new Float64Array(JOKER);
  suits = new Float64Array(4);
  ranks = new Float64Array(13);

  clear() {
    this.suits.fill(0);
    this.ranks.fill(0);
  }

  set(card, amount) {
    this.cards[card] = amount;
    this.suits[suitOf(card)] += amount;
    this.ranks[rankOf(card)] += amount;
  }

  reach(card) {
    return this.suits[suitOf(card)] + this.ranks[rankOf(card)] - this.cards[card];
  }
}

const GRIDS = range(7).map(() => new Grid());
const [own, theirs, weights, drawable, ownHurt, traps, comebacks] = GRIDS;
const [lacks, cost] = range(2).map(() => new Float64Array(JOKER));
const PAIRS = [
  [own, theirs, 1],
  [own, own, 1],
  [theirs, own, 1],
  [drawable, own, 0.4],
];
const edges = PAIRS.map(() => range(4).map(() => new Float64Array(4)));

/** Adds to the first version's `features` of the observation. */
export function withLookAhead(features, observation) {
  for (const grid of GRIDS) grid.clear();
  let [wildWeight, theirWilds, wilds, allDrawable, points, draws, lead] = [0, 0, 0, 0, 0, 0, 0];
  for (let card = 0; card < CARD_KINDS; card++) {
    const [wild, expected, unseen] = [
      observation[WILD + card],
      observation[EXPECTED + card],
      observation[UNSEEN + card],
    ];
    const sureness = expected / Math.max(unseen, 1);
    const [weighted, inStock] = [expected * (1 + 3 * sureness * sureness), unseen - observation[OUT_OF_STOCK + card]];
    wildWeight += weighted * wild;
    theirWilds += expected * wild;
    wilds += inStock * wild;
    allDrawable += inStock;
    points += expected * observation[POINTS + card];
    draws += expected * observation[DRAW + card];
    lead += observation[HELD + card] - expected;
    if (card === JOKER) break;
    own.set(card, observation[HELD + card] * (1 - wild));
    theirs.set(card, expected * (1 - wild));
    weights.set(card, weighted * (1 - wild));
    drawable.set(card, inStock * (1 - wild));
  }
  const noWild = chanceOfNone(wildWeight);
  for (let card = 0; card < JOKER; card++) {
    lacks[card] = chanceOfNone(weights.reach(card));
    cost[card] = costOfDrawing(drawable.reach(card) + wilds, allDrawable);
    ownHurt.set(card, own.cards[card] * lacks[card] * cost[card]);
    traps.set(card, theirs.cards[card] * clip(2 - own.reach(card), 0, 1));
  }
  for (let card = 0; card < JOKER; card++) comebacks.set(card, theirs.cards[card] * ownHurt.reach(card));
  findEdges();

  features.table.push(2 * noWild, theirWilds / 2, wilds / 2, (5 * wilds) / (allDrawable + 1));
  features.table.push(saturated(points / 5), saturated(draws), clip(lead / 4, -2, 2));
  return {
    table: features.table,
    edges,
    suit(suit) {
      const found = addSumsOfSuit(features.suit(suit), suit, observation);
      const [lacking, costing] = [
        chanceOfNone(weights.suits[suit]),
        costOfDrawing(drawable.suits[suit] + wilds, allDrawable),
      ];
      found.push(2 * lacking, 3 * costing, 3 * lacking * noWild * costing);
      return found;
    },
    card(card) {
      const found = features.card(card);
      found.features.push(...(found.wild ? Array(7).fill(0) : ofCard(card, noWild)));
      return found;
    },
  };
}

function addSumsOfSuit(features, suit, observation) {
  let [lacking, alone, points, trapping, pain, drawnTraps] = [0, 0, 0, 0, 0, 0];
  for (let card = 13 * suit; card < 13 * suit + 13; card++) {
    const [held, follows] = [own.cards[card], own.reach(card)];
    lacking += held * lacks[card];
    alone += held * clip(2 - follows, 0, 1);
    points += held * observation[POINTS + card];
    if (follows) continue;
    trapping += theirs.cards[card];
    pain += theirs.cards[card] * cost[card];
    drawnTraps += drawable.cards[card];
  }
  features.push(lacking, 2 * ownHurt.suits[suit], alone, points / 4, drawable.suits[suit] / 6);
  features.push(trapping, traps.suits[suit], 2 * pain, drawnTraps / 3);
  return features;
}

function ofCard(card, noWild) {
  const [hurt, replies, trapping] = [lacks[card] * cost[card], theirs.reach(card), traps.reach(card)];
  const each = 2 / (replies + SLIGHT);
  const ofTraps = [1 - chanceOfNone(trapping), each * trapping, each * (comebacks.reach(card) - replies * hurt)];
  return [2 * lacks[card], 3 * cost[card], 3 * hurt * noWild, saturated(replies / 2), ...ofTraps];
}

function findEdges() {
  PAIRS.forEach(([{ cards: ours }, { cards: others }, weight], kind) => {
    for (let suit = 0; suit < 4; suit++) {
      for (let other = 0; other < 4; other++) {
        let pairs = 0;
        for (let rank = other === suit ? 13 : 0; rank < 13; rank++)
          pairs += ours[13 * suit + rank] * others[13 * other + rank];
        edges[kind][suit][other] = saturated(weight * pairs);
      }
    }
  });
}
