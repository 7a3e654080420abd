// Goes through a recorded game from one seat, with only what that seat knew.

import { Ranking, stakeOf } from "./analysis.mjs";
import { CALL, DRAW, NAME_SUIT } from "./constants.mjs";
import { replayed } from "./game.mjs";
import { policysMove, startsASet } from "./moves.mjs";
import { readQuestion } from "./reading.mjs";
import { readRules } from "./rules.mjs";

const RANKED_FOR_EACH = 3; // decisions that are analysed for each one that is asked for
const MOST_CHOICES = 1000; // the latest ones; each keeps a view with all its events

export function reviewRecord(judge, record, seat, { hand, most = 5, names = [] }) {
  if (!judge.knowsChances) throw new Error("a policy that was trained for points has no chances to review a game by");
  const { choices, rules } = choicesIn(record, seat, hand);
  const doubts = choices.flatMap((choice) => {
    const position = readQuestion(choice.view, {});
    const { move, scores } = policysMove(judge, position);
    const agrees = choice.played.every((action, place) => action === move[place]);
    const doubt = scores[move[0]] - scores[choice.played[0]] || 1;
    return agrees ? [] : [{ ...choice, position, usual: { move, scores }, doubt }];
  });
  const decisions = doubts
    .sort((a, b) => b.doubt - a.doubt)
    .slice(0, RANKED_FOR_EACH * most)
    .flatMap((choice) => costOf(choice, new Ranking(judge, choice.position, names, choice.usual)))
    .sort((a, b) => b.loss - a.loss);
  return { chanceOf: stakeOf(rules), choices: choices.length, decisions: decisions.slice(0, most) };
}

/** The seat's moves at which it had a choice. A wild card and its suit are one, and so is a set. */
function choicesIn(record, seat, handNumber) {
  let [choices, rules, namedAt] = [[], null, -1];
  for (const { game, place, moves } of replayed(record)) {
    rules ??= readRules(game.view(seat).rules); // which checks the seat
    const counts = game.player === Number(seat) && (handNumber ?? game.handNumber) === game.handNumber;
    if (!counts || place === namedAt) continue;
    const isOpen = game.legalMoves().length > 1;
    if (game.decision === "set" && isOpen) {
      const set = choices.pop(); // one that the record leaves unfinished is dropped
      if (place < moves.length) choices.push({ ...set, played: [...set.played, moves[place]], isOpen });
    }
    if (game.decision === "set" || place === moves.length) continue;
    const suitAt = place + 1 + (moves[place + 1] === CALL);
    const names = rules.wild[moves[place]] && moves[suitAt] >= NAME_SUIT && moves[suitAt] < DRAW;
    if (names) namedAt = suitAt;
    if (!names && !isOpen && !startsASet(rules, moves[place])) continue;
    const played = names ? [moves[place], moves[suitAt]] : [moves[place]];
    choices.push({ number: place + 1, view: game.view(), played, isOpen: names || isOpen });
    if (choices.length > MOST_CHOICES) choices.shift();
  }
  return { choices: choices.filter(({ isOpen }) => isOpen), rules };
}

/** A wild card whose suit came later counts with its best suit. A move that is close to the best costs nothing. */
function costOf({ number, view, played }, ranking) {
  const move = ranking.moves.find((each) => played.every((action, place) => action === each[place])) ?? played;
  if (!ranking.lossOf(move)) return [];
  const { reason, facts, tooCloseToCall } = ranking.against(move);
  const [made, best] = [ranking.entry(move), ranking.entry(ranking.best)];
  return tooCloseToCall ? [] : [{ number, view, played: made, best, loss: made.loss, reason, facts }];
}
