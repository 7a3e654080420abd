// A site's own game of Crazy Eights, which shares no code with the bundle. Each reading departs from our rules,
// and some can be `told` as options.

import { createHash } from "node:crypto";

const READINGS = {
  ours: {},
  early_reshuffle: { reshufflesAtOnce: true },
  starter_effect: { starterActs: true, told: { starter: "acts" } },
  no_reverse_skip: { reverseIsIdle: true, told: { effects: { A: null } } }, // which is the same to two players
  penalised_goes_on: { playsAfterPenalty: true, told: { penalty_ends_turn: false } },
  keeps_drawn_card: { mayKeep: true },
  plays_sets: { hasSets: true, told: { sets: true } },
};

const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const rank = (card) => card.slice(0, -1);
const suit = (card) => card.at(-1);

function seeded(seed) {
  let state = createHash("sha256").update(String(seed)).digest().readUInt32LE() % 2147483646 || 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Twos draw two, jacks skip and aces reverse. Draw only when stuck, and until a card fits. */
export class SiteGame {
  events = [];
  direction = 1;
  owed = 0;
  drawn = null;
  naming = false;
  played = []; // the ranks of this turn's cards, while it may add another
  winner = null;

  constructor(reading, players, seed) {
    Object.assign(this, READINGS[reading], { players, random: seeded(seed), dealer: seed % players });
    this.stock = this.shuffle(Object.keys(SUITS).flatMap((letter) => RANKS.map((name) => name + letter)));
    this.hands = Array.from({ length: players }, () => this.stock.splice(0, players === 2 ? 7 : 5));
    while (rank(this.stock[0]) === "8") this.stock.push(this.stock.shift());
    this.pile = [(this.starter = this.stock.shift())];
    this.suit = suit(this.starter);
    this.seat = this.dealer;
    this.endTurn(this.starterActs ? [rank(this.starter)] : []);
  }

  shuffle(cards) {
    const keyed = cards.map((card) => [this.random(), card]);
    return keyed.sort((a, b) => a[0] - b[0]).map(([, card]) => card);
  }

  legal() {
    if (this.naming) return Object.values(SUITS);
    if (this.played.length) return [...this.moreOfTheRank(), "pass"];
    if (this.owed) return ["draw"];
    const fits = (card) => rank(card) === "8" || suit(card) === this.suit || rank(card) === rank(this.pile.at(-1));
    const cards = this.hands[this.seat].filter(fits);
    if (cards.length) return this.mayKeep && this.drawn ? [...cards, "pass"] : cards;
    return this.stock.length || this.pile.length > 1 ? ["draw"] : ["pass"];
  }

  moreOfTheRank() {
    return this.hasSets ? this.hands[this.seat].filter((card) => rank(card) === rank(this.pile.at(-1))) : [];
  }

  move(move) {
    if (!this.legal().includes(move)) throw new Error(`illegal move ${move}`);
    const { seat } = this;
    if (move === "draw") return this.draw();
    if (move === "pass") {
      if (!this.played.length) this.events.push({ seat, type: "pass" }); // the end of a set is not logged
    } else if (this.naming) {
      [this.suit, this.naming] = [move[0].toUpperCase(), false];
      this.events.push({ seat, type: "suit", suit: this.suit });
    } else {
      this.hands[seat].splice(this.hands[seat].indexOf(move), 1);
      this.pile.push(move);
      this.events.push({ seat, type: "play", card: move });
      [this.suit, this.naming, this.drawn] = [suit(move), rank(move) === "8", null];
      if (!this.hands[seat].length) this.winner = seat;
      if (!this.naming) this.played.push(rank(move));
      if (this.naming || this.moreOfTheRank().length) return;
    }
    this.endTurn(this.played.splice(0));
  }

  draw() {
    const refill = () => this.stock.length || (this.stock = this.shuffle(this.pile.splice(0, this.pile.length - 1)));
    for (let left = this.owed || 1; left; left--) {
      refill();
      if (this.stock.length) this.hands[this.seat].push((this.drawn = this.stock.shift()));
      if (this.reshufflesAtOnce) refill();
    }
    this.events.push({ seat: this.seat, type: "draw" }); // no count of cards, and no word of a reshuffle
    if (!this.owed) return;
    [this.owed, this.drawn] = [0, null];
    if (!this.playsAfterPenalty) this.endTurn([]);
  }

  endTurn(acting) {
    const count = (name) => acting.filter((each) => each === name).length;
    this.direction *= (-1) ** count("A");
    this.owed = 2 * count("2");
    const skips = count("J") + count("A") * (this.players === 2 && !this.reverseIsIdle);
    this.seat = (this.seat + this.direction * Math.min(skips + 1, this.players) + 2 * this.players) % this.players;
    this.drawn = null;
  }

  /** `history` is whole, told, recent, discards or none. */
  view(history) {
    const { seat, hands, pile, events } = this;
    const rules = { preset: "online+online_actions", players: this.players };
    if (history === "told") Object.assign(rules, this.told);
    const least = { rules, seat, hand: [...hands[seat]], top: pile.at(-1), suit: this.suit };
    least.hand_sizes = hands.map((hand) => hand.length);
    if (history === "none") return least;
    const counted = { ...least, stock_size: this.stock.length };
    if (history === "discards") return { ...counted, gone: pile.slice(0, -1) };
    if (history === "recent") return { ...counted, events: events.slice(-12) };
    const { dealer, starter, drawn } = this;
    const decision = this.naming ? "suit" : this.played.length ? "set" : "turn";
    return {
      ...counted,
      version: 1,
      decision,
      drawn,
      scores: hands.map(() => 0),
      dealer,
      starter,
      events: [...events],
    };
  }

  /** Stays in its longest suit and saves its eights. Where it may, it keeps an eight that it has drawn. */
  housesMove() {
    const hand = this.hands[this.seat];
    const length = (letter) => hand.filter((card) => suit(card) === letter && rank(card) !== "8").length;
    const legal = this.legal();
    const worth = (move) =>
      this.naming ? length(move[0].toUpperCase()) : move === "pass" ? 0 : rank(move) === "8" ? -1 : length(suit(move));
    return legal.reduce((best, move) => (worth(move) > worth(best) ? move : best));
  }
}

/** The bot sits in seat 0 against the house. `seen` is given each question. An illegal move throws. */
export function playHands(bot, { reading, history, strict, players, hands, seed }, seen = () => {}) {
  const tally = { hands, wins: 0, unfinished: 0, moves: 0 };
  for (let number = 0; number < hands; number++) {
    const game = new SiteGame(reading, players, seed + number);
    while (game.winner === null && game.events.length < 20_000) {
      if (game.seat) {
        game.move(game.housesMove());
        continue;
      }
      const [view, legal] = [game.view(history), game.legal()];
      seen(view, legal, game);
      game.move(bot.choose(view, strict ? {} : { legal, strict }).move);
      tally.moves += 1;
    }
    tally.wins += game.winner === 0;
    tally.unfinished += game.winner === null;
  }
  return tally;
}
