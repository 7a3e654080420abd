// Reads an observation as a player would: which cards are where, and what they do.

import { clip, sum } from "../../../web/bot/arithmetic.mjs";
import { CARDS, rankOf, suitOf } from "../../../web/bot/cards.mjs";
import { DRAW_BITS, EFFECT_BITS, JOKER, JOKER_POINTS } from "../../../web/bot/constants.mjs";
import { unpack } from "../../../web/bot/observe.mjs";

const DOUBT = 0.02; // the weight left to a card that the evidence speaks against

/** The observation's parts under their own names, and what follows from them. Lists go by card. */
export function readObservation(observation) {
  const seen = unpack(observation);
  const hasEffect = (bits) => CARDS.map((card) => (seen.effects[card] & bits ? 1 : 0));
  seen.wild = CARDS.map((card) => (card === JOKER ? 1 : seen.wild_rank[rankOf(card)]));
  seen.points = CARDS.map((card) => (seen.wild[card] ? seen.wild_points[0] : Math.min(rankOf(card) + 1, 10)));
  seen.points[JOKER] = JOKER_POINTS;
  seen.draw = CARDS.map((card) => seen.effects[card] & DRAW_BITS);
  seen.answers = hasEffect(EFFECT_BITS.stacks | EFFECT_BITS.cancels);
  seen.twoPlayers = Number(seen.players[0] === 2);
  seen.skips = hasEffect(seen.twoPlayers ? EFFECT_BITS.skip | EFFECT_BITS.reverse : EFFECT_BITS.skip);
  seen.reverses = hasEffect(seen.twoPlayers ? 0 : EFFECT_BITS.reverse);
  seen.reshuffled = Math.min(sum(seen.recycled), 1);

  const unseen = CARDS.map((card) => seen.copies[rankOf(card)] - seen.hand[card] - seen.discards[card]);
  // What the latest reshuffle did not put into the stock is in a hand, as is everything once it is empty.
  const inStockAtMost = (card) => (!seen.stock_size[0] ? 0 : seen.reshuffled ? seen.recycled[card] : Infinity);
  seen.own = tally(seen, [...seen.hand]);
  seen.unseen = tally(seen, unseen);
  seen.surelyHeld = tally(
    seen,
    CARDS.map((card) => Math.max(unseen[card] - inStockAtMost(card), 0)),
  );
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
    seen.wild[card] ? seen.could_wild[0] : Math.min(seen.could_suit[suitOf(card)], seen.could_rank[rankOf(card)]),
  );
  // Cards drawn since the reshuffle came from the stock; the older ones are among the surely held.
  const fresh = seen.stock_size[0] ? seen.could_recycled[0] : 0;
  const oldWeight = CARDS.map((card) => held[card] * clip(could[card] - fresh, DOUBT, 1));
  const freshWeight = CARDS.map((card) => (unseen[card] - held[card]) * Math.max(Math.min(could[card], fresh), DOUBT));
  const oldShare = (seen.hand_sizes[1] - fresh) / Math.max(sum(oldWeight), DOUBT);
  const freshShare = fresh / Math.max(sum(freshWeight), DOUBT);
  return CARDS.map((card) => Math.min(oldWeight[card] * oldShare + freshWeight[card] * freshShare, unseen[card]));
}
