// Reads a game that a person has typed from one seat, which is seat 0. crazy_eights/analysis/typed_game.py is the
// original.

import { ascending, bestOf, range, sum } from "../arithmetic.mjs";
import { codeOf, copiesOf } from "../cards.mjs";
import { MAX_CARDS, MAX_PLAYERS, MAX_SCORE, TYPED_GAME_VERSION, TYPED_WORDS as WORDS } from "../constants.mjs";
import { readCard, readList, readVersion, readWhole, refuse, splitCards, splitNumbers, ViewError } from "../fields.mjs";
import { cannotStart, pointsOf, readRules, statesPlayers } from "../rules.mjs";
import { chainOf } from "../search/chain.mjs";
import { viewOf } from "../view.mjs";
import { blocksOf, fail, LineError } from "./typed_lines.mjs";
import { OutOfTurn, TurnReader } from "./typed_turns.mjs";

/** The last of the `views` of each hand, with the scores before it, and the `names` by seat. */
export function readTypedGame(text) {
  const blocks = blocksOf(text);
  const labels = new Map(blocks.flatMap(({ turns }) => turns.map(({ label }) => [label.toLowerCase(), label])));
  const others = [...labels].flatMap(([key, label]) => ([...WORDS.me, ...WORDS.them].includes(key) ? [] : label));
  try {
    return readHands(blocks, rulesOf(blocks, Math.max(others.length + 1, 2)));
  } catch (error) {
    // A mistyped name is one more player, and shows as a fault of any other line.
    if (others.length > 1) error.message += ` (the others are ${others.slice(0, MAX_PLAYERS).join(", ")})`;
    throw error;
  }
}

function readHands(blocks, source) {
  let [rules, views, names, before] = [readRules(source), [], [], null];
  for (const [handNumber, block] of blocks.entries()) {
    const { where } = Object.values(block.fields)[0] ?? block.turns[0] ?? { where: "line 1" };
    if (handNumber && !rules.target) refuse(where, "a second hand needs a target");
    if (handNumber && views.at(-1).decision !== "over") refuse(where, "the hand before has not ended");
    const [turn, isLast] = [block.turns[0], handNumber && handNumber === blocks.length - 1];
    const isEnd = isLast && !turn && `${Object.keys(block.fields)}` === "scores";
    const missing = ["hand", "starter", ...(handNumber ? ["scores"] : [])].find((field) => !block.fields[field]);
    if (missing && !isEnd) {
      const next = turn ? `the turn of ${turn.label}` : "its turns";
      refuse(turn?.where ?? where, `this hand needs a line '${missing}: ...' before ${next}`);
    }
    const scores = scoresIn(block, rules, isEnd ? MAX_SCORE : rules.target, before) ?? Array(rules.players).fill(0);
    if (isEnd) break;
    const reader = readHand(block, rules, names);
    before = { ...reader, source, seat: 0, drawn: reader.draws.at(-1), scores, handNumber };
    views.push(viewOf(before));
    names = reader.names;
  }
  const usual = (seat) => (!seat ? "You" : rules.players === 2 ? "Opponent" : `Player ${seat}`);
  return { views, names: range(rules.players).map((seat) => names[seat] ?? usual(seat)) };
}

function fieldOf({ fields }, name, read) {
  try {
    return fields[name] && read(fields[name].text, name);
  } catch (error) {
    if (error instanceof ViewError || error instanceof LineError) refuse(fields[name].where, error.message);
    throw error;
  }
}

function rulesOf([first, ...later], players) {
  const late = later.flatMap(({ fields }) => ["rules", "players", "target"].flatMap((name) => fields[name] ?? []));
  if (late.length) refuse(late[0].where, `${late[0].label} goes before the first turn`);
  fieldOf(first, "version", (typed) => readVersion(typed, "version", TYPED_GAME_VERSION));
  const checked = (source) => readRules(source) && source;
  const load = (preset) => checked(statesPlayers(preset) ? { preset } : { preset, players });
  let source = fieldOf(first, "rules", load) ?? load("online");
  for (const name of ["players", "target"])
    source = fieldOf(first, name, (typed) => checked({ ...source, [name]: typed })) ?? source;
  return source;
}

function scoresIn(block, rules, limit, before) {
  return fieldOf(block, "scores", (typed) => {
    if (!rules.target) fail("scores count only in a game to a target; add a line such as 'target: 100'");
    const scores = splitNumbers(typed).map((score) => readWhole(score, "scores", 0, limit - 1));
    if (scores.length !== rules.sides) fail(`expected ${rules.sides} totals, yours first`);
    for (const [side, [least, most]] of (before ? possiblePoints(before) : []).entries()) {
      const [gain, span] = [scores[side] - before.scores[side], least < most ? `${least} to ${most}` : least];
      if (gain < least || gain > most)
        fail(`that hand adds ${span} to total ${side + 1}, not ${gain}; yours comes first`);
    }
    return range(rules.players).map((seat) => scores[seat % rules.sides]);
  });
}

/** The least and the most that a hand can have scored, by side. */
function possiblePoints({ rules, table: { sizes }, hand }) {
  const [points, own] = [rules.cards, hand].map((cards) => cards.map((card) => pointsOf(rules, card)));
  const heldBy = (isCounted) =>
    [Math.min(...points), Math.max(...points)].map((each) =>
      sum(sizes.map((size, seat) => isCounted(seat % rules.sides) * (seat ? size * each : sum(own)))),
    );
  return range(rules.sides).map((side) => {
    if (rules.scoring === "penalty") return heldBy((each) => each === side);
    if (!sizes.includes(0)) return [0, heldBy(() => true)[1]];
    return side === sizes.indexOf(0) % rules.sides ? heldBy((each) => each !== side) : [0, 0];
  });
}

/** Under whichever dealer the most lines make sense. */
function readHand(block, rules, names) {
  for (const { where, text } of rules.deck.startsWith("spanish")
    ? []
    : [...Object.values(block.fields), ...block.turns]) {
    const found = new RegExp(WORDS.ace_or_ten, "i").exec(text);
    if (found) refuse(where, `${found[1]} could be the ace or the ten; write A or 10`);
  }
  const isShort = (cards, card) => copiesOf(cards)[card] > rules.copies[card];
  const hand = fieldOf(block, "hand", (typed) => {
    const cards = readList(splitCards(typed, "hand"), "hand", MAX_CARDS, readCard).sort(ascending);
    if (cards.length !== rules.hand_size) fail(`these rules deal ${rules.hand_size} cards, not ${cards.length}`);
    const extra = cards.find((card) => isShort(cards, card));
    return extra === undefined ? cards : fail(`the deck has no ${rules.copies[extra] ? "other " : ""}${codeOf(extra)}`);
  });
  const starter = fieldOf(block, "starter", (typed) => {
    const card = readCard(typed, "starter");
    if (isShort([...hand, card], card)) fail(`the deck has no ${codeOf(card)} beside those in the hand`);
    return cannotStart(rules, card) ? fail(`${codeOf(card)} cannot start the pile under these rules`) : card;
  });
  const readers = range(rules.players).map((dealer) =>
    new TurnReader(rules, dealer, starter, hand, names).follow(block.turns),
  );
  const reader = bestOf(readers, ({ error, positions }) =>
    error ? 2 * positions.length + !(error instanceof OutOfTurn) : Infinity,
  );
  const [{ positions, error }, hasNoDeal] = [reader, (position) => !chainOf(position, 0, null)];
  if (positions.length && hasNoDeal(positions.at(-1))) {
    const cause =
      "no deal of the cards agrees with this and the lines before, in which a player who drew could not play";
    refuse(block.turns[positions.findIndex(hasNoDeal)].where, cause);
  }
  if (error) refuse(block.turns[Math.min(positions.length, block.turns.length - 1)].where, error.message);
  return reader;
}
