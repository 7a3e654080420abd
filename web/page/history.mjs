// Every game in which a hand was finished, with what the person's mistakes cost. It lies in IndexedDB, since it only
// grows, and a full local storage would lose the game in progress.

import { GAMES_VERSION, RECORD_VERSION } from "../bot/constants.mjs";
import { winShare } from "../bot/scoring.mjs";
import { notify } from "./dom.mjs";
import { costsOf } from "./mistakes.mjs";
import { STORE } from "./saves.mjs";
import { YOU } from "./words.mjs";

const EVERY_MISTAKE = 1000;

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database;

async function games(mode) {
  database ??= resultOf(
    Object.assign(indexedDB.open(STORE, GAMES_VERSION), {
      onupgradeneeded: ({ target }) =>
        target.result
          .createObjectStore("games", { keyPath: "id", autoIncrement: true })
          .createIndex("address", "address"),
    }),
  );
  return (await database).transaction("games", mode).objectStore("games");
}

/** Without storage, the game goes on. */
async function orNotice(work) {
  try {
    return await work();
  } catch {
    notify("This browser does not let the page keep your record.");
  }
}

/** Oldest first. */
export async function allGames() {
  const entries = await orNotice(async () => resultOf((await games("readonly")).getAll()));
  return (entries ?? []).sort((a, b) => a.at - b.at);
}

/** Of a game whose hand has ended. With its names and levels, `crazy-eights review` asks what the page asks. */
export function entryFor(address, game, words, level, policy, at = Date.now()) {
  const { players, teams, target } = words.options;
  const levels = words.seats.map((_, seat) => (seat === YOU ? null : level));
  return {
    address,
    at,
    level,
    policy,
    record: { ...game.record(), version: RECORD_VERSION, names: words.seats, levels },
    chanceOf: target ? "game" : "hand",
    hands: game.handNumber + 1,
    won: game.done ? winShare(game.winners, { players, sides: teams ? 2 : players }, YOU) : null,
    reviews: {}, // by hand
  };
}

/** It joins what is kept of the same game. */
export function keep(entry) {
  const { moves } = entry.record;
  const isSame = ({ record }) => record.moves.every((move, place) => move === (moves[place] ?? move));
  return orNotice(async () => {
    const store = await games("readwrite");
    const kept = (await resultOf(store.index("address").getAll(entry.address))).find(isSame);
    const further = kept?.hands >= entry.hands ? kept : { ...kept, ...entry };
    await resultOf(store.put({ ...further, reviews: { ...kept?.reviews, ...entry.reviews } }));
  });
}

/** Reviews a hand, and keeps what its mistakes cost. */
export async function reviewHand(reviewer, entry, hand, pacing) {
  const options = { hand, most: EVERY_MISTAKE, ...pacing };
  const review = await reviewer.ask(entry.level, "reviewAsync", [entry.record, YOU], options);
  await keep({ ...entry, reviews: { [hand]: { choices: review.choices, costs: costsOf(review.decisions) } } });
  return review;
}

/** What `crazy-eights review` reads. */
export function asOneFile(entries) {
  const listed = entries.map(({ at, policy, record }) => ({ at: new Date(at).toISOString(), policy, record }));
  return { version: GAMES_VERSION, kind: "games", games: listed };
}
