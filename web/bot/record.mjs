// Reads a game record, from a `Game` or from Python, and its seed.

import { copiesOf, findAction, readCard } from "./cards.mjs";
import { MAX_CARDS, MAX_RECORD_MOVES, RECORD_VERSION } from "./constants.mjs";
import { expected, parsed, readList, readObject, readSeat, readVersion, refuse } from "./fields.mjs";
import { readRules } from "./rules.mjs";

const RECORD_FIELDS = ["version", "rules", "seed", "dealer", "stock", "moves", "scores", "winners"];
const LARGEST_SEED = 2n ** 63n - 1n;

/** A number, or its digits as text where a number would lose the last of them. */
export function readSeed(value) {
  const isExact = typeof value === "number" ? Number.isSafeInteger(value) : ["string", "bigint"].includes(typeof value);
  if (!isExact || !/^\s*\d{1,30}\s*$/.test(value) || BigInt(value) > LARGEST_SEED) {
    expected("seed", `a whole number from 0 to ${LARGEST_SEED}, as text if it is above 2^53`, value);
  }
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(BigInt(value));
}

export function readRecord(record) {
  const exact = typeof record === "string" ? record.replace(/("seed"\s*:\s*)(\d+)(?=\s*[,}])/i, '$1"$2"') : record;
  const data = parsed(exact, "record");
  if (data?.version !== undefined) readVersion(data.version, "record.version", RECORD_VERSION);
  const given = readObject(data, "record", RECORD_FIELDS);
  readVersion(given.version, "record.version", RECORD_VERSION);
  const rules = readRules(given.rules);
  const stock = readList(given.stock, "record.stock", MAX_CARDS, readCard);
  if (copiesOf(stock).some((copies, card) => copies > rules.copies[card])) {
    refuse("record.stock", "has a card more often than the deck does");
  }
  const readMove = (move, field) => findAction(move) ?? expected(field, "a move", move);
  const moves = readList(given.moves, "record.moves", MAX_RECORD_MOVES, readMove);
  return { ...given, seed: readSeed(given.seed), dealer: readSeat(given.dealer, "record.dealer", rules), stock, moves };
}
