// Takes a typed game apart into its fields and its turns. crazy_eights/analysis/typed_lines.py is the original.

import { DRAW, MAX_CARDS, MAX_PLAYER_NAME, MAX_TYPED_LINES, TYPED_WORDS as WORDS } from "../constants.mjs";
import { findAction, findCard, quote, refuse } from "../fields.mjs";

export const SILENT = -1; // the pass that makes no call
const LONGEST_LINE = 2000;
const MOVES = new Map(
  Object.entries(WORDS.moves).flatMap(([kind, words]) =>
    words.map((word) => [word, kind === "silent" ? SILENT : findAction(kind)]),
  ),
);

/** What is wrong with a line, whose number is added later. */
export class LineError extends Error {}

export function fail(problem, Kind = LineError) {
  throw new Kind(problem);
}

/** Each is a hand, or at the end just the last scores, with its `fields` by name and its `turns`. */
export function blocksOf(text) {
  const [blocks, lines] = [[{ fields: {}, turns: [] }], text.split(/\r\n|[\r\n]/, MAX_TYPED_LINES + 2)];
  if (lines.length > MAX_TYPED_LINES + !lines.at(-1))
    refuse("record", `a typed game has at most ${MAX_TYPED_LINES} lines`);
  for (const [place, typed] of lines.map((line) => line.trim()).entries()) {
    if (!typed || typed.startsWith("#")) continue;
    const [colon, where] = [typed.indexOf(":"), `line ${place + 1}`];
    const [label, rest] = [typed.slice(0, colon).trim(), typed.slice(colon + 1)];
    if (colon < 0 || !label || label.length > MAX_PLAYER_NAME || rest.length > LONGEST_LINE) {
      refuse(where, `expected a short line such as 'me: 7H' or 'hand: 7H 8S', not ${quote(typed)}`);
    }
    const [line, field] = [{ where, label, text: rest.split("#")[0].trim() }, label.toLowerCase()];
    if (WORDS.fields.includes(field)) {
      if (blocks.at(-1).turns.length) blocks.push({ fields: {}, turns: [] });
      if (field in blocks.at(-1).fields) refuse(where, `${field} is given twice`);
      blocks.at(-1).fields[field] = line;
    } else blocks.at(-1).turns.push(line);
  }
  return blocks;
}

/** `{action}`, and for a draw its `count` if that is given, and the `cards` after it. */
export function* itemsOf(text) {
  const tokens = [...tokensOf(text)];
  while (tokens.length) {
    const [kind, value] = tokens.shift();
    if (kind === "number") fail(`${value} is neither a card nor a number of cards drawn; write a card as in ${value}H`);
    if (value === DRAW) {
      const [count, cards] = [tokens[0]?.[0] === "number" ? tokens.shift()[1] : null, []];
      while (tokens[0]?.[0] === "card") cards.push(tokens.shift()[1]);
      yield { action: DRAW, count, cards };
    } else if (kind !== "comma") yield { action: value };
  }
}

function* tokensOf(text) {
  const words = text.toLowerCase().match(/[,;]|->|→|(?:(?!->)[^\s,;.!()→])+/g) ?? [];
  while (words.length) {
    const card = ["of", "de"].includes(words[1]) ? findCard(words.slice(0, 3).join(" ")) : undefined;
    const token = card === undefined ? tokenOf(words[0]) : ["card", card];
    words.splice(0, card === undefined ? 1 : 3);
    if (token) yield token;
  }
}

function tokenOf(word) {
  if (word === "," || word === ";" || WORDS.separators.includes(word)) return ["comma"];
  if (MOVES.has(word)) return ["move", MOVES.get(word)];
  if (Object.hasOwn(WORDS.numbers, word)) return ["number", WORDS.numbers[word]];
  if (/^\d+$/.test(word) && word > 0 && word <= MAX_CARDS) return ["number", Number(word)];
  if (WORDS.fillers.includes(word)) return null;
  if (findCard(word) !== undefined) return ["card", findCard(word)];
  if (findAction(word) !== undefined) return ["move", findAction(word)];
  return fail(`${quote(word)} is not a card, a suit, or a move such as draws 2 or passes`);
}
