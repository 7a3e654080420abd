// The end of a hand: everyone's cards and points, and a review of the person's decisions.

import { RECORD_VERSION } from "../bot/constants.mjs";
import { byId, fill, html, openDialog, unlessAborted } from "./dom.mjs";
import { chip } from "./faces.mjs";
import { verdict } from "./prompts.mjs";
import { chanceText, YOU } from "./words.mjs";

const DECISIONS_SHOWN = 3;
const ENDINGS = { blocked: "Nobody could go on", cut_short: "The hand ran too long" };
const SCORING = {
  winner_collects: "The winner scores the cards that the others have left, less any of their own.",
  penalty: "Everyone is charged their own cards, and the lowest total wins.",
};
const TEAM_SCORING = {
  winner_collects: "Each winner scores the other team's cards, less their own team's only if nobody went out.",
  penalty: "Everyone is charged their own team's cards, and the lower total wins.",
};
const NO_CHANCES = "This bot was trained for points, so it has no chances of winning to review your decisions by.";

const chips = (cards, words, ifNone) => (cards.length ? cards.map((card) => chip(card, words)) : ifNone);

let reviewing;
byId("result").addEventListener("close", ({ target }) => target.open || reviewing?.abort());

export async function showResult(game, words, bot, level) {
  const { ending, hands, points, winners } = game.result;
  // With these, `crazy-eights review` asks the same question as the page.
  const seats = { names: words.seats, levels: words.seats.map((_, seat) => (seat === YOU ? null : level)) };
  const record = { ...game.record(), version: RECORD_VERSION, ...seats };
  const rows = hands.map((hand, seat) => {
    const cells = [chips(hand, words, "went out"), points[seat] ? `+${points[seat]}` : "0", game.scores[seat]];
    const row = [html("th", { scope: "row" }, words.seats[seat]), cells.map((cell) => html("td", cell))];
    return html(winners.includes(seat) ? "tr.winner" : "tr", row);
  });
  fill("result-title", verdict(game, words));
  const { teams, scoring } = words.options;
  const lowest = teams ? "team with fewer points" : "lowest hand";
  const unfinished = ending in ENDINGS && `${ENDINGS[ending]}, so the ${lowest} wins. `;
  fill("result-note", unfinished, (teams ? TEAM_SCORING : SCORING)[scoring]);
  fill("result-rows", rows);
  fill("review", html("p", "Looking at your decisions…"));
  byId("review").setAttribute("aria-busy", true);
  byId("record").href = `data:application/json,${encodeURIComponent(JSON.stringify(record))}`;
  byId("same-deal").hidden = !game.done;
  openDialog("result");
  // Enter goes on to the next hand, but never ends the sight of a finished game.
  byId(game.done ? "close-result" : "go-on").focus({ preventScroll: true });

  reviewing?.abort();
  const { signal } = (reviewing = new AbortController());
  const onUpdate = (soFar) => fill("review", reviewed(soFar, words), html("p", "Still looking…"));
  const options = { hand: game.handNumber, most: DECISIONS_SHOWN, signal, onUpdate };
  await unlessAborted(signal, async () => {
    fill(
      "review",
      bot.knowsChances ? reviewed(await bot.reviewAsync(record, YOU, options), words) : html("p", NO_CHANCES),
    );
    byId("review").removeAttribute("aria-busy");
  });
}

function reviewed({ choices, decisions, chanceOf }, words) {
  if (!choices) return html("p", "You had no choice to make in this hand.");
  const among = choices === 1 ? "your one choice" : `your ${choices} choices`;
  if (!decisions.length) return html("p", `Well played: the bot finds nothing clearly better than ${among}.`);
  const intro = `Of ${among}, ${decisions.length > 1 ? "these" : "this"} cost most. Chances are of winning the ${chanceOf}.`;
  const items = decisions.map((decision) => html("li", mistake(decision, words)));
  return [html("p", intro), html("ol", items)];
}

function mistake({ view, played, best, reason }, words) {
  const named = words.cards[view.top].wild && view.decision === "turn" ? `, ${words.suits[view.suit]} named` : "";
  const valued = (move) => [`${words.move(move, view.decision)} `, html("b", chanceText(move))];
  return [
    html("p", "On ", chip(view.top, words), `${named}, you held `, chips(view.hand, words, "nothing")),
    html("p.made", "You chose: ", valued(played)),
    html("p.better", "Better: ", valued(best)),
    html("p", reason),
  ];
}
