// Evaluators, which give each move's chance of winning in each determinization, by rollouts.
// agents/search/evaluators.py is the original.

import { range } from "../arithmetic.mjs";
import { FEWEST_LOOSE_CARDS, GROUPS, LONG_HAND, VALUED_AT } from "../constants.mjs";
import { Hand } from "../hand.mjs";
import { FastStream, shuffled } from "../rng.mjs";
import { winShare } from "../scoring.mjs";
import { withoutLuck } from "./draw_luck.mjs";
import { isEndgame } from "./endgame.mjs";
import { HandPool } from "./equity.mjs";
import { Playout } from "./playout.mjs";

const MOST_POOLS = 8; // whose hands a judge keeps
const pools = new WeakMap();

/** For one position. The `judges` go by seat, and `batch` is how many hands a game to a target is first judged by. */
export class Rollouts {
  choices = 0; // the work so far, which is nearly all in the network

  constructor(position, judges, batch) {
    const [{ rules }, own] = [position.table, judges[position.seat]];
    this.areAlike = judges.every((judge) => judge === own);
    // In an endgame all rollouts of a policy would be the same, so there it samples its moves.
    const samples = this.areAlike && isEndgame(position);
    this.judges = samples ? judges.map(() => own.sampling) : judges;
    this.hasValues = this.areAlike && own.knowsChances && !samples;
    // Draws by choice use up the seat's decisions within a turn or two, where the value head is at its worst.
    this.mayHoard = rules.voluntary_draw && own.style.brisk !== true;
    const fromTheSeat = judges.map((_, place) => judges[(position.seat + place) % rules.players]);
    this.pool = rules.target && new HandPool(rules, firstHands(rules, fromTheSeat), this.areAlike, batch);
  }

  /** Each hand is played out, and is worth its equity, less the luck of the draws. With `sharesTails`, as in Python. */
  *toTheEnd(position, sample, moves, sharesTails = false) {
    const [groups, rows] = [yield* this.#groupsOf(sample), []];
    const patience = sharesTails && this.hasValues && !this.mayHoard && moves.length > 1 ? LONG_HAND : 0;
    for (const [row, deal] of sample.entries()) {
      const playouts = moves.map((move) => Playout.after(position, deal, move, this.judges));
      const tails = playouts.map((playout) => this.#untilLong(playout, position.seat, patience));
      const long = range(moves.length).filter((place) => tails[place].isLong);
      const standIn = long[deal.seed % long.length];
      const ends = [];
      for (const [place, playout] of playouts.entries()) {
        if (!tails[place].isLong || place === standIn) {
          playout.playOn();
          ends[place] = this.#equity(playout.outcome(), position, deal, groups[row]);
        }
        this.choices += playout.choices;
        yield;
      }
      rows.push(
        tails.map(({ isLong, expected, luck }, place) => {
          const source = isLong ? standIn : place;
          const later = playouts[source].luck.map((amount, kind) => amount + luck[kind] - tails[source].luck[kind]);
          return { share: ends[source] + expected - tails[source].expected, luck: later };
        }),
      );
    }
    const columns = moves.map((_, at) =>
      withoutLuck(...["share", "luck"].map((key) => rows.map((row) => row[at][key]))),
    );
    return { chances: rows.map((_, row) => columns.map((column) => column[row])), groups };
  }

  /** Rollouts are truncated, and are worth what the seat's value head expects on the way. */
  *toValues(position, sample, moves) {
    const chances = [];
    for (const deal of sample) {
      chances.push(moves.map((move) => this.#valueOf(position, deal, move)));
      yield;
    }
    return { chances, groups: sample.map(({ place }) => Math.floor(place * GROUPS)) };
  }

  /** The equity of each of these finished hands. The determinizations only vary the hands that are to come. */
  *afterHands(position, sample, ends) {
    const [groups, outcomes, chances] = [
      yield* this.#groupsOf(sample),
      ends.map((end) => end.scored(position.scores)),
      [],
    ];
    for (const [row, deal] of sample.entries()) {
      chances.push(outcomes.map((outcome) => this.#equity(outcome, position, deal, groups[row])));
      yield;
    }
    return { chances, groups };
  }

  #untilLong(playout, seat, patience) {
    let [position, expected] = [null, 0];
    for (let left = patience; left && (position = playout.playOn(seat)); left--) {
      const { best, chance } = this.judges[seat].weigh(position);
      if (left === 1) {
        const [{ stockSize, pileSize }, luck] = [position.table, [...playout.luck]];
        playout.apply(best);
        return { isLong: stockSize + pileSize >= FEWEST_LOOSE_CARDS, expected: chance, luck };
      }
      playout.apply(best);
    }
    return { isLong: false, expected, luck: [...playout.luck] };
  }

  #valueOf(position, deal, move) {
    const [{ seat }, { rules }] = [position, position.table];
    let [playout, dealer, total, expected] = [
      Playout.after(position, { ...deal, isShuffled: false }, move, this.judges),
      deal.dealer,
      0,
      0,
    ];
    for (let decision = 1; decision <= VALUED_AT.at(-1); decision++) {
      let waiting = null;
      while (playout && !(waiting = playout.playOn(seat))) {
        const { scores, gameWinners } = playout.outcome();
        this.choices += playout.choices;
        if (gameWinners.length || !playout.hand.table.ending) {
          [playout, expected] = [null, gameWinners.length ? winShare(gameWinners, rules, seat) : 1 / rules.sides];
        } else {
          const { shuffled } = playout.hand;
          dealer = (dealer + 1) % rules.players;
          playout = new Playout(
            this.judges,
            Hand.dealt(rules, dealer, shuffled(rules.cards), shuffled),
            scores,
            deal.seed,
          );
        }
      }
      if (waiting) {
        const { best, chance } = this.judges[seat].weigh(waiting);
        playout.apply(best);
        expected = chance;
      }
      if (VALUED_AT.includes(decision)) total += expected;
    }
    this.choices += playout?.choices ?? 0;
    return total / VALUED_AT.length;
  }

  *#groupsOf(sample) {
    if (this.pool) yield* this.pool.fill();
    return sample.map(({ place }) => Math.floor(place * (this.pool?.groups ?? GROUPS)));
  }

  #equity({ scores, gameWinners }, { table: { rules }, seat }, { dealer, seed }, group) {
    if (gameWinners.length) return winShare(gameWinners, rules, seat);
    const fromTheSeat = [...scores.slice(seat), ...scores.slice(0, seat)];
    return this.pool.chance(fromTheSeat, (dealer - seat + rules.players) % rules.players, group, seed);
  }
}

/** The points of a new game's first hand, by its number. They are kept, since every hint of a game needs the same. */
function firstHands(rules, judges) {
  const kept = pools.get(judges[0]) ?? pools.set(judges[0], new Map()).get(judges[0]);
  const key = JSON.stringify([rules, judges.map(({ style }) => style.careless)]);
  if (!kept.has(key) && kept.size >= MOST_POOLS) kept.clear();
  const hands = kept.get(key) ?? kept.set(key, []).get(key);
  const play = (number) => {
    const stream = new FastStream(number * 7919);
    const mixed = (cards) => shuffled(cards, stream);
    const hand = Hand.dealt(rules, number % rules.players, mixed(rules.cards), mixed);
    const playout = new Playout(judges, hand, Array(rules.players).fill(0), number);
    playout.playOn();
    return playout.outcome().points;
  };
  return (number) => (hands[number] ??= play(number));
}
