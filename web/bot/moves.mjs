// A seat's moves as an analysis lists them: a wild card once for each suit that it could name.

import { rankOf } from "./cards.mjs";
import { CALL, NAME_SUIT, SUITS } from "./constants.mjs";

/** Each is a list of one or two actions. */
export function movesOf({ table: { rules }, hand, legal, namings }) {
  const usual = rules.suits.map((suit) => NAME_SUIT + SUITS.indexOf(suit));
  const suitsFor = (card) => [...(namings?.get(card)?.keys() ?? usual)];
  return legal.flatMap((action) =>
    rules.wild[action] && hand.length > 1 ? suitsFor(action).map((naming) => [action, naming]) : [[action]],
  );
}

/** Equal for moves that the rules cannot tell apart, such as two eights that name the same suit. */
export function kindOf([action, naming], rules) {
  return rules.wild[action] ? JSON.stringify([rankOf(action), rules.effect[action], naming]) : String(action);
}

/** Makes a move through `apply`, with the call that it may need before its suit. */
export function makeWhole([action, naming], table, apply) {
  apply(action);
  if (table.decision === "call") apply(CALL);
  if (table.decision === "suit" && naming) apply(naming);
}

/** The `move` that the policy would make, and its `scores` for the first action. */
export function policysMove(judge, position) {
  const { best, scores } = judge.weigh(position);
  return { move: withPolicysSuit(judge, position, best), scores };
}

/** A wild card with the suit that the policy would then name. */
export function withPolicysSuit(judge, position, action) {
  const moves = movesOf({ ...position, legal: [action] });
  return moves.length === 1 ? moves[0] : [action, judge.weigh(beforeNaming(position, moves)).best];
}

/** The position once the wild card of these `moves` is played, in which their suits are legal. */
export function beforeNaming(position, moves) {
  const [[card]] = moves;
  return { ...position, ...afterMove(position, [card]), drawn: null, legal: moves.map(([, naming]) => naming) };
}

/** The `table` and the `hand` after a move that brings no unseen card. */
export function afterMove({ table: before, hand }, move) {
  const table = before.clone();
  makeWhole(move, table, (each) => table.move(each));
  return { table, hand: hand.filter((_, place) => place !== hand.indexOf(move[0])) };
}
