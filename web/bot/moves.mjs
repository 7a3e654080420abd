// A seat's moves as an analysis lists them. A move is a list of actions: a wild card with its suit, a whole set, or
// one action. A set has its `pass` only where another card could still be played.

import { ascending } from "./arithmetic.mjs";
import { rankOf } from "./cards.mjs";
import { CALL, DRAW, JOKER, NAME_SUIT, PASS, SUITS } from "./constants.mjs";
import { legalActions } from "./legal.mjs";
import { pointsOf } from "./rules.mjs";
import { effectOfTurn } from "./turns.mjs";

const GOES_OUT = "out"; // the kind of a set that has all the cards of the hand

export const cardsIn = (move) => move.filter((action) => action <= JOKER);
export const namingIn = ([, second]) => (second >= NAME_SUIT && second < DRAW ? second : undefined);
export const startsASet = (rules, action) => rules.sets && action <= JOKER && !rules.wild[action];

/** Longer sets come first, and of the orders that lead to the same only one is listed. */
export function movesOf(position) {
  const seen = new Set();
  function setsFrom(cards) {
    if (seen.has(kindOf(cards, position))) return [];
    seen.add(kindOf(cards, position));
    const open = inSet(position, cards);
    return open
      ? open.legal.flatMap((next) => (next === PASS ? [[...cards, PASS]] : setsFrom([...cards, next])))
      : [cards];
  }
  const { rules } = position.table;
  return position.legal.flatMap((action) =>
    startsASet(rules, action) ? setsFrom([action]) : withSuits(position, action),
  );
}

/** A wild card once for each suit that it could name, and any other action by itself. */
export function withSuits({ table: { rules }, hand, namings }, action) {
  if (!rules.wild[action] || hand.length === 1) return [[action]];
  const usual = rules.suits.map((suit) => NAME_SUIT + SUITS.indexOf(suit));
  return [...(namings?.get(action)?.keys() ?? usual)].map((naming) => [action, naming]);
}

/** Equal for moves that the rules cannot tell apart, such as two eights that name the same suit. */
export function kindOf(move, { table, hand }) {
  const [{ rules }, [action, naming]] = [table, move];
  if (rules.wild[action])
    return JSON.stringify([rankOf(action), rules.effect[action], pointsOf(rules, action), naming]);
  if (!startsASet(rules, action)) return String(action);
  const cards = cardsIn(move);
  if (cards.length === hand.length) return GOES_OUT;
  const all = table.decision === "set" ? [...table.setCards, table.top, ...cards] : cards;
  const effect = effectOfTurn({ ...table, setCards: all.slice(0, -1), top: all.at(-1) });
  return JSON.stringify([cards.at(-1), effect, cards.sort(ascending)]);
}

/** Makes a move through `apply`, with the end of its set and the call that it may need before its suit. */
export function makeWhole(move, table, apply) {
  const naming = namingIn(move);
  for (const action of naming ? cardsIn(move) : move) apply(action);
  if (table.decision === "set") apply(PASS);
  if (table.decision === "call") apply(CALL);
  if (table.decision === "suit" && naming) apply(naming);
}

/** The `move` that the policy would make, unless a set wins at once, and its `scores` for the first action. */
export function policysMove(judge, position) {
  const { best, scores } = judge.weigh(position);
  const { sets, target } = position.table.rules;
  const winning = sets && !target && movesOf(position).find((move) => kindOf(move, position) === GOES_OUT);
  return { move: winning || completedByPolicy(judge, position, best), scores };
}

/** A first action with the suit that the policy would then name, or with the rest of its set. */
export function completedByPolicy(judge, position, action) {
  const moves = withSuits(position, action);
  if (moves.length > 1) return [action, judge.weigh(beforeNaming(position, moves)).best];
  const [move] = moves;
  if (!startsASet(position.table.rules, action)) return move;
  for (let open; (open = inSet(position, move));) move.push(judge.weigh(open).best);
  return move;
}

/** The position once the wild card of these `moves` is played, in which their suits are legal. */
export function beforeNaming(position, moves) {
  const [[card]] = moves;
  const { table, hand, actions } = afterMove(position, [card]);
  const past = position.past && { ...position.past, actions: [...position.past.actions, ...actions] };
  return { ...position, table, hand, past, drawn: null, legal: moves.map(([, naming]) => naming) };
}

/** The position after the start of a set, if another card can be added to it. */
function inSet(position, actions) {
  const [table, hand] = [position.table.clone(), kept(position.hand, actions)];
  for (const action of actions) table.move(action);
  const legal = table.decision === "set" ? legalActions(table, hand, null) : [];
  return legal.length > 1 ? { ...position, table, hand, drawn: null, legal } : null;
}

/** The `table` and the `hand` after a move that brings no unseen card, and the `actions` that it took. */
export function afterMove({ table: before, hand }, move) {
  const [table, actions] = [before.clone(), []];
  makeWhole(move, table, (each) => actions.push(each) && table.move(each));
  return { table, hand: kept(hand, move), actions };
}

function kept(hand, move) {
  return cardsIn(move).reduce((cards, card) => cards.filter((_, place) => place !== cards.indexOf(card)), hand);
}
