// Facts of a position that speak for one move against another. Python's analysis/facts.py has the same kinds,
// but for the two that come from looking ahead.

import { mean } from "./arithmetic.mjs";
import { codeOf, rankOf, suitOf } from "./cards.mjs";
import { CALL, CATCH, COULD_SUIT, DRAW, JOKER, SUITS } from "./constants.mjs";
import { unseenCards } from "./determinizations.mjs";
import { cardsToDraw, isPlayable } from "./legal.mjs";
import { afterMove, cardsIn, namingIn } from "./moves.mjs";
import { handTotal } from "./scoring.mjs";
import { arePartners } from "./turns.mjs";

const CLEAR_GAP = 0.1;
const TELLING_EVIDENCE = 0.05;
const POINTS_WORTH_SHEDDING = 5;

/** The weightiest first. Each has its `kind`, and the numbers behind it. */
export function factsFor(position, best, other, deals, prospects) {
  if (best[0] <= JOKER && cardsIn(best).length === position.hand.length) return [{ kind: "goes_out" }];
  if (best[0] === CALL || best[0] === CATCH) return [{ kind: best[0] === CALL ? "calls" : "catches" }];
  const results = [best, other].map((move) => whereItLeads(position, move));
  const weighed = [...ofTheNextTurn(position, ...results, deals), ...ofTheHand(position, ...results)];
  const facts = weighed.sort(([a], [b]) => b - a).map(([, fact]) => fact);
  return facts.length || !prospects || best[0] >= DRAW || other[0] >= DRAW ? facts : [...ofTheLookahead(...prospects)];
}

function* ofTheLookahead(best, other) {
  if (other.danger - best.danger >= CLEAR_GAP) yield { kind: "danger", chance: best.danger, otherwise: other.danger };
  if (best.follows - other.follows >= CLEAR_GAP)
    yield { kind: "follows", chance: best.follows, otherwise: other.follows };
}

/** The cards that are `kept`, and the `table` at the next turn unless the move brings an unseen card. */
function whereItLeads(position, move) {
  const parts = { move, action: move[0], naming: namingIn(move), cards: cardsIn(move) };
  if (move[0] >= DRAW && position.table.decision !== "set") return { ...parts, kept: position.hand, table: null };
  const { table, hand: kept } = afterMove(position, move);
  return { ...parts, kept, table: table.decision === "turn" ? table : null };
}

const isOpponent = ({ table, seat }, other) => !arePartners(table.rules, seat, other);

const stuckShare = (table, deals) =>
  mean(deals.map(({ hands }) => !hands[table.player].some((card) => isPlayable(table, card))));

function* ofTheNextTurn(position, { table, kept }, { table: otherwise }, deals) {
  if (!table) return;
  const [seat, rival, { sizes }] = [table.player, otherwise?.player, position.table];
  if (table.penalty > (otherwise?.penalty ?? 0)) {
    const cards = Math.min(table.penalty, cardsToDraw(table));
    if (!cards || !isOpponent(position, seat)) return;
    const fact = { kind: "penalty", seat, cards, answers: 1 - stuckShare(table, deals) };
    yield [3, table.rules.penalty_ends_turn ? fact : { ...fact, keeps_turn: true }];
  } else if (!otherwise || otherwise.penalty || rival === position.seat) {
    return;
  } else if (seat === position.seat) {
    if (kept.some((card) => isPlayable(table, card))) yield [3, { kind: "plays_again" }];
  } else if (seat !== rival) {
    if (!isOpponent(position, rival)) return;
    const fact = { kind: "holds_up", seat: rival, cards: sizes[rival], instead: seat };
    if (sizes[rival] < Math.min(sizes[seat], 3)) yield [3, fact];
    if (!isOpponent(position, seat)) yield [2, { kind: "partner_plays", seat, cards: sizes[seat] }];
  } else if (!isOpponent(position, seat)) {
    const [chance, less] = [table, otherwise].map((each) => 1 - stuckShare(each, deals));
    const fact = { kind: "partner_follows", seat, chance, otherwise: less };
    if (chance - less >= CLEAR_GAP) yield [1 + 5 * (chance - less), fact];
  } else {
    const [chance, less] = [table, otherwise].map((each) => stuckShare(each, deals));
    if (chance - less < CLEAR_GAP) return;
    const fact = { kind: "stuck", seat, suit: SUITS[table.suit], chance, otherwise: less };
    yield [1 + 5 * (chance - less), { ...fact, ...whyStuck(position, table, otherwise, fact) }];
  }
}

function* ofTheHand(position, best, other) {
  const { table } = position;
  const { rules } = table;
  const [card, rival] = [best.action, other.action];
  if (rules.wild[rival] && !rules.wild[card]) {
    const last = card <= JOKER && rules.finish_on_special && best.kept.every((each) => rules.wild[each]);
    yield [last ? 4 : 2, { kind: "saves_wild", card: codeOf(rival), last }];
  }
  if (best.cards.length > other.cards.length) {
    const taken = rival === DRAW ? Math.min(Math.max(table.penalty, 1), cardsToDraw(table)) : 0;
    yield [1.5, { kind: "fewer_cards", cards: best.kept.length, otherwise: other.kept.length + taken }];
  }
  if (best.table && other.table && best.table.suit !== other.table.suit) {
    const [suit, other_suit] = [best, other].map((each) => SUITS[each.table.suit]);
    const [cards, otherwise] = [best, other].map(
      (each) => each.kept.filter((kept) => suitOf(kept) === each.table.suit && !rules.wild[kept]).length,
    );
    const weight = 0.6 + 0.3 * (cards - otherwise) + (!otherwise && Boolean(best.naming || card > JOKER));
    if (cards > otherwise) yield [weight, { kind: "own_suit", suit, cards, otherwise, other_suit }];
  }
  if (Math.max(card, rival) > JOKER) return;

  const [points, fewer] = [best, other].map(({ cards }) => handTotal(rules, cards));
  if (rules.target && points - fewer >= POINTS_WORTH_SHEDDING) {
    const fewest = Math.min(...table.sizes.filter((_, each) => isOpponent(position, each)));
    yield [(points - fewer) / (5 * fewest), { kind: "sheds", points, otherwise: fewer, fewest }];
  }
  if (rules.wild[card] || rules.wild[rival] || best.move.length > 1 || other.move.length > 1) return;
  const ranks = unseenCards(position).map(rankOf);
  const [unseen, otherwise] = [card, rival].map((played) => ranks.filter((rank) => rank === rankOf(played)).length);
  if (unseen < otherwise) yield [0.5 * (otherwise - unseen), { kind: "rank", card: codeOf(card), unseen, otherwise }];
}

/** What the next seat has shown, or else how few cards there are that follow. */
function whyStuck(position, table, otherwise, { seat, chance, otherwise: less }) {
  const unseen = unseenCards(position);
  const fitting = [table, otherwise].map((each) => unseen.filter((card) => isPlayable(each, card)).length);
  const [byCount, lessByCount] = fitting.map((cards) => chanceOfNoneOf(cards, unseen.length, table.sizes[seat]));
  if (chance >= byCount + TELLING_EVIDENCE) {
    const turns = turnsSinceADraw(position.events, table);
    if (turns) return { drew_turns_ago: turns };
    if (!table.history[seat][COULD_SUIT + table.suit]) return { lacks: true };
  }
  if (byCount - lessByCount >= (chance - less) / 2) return { cards_that_follow: fitting[0] };
  const latest = position.events.findLast((event) => event.seat === seat);
  return latest?.type === "suit" && latest.suit === otherwise.suit ? { named: SUITS[latest.suit] } : {};
}

function chanceOfNoneOf(cards, among, held) {
  let chance = 1;
  for (let taken = 0; taken < held; taken++) chance *= Math.max(among - cards - taken, 0) / (among - taken);
  return chance;
}

/** Of the player's own turns: 1 if it drew on the suit in its last one, and 0 if no event shows that it has. */
function turnsSinceADraw(events, { rules, player: seat, suit }) {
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
