// Facts of a position that tell one move from another. crazy_eights/analysis/facts.py is the original.
// Each is yielded with the difference between the two moves, in its kind's own unit.

import { mean } from "../arithmetic.mjs";
import { codeOf, rankOf, suitOf } from "../cards.mjs";
import {
  ACTION_NAMES,
  CALL,
  CATCH,
  COULD_SUIT,
  DRAW,
  JOKER,
  RANKS,
  REASON_PHRASES,
  SUITS,
  WON,
} from "../constants.mjs";
import { cardsToDraw, isPlayable } from "../legal.mjs";
import { afterMove, cardsIn } from "../moves.mjs";
import { NO_EFFECT } from "../rules.mjs";
import { handTotal } from "../scoring.mjs";
import { unseenCards } from "../search/endgame.mjs";
import { arePartners } from "../turns.mjs";

const CLEAR_GAP = 0.1;
const TELLING_EVIDENCE = 0.05;
const POINTS_WORTH_SHEDDING = 5;
const SHARE_OF_THE_LEAD = 1 / 3; // that a fact must be able to account for
const LONGEST_LINE = 7; // moves

/** The weightiest first. `held` has every seat's cards in each determinization. */
export function factsFor(position, best, other, held, lead = 0) {
  if (best[0] <= JOKER && cardsIn(best).length === position.hand.length) return [{ kind: "goes_out" }];
  if (best[0] === CALL || best[0] === CATCH) return [{ kind: best[0] === CALL ? "calls" : "catches" }];
  const sequels = [best, other].map((move) => sequelOf(position, move));
  const kinds = [ofTheNextTurn, ofTheCardsKept, ofTheCardsShed];
  return thatMatter(
    kinds.flatMap((kind) => [...kind(position, ...sequels, held)]),
    lead,
  );
}

export function thatMatter(found, lead) {
  const worths = found.map(([difference, fact]) => [difference * REASON_PHRASES.worths[fact.kind], fact]);
  return worths.sort(([a], [b]) => b - a).flatMap(([worth, fact]) => (worth >= SHARE_OF_THE_LEAD * lead ? [fact] : []));
}

export function endgameFact({ seat }, best, other) {
  const [result, otherwise] = [best, other].map(({ value, endsGame }) =>
    endsGame ? ["loss", "tie", "win"][1 + value / WON] : value,
  );
  const moves = [];
  for (const action of best.actions) {
    const names = moves.length && action > JOKER && action < DRAW;
    moves.push(names ? `${moves.pop()} ${ACTION_NAMES[action]}` : ACTION_NAMES[action]);
  }
  const [line, ends] = [moves.slice(0, LONGEST_LINE), moves.length <= LONGEST_LINE];
  return { kind: "endgame", seat: 1 - seat, result, otherwise, is_even: best.value === other.value, line, ends };
}

/** The cards that are `kept`, and the `table` at the next turn unless the move brings an unseen card. */
function sequelOf(position, move) {
  const parts = { move, action: move[0], cards: cardsIn(move) };
  if (move[0] >= DRAW && position.table.decision !== "set") return { ...parts, kept: position.hand, table: null };
  const { table, hand: kept } = afterMove(position, move);
  return { ...parts, kept, table: table.decision === "turn" ? table : null };
}

const isOpponent = ({ table, seat }, other) => !arePartners(table.rules, seat, other);
const isPartner = (position, other) => other !== position.seat && !isOpponent(position, other);
const cardsOwed = (table) => (table ? Math.min(table.penalty, cardsToDraw(table)) : 0);
const stuckShare = (table, held) =>
  mean(held.map((hands) => !hands[table.player].some((card) => isPlayable(table, card))));

/** How often the seat has no plain card of the suit in play. */
const lackingShare = ({ rules, suit }, held, seat) =>
  mean(held.map((hands) => !hands[seat].some((card) => suitOf(card) === suit && !rules.wild[card])));

function* ofTheNextTurn(position, { table, kept }, { table: otherwise }, held) {
  if (!table) return;
  const [seat, rival, { sizes, rules }] = [table.player, otherwise?.player, position.table];
  const [penalty, less] = [table, otherwise].map(cardsOwed);
  if (less && isPartner(position, rival) && !(penalty && isPartner(position, seat))) {
    yield [less, { kind: "spares_partner", seat: rival, cards: less }];
  }
  if (penalty > less && isOpponent(position, seat)) {
    const fact = { kind: "penalty", seat, cards: penalty, answers: 1 - stuckShare(table, held) };
    yield [
      (penalty - less + rules.penalty_ends_turn) * (1 - fact.answers),
      rules.penalty_ends_turn ? fact : { ...fact, keeps_turn: true },
    ];
  } else if (!otherwise || rival === position.seat) {
    return;
  } else if (seat === position.seat) {
    if (kept.some((card) => isPlayable(table, card))) yield [1, { kind: "plays_again" }];
  } else if (table.penalty || otherwise.penalty) {
    return;
  } else if (seat === rival) {
    yield* ofTheCardsHeld(position, table, otherwise, held);
  } else if (isOpponent(position, rival)) {
    if (sizes[rival] < Math.min(sizes[seat], 3))
      yield [1, { kind: "holds_up", seat: rival, cards: sizes[rival], instead: seat }];
    if (!isOpponent(position, seat)) yield [1, { kind: "partner_plays", seat, cards: sizes[seat] }];
  }
}

/** The same other seat is next after both moves. */
function* ofTheCardsHeld(position, table, otherwise, held) {
  const [seat, suit] = [table.player, SUITS[table.suit]];
  const [stuck, less] = [table, otherwise].map((each) => stuckShare(each, held));
  if (!isOpponent(position, seat)) {
    if (less - stuck >= CLEAR_GAP)
      yield [less - stuck, { kind: "partner_follows", seat, chance: 1 - stuck, otherwise: 1 - less }];
    return;
  }
  if (stuck - less >= CLEAR_GAP) {
    const evidence = whyStuck(position, table, otherwise, held);
    yield [stuck - less, { kind: "stuck", seat, suit, chance: stuck, otherwise: less, ...evidence }];
  }
  if (!table.rules.teams) return;
  const partner = table.seatAfter(seat);
  const [has, had] = [table, otherwise].map((each) => 1 - lackingShare(each, held, partner));
  if (has - had >= CLEAR_GAP)
    yield [has - had, { kind: "partner_suit", seat: partner, suit, chance: has, otherwise: had }];
}

function* ofTheCardsKept({ table }, best, other) {
  const [{ rules }, card, rival] = [table, best.action, other.action];
  const hasEffect = (action) => action <= JOKER && rules.effect[action] !== NO_EFFECT;
  if (rules.wild[rival] && !rules.wild[card]) {
    const last = card <= JOKER && rules.finish_on_special && best.kept.every((each) => rules.wild[each]);
    yield [1 + 3 * last, { kind: "saves_wild", card: codeOf(rival), last }];
  } else if (hasEffect(rival) && !best.cards.some(hasEffect)) yield [1, { kind: "saves_action", card: codeOf(rival) }];
  if (best.cards.length > other.cards.length) {
    const taken = rival === DRAW ? Math.min(Math.max(table.penalty, 1), cardsToDraw(table)) : 0;
    const [cards, otherwise] = [best.kept.length, other.kept.length + taken];
    yield [otherwise - cards, { kind: "fewer_cards", cards, otherwise }];
  }
  if (!best.table || !other.table) return;
  const [plain, otherPlain] = [best, other].map(({ kept }) => kept.filter((each) => !rules.wild[each]));
  const [suits, otherSuits, ranks, otherRanks] = [suitOf, rankOf].flatMap((of) => [plain.map(of), otherPlain.map(of)]);
  const [count, kinds] = [
    (items, item) => items.filter((each) => each === item).length,
    (items) => new Set(items).size,
  ];
  const [cards, otherwise] = [count(suits, best.table.suit), count(otherSuits, other.table.suit)];
  if (best.table.suit !== other.table.suit && cards > otherwise) {
    const [suit, other_suit] = [best, other].map((each) => SUITS[each.table.suit]);
    yield [cards - otherwise + !otherwise, { kind: "own_suit", suit, cards, otherwise, other_suit }];
  }
  if (plain.length !== otherPlain.length) return;
  if (kinds(suits) > kinds(otherSuits))
    yield [1, { kind: "more_suits", suits: kinds(suits), otherwise: kinds(otherSuits) }];
  const [rank, fewer] = [rankOf(rival), kinds(otherRanks) - kinds(ranks)];
  if (fewer > 0 && count(ranks, rank) > Math.max(count(otherRanks, rank), 1)) {
    yield [fewer, { kind: rules.sets ? "keeps_set" : "keeps_pair", rank: RANKS[rank], cards: count(ranks, rank) }];
  }
}

function* ofTheCardsShed(position, best, other) {
  const [{ rules, sizes }, card, rival] = [position.table, best.action, other.action];
  if (Math.max(card, rival) > JOKER) return;
  const [points, fewer] = [best, other].map(({ cards }) => handTotal(rules, cards));
  if (rules.target && points - fewer >= POINTS_WORTH_SHEDDING) {
    const fewest = Math.min(...sizes.filter((_, each) => isOpponent(position, each)));
    yield [(points - fewer) / Math.max(fewest, 1), { kind: "sheds", points, otherwise: fewer, fewest }];
  }
  if (rules.wild[card] || rules.wild[rival] || best.move.length > 1 || other.move.length > 1) return;
  const ranks = unseenCards(position).map(rankOf);
  const [unseen, otherwise] = [card, rival].map((played) => ranks.filter((rank) => rank === rankOf(played)).length);
  if (unseen < otherwise) yield [otherwise - unseen, { kind: "rank", card: codeOf(card), unseen, otherwise }];
}

/** Why the next seat is stuck more often. Each cause must make up half of that gap, so none holds for both moves. */
function whyStuck(position, table, otherwise, held) {
  const [both, seat, unseen] = [[table, otherwise], table.player, unseenCards(position)];
  const [stuck, less] = both.map((each) => stuckShare(each, held));
  const [lacks, lacksOther] = both.map((each) => lackingShare(each, held, seat));
  const fitting = both.map((each) => unseen.filter((card) => isPlayable(each, card)).length);
  const [byCount, lessByCount] = fitting.map((cards) => chanceOfNoneOf(cards, unseen.length, table.sizes[seat]));
  const half = (stuck - less) / 2;
  const isBySuit = lacks - lacksOther >= half;
  if (isBySuit && stuck >= byCount + TELLING_EVIDENCE) {
    const [turns, otherTurns] = both.map(({ suit }) => turnsSinceADraw(position.events, table, suit));
    if (turns && !(otherTurns && otherTurns <= turns)) return { drew_turns_ago: turns };
    if (!turns && !table.history[seat][COULD_SUIT + table.suit]) return { lacks: true };
  }
  if (byCount - lessByCount >= half) return { cards_that_follow: fitting[0], cards_that_follow_other: fitting[1] };
  const latest = position.events.findLast((event) => event.seat === seat);
  if (isBySuit) return latest?.type === "suit" && latest.suit === otherwise.suit ? { named: SUITS[latest.suit] } : {};
  const isByRank = !table.rules.wild[otherwise.top] && table.suit === otherwise.suit;
  return isByRank ? { by_rank: RANKS[rankOf(otherwise.top)] } : {};
}

function chanceOfNoneOf(cards, among, held) {
  let chance = 1;
  for (let taken = 0; taken < held; taken++) chance *= Math.max(among - cards - taken, 0) / (among - taken);
  return chance;
}

/** Of the player's own turns: 1 if it drew on the suit in its last one, and 0 if no event shows that it has. */
function turnsSinceADraw(events, { rules, player: seat }, suit) {
  let [inPlay, turns, last] = [null, 0, null];
  for (const event of events.filter(({ type }) => ["play", "suit", "draw", "pass"].includes(type))) {
    const draws = event.seat === seat && event.type === "draw" && !event.owed;
    if (event.seat === seat && turns && !goesOn(rules, last, event)) turns += 1;
    if (draws && inPlay === suit) turns = 1;
    last = event;
    if (event.type === "play" || event.type === "suit")
      inPlay = event.type === "play" ? suitOf(event.card) : event.suit;
  }
  return turns;
}

/** Whether an event belongs to the same turn as the `last` one. */
function goesOn(rules, last, { seat, type, card }) {
  if (last.seat !== seat) return type === "suit";
  if (last.type === "draw") return !(last.owed && rules.penalty_ends_turn);
  const joins = type === "pass" || (last.type === "play" && type === "play" && rankOf(card) === rankOf(last.card));
  return type === "suit" || (rules.sets && joins);
}
