// The person's record: wins by level, the loss a decision over time, and the mistakes that cost most.

import { range, sum } from "../bot/arithmetic.mjs";
import { describeRules } from "../bot/bot.mjs";
import { byId, fill, html, offerFile, openDialog, svg, unlessAborted } from "./dom.mjs";
import { allGames, asOneFile, entryFor, keep, reviewHand } from "./history.mjs";
import { MISTAKES } from "./mistakes.mjs";
import { finishedSaves } from "./saves.mjs";
import { CHOICES, readAddress } from "./settings.mjs";
import { capitalised, counted, percent, Words } from "./words.mjs";

const [GAMES_DRAWN, KINDS_SHOWN] = [30, 4];
const STAKES = { hand: "single hands", game: "games to a target" }; // a move matters less to a whole game

let reviewing;
byId("standing").addEventListener("close", ({ target }) => target.open || reviewing?.abort());

/** While it is open, the hands that have had no review get one, the latest first. */
export async function showRecord(reviewer) {
  reviewing?.abort();
  const { signal } = (reviewing = new AbortController());
  openDialog("standing");
  byId("standing-text").setAttribute("aria-busy", true);
  await keepEarlierGames();
  await unlessAborted(signal, async () => {
    for (const tried = new Set(); ;) {
      const entries = await allGames();
      const hands = entries.flatMap((entry) =>
        range(entry.hands).map((hand) => ({ entry, hand, key: `${entry.id} ${hand}` })),
      );
      const waiting = hands.filter(({ entry, hand, key }) => reviewer && !entry.reviews[hand] && !tried.has(key));
      signal.throwIfAborted();
      show(entries, waiting.length);
      if (!waiting.length) return byId("standing-text").removeAttribute("aria-busy");
      const { entry, hand, key } = waiting.at(-1);
      tried.add(key);
      await reviewHand(reviewer, entry, hand, { signal }).catch(() => {}); // its rules may be another bot's
    }
  });
}

/** A page of an earlier release kept no record, but it left its last games. */
async function keepEarlierGames() {
  const kept = new Set((await allGames()).filter(({ won }) => won !== null).map(({ address }) => address));
  for (const { address, game, policy, at } of finishedSaves((each) => !kept.has(each))) {
    const words = new Words(describeRules(game.view(0).rules));
    await keep(entryFor(address, game, words, readAddress(address).settings.level, policy, at));
  }
}

const reviewsIn = (entries) => entries.flatMap(({ reviews }) => Object.values(reviews));
const costsIn = (entries) => reviewsIn(entries).flatMap(({ costs }) => costs);
const lossOf = (costs) => sum(costs.map(({ loss }) => loss));
const choicesIn = (entries) => sum(reviewsIn(entries).map(({ choices }) => choices));
const lossADecision = (entries) => lossOf(costsIn(entries)) / choicesIn(entries);
const lossText = (entries) => (choicesIn(entries) ? `${(100 * lossADecision(entries)).toFixed(1)}%` : "–");

function show(entries, waiting) {
  byId("all-games").hidden = !entries.length;
  offerFile("all-games", asOneFile(entries));
  if (!entries.length) return fill("standing-text", html("p", "Finish a hand, and your record will start here."));
  const note = waiting > 0 && html("p", { role: "status" }, `Still to review: ${counted(waiting, "hand")}.`);
  fill("standing-text", byLevel(entries), overTime(entries), costliest(costsIn(entries)), note);
}

function byLevel(entries) {
  const rows = CHOICES.level.map((level) => {
    const own = entries.filter((entry) => entry.level === level);
    const results = own.map(({ won }) => won).filter((won) => won !== null);
    const won = results.length ? `${+sum(results).toFixed(1)} (${percent(sum(results) / results.length)})` : "–";
    const cells = [results.length, won, lossText(own)].map((cell) => html("td", cell));
    return html("tr", html("th", { scope: "row" }, capitalised(level)), cells);
  });
  const headings = ["Level", "Games", "Won", "Loss a decision"].map((text) => html("th", { scope: "col" }, text));
  const meaning =
    "A loss of 2% means that your mistakes cost 2% of a win for each choice that you had. Lower is better.";
  return [html("table", html("thead", html("tr", headings)), html("tbody", rows)), html("p", meaning)];
}

function overTime(entries) {
  return Object.entries(STAKES).map(([stake, label]) => {
    const shown = entries.filter((entry) => entry.chanceOf === stake && choicesIn([entry])).slice(-GAMES_DRAWN);
    if (!shown.length) return false;
    const losses = shown.map((entry) => lossADecision([entry]));
    const [top, width] = [Math.ceil(100 * Math.max(...losses, 0.01)) / 100, 270 / Math.max(shown.length, 10)];
    const bar = (loss, place) => {
      const height = Math.max((60 * loss) / top, 1.5);
      return svg("rect", { x: 30 + place * width, y: 66 - height, width: 0.8 * width, height });
    };
    const ticks = [top, 0].map((loss, place) => svg("text", { x: 26, y: 12 + 55 * place }, percent(loss)));
    const [earlier, later] = [shown.slice(0, shown.length / 2), shown.slice(shown.length / 2)];
    const trend =
      earlier.length > 1 ? `${lossText(later)} in the last ${later.length}, and ${lossText(earlier)} before.` : "";
    const title = `Loss a decision in ${label}`;
    const described = {
      viewBox: "0 0 300 70",
      role: "img",
      "aria-label": `${title}: ${shown.map((each) => lossText([each])).join(", ")}`,
    };
    return [
      html("h3", title),
      svg("svg.bars", described, ticks, losses.map(bar)),
      html("p", `The latest is on the right. ${trend}`),
    ];
  });
}

function costliest(costs) {
  const kinds = Object.entries(MISTAKES).map(([kind, text]) => [text, costs.filter((each) => each.kind === kind)]);
  const worst = kinds.filter(([, own]) => own.length).sort(([, a], [, b]) => lossOf(b) - lossOf(a));
  const item = ([text, own]) =>
    html(
      "li",
      `${text} `,
      html("small", `${counted(own.length, "time")}, ${percent(lossOf(own) / lossOf(costs))} of your loss`),
    );
  return (
    worst.length > 0 && [html("h3", "What costs you most"), html("ol.costs", worst.slice(0, KINDS_SHOWN).map(item))]
  );
}
