// The game loop: all that a site needs of the bot is in `playOn` and `giveHint`.

import { Game, loadBot } from "../bot/bot.mjs";
import { byId } from "./dom.mjs";
import { focusAMove, listenToKeys } from "./keys.mjs";
import { showResult } from "./result.mjs";
import { clearTable, showHint, showTable } from "./scene.mjs";
import { chosenSettings, keepSettings, restoreSettings } from "./settings.mjs";
import { YOU } from "./words.mjs";

// ?seed=7 repeats a deal, and ?pace=0 takes away the pause before the bots' moves.
const address = new URLSearchParams(location.search);
const wholeNumber = (name) => (/^\d{1,15}$/.test(address.get(name)) ? Number(address.get(name)) : undefined);
const PACE_MS = wholeNumber("pace") ?? 850;

let bot, game, settings, timer;

function playOn() {
  clearTimeout(timer);
  showTable(game, settings.signs);
  if (game.result) {
    timer = setTimeout(() => showResult(game), PACE_MS);
  } else if (game.player === YOU) {
    focusAMove(game.legalMoves());
  } else {
    const { move } = bot.choose(game.view(game.player));
    timer = setTimeout(() => makeMove(move), move === "draw" ? PACE_MS / 2 : PACE_MS);
  }
}

function giveHint() {
  if (game.result || game.player !== YOU) return;
  const view = game.view(YOU);
  const choice = bot.choose(view);
  showHint(choice, view);
  focusAMove([choice.move]);
}

function makeMove(move) {
  game.apply(move);
  playOn();
}

function tryMove(move) {
  if (game.player === YOU && game.legalMoves().includes(move)) makeMove(move);
}

function newGame(seed) {
  settings = chosenSettings();
  game = new Game(settings.rules, seed);
  byId("caution").hidden = bot.untrained(settings.rules).length === 0;
  clearTable();
  playOn();
}

function afterResult() {
  if (game.done) return newGame();
  game.nextHand();
  clearTable();
  playOn();
}

function openSettings() {
  clearTimeout(timer); // the bots wait
  restoreSettings();
  byId("settings").returnValue = "";
  byId("settings").showModal();
}

function afterSettings() {
  if (byId("settings").returnValue !== "deal") {
    restoreSettings();
    return playOn();
  }
  keepSettings();
  newGame();
}

try {
  bot = await loadBot("policy.bin", { untrained: "ignore" });
} catch (error) {
  byId("prompt").textContent = error.message;
  throw error;
}
byId("table").addEventListener("click", ({ target }) => tryMove(target.closest("[data-move]")?.dataset.move));
byId("stock").addEventListener("click", () => tryMove("draw"));
byId("hint").addEventListener("click", giveHint);
byId("open-settings").addEventListener("click", openSettings);
byId("close-settings").addEventListener("click", () => byId("settings").close());
byId("settings").addEventListener("close", afterSettings);
byId("result").addEventListener("close", afterResult);
listenToKeys();
restoreSettings();
newGame(wholeNumber("seed"));
