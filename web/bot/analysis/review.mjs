// Goes through a game from one seat, with only what that seat knew. A move is called a mistake only once a second,
// larger look has confirmed it.

import { CALL, DRAW, NAME_SUIT } from "../constants.mjs";
import { policysMove, startsASet } from "../moves.mjs";
import { readQuestion } from "../reading.mjs";
import { isEndgame } from "../search/endgame.mjs";
import { seenGame } from "./seen_game.mjs";
import { BEYOND_NOISE, QUICK, REFINED, stakeOf, studyOf } from "./study.mjs";

const MOST_CHOICES = 1000; // the latest ones; each keeps a view with all its events
const FIRST_LOOKS = 3; // in a quick review, for each mistake that is asked for
const SECOND_LOOKS = 2;
const RIVALS = 2; // of the move that was played, in a second look
const SUSPECT = 0.02; // the least loss at a first look that gets a second
const SECOND_CHOICES = { quick: 10_000, refined: 80_000 };

/** It reads the game at once. A refined review yields its answer whenever it has confirmed another mistake. */
export function reviewGame(source, seat, { judgeAt, level, look, hand, most = 5, strict = true, ...given }) {
  if (!judgeAt("hard").knowsChances)
    throw new Error("a policy that was trained for points has no chances to review a game by");
  const game = seenGame(source, seat, strict, hand);
  const choices = choicesIn(game.moments);
  const levelOf = (each) =>
    each === game.seat ? "hard" : (given.opponent ?? (game.levels.length ? game.levels[each] : level));
  const players = Array.from({ length: game.rules.players }, (_, each) => judgeAt(levelOf(each)));
  const answer = (decisions) => ({
    chanceOf: stakeOf(game.rules),
    choices: choices.length,
    decisions: costliest(decisions, most),
  });
  return findMistakes(choices, players, { look, most, names: given.names ?? game.names }, answer);
}

const costliest = (items, most) => [...items].sort((a, b) => b.loss - a.loss).slice(0, most);

function* findMistakes(choices, players, { look, most, names }, answer) {
  const [doubts, suspects, decisions] = [[], [], []];
  for (const choice of choices) {
    const position = readQuestion(choice.view, choice.reading);
    const { move, scores } = policysMove(players[position.seat], position);
    const agrees = choice.played.every((action, place) => action === move[place]);
    const doubt = isEndgame(position) ? Infinity : agrees ? 0 : scores[move[0]] - scores[choice.played[0]] || 1;
    if (doubt || look !== QUICK) doubts.push({ ...choice, position, doubt });
    yield;
  }
  // An endgame is quick to solve, and a policy is no guide there.
  const unsolved = doubts.filter(({ doubt }) => doubt < Infinity).sort((a, b) => b.doubt - a.doubt);
  const skipped = new Set(look === QUICK ? unsolved.slice(FIRST_LOOKS * most) : []);
  for (const choice of doubts.filter((each) => !skipped.has(each))) {
    const study = yield* (yield* studyOf(choice.position, players, QUICK)).run();
    // A wild card whose suit came later counts with its best suit.
    const [ranked, { played }] = [study.ranked(), choice];
    const made = ranked.find((move) => played.every((action, at) => action === move[at])) ?? played;
    const rivals = study.tried.filter((move) => !study.areAlike(move, made));
    rivals.sort((a, b) => study.lead(b, made).value - study.lead(a, made).value);
    // Where the policy would have played otherwise, that counts beside so short a look.
    const { value, margin } = rivals.length ? study.lead(rivals[0], made) : { value: 0, margin: 0 };
    const loss = value + (choice.doubt ? 0 : -margin);
    const usual = choice.doubt && !study.areAlike(study.tried[0], made) ? [study.tried[0]] : [];
    if (loss > SUSPECT)
      suspects.push({ ...choice, loss, made, rivals: [...new Set([...rivals.slice(0, RIVALS), ...usual])] });
  }
  for (const suspect of costliest(suspects, SECOND_LOOKS * most)) {
    const mistake = yield* confirmed(suspect, players, look, names);
    if (mistake && decisions.push(mistake)) yield answer(decisions);
  }
  return answer(decisions);
}

function* confirmed({ number, view, position, made, rivals }, players, look, names) {
  const larger = { ...REFINED, nodes: look.nodes, pool: look.pool, prospects: look.prospects };
  larger.choices = SECOND_CHOICES[look === QUICK ? "quick" : "refined"];
  const study = yield* studyOf(position, players, larger, { only: [made, ...rivals], seed: number });
  yield* study.run(undefined, ({ best }) => Math.max(REFINED.precision, study.lead(best, made).value / 3));
  const { value, margin } = study.lead(study.best, made);
  if (value <= BEYOND_NOISE * margin) return null;
  const [{ reason, facts }, played] = [yield* study.why(made, names), study.entry(made)];
  return { number, view, played, best: study.entry(study.best), loss: played.loss, reason, facts };
}

/** The seat's moves at which it had a choice. A wild card and its suit are one, and so is a set. */
function choicesIn(moments) {
  let [choices, namedAt] = [[], -1];
  for (const { number, rules, decision, options, actions, viewOf, reading = {} } of moments) {
    const [[action], isOpen] = [actions, options > 1];
    if (number === namedAt) continue;
    if (decision === "set") {
      const set = isOpen ? choices.pop() : null; // one that is left unfinished is dropped
      if (set && actions.length) choices.push({ ...set, played: [...set.played, action], isOpen });
      continue;
    }
    const suitAt = 1 + (actions[1] === CALL);
    const names = rules.wild[action] && actions[suitAt] >= NAME_SUIT && actions[suitAt] < DRAW;
    if (names) namedAt = number + suitAt;
    if (!actions.length || (!names && !isOpen && !startsASet(rules, action))) continue;
    choices.push({
      number,
      view: viewOf(),
      reading,
      played: names ? [action, actions[suitAt]] : [action],
      isOpen: names || isOpen,
    });
    if (choices.length > MOST_CHOICES) choices.shift();
  }
  return choices.filter(({ isOpen }) => isOpen);
}
