// Reads a view, and the legal moves that a site offers with it. envs/views/reading.py is the twin.

import { ascending } from "./arithmetic.mjs";
import { ACTION_NAMES, CALL, DRAW, JOKER, NAME_SUIT, PASS } from "./constants.mjs";
import { Faults } from "./faults.mjs";
import { expected, findAction, findCardAndSuit, refuse, ViewError } from "./fields.mjs";
import { canDraw, legalActions } from "./legal.mjs";
import { asPlayed, fitEvidence, withinTheRules } from "./lenient.mjs";
import { readStated } from "./stated.mjs";
import { replayStrictly } from "./strict.mjs";

const WAY_OUT = "If your game has no history or reads a rule differently, pass { legal, strict: false }";

/** A view, as an object or as JSON text, becomes a position. `offered` moves go with a lenient reading. */
export function readView(view, offered = null, faults = new Faults(true)) {
  let stated = readStated(view, offered, faults);
  if (!faults.strict) stated = withinTheRules(stated, faults);
  const { table, past } = faults.strict ? replayStrictly(stated) : fitEvidence(stated, offered, faults);
  if (!faults.strict) table.rules = asPlayed(stated);
  const { rules, seat, hand, drawn, scores, events } = stated;
  const allowed = seat === table.player ? legalActions(table, hand, drawn) : [];
  const legal = offered ? worthWeighing(table, offered, faults) : allowed;
  return { table, seat, hand, drawn, scores, legal, events, past, statedRules: rules };
}

/**
 * A position in which the seat has a move, with what was `ignored` and `spellings`: by action, each legal move as the
 * caller wrote it. For a card that the caller offers only with a suit, `namings` has the same by the suit's action.
 */
export function readQuestion(view, { legal, strict = true }) {
  const faults = new Faults(strict);
  const { spellings, namings } = legal == null ? {} : readSpellings(legal, faults);
  const offered = spellings ? [...spellings.keys()].sort(ascending) : null;
  const position = strict ? readStrictly(view, offered) : readView(view, offered, faults);
  const named = new Map(position.legal.map((each) => [each, ACTION_NAMES[each]]));
  return { ...position, spellings: spellings ?? named, namings, ignored: faults.ignored };
}

function readSpellings(legal, faults) {
  if (typeof legal === "string" || !legal[Symbol.iterator]) expected("legal", "a list of moves", legal);
  const [moves, spellings, namings] = [[...legal], new Map(), new Map()];
  if (!moves.length) refuse("legal", "is empty, so there is no move to make");
  const readOffered = (move, place) => {
    const actions = findCardAndSuit(move) ?? [findAction(move)];
    faults.check(actions[0] !== undefined, `legal.${place}`, 'a move such as "8H", "8S hearts", "hearts" or "draw"');
    return [move, ...actions];
  };
  const read = moves.map(readOffered);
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
    const hasAWayOut = error instanceof ViewError && !error.isNewer && !/^(view$|rules)/.test(error.field);
    if (hasAWayOut) error.message += `. ${WAY_OUT}`;
    throw error;
  }
}

/** A move that the rules would not offer, such as a pass without a draw, could go on for ever: a last resort. */
function worthWeighing(table, offered, faults) {
  const isAlone = table.decision === "call" || table.decision === "catch";
  faults.check(isAlone || offered.at(-1) < CALL, "legal", 'a call or a catch on its own, as in ["call", "pass"]');
  if (isAlone || table.decision === "set") return offered;
  if (table.decision === "suit") return offered.filter((action) => action >= NAME_SUIT && action < DRAW);
  const moves = offered.filter((action) => action <= JOKER);
  const mayDraw = table.penalty || (canDraw(table) && (!moves.length || table.rules.voluntary_draw));
  if (offered.includes(DRAW) && mayDraw) moves.push(DRAW);
  if (offered.includes(PASS) && (!moves.length || table.draws)) moves.push(PASS);
  return moves.length ? moves : [DRAW];
}
