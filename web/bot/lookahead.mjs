// A move's chance of winning: play on in guessed worlds until the seat's next turn, and ask the network there.
//
// The network is by far the slowest part. So the outcomes are sorted by what matters most, and it sees an even sample.

import { bestOf, mean, sum } from "./arithmetic.mjs";
import { suitOf } from "./cards.mjs";
import { CALL, DRAW, JOKER, NAME_SUIT } from "./constants.mjs";
import { Hand } from "./hand.mjs";
import { makeWhole } from "./moves.mjs";
import { generator, jumbled } from "./determinizations.mjs";

const LONGEST_WAIT = 400; // actions of other seats

/**
 * The `chance`, and the standard `error` that comes from the sample. The network is asked `asks` times. `danger` is how
 * often another seat goes out before the next turn, and `follows` how often there is then a plain card to play.
 */
export function chanceOfMove(judge, position, move, worlds, asks) {
  const outcomes = worlds.map((world) => outcomeOf(position, move, world));
  const canFollow = ({ position: next, isLater }) => Boolean(next && !isLater && hasPlainCard(next));
  const [danger, follows] = [({ isBeaten }) => isBeaten, canFollow].map((holds) => mean(outcomes.map(holds)));
  return { ...chanceAmong(judge, outcomes, asks), danger, follows };
}

function chanceAmong(judge, outcomes, asks) {
  const known = outcomes.filter((outcome) => !outcome.position).map((outcome) => outcome.share);
  const open = outcomes.filter((outcome) => outcome.position).sort((a, b) => a.order - b.order);
  if (!open.length) return { chance: mean(known), error: spreadOf(known) / Math.sqrt(known.length) };

  const count = Math.min(asks, open.length);
  const chances = Array.from({ length: count }, (_, place) => {
    const later = open[Math.floor(((place + 0.5) * open.length) / count)].position;
    const { scores, chanceAfter } = judge.weigh(later);
    return chanceAfter(bestOf(later.legal, (action) => scores[action]));
  });
  // Neighbours in the order differ by just the noise that the sorting leaves.
  const steps = chances.slice(1).map((chance, place) => (chance - chances[place]) ** 2 / 2);
  const [openShare, openChance] = [open.length / outcomes.length, mean(chances)];
  const ofSample = (openShare ** 2 * sum(steps)) / Math.max(steps.length, 1) / count;
  const ofWorlds = spreadOf([...known, ...open.map((_, place) => chances[place % count])]) ** 2 / outcomes.length;
  return { chance: sum(known) / outcomes.length + openShare * openChance, error: Math.sqrt(ofSample + ofWorlds) };
}

function spreadOf(numbers) {
  const middle = mean(numbers);
  return Math.sqrt(mean(numbers.map((number) => (number - middle) ** 2)));
}

/** The seat's `share` of the win if the game ends first, and otherwise its next `position`. */
function outcomeOf({ table, seat, drawn, scores }, move, world) {
  const random = generator(world.seed);
  const shuffled = (cards) => jumbled([...cards], random);
  const hands = world.hands.map((cards) => [...cards]);
  let hand = new Hand(table.clone(), hands, [...world.stock], shuffled, drawn);
  makeWhole(move, hand.table, (action) => hand.apply(action));

  let [isLater, isBeaten] = [false, false];
  for (let waited = 0; !hasTurn(hand.table, seat); waited++) {
    if (waited > LONGEST_WAIT) return { share: 1 / hands.length, isBeaten };
    if (!hand.table.ending) {
      hand.apply(plainMove(hand));
      continue;
    }
    const scored = hand.scored(scores);
    isBeaten ||= !isLater && hand.table.ending === "went_out" && !scored.winners.includes(seat);
    if (scored.gameWinners.length)
      return { share: scored.gameWinners.includes(seat) / scored.gameWinners.length, isBeaten };
    [scores, isLater] = [scored.scores, true];
    hand = Hand.dealt(table.rules, world.seed % hands.length, shuffled(table.rules.cards), shuffled);
  }
  const position = { table: hand.table, seat, hand: hand.hands[seat], drawn: hand.drawn, scores, legal: hand.legal() };
  return {
    position,
    isLater,
    isBeaten,
    order: isLater ? 1e6 * (2 + 2 * scores[seat] - sum(scores)) : orderOf(position),
  };
}

const hasTurn = (table, seat) => table.player === seat && table.decision === "turn";
const hasPlainCard = ({ table, legal }) => legal.some((action) => action <= JOKER && !table.rules.wild[action]);

/** By whether the seat can follow, then by the cards that the others hold, and last by the suit. */
function orderOf({ table, seat, legal }) {
  const follows = hasPlainCard({ table, legal }) + (legal[0] <= JOKER) - 3 * (table.penalty > 0);
  return 1000 * follows + 4 * (sum(table.sizes) - table.sizes[seat]) + table.suit;
}

/** A sound player without a network: it keeps its wild cards, stays in its longest suit, and calls and catches. */
function plainMove(hand) {
  const { wild } = hand.table.rules;
  const legal = hand.legal();
  if (legal.length === 1) return legal[0];
  const lengths = [0, 0, 0, 0];
  for (const card of hand.hands[hand.table.player]) if (!wild[card]) lengths[suitOf(card)] += 1;
  return bestOf(legal, (action) => {
    if (action >= DRAW) return action >= CALL ? 0 : -1;
    return action > JOKER ? lengths[action - NAME_SUIT] : wild[action] ? 0 : lengths[suitOf(action)];
  });
}
