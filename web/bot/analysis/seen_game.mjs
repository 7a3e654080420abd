// A game as one seat saw it: from a record, from its own views, or from a typed text.
// crazy_eights/analysis/seen_game.py is the original.
//
// At each of its `moments` the seat is about to act. One has the move's `number`, the `rules`, the `decision`, how many
// `options` there are, its `actions` with the two that follow, a `viewOf`, and any options for `reading` that view.

import { expected, isObject, parsed, readSeat, refuse } from "../fields.mjs";
import { readRecord, replayed } from "../game.mjs";
import { readRules } from "../rules.mjs";
import { seenHand } from "./earlier.mjs";
import { readTypedGame } from "./typed_game.mjs";

/** `only` is the number of the one hand that is wanted. */
export function seenGame(source, seat, strict, only) {
  if (typeof source === "string" && !/^[\s\ufeff]*[[{]/.test(source)) {
    if (seat) refuse("seat", 'a typed game is seen from the seat of "me"');
    const { views, names } = readTypedGame(source);
    return { ...ofViews(views, 0, true, only, true), names };
  }
  const data = parsed(source, "record");
  if (isObject(data) && !("hand" in data)) return ofARecord(source, seat ?? 0, only);
  if (![data].flat().length || ![data].flat().every(isObject))
    expected("record", "a record, a view for each hand or a typed game", data);
  return ofViews([data].flat(), seat, strict, only);
}

function ofARecord(record, given, only) {
  const { rules: source, names, levels } = readRecord(record);
  const rules = readRules(source);
  const seat = readSeat(given, "seat", rules);
  function* moments() {
    for (const { game, place, moves } of replayed(record)) {
      if (game.player !== seat || (only ?? game.handNumber) !== game.handNumber) continue;
      const [{ decision }, options] = [game, game.legalMoves().length];
      yield {
        number: place + 1,
        rules,
        decision,
        options,
        actions: moves.slice(place, place + 3),
        viewOf: () => game.view(),
      };
    }
  }
  return { rules, seat, names, levels, moments: moments() };
}

/** The view of a hand that is over has the scores after it, unless they are said to be those `before`. */
function ofViews(views, seat, strict, only, areBefore = false) {
  let [moments, moves, first, last] = [[], 0, null, null];
  for (const view of views) {
    const hand = seenHand(view, strict);
    const [{ rules }, handNumber] = [
      (first ??= hand),
      last ? Math.max(hand.handNumber, last.handNumber + 1) : hand.handNumber,
    ];
    if (seat && Number(seat) !== hand.seat) refuse("seat", `this is the view of seat ${hand.seat}`);
    if (last && !rules.target) refuse("rules", "have no target, so a game is one hand");
    if (hand.seat !== first.seat || JSON.stringify(hand.rules) !== JSON.stringify(rules)) {
      refuse("rules", "and the seat must be those of the first view");
    }
    let scores = rules.target ? hand.scores : hand.scores.map(() => 0);
    if (hand.isOver && rules.target && !areBefore) {
      const follows = last?.isOver && last.handNumber + 1 === handNumber;
      if (handNumber && !follows) refuse("scores", "are those after the hand, so give the earlier hands too");
      scores = follows ? last.scores : scores.map(() => 0);
    }
    const staged = ({ number, view, ...moment }) => ({
      ...moment,
      number: moves + number,
      viewOf: () => ({ ...view, scores, hand_number: handNumber }),
    });
    if ((only ?? handNumber) === handNumber) moments.push(...hand.moments.map(staged));
    [moves, last] = [moves + hand.moves, { ...hand, handNumber }];
  }
  return { rules: first.rules, seat: first.seat, names: [], levels: [], moments };
}
