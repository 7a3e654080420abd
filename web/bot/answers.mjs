// Answers in the caller's terms: with what was `ignored`, and a wild card with its suit where that is one move.

import { analysePosition } from "./analysis.mjs";
import { ACTION_NAMES } from "./constants.mjs";
import { beforeNaming, movesOf } from "./moves.mjs";

export function choiceFor(judge, position, random) {
  const choice = { ...judge.choose(position, random), ignored: position.ignored };
  const spellings = position.namings?.get(choice.action);
  const moves = movesOf({ ...position, legal: [choice.action] });
  if (!spellings || moves.length === 1) return choice;
  return { ...choice, move: judge.choose({ ...beforeNaming(position, moves), spellings }, random).move };
}

export function analysisFor(judge, position, names) {
  const withSuit = (entry) => {
    const card = [...position.spellings].find(([, move]) => move === entry.move)?.[0];
    return { ...entry, move: position.namings?.get(card)?.get(ACTION_NAMES.indexOf(entry.naming)) ?? entry.move };
  };
  const analysis = analysePosition(judge, position, names);
  return { ...withSuit(analysis), moves: analysis.moves.map(withSuit), ignored: position.ignored };
}
