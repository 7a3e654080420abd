// The game loop. A site needs the bot only as `playOn` and `giveHint` use it.

import { describeRules, Game } from "../bot/bot.mjs";
import { byId, clearNotices, controlFor, notify } from "./dom.mjs";
import { loadBots } from "./download.mjs";
import { listenToDrags } from "./drag.mjs";
import { ignoreEchoes } from "./echoes.mjs";
import { chosenSettings, showRules, showSettings } from "./form.mjs";
import { showHint } from "./hint.mjs";
import { focusOn, listenToKeys, restFocus } from "./keys.mjs";
import { refusal } from "./prompts.mjs";
import { showResult } from "./result.mjs";
import { findSave, restored, save } from "./saves.mjs";
import { clearTable, say, showTable } from "./scene.mjs";
import { addressOf, CHOICES, gameNamed, readAddress, rulesOf } from "./settings.mjs";
import { capitalised, Words, YOU } from "./words.mjs";

const bots = await loadBots(CHOICES.level);
const { pace } = readAddress(location.search);
let game, settings, words, timer;

const address = () => addressOf(settings, game.seed);
const freshSeed = () => Math.floor(Math.random() * 1e9);

function playOn() {
  clearTimeout(timer);
  if (game.result || game.player === YOU || document.querySelector("dialog[open]")) return;
  const { move } = bots[settings.level].choose(game.view());
  timer = setTimeout(() => makeMove(move), move === "draw" ? pace / 2 : pace);
}

function giveHint() {
  if (game.result || game.player !== YOU) return say(refusal("hint", game, words), "refusing");
  const view = game.view(YOU);
  const analysis = bots.hard.analyse(view, { names: words.seats });
  showHint(analysis, view.decision);
  say(`Hint: ${words.deed(analysis, view.decision)}.`, "hinting");
  focusOn(controlFor(analysis.move));
}

function tryMove(move) {
  if (game.player !== YOU || !game.legalMoves().includes(move)) return say(refusal(move, game, words), "refusing");
  makeMove(move);
  restFocus();
}

function makeMove(move) {
  game.apply(move);
  carryOn();
}

function carryOn() {
  const { target } = words.options;
  const stage = target ? `Hand ${game.handNumber + 1}, to ${target}` : "One hand";
  byId("summary").textContent = [stage, capitalised(settings.level), gameNamed(settings.rules).title].join(" · ");
  save(address(), game);
  showTable(game, words);
  playOn();
  if (game.result) timer = setTimeout(openResult, pace);
}

function openResult() {
  if (game.result && !document.querySelector("dialog[open]")) showResult(game, words, bots.hard);
}

/** `remember` is the method of `history` that puts the game's address there. */
function start(newSettings, newGame, remember) {
  [settings, game] = [newSettings, newGame];
  const { rules } = game.view();
  words = new Words(describeRules(rules));
  const paced = new URLSearchParams(location.search).has("pace") ? `&pace=${pace}` : "";
  history[remember](null, "", `?${address()}${paced}`);
  if (bots.hard.untrained(rules).length) notify("This bot was not trained on these rules.");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  clearTable();
  carryOn();
}

/** The browser's Back button leads to the game before. */
function deal(chosen, seed = freshSeed(), take = null) {
  clearNotices();
  start({ ...chosen, take }, new Game(rulesOf(chosen), seed), "pushState");
  restFocus();
}

/** Under an address of its own, so that no earlier take is lost. */
function dealAgain() {
  let take = 2;
  while (findSave((saved) => saved.address === addressOf({ ...settings, take }, game.seed))) take += 1;
  deal(settings, game.seed, take);
}

function goOn() {
  if (game.done) return deal(settings);
  byId("result").close();
  game.nextHand();
  clearTable();
  carryOn();
  restFocus();
}

/** The game that the address names. Without a seed, the latest one is taken up if the address does not rule it out. */
function openAddress() {
  clearNotices();
  const { settings: asked, seed, namesAGame, unused } = readAddress(location.search);
  unused.forEach(notify);
  const fits = ({ address, record }) =>
    seed === null
      ? !namesAGame || (address.startsWith(addressOf(asked, "")) && !record?.winners?.length)
      : address === addressOf(asked, seed);
  const saved = findSave(fits);
  const resumed = saved && restored(saved);
  if (resumed) start(readAddress(saved.address).settings, resumed, "replaceState");
  else start(asked, new Game(rulesOf(asked), seed ?? freshSeed()), "replaceState");
}

/** Another tab may have played on. */
function catchUp() {
  const saved = findSave((each) => each.address === address());
  if (!document.hidden && saved && saved.record?.moves?.length !== game.record().moves.length) openAddress();
}

function openSettings() {
  showSettings(settings);
  byId("settings").showModal();
  playOn(); // the bots wait
}

function openRules(shown) {
  showRules(gameNamed(shown.rules).title, rulesOf(shown));
  playOn();
}

const BUTTONS = {
  stock: () => tryMove("draw"),
  hint: giveHint,
  "open-rules": () => openRules(settings),
  "chosen-rules": () => openRules(chosenSettings()),
  "open-settings": openSettings,
  deal: () => deal(chosenSettings()),
  "open-result": openResult,
  "carry-on": goOn,
  "go-on": goOn,
  "same-deal": dealAgain,
  dismiss: clearNotices,
};

ignoreEchoes();
listenToKeys();
listenToDrags(tryMove);
addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.move) tryMove(button.dataset.move);
  else if (button?.hasAttribute("data-closes")) button.closest("dialog").close();
  else BUTTONS[button?.id]?.();
});
for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", playOn);
addEventListener("popstate", openAddress);
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", catchUp);
openAddress();
