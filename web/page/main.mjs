// The game loop. A site needs the bot only as `playOn` and `giveHint` use it.

import { describeRules, Game } from "../bot/bot.mjs";
import { all, byId, clearNotices, controlFor, fill, isDialogOpen, notify, unlessAborted } from "./dom.mjs";
import { loadBots } from "./download.mjs";
import { chosenSettings, openForm, showRules } from "./form.mjs";
import { entryFor, keep } from "./history.mjs";
import { debouncePresses, focusOn, guardPresses, listenToDrags, listenToKeys, restFocus } from "./input.mjs";
import { celebrate } from "./motion.mjs";
import { refusal } from "./prompts.mjs";
import { showRecord } from "./record.mjs";
import { outcomeOf, showResult, startReview } from "./result.mjs";
import { continues, latestSaves, save, saveAt, savesOfDeal, UNKNOWN_POLICY, withFreeTake } from "./saves.mjs";
import { addressOf, gameNamed, readAddress, rulesOf } from "./settings.mjs";
import { sound, toggleSound } from "./sound.mjs";
import { clearTable, say, showHint, showTable } from "./table.mjs";
import { capitalised, Words, YOU } from "./words.mjs";

const CALM_MS = 700; // without a press, before one counts on what has changed under the finger

const { bots, searcher, reviewer } = await loadBots();
const { pace } = readAddress(location.search);
let game, settings, words, timer, hinting, thinking;
let policy; // the checksum of the bot that has played this game
let isDrawing = false; // the page is making the rest of the person's forced draws
let isResultNew = false; // the hand has just ended, and was not opened from a save

const address = () => addressOf(settings, game.seed);
const freshSeed = () => Math.floor(Math.random() * 1e9);
const entry = () => entryFor(address(), game, words, settings.level, policy);
const isStuck = () => game.player === YOU && game.decision === "turn" && /^(draw|pass)$/.test(game.legalMoves());

const guardDraw = guardPresses((target) => target.closest("#draw, #stock") && (isDrawing || !isStuck()), CALM_MS);
const guardResult = guardPresses((target) => target.closest("#result :is(button, a)"), Math.min(pace, CALM_MS));

function playOn() {
  clearTimeout(timer);
  thinking?.abort();
  if (game.result || (game.player === YOU && !isDrawing) || isDialogOpen()) return;
  const [started, { signal }] = [performance.now(), (thinking = new AbortController())];
  function makeInTime({ move }) {
    timer = setTimeout(() => makeMove(move), pauseBefore(move) - (performance.now() - started));
  }
  if (isDrawing) makeInTime({ move: game.legalMoves()[0] });
  else if (settings.level in bots) makeInTime(bots[settings.level].choose(game.view()));
  else
    unlessAborted(signal, () =>
      searcher.ask(settings.level, "chooseAsync", [game.view()], { signal }).then(makeInTime),
    );
}

/** The end of a set shows nothing, so there is nothing to wait for. A run of draws gets quicker as it goes on. */
function pauseBefore(move) {
  if (move !== "draw") return move === "pass" && game.decision === "set" ? 0 : pace;
  const { events } = game.view();
  const drawn = events.length - 1 - events.findLastIndex(({ type }) => !["draw", "reshuffle"].includes(type));
  return pace / Math.min(2 + drawn, 8);
}

/** The first answer comes soon, and is refined for as long as the person looks. */
async function giveHint() {
  if (isDrawing || (hinting && !hinting.signal.aborted)) return;
  if (game.result || game.player !== YOU) return say(refusal("hint", game, words), "refusing");
  const [view, { signal }] = [game.view(YOU), (hinting = new AbortController())];
  let advised = null;
  function show(analysis, isFinal = false) {
    showHint(analysis, view, words, settings.level, isFinal);
    if (analysis.name === advised) return;
    say(`Hint: ${words.move(analysis, view.decision)}.`, "hinting");
    if (!advised || document.activeElement?.dataset.move) focusOn(controlFor(analysis.move));
    advised = analysis.name;
  }
  say("Thinking…", "hinting");
  await unlessAborted(signal, async () => {
    show(
      await searcher.ask(settings.level, "analyseAsync", [view], { names: words.seats, signal, onUpdate: show }),
      true,
    );
    hinting.abort();
  });
}

function tryMove(move) {
  if (isDrawing) return;
  if (game.player !== YOU || !game.legalMoves().includes(move)) return say(refusal(move, game, words), "refusing");
  isDrawing = isStuck();
  makeMove(move);
  restFocus();
}

function makeMove(move) {
  game.apply(move);
  if (policy !== bots.hard.checksum) policy = UNKNOWN_POLICY;
  if (move === "draw" || move in words.cards) sound(move === "draw" ? "draw" : "play");
  if (isDrawing) guardDraw();
  isDrawing &&= isStuck();
  isResultNew = true;
  carryOn();
}

function carryOn() {
  hinting?.abort();
  // With no card to add, the person is not asked whether to end the set.
  if (game.player === YOU && game.decision === "set" && game.legalMoves().length === 1) game.apply("pass");
  const { target } = words.options;
  const stage = target ? `Hand ${game.handNumber + 1}, to ${target}` : "One hand";
  fill("summary", [stage, capitalised(settings.level), gameNamed(settings.rules).title].join(" · "));
  if (!save(address(), game, policy)) saveApart();
  showTable(game, words, isDrawing);
  playOn();
  if (!game.result) return;
  const ended = entry();
  keep(ended);
  startReview(reviewer, ended, words);
  timer = setTimeout(openResult, pace);
}

/** Another tab has put something else under this game's address. Both are kept. */
function saveApart() {
  settings = withFreeTake(settings, game.seed);
  showAddress("replaceState");
  notify("Another tab changed the saved game, so this one goes on under an address of its own.");
  save(address(), game, policy);
}

function openResult() {
  if (!game.result || isDialogOpen()) return;
  clearTimeout(timer);
  showResult(game, words, entry().record);
  guardResult();
  byId("carry-on").hidden = false;
  if (!isResultNew) return;
  isResultNew = false;
  celebrate(outcomeOf(game), words);
  sound(outcomeOf(game));
}

/** `remember` is the method of `history` that puts it there. */
function showAddress(remember) {
  const paced = new URLSearchParams(location.search).has("pace") ? `&pace=${pace}` : "";
  history[remember](null, "", `?${address()}${paced}`);
}

function start(newSettings, newGame, remember, playedBy = bots.hard.checksum) {
  [settings, game, policy, isDrawing, isResultNew] = [newSettings, newGame, playedBy, false, false];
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
  if (resumed) return start(readAddress(resumed.address).settings, resumed.game, "replaceState", resumed.policy);
  const fresh = new Game(rulesOf(asked), seed ?? freshSeed());
  start(withFreeTake(asked, fresh.seed), fresh, "replaceState");
}

/** Another tab may have played on. */
function catchUp() {
  const other = saveAt(address())?.game;
  if (!document.hidden && other && continues(other, game) && !continues(game, other)) openAddress();
}

/** The bots wait while a dialog is open. */
const pausing = (open) => () => {
  open();
  playOn();
};

const BUTTONS = {
  stock: () => tryMove("draw"),
  hint: giveHint,
  sound: toggleSound,
  "open-rules": pausing(() => showRules(gameNamed(settings.rules).title, game.view().rules)),
  "chosen-rules": () => showRules(gameNamed(chosenSettings.rules).title, rulesOf(chosenSettings)),
  "open-settings": pausing(() => openForm(settings)),
  "open-standing": pausing(() => showRecord(reviewer)),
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
