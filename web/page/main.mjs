// The game loop. A site needs the bot only as `playOn` and `giveHint` use it.

import { describeRules, Game } from "../bot/bot.mjs";
import { all, byId, clearNotices, controlFor, fill, isDialogOpen, notify, unlessAborted } from "./dom.mjs";
import { loadBots } from "./download.mjs";
import { debouncePresses, focusOn, listenToDrags, listenToKeys, restFocus } from "./input.mjs";
import { refusal } from "./prompts.mjs";
import { showResult } from "./result.mjs";
import { continues, latestSaves, save, saveAt, savesOfDeal, withFreeTake } from "./saves.mjs";
import { addressOf, CHOICES, chosenSettings, gameNamed } from "./settings.mjs";
import { readAddress, rulesOf, showRules, showSettings } from "./settings.mjs";
import { clearTable, say, showHint, showTable } from "./table.mjs";
import { capitalised, Words, YOU } from "./words.mjs";

const bots = await loadBots(CHOICES.level);
const { pace } = readAddress(location.search);
let game, settings, words, timer, hinting;

const address = () => addressOf(settings, game.seed);
const freshSeed = () => Math.floor(Math.random() * 1e9);

function playOn() {
  clearTimeout(timer);
  if (game.result || game.player === YOU || isDialogOpen()) return;
  const { move } = bots[settings.level].choose(game.view());
  timer = setTimeout(() => makeMove(move), pauseBefore(move));
}

/** The end of a set shows nothing, so there is nothing to wait for. */
function pauseBefore(move) {
  return move === "pass" && game.decision === "set" ? 0 : move === "draw" ? pace / 2 : pace;
}

/** The first answer comes at once, and is refined for as long as the person looks. */
async function giveHint() {
  if (game.result || game.player !== YOU) return say(refusal("hint", game, words), "refusing");
  if (hinting && !hinting.signal.aborted) return;
  const [view, { signal }] = [game.view(YOU), (hinting = new AbortController())];
  let advised = null;
  function show(analysis, isFinal = false) {
    showHint(analysis, view.decision, isFinal);
    if (analysis.name === advised) return;
    say(`Hint: ${words.move(analysis, view.decision)}.`, "hinting");
    if (!advised || document.activeElement?.dataset.move) focusOn(controlFor(analysis.move));
    advised = analysis.name;
  }
  await unlessAborted(signal, async () => {
    show(await bots[settings.level].analyseAsync(view, { names: words.seats, signal, onUpdate: show }), true);
    hinting.abort();
  });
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
  hinting?.abort();
  // With no card to add, the person is not asked whether to end the set.
  if (game.player === YOU && game.decision === "set" && game.legalMoves().length === 1) game.apply("pass");
  const { target } = words.options;
  const stage = target ? `Hand ${game.handNumber + 1}, to ${target}` : "One hand";
  fill("summary", [stage, capitalised(settings.level), gameNamed(settings.rules).title].join(" · "));
  if (!save(address(), game)) saveApart();
  showTable(game, words);
  playOn();
  if (game.result) timer = setTimeout(openResult, pace);
}

/** Another tab has put something else under this game's address. Both are kept. */
function saveApart() {
  settings = withFreeTake(settings, game.seed);
  showAddress("replaceState");
  notify("Another tab changed the saved game, so this one goes on under an address of its own.");
  save(address(), game);
}

function openResult() {
  if (game.result && !isDialogOpen()) showResult(game, words, bots[settings.level], settings.level);
}

/** `remember` is the method of `history` that puts it there. */
function showAddress(remember) {
  const paced = new URLSearchParams(location.search).has("pace") ? `&pace=${pace}` : "";
  history[remember](null, "", `?${address()}${paced}`);
}

function start(newSettings, newGame, remember) {
  [settings, game] = [newSettings, newGame];
  const { rules } = game.view();
  words = new Words(describeRules(rules));
  showAddress(remember);
  if (bots.hard.untrained(rules).length) notify("This bot was not trained on these rules.");
  for (const dialog of all("dialog")) dialog.close();
  clearTable();
  carryOn();
}

/** The browser's Back button leads to the game before. */
function deal(chosen, seed = freshSeed()) {
  clearNotices();
  start(withFreeTake({ ...chosen, take: null }, seed), new Game(rulesOf(chosen), seed), "pushState");
  restFocus();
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
  const saves = seed === null ? latestSaves(namesAGame && asked) : savesOfDeal(asked, seed);
  if (saves[0]?.problem) {
    notify(`The saved game could not be opened (${saves[0].problem}). It is kept as it is, and this is another game.`);
  }
  const resumed = saves.find((saved) => saved.game);
  if (resumed) return start(readAddress(resumed.address).settings, resumed.game, "replaceState");
  const fresh = new Game(rulesOf(asked), seed ?? freshSeed());
  start(withFreeTake(asked, fresh.seed), fresh, "replaceState");
}

/** Another tab may have played on. */
function catchUp() {
  const other = saveAt(address())?.game;
  if (!document.hidden && other && continues(other, game) && !continues(game, other)) openAddress();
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
  "chosen-rules": () => openRules(chosenSettings),
  "open-settings": openSettings,
  deal: () => deal(chosenSettings),
  "open-result": openResult,
  "carry-on": goOn,
  "go-on": goOn,
  "same-deal": () => deal(settings, game.seed),
  dismiss: clearNotices,
};

debouncePresses();
listenToKeys();
listenToDrags(tryMove);
addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.move) tryMove(button.dataset.move);
  else if (button?.hasAttribute("data-closes")) button.closest("dialog").close();
  else BUTTONS[button?.id]?.();
});
for (const dialog of all("dialog")) dialog.addEventListener("close", playOn);
addEventListener("popstate", openAddress);
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", catchUp);
openAddress();
