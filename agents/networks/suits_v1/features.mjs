// The network's inputs. None of them names a suit or a rank, so what is learnt about one card holds for all.

import { clip, dot, range, sum } from "../../../web/bot/arithmetic.mjs";
import { CARDS, rankOf, suitOf } from "../../../web/bot/cards.mjs";
import { DRAW_BITS, EFFECT_BITS, JOKER, JOKER_POINTS } from "../../../web/bot/constants.mjs";
import { unpack } from "../../../web/bot/observe_v0.mjs";

const { exp, max, min } = Math;
const DOUBT = 0.02; // the weight left to a card that the evidence speaks against

/** The observation's parts under their own names, and what follows from them. Lists go by card. */
export function readObservation(observation) {
  const seen = unpack(observation);
  const hasEffect = (bits) => CARDS.map((card) => (seen.effects[card] & bits ? 1 : 0));
  seen.wild = CARDS.map((card) => (card === JOKER ? 1 : seen.wild_rank[rankOf(card)]));
  seen.points = CARDS.map((card) => (seen.wild[card] ? seen.wild_points[0] : min(rankOf(card) + 1, 10)));
  seen.points[JOKER] = JOKER_POINTS;
  seen.draw = CARDS.map((card) => seen.effects[card] & DRAW_BITS);
  seen.answers = hasEffect(EFFECT_BITS.stacks | EFFECT_BITS.cancels);
  seen.twoPlayers = Number(seen.players[0] === 2);
  seen.skips = hasEffect(seen.twoPlayers ? EFFECT_BITS.skip | EFFECT_BITS.reverse : EFFECT_BITS.skip);
  seen.reverses = hasEffect(seen.twoPlayers ? 0 : EFFECT_BITS.reverse);
  seen.reshuffled = min(sum(seen.recycled), 1);

  const unseen = CARDS.map((card) => seen.copies[rankOf(card)] - seen.hand[card] - seen.discards[card]);
  // What the latest reshuffle did not put into the stock is in a hand, as is everything once it is empty.
  const inStockAtMost = (card) => (!seen.stock_size[0] ? 0 : seen.reshuffled ? seen.recycled[card] : Infinity);
  const held = CARDS.map((card) => max(unseen[card] - inStockAtMost(card), 0));
  seen.own = tally(seen, [...seen.hand]);
  seen.unseen = tally(seen, unseen);
  seen.surelyHeld = tally(seen, held);
  seen.nextHand = tally(seen, expectedInNextHand(seen));
  return seen;
}

/** Copies of each card, or their expected number. `plain`, `bySuit` and `byRank` leave the wild cards out. */
function tally(seen, every) {
  const plain = CARDS.map((card) => (seen.wild[card] ? 0 : every[card]));
  const bySuit = Array(4).fill(0);
  const byRank = Array(13).fill(0);
  for (let card = 0; card < JOKER; card++) {
    bySuit[suitOf(card)] += plain[card];
    byRank[rankOf(card)] += plain[card];
  }
  return { every, plain, bySuit, byRank, total: sum(every), wilds: sum(every) - sum(bySuit) };
}

/** Shares the next player's cards out over the unseen ones, as its draws suggest. */
function expectedInNextHand(seen) {
  const [held, unseen] = [seen.surelyHeld.every, seen.unseen.every];
  const could = CARDS.map((card) =>
    seen.wild[card] ? seen.could_wild[0] : min(seen.could_suit[suitOf(card)], seen.could_rank[rankOf(card)]),
  );
  // Cards drawn since the reshuffle came from the stock; the older ones are among the surely held.
  const fresh = seen.stock_size[0] ? seen.could_recycled[0] : 0;
  const oldWeight = CARDS.map((card) => held[card] * clip(could[card] - fresh, DOUBT, 1));
  const freshWeight = CARDS.map((card) => (unseen[card] - held[card]) * max(min(could[card], fresh), DOUBT));
  const oldShare = (seen.hand_sizes[1] - fresh) / max(sum(oldWeight), DOUBT);
  const freshShare = fresh / max(sum(freshWeight), DOUBT);
  return CARDS.map((card) => min(oldWeight[card] * oldShare + freshWeight[card] * freshShare, unseen[card]));
}

/** A number for three opponents: the next to play, the one after it, and the last. They may coincide. */
const neighbours = (seen, byOpponent) => [0, 1, seen.players[0] - 2].map(byOpponent);
const sizeOf = (seen, opponent) => max(seen.hand_sizes[opponent + 1], 1);

export function tableFeatures(seen) {
  const { own, unseen, surelyHeld, nextHand, hand_sizes: sizes, scores, points_to_go: toGo } = seen;
  const [size, stock] = [sizes[0], seen.stock_size[0]];
  const smallest = min(...[...sizes].slice(1).map((cards) => cards || 99));
  const allSizes = [size, ...neighbours(seen, (opponent) => sizes[opponent + 1]), smallest];
  const allToGo = [toGo[0], ...neighbours(seen, (opponent) => toGo[opponent + 1])];
  return [
    own.wilds / 2,
    min(own.wilds, 1),
    own.wilds / max(size, 1),
    dot(own.every, seen.points) / 100,
    (dot(own.every, seen.draw) - dot(own.plain, seen.draw)) / 4,
    own.byRank.filter(Boolean).length / 8,
    unseen.wilds / 2,
    (unseen.wilds / max(unseen.total, 1)) * 5,
    dot(unseen.every, seen.points) / max(unseen.total, 1) / 10,
    dot(unseen.every, seen.draw) / 8,
    surelyHeld.wilds,
    surelyHeld.total / 10,
    nextHand.wilds,
    exp(-2 * nextHand.wilds),
    dot(nextHand.every, seen.points) / 100,
    dot(nextHand.every, seen.draw) / 2,
    min(seen.surprises[0], 3) / 2,
    dot(seen.wild_rank, seen.top_rank) + seen.top_rank[13],
    min(seen.penalty[0], 20) / 4,
    min(seen.draws[0], 1),
    seen.passes[0] / 2,
    stock / 20,
    2 / (2 + stock),
    min(stock, 1),
    sum(seen.discards) / 20,
    seen.reshuffled,
    seen.twoPlayers,
    seen.players[0] / 4,
    seen.wild_on_wild[0],
    seen.max_draws[0] && 1 / seen.max_draws[0],
    seen.voluntary_draw[0],
    seen.reshuffle[0],
    seen.finish_on_special[0],
    seen.penalty_scoring[0],
    sum(seen.copies.subarray(0, 13)) / 13 - 1,
    sum(seen.skips) / 8,
    min(seen.target[0], 1),
    scores[0] / 255,
    max(...scores.subarray(1)) / 255,
    ...seen.decision,
    ...seen.last_card,
    ...allSizes.map((cards) => cards / 10),
    ...allSizes.map((cards) => cards && 2 / cards),
    ...allSizes.map((cards) => Number(cards === 1)),
    ...allSizes.map((cards) => Number(cards === 2)),
    ...neighbours(seen, (opponent) => seen.could_wild[opponent] / sizeOf(seen, opponent)),
    ...allToGo.map((points) => points / 100),
    ...allToGo.map((points) => points && exp(-points / 30)),
    ...[size - sizes[1], size - smallest].map((lead) => clip(lead, -6, 6) / 3),
  ];
}

export function suitFeatures(seen, suit) {
  const { own, unseen, nextHand: theirs } = seen;
  const inSuit = (byCard) => byCard.slice(13 * suit, 13 * suit + 13);
  const [ownCards, unseenCards, theirCards] = [own, unseen, theirs].map((holder) => inSuit(holder.plain));
  // The same rank in another suit, which changes the suit in play
  const bridges = (holder) => inSuit(holder.plain).map((copies, rank) => holder.byRank[rank] - copies);
  const ownBridges = bridges(own).map((copies) => min(copies, 1));
  const length = own.bySuit[suit];
  return [
    seen.suit[suit],
    length / 3,
    min(length, 1),
    min(length, 2) - min(length, 1),
    length / max(seen.hand_sizes[0], 1),
    dot(ownCards, inSuit(seen.points)) / 20,
    dot(ownCards, inSuit(seen.draw)) / 2,
    dot(ownCards, inSuit(seen.skips)),
    dot(ownCards, inSuit(seen.reverses)),
    dot(ownCards, inSuit(seen.answers)),
    dot(ownCards, ownBridges) / 2,
    dot(ownCards, bridges(unseen)) / 6,
    dot(ownCards, bridges(theirs)),
    dot(unseenCards, ownBridges) / 3,
    dot(theirCards, ownBridges),
    dot(unseenCards, inSuit(seen.draw)) / 2,
    dot(unseenCards, inSuit(seen.skips)),
    unseen.bySuit[suit] / 6,
    (unseen.bySuit[suit] / max(sum(unseen.bySuit), 1)) * 3,
    min(unseen.bySuit[suit], 1),
    seen.surelyHeld.bySuit[suit] / 2,
    theirs.bySuit[suit] / 2,
    exp(-theirs.bySuit[suit]) * 2,
    dot(theirCards, bridges(theirs)),
    sum(inSuit(seen.discards)) / 6,
    dot(ownCards, seen.top_rank),
    ...neighbours(seen, (opponent) => seen.could_suit[4 * opponent + suit] / sizeOf(seen, opponent)),
    ...neighbours(seen, (opponent) => seen.likely_suit[4 * opponent + suit] / sizeOf(seen, opponent)),
    ...neighbours(seen, (opponent) => seen.wanted[4 * opponent + suit] / 3),
    ...neighbours(seen, (opponent) => min(seen.left[4 * opponent + suit], 2) / 2),
  ];
}

/** A playable card's features, and the copies of its rank in each suit: own, the next player's, and unseen. */
export function cardFeatures(seen, card) {
  const wild = seen.wild[card];
  const plain = 1 - wild;
  const holders = [seen.own, seen.nextHand, seen.unseen];
  const sameRank = holders.map((holder) => range(4).map((suit) => plain && holder.plain[13 * suit + rankOf(card)]));
  const ofRank = sameRank.map(sum);
  const [ownFollows, theirReplies, unseenReplies] = holders.map(
    (holder, place) => plain && holder.bySuit[suitOf(card)] + ofRank[place] - holder.plain[card],
  );
  const features = [
    wild,
    min(seen.points[card], 20) / 10,
    seen.draw[card] / 2,
    seen.skips[card],
    seen.reverses[card],
    seen.answers[card],
    seen.own.plain[card] - plain,
    ofRank[0] - plain,
    ofRank[1] * 2,
    ofRank[2] / 2,
    min(ofRank[2], 1),
    ownFollows / 3,
    min(ownFollows, 2) - plain,
    theirReplies / 2,
    exp(-theirReplies - seen.nextHand.wilds) * 2,
    unseenReplies / 8,
    4 / (2 + unseenReplies + seen.unseen.wilds),
  ];
  return { features, sameRank, wild };
}
