// A question to the bot: a view, read strictly or not, and perhaps the site's own legal moves.

import { ascending } from "./arithmetic.mjs";
import { findAction, findCardAndSuit } from "./cards.mjs";
import { ACTION_NAMES, PASS } from "./constants.mjs";
import { expected, refuse, ViewError } from "./fields.mjs";
import { readLeniently } from "./lenient.mjs";
import { Losses } from "./losses.mjs";
import { readView } from "./view.mjs";

const WAY_OUT = "If your game has no history or reads a rule differently, pass { legal, strict: false }";

/**
 * A position in which the seat has a move, with what was `ignored` and `spellings`: by action, each legal move as the
 * caller wrote it. For a card that the caller offers only with a suit, `namings` has the same by the suit's action.
 */
export function readQuestion(view, { legal, strict = true }, losses = new Losses()) {
  const { spellings, namings } = legal == null ? {} : readSpellings(legal, losses);
  const offered = spellings ? [...spellings.keys()].sort(ascending) : null;
  const position = strict ? readStrictly(view, offered) : readLeniently(view, offered, losses);
  const named = new Map(position.legal.map((each) => [each, ACTION_NAMES[each]]));
  return { ...position, spellings: spellings ?? named, namings, ignored: losses.ignored };
}

const A_MOVE = 'a move such as "8H", "8S hearts", "hearts" or "draw"';
const readOffered = (move, field) => findCardAndSuit(move) ?? [findAction(move) ?? expected(field, A_MOVE, move)];

function readSpellings(legal, losses) {
  if (typeof legal === "string" || !legal[Symbol.iterator]) expected("legal", "a list of moves", legal);
  const [moves, spellings, namings] = [[...legal], new Map(), new Map()];
  if (!moves.length) refuse("legal", "is empty, so there is no move to make");
  const read = moves.map((move, place) => [move, ...(losses.needed(readOffered, move, `legal.${place}`) ?? [])]);
  for (const [move, action, naming] of read) {
    if (action !== undefined && !naming && !spellings.has(action)) spellings.set(action, move);
  }
  for (const [move, card, naming] of read.filter(([, card, naming]) => naming && !spellings.has(card))) {
    spellings.set(card, move);
    namings.set(card, (namings.get(card) ?? new Map()).set(naming, move));
  }
  return { spellings: spellings.size ? spellings : spellings.set(PASS, moves[0]), namings };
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
