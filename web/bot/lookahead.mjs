// A move's chance of winning: roll each determinization out to the seat's next turn, and ask the value head there.
//
// The network is by far the slowest part. So the outcomes are sorted by what matters most, and it sees an even sample.

import { bestOf, mean, sum } from "./arithmetic.mjs";
import { rankOf, suitOf } from "./cards.mjs";
import { CALL, DRAW, JOKER, NAME_SUIT } from "./constants.mjs";
import { Hand } from "./hand.mjs";
import { makeWhole } from "./moves.mjs";
import { FastStream, shuffled } from "./rng.mjs";
import { winShare } from "./scoring.mjs";
import { arePartners } from "./turns.mjs";

const LONGEST_WAIT = 400; // actions of other seats

/**
 * The `chance`, and the standard `error` that comes from the sample. The network runs `evaluations` times. `danger` is
 * how often an opponent goes out before the next turn, and `follows` how often there is then a plain card to play.
 */
export function chanceOfMove(judge, position, move, deals, evaluations) {
  const outcomes = deals.map((deal) => outcomeOf(position, move, deal));
  const [danger, follows] = ["isBeaten", "follows"].map((key) => mean(outcomes.map((each) => each[key] ?? false)));
  return { ...chanceAmong(judge, outcomes, evaluations), danger, follows };
}

function chanceAmong(judge, outcomes, evaluations) {
  const known = outcomes.filter((outcome) => !outcome.position).map((outcome) => outcome.share);
  const open = outcomes.filter((outcome) => outcome.position).sort((a, b) => a.order - b.order);
  const count = Math.min(evaluations, open.length);
  const chances = Array.from({ length: count }, (_, place) => {
    const { best, chanceAfter } = judge.weigh(open[Math.floor(((place + 0.5) * open.length) / count)].position);
    return chanceAfter(best);
  });
  // Neighbours in the order differ by just the noise that the sorting leaves.
  const steps = chances.slice(1).map((chance, place) => (chance - chances[place]) ** 2 / 2);
  const openShare = open.length / outcomes.length;
  const ofSample = (openShare ** 2 * sum(steps)) / Math.max(steps.length * count, 1);
  const ofDeals = varianceOf([...known, ...open.map((_, place) => chances[place % count])]) / outcomes.length;
  const chance = sum(known) / outcomes.length + (count && openShare * mean(chances));
  return { chance, error: Math.sqrt(ofSample + ofDeals) };
}

function varianceOf(numbers) {
  const middle = mean(numbers);
  return mean(numbers.map((number) => (number - middle) ** 2));
}

function outcomeOf(position, move, { hands, stock, seed }) {
  const stream = new FastStream(seed);
  const copies = hands.map((cards) => [...cards]);
  const hand = new Hand(position.table.clone(), copies, [...stock], (cards) => shuffled(cards, stream), position.drawn);
  makeWhole(move, hand.table, (action) => hand.apply(action));
  const outcome = rollOut(hand, position, seed % hands.length);
  const { rules, ending, turn } = hand.table;
  return { ...outcome, isBeaten: ending === "went_out" && !arePartners(rules, turn, position.seat) };
}

/** Its side's `share` of the win if the game ends first, and otherwise its next `position`. */
function rollOut(first, { table: { rules }, seat, scores }, nextDealer) {
  let hand = first;
  for (let waited = 0; !hasTurn(hand.table, seat); waited++) {
    if (waited > LONGEST_WAIT) return { share: 1 / rules.sides };
    if (hand.table.ending) {
      const { gameWinners, scores: totals } = hand.scored(scores);
      if (gameWinners.length) return { share: winShare(gameWinners, rules, seat) };
      [scores, hand] = [totals, Hand.dealt(rules, nextDealer, hand.shuffled(rules.cards), hand.shuffled)];
    } else hand.apply(plainMove(hand));
  }
  const position = { table: hand.table, seat, hand: hand.hands[seat], drawn: hand.drawn, scores, legal: hand.legal() };
  if (hand !== first) return { position, order: 1e6 * (2 + 2 * scores[seat] - sum(scores.slice(0, rules.sides))) };
  return { position, order: orderOf(position), follows: hasPlainCard(position) };
}

const hasTurn = (table, seat) => table.player === seat && table.decision === "turn";
const hasPlainCard = ({ table, legal }) => legal.some((action) => action <= JOKER && !table.rules.wild[action]);

/** By whether the seat can follow, then by the cards that opponents hold more than partners, and last by the suit. */
function orderOf({ table, seat, legal }) {
  const follows = hasPlainCard({ table, legal }) + (legal[0] <= JOKER) - 3 * (table.penalty > 0);
  const lead = table.sizes.map((size, each) =>
    each === seat ? 0 : arePartners(table.rules, each, seat) ? -size : size,
  );
  return 1000 * follows + 4 * sum(lead) + table.suit;
}

/** A sound player with no network: it keeps wild cards and its longest suit, plays whole sets, calls and catches. */
function plainMove(hand) {
  const { rules, decision, player } = hand.table;
  const { wild } = rules;
  const legal = hand.legal();
  if (legal.length === 1) return legal[0];
  const lengths = [0, 0, 0, 0];
  for (const card of hand.hands[player]) if (!wild[card]) lengths[suitOf(card)] += 1;
  if (decision === "set") return bestOf(legal.slice(0, -1), (card) => -lengths[suitOf(card)]); // longest last
  const ofRank = (card) => (rules.sets ? hand.hands[player].filter((each) => rankOf(each) === rankOf(card)).length : 0);
  return bestOf(legal, (action) => {
    if (action >= DRAW) return action >= CALL ? 0 : -1;
    return action > JOKER
      ? lengths[action - NAME_SUIT]
      : wild[action]
        ? 0
        : lengths[suitOf(action)] + 2 * ofRank(action);
  });
}
