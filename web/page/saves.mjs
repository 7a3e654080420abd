// Keeps games in the browser, each under its address, so that a reload or a closed tab loses nothing.

import { Game, observe } from "../bot/bot.mjs";
import { PAGE_SAVE_VERSION } from "../bot/constants.mjs";
import { notify } from "./dom.mjs";
import { addressOf } from "./settings.mjs";
import { YOU } from "./words.mjs";

export const STORE = `crazy-eights ${location.pathname.replace(/index\.html$/, "")}`; // pages of one site keep apart
const PREFIX = `${STORE}?`;
export const UNKNOWN_POLICY = "unknown"; // of an earlier page's game, or of one in which the site changed its bot
const OLD_SAVES_KEPT = 30; // of finished games, and of untouched deals. No other save is ever removed.

let written; // the text that this tab saved last
let unsaved; // the address of the game that could not be saved

/** A copy of the keys and values, which is empty if storage is blocked. Saving reports that. */
function stored() {
  try {
    return { ...localStorage };
  } catch {
    return {};
  }
}

/** `{address, at, game, stage, policy}`, or in place of the last three the `problem` that keeps it shut. */
function opened(address, text) {
  let saved;
  try {
    saved = JSON.parse(text);
    if (saved.version > PAGE_SAVE_VERSION) return { address, at: saved.at, problem: "it is from a newer page" };
    const game = Game.fromRecord(saved.record);
    if (!botCanPlay(game)) return { address, at: saved.at, problem: "this bot cannot play its rules" };
    if (game.result && !game.done && !saved.waits) game.nextHand();
    return { address, at: saved.at, game, stage: stageOf(game), policy: saved.policy ?? UNKNOWN_POLICY };
  } catch {
    return { address, at: saved?.at, problem: "it is damaged" };
  }
}

/** The page at this address may once have had a bot that knew more rules. */
function botCanPlay(game) {
  try {
    return Boolean(observe(game.view(YOU)));
  } catch {
    return false;
  }
}

function stageOf(game) {
  if (game.done) return "finished";
  return game.handNumber || game.view(YOU).events.some(({ seat }) => seat === YOU) ? "playing" : "untouched";
}

/** Newest first. */
function findSaves(hasWantedAddress = () => true) {
  return Object.entries(stored())
    .filter(([key]) => key.startsWith(PREFIX) && hasWantedAddress(key.slice(PREFIX.length)))
    .map(([key, text]) => opened(key.slice(PREFIX.length), text))
    .sort((a, b) => (b.at || 0) - (a.at || 0));
}

export const finishedSaves = (hasWantedAddress) =>
  findSaves(hasWantedAddress).filter(({ stage }) => stage === "finished");
export const saveAt = (address) => findSaves((each) => each === address)[0];

/** Whether `game` is the `earlier` one, perhaps with more moves. */
export function continues(game, earlier) {
  const { length } = earlier.record().moves;
  const course = ({ rules, stock, moves }) => JSON.stringify([rules, stock, moves.slice(0, length)]);
  return course(game.record()) === course(earlier.record());
}

/** False, with nothing written, if the address holds something else: another game, or a save that cannot be read. */
export function save(address, game, policy) {
  const waits = Boolean(game.result); // a hand's result is still shown
  const text = JSON.stringify({ version: PAGE_SAVE_VERSION, at: Date.now(), record: game.record(), waits, policy });
  try {
    const before = localStorage.getItem(PREFIX + address);
    if (before === null) removeOldSaves();
    else if (before !== written) {
      const other = opened(address, before).game;
      if (!other) return false;
      if (!continues(game, other)) return continues(other, game); // another tab is ahead, so its save stays
    }
    localStorage.setItem(PREFIX + address, text);
    [written, unsaved] = [text, null];
  } catch {
    if (unsaved !== address) notify("This browser does not let the page save the game, so a reload would lose it.");
    unsaved = address;
  }
  return true;
}

function removeOldSaves() {
  const saves = findSaves();
  for (const removable of ["finished", "untouched"]) {
    const old = saves.filter(({ stage }) => stage === removable).slice(OLD_SAVES_KEPT - 1);
    for (const { address } of old) localStorage.removeItem(PREFIX + address);
  }
}

/** The settings, with another `take` if their address for these cards has a save. */
export function withFreeTake(chosen, seed) {
  let { take } = chosen;
  while (saveAt(addressOf({ ...chosen, take }, seed))) take = String(BigInt(take ?? 1) + 1n);
  return { ...chosen, take };
}

const withoutTake = (anAddress) => anAddress.replace(/&take=\d+/, "");

/** With any settings, or the unfinished ones with those `asked`. Untouched deals do not hide a game in progress. */
export function latestSaves(asked) {
  const fits = (each) => !asked || withoutTake(each).startsWith(withoutTake(addressOf(asked, "")));
  const saves = findSaves(fits).filter(({ stage }) => !asked || stage !== "finished");
  const touched = saves.filter(({ stage }) => stage !== "untouched");
  return touched[0]?.stage === "playing" ? touched : saves;
}

/** The address's own save. If that cannot be opened, the other takes of the same cards follow. */
export function savesOfDeal(asked, seed) {
  const own = saveAt(addressOf(asked, seed));
  if (!own?.problem) return own ? [own] : [];
  return [own, ...findSaves((each) => withoutTake(each) === withoutTake(own.address))];
}
