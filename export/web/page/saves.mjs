// Keeps the latest games in the browser, each under its address, so that a reload or a closed tab loses nothing.

import { Game } from "../bot/bot.mjs";
import { notify } from "./dom.mjs";
import { SAVE_VERSION } from "./offered.mjs";

const PREFIX = `crazy-eights ${location.pathname.replace(/index\.html$/, "")}?`;
const GAMES_KEPT = 30;

/** Newest first, as `{address, version, at, record, waits}`. While it `waits`, a hand's result is still shown. */
function allSaves() {
  const read = (key) => {
    try {
      return [{ ...JSON.parse(localStorage.getItem(key)), address: key.slice(PREFIX.length) }];
    } catch {
      return [];
    }
  };
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap(read).sort((a, b) => b.at - a.at);
  } catch {
    return []; // storage is blocked, which saving reports
  }
}

export const findSave = (isWanted) => allSaves().find(isWanted);

export function save(address, game) {
  const saved = { version: SAVE_VERSION, at: Date.now(), record: game.record(), waits: Boolean(game.result) };
  try {
    const isNew = localStorage.getItem(PREFIX + address) === null;
    for (const old of isNew ? allSaves().slice(GAMES_KEPT - 1) : []) localStorage.removeItem(PREFIX + old.address);
    localStorage.setItem(PREFIX + address, JSON.stringify(saved));
  } catch {
    if (!save.hasFailed) notify("This browser does not let the page save the game, so a reload would lose it.");
    save.hasFailed = true;
  }
}

/** Null if it cannot be read. */
export function restored({ version, record, waits }) {
  try {
    if (!(version <= SAVE_VERSION)) throw new Error("it is from a newer page");
    const game = Game.fromRecord(record);
    if (game.result && !game.done && !waits) game.nextHand();
    return game;
  } catch (error) {
    notify(`The saved game could not be opened (${error.message}), so this is a new one.`);
    return null;
  }
}
