// A question to the bot: a view, read strictly or not, and perhaps the site's own legal moves.

import { ascending } from "./arithmetic.mjs";
import { findAction } from "./cards.mjs";
import { ACTION_NAMES, CALL, PASS } from "./constants.mjs";
import { expected, quote, refuse, ViewError } from "./fields.mjs";
import { readLeniently } from "./lenient.mjs";
import { readView } from "./view.mjs";

const WAY_OUT = "If your game has no history or reads a rule differently, pass { legal, strict: false }";

/** A position in which the seat has a move, with `spellings`: by action, each legal move as the caller wrote it. */
export function readQuestion(view, { legal, strict = true }, warn) {
  const spellings = legal == null ? null : readSpellings(legal, warn);
  const offered = spellings && [...spellings.keys()].sort(ascending);
  const position = strict ? readStrictly(view, offered) : readLeniently(view, offered);
  if (offered?.some((action) => action >= CALL && !position.legal.includes(action))) {
    warn("call", 'beside the moves of a turn, the bot never calls or catches; ask it apart, with ["call", "pass"]');
  }
  return { ...position, spellings: spellings ?? new Map(position.legal.map((each) => [each, ACTION_NAMES[each]])) };
}

function readSpellings(legal, warn) {
  if (typeof legal === "string" || !legal[Symbol.iterator]) expected("legal", "a list of moves", legal);
  const [moves, spellings] = [[...legal], new Map()];
  if (!moves.length) refuse("legal", "is empty, so there is no move to make");
  for (const move of moves) {
    const action = findAction(move);
    if (action === undefined) warn("legal", `${quote(move)} is no move that the bot knows, so it is a last resort`);
    else if (!spellings.has(action)) spellings.set(action, move);
  }
  return spellings.size ? spellings : spellings.set(PASS, moves[0]);
}

function readStrictly(view, offered) {
  try {
    const position = readView(view);
    const { table, seat, legal } = position;
    if (table.decision === "over") refuse("decision", "the hand is over; deal the next one, as `nextHand()` does");
    if (seat !== table.player) refuse("seat", `seat ${seat} has no move to make; seat ${table.player} is to act`);
    if (offered && `${offered}` !== `${legal}`) {
      refuse("legal", `the rules allow ${legal.map((action) => ACTION_NAMES[action]).join(", ")}`);
    }
    return position;
  } catch (error) {
    if (error instanceof ViewError && !/^(view$|rules)/.test(error.field) && !/is newer/.test(error.message)) {
      error.message += `. ${WAY_OUT}`;
    }
    throw error;
  }
}
