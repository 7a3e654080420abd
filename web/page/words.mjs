// Names of seats, cards and suits under the rules in play. The person sits in seat 0.

import { rankName } from "../bot/cards.mjs";
import { RANKS } from "../bot/constants.mjs";

export const YOU = 0;
export const SUIT_MOVES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
export const DECLINES = { call: "Stay silent", catch: "Let it go", set: "End the set" };
const COMPASS = { 2: ["Bot"], 3: ["West", "East"], 4: ["West", "North", "East"] };
const TEAMS = { 4: ["West", "Partner", "East"], 6: ["Bot 1", "Partner 1", "Bot 2", "Partner 2", "Bot 3"] };

export const rankIn = (card) => (card === "JK" ? card : card.slice(0, -1));
export const suitIn = (card) => (card === "JK" ? "" : card.at(-1));
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const cardCount = (count) => counted(count, "card");
export const allOf = (words) => new Intl.ListFormat("en-GB").format(words);
export const eitherOf = (words) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const percent = (share) => (share > 0.99 && share < 1 ? "99%" : `${Math.round(100 * share)}%`);

/** Of a move in an analysis, with half the width of its interval. */
export function chanceText({ winChance, ciLow, ciHigh }) {
  const margin = Math.round(50 * (ciHigh - ciLow));
  return margin ? `${percent(winChance)} ±${margin}` : percent(winChance);
}

export class Words {
  /** `described` comes from `describeRules`. */
  constructor(described) {
    Object.assign(this, described);
    const { players, deck, teams } = this.options;
    this.isSpanish = deck.startsWith("spanish");
    const numbered = Array.from({ length: players - 1 }, (_, bot) => `Bot ${bot + 1}`);
    this.seats = ["You", ...((teams ? TEAMS : COMPASS)[players] ?? numbered)];
  }

  /** What a player says with so many cards `left`. */
  call(left) {
    return this.options.last_card === "mau" ? (left ? "Mau" : "Mau-Mau") : "Last card";
  }

  /** The seats' names, and the form of a verb that goes with them. */
  seatsDo(seats, singular, plural) {
    const verb = seats.length > 1 || seats[0] === YOU ? plural : singular;
    return `${allOf(seats.map((seat) => this.seats[seat]))} ${verb}`;
  }

  /** For writing, such as `8♥`. */
  card(card) {
    return card === "JK" ? "a joker" : this.cards[card].name;
  }

  /** For a screen reader, such as `8 of hearts`. */
  spoken(card) {
    if (this.isSpanish || card === "JK") return this.cards[card].name;
    return `${this.rank(card)} of ${this.suits[suitIn(card)]}`;
  }

  rank(card) {
    return card === "JK" ? "joker" : rankName(RANKS.indexOf(rankIn(card)), this.options.deck);
  }

  /** Such as `an 8`. */
  anyOfRank(card) {
    return `${/^[a8]/.test(this.rank(card)) ? "an" : "a"} ${this.rank(card)}`;
  }

  /** The name of a suit's picture, which is also its colour's class. */
  emblem(suit) {
    return this.isSpanish ? this.suits[suit] : suit;
  }

  /** A move of an analysis, such as `play 8♥ naming clubs`. */
  move({ move, name }, decision) {
    if (move === "pass") return (DECLINES[decision] ?? move).toLowerCase();
    if (move in this.cards) return `play ${move === "JK" ? "the " : ""}${name}`;
    return Object.values(SUIT_MOVES).includes(move) ? `name ${name}` : name;
  }
}
