// The end of a hand: everyone's cards and points, and a review of the person's decisions.

import { byId, html } from "./dom.mjs";
import { chip } from "./faces.mjs";
import { verdict } from "./prompts.mjs";
import { capitalised, percent, YOU } from "./words.mjs";

const DECISIONS_SHOWN = 3;
const ENDINGS = {
  went_out: "",
  blocked: "Nobody could go on, so the lowest hand wins. ",
  cut_short: "The hand ran too long, so the lowest hand wins. ",
};
const SCORING = {
  winner_collects: "The winner scores the cards that the others have left, less any of their own.",
  penalty: "Everyone is charged their own cards, and the lowest total wins.",
};

export function showResult(game, words, bot) {
  const { ending, hands, points, winners } = game.result;
  const rows = hands.map((hand, seat) =>
    html(
      "tr",
      winners.includes(seat) ? { class: "winner" } : {},
      html("th", { scope: "row" }, words.seats[seat]),
      html("td", {}, ...(hand.length ? hand.map((card) => chip(card, words)) : ["went out"])),
      html("td", {}, points[seat] ? `+${points[seat]}` : "0"),
      html("td", {}, game.scores[seat]),
    ),
  );
  const record = game.record();
  byId("result-title").textContent = verdict(game, words);
  byId("result-note").textContent = ENDINGS[ending] + SCORING[words.options.scoring];
  byId("result-rows").replaceChildren(...rows);
  byId("record").href = `data:application/json,${encodeURIComponent(JSON.stringify(record))}`;
  byId("same-deal").hidden = !game.done;
  byId("review").replaceChildren(html("p", {}, "Looking at your decisions…"));
  byId("review").setAttribute("aria-busy", true);
  byId("result").showModal();
  byId("result").firstElementChild.scrollTop = 0;
  // Enter goes on to the next hand, but never ends the sight of a finished game.
  byId(game.done ? "close-result" : "go-on").focus({ preventScroll: true });

  const options = { hand: game.handNumber, most: DECISIONS_SHOWN, names: words.seats };
  const review = () =>
    bot.knowsChances ? reviewed(bot.review(record, YOU, options), words) : [html("p", {}, NO_CHANCES)];
  requestAnimationFrame(() =>
    setTimeout(() => {
      byId("review").replaceChildren(...review());
      byId("review").removeAttribute("aria-busy");
    }),
  );
}

const NO_CHANCES = "This bot was trained for points, so it has no chances of winning to review your decisions by.";

function reviewed({ choices, decisions, chanceOf }, words) {
  if (!choices) return [html("p", {}, "You had no choice to make in this hand.")];
  const among = choices === 1 ? "your one choice" : `your ${choices} choices`;
  if (!decisions.length) return [html("p", {}, `Well played: the bot finds nothing clearly better than ${among}.`)];
  const intro = `Of ${among}, ${decisions.length > 1 ? "these" : "this"} cost most. Chances are of winning the ${chanceOf}.`;
  return [html("p", {}, intro), html("ol", {}, ...decisions.map((decision) => costly(decision, words)))];
}

function costly({ view, played, best, reason }, words) {
  const named = words.cards[view.top].wild && view.decision === "turn" ? `, ${words.suits[view.suit]} named` : "";
  const held = view.hand.map((card) => chip(card, words));
  const line = (kind, label, move) =>
    html("p", { class: kind }, `${label}: ${words.deed(move, view.decision)} `, html("b", {}, percent(move.winChance)));
  return html(
    "li",
    {},
    html("p", {}, "On ", chip(view.top, words), `${named}, you held `, ...(held.length ? held : ["nothing"])),
    line("made", "You chose", played),
    line("better", "Better", best),
    html("p", {}, capitalised(reason)),
  );
}
