// The end of a hand: everyone's cards, how the points add up, and a review of the person's decisions.

import { sum } from "../bot/arithmetic.mjs";
import { byId, fill, html, offerFile, openDialog } from "./dom.mjs";
import { chip } from "./faces.mjs";
import { reviewHand } from "./history.mjs";
import { addition, scoring, verdict } from "./prompts.mjs";
import { allOf, cardCount, chanceText, YOU } from "./words.mjs";

const DECISIONS_SHOWN = 3;
const ENDINGS = { blocked: "Nobody could go on", cut_short: "The hand ran too long" };
const NO_CHANCES = "This bot was trained for points, so it has no chances of winning to review your decisions by.";

const chips = (cards, words, ifNone) => (cards.length ? cards.map((card) => chip(card, words)) : ifNone);

/** What the person has won: the `game`, the `hand`, or nothing, which is `lost`. */
export function outcomeOf({ done, winners, result }) {
  return !(done ? winners : result.winners).includes(YOU) ? "lost" : done ? "game" : "hand";
}

export function showResult(game, words, record) {
  const { ending, hands, points, winners } = game.result;
  const values = hands.map((hand) => hand.map((card) => words.cards[card].points));
  const rows = hands.map((hand, seat) => {
    const left = [chips(hand, words, "went out"), hand.length > 0 && html("small", addition(values[seat]))];
    const cells = [left, points[seat] ? `+${points[seat]}` : "0", game.scores[seat]];
    const row = [html("th", { scope: "row" }, words.seats[seat]), cells.map((cell) => html("td", cell))];
    return html(winners.includes(seat) ? "tr.winner" : "tr", row);
  });
  const { teams, target } = words.options;
  const unfinished =
    ending in ENDINGS && `${ENDINGS[ending]}, so the ${teams ? "team with fewer points" : "lowest hand"} wins. `;
  byId("result").dataset.outcome = outcomeOf(game);
  fill("result-title", verdict(game, words));
  fill(
    "result-note",
    unfinished,
    scoring(game.result, values.map(sum), words),
    !game.done && ` The game ends at ${target}.`,
  );
  fill("result-rows", rows);
  offerFile("record", record);
  byId("same-deal").hidden = !game.done;
  openDialog("result");
  // Enter goes on to the next hand, but never ends the sight of a finished game.
  byId(game.done ? "close-result" : "go-on").focus({ preventScroll: true });
}

let latest; // the hand whose review is on show

/** It goes on behind the next hand, for the person's record. */
export async function startReview(reviewer, entry, words) {
  const hand = (latest = {});
  function show(parts, isBusy) {
    if (hand !== latest) return;
    fill("review", parts);
    if (isBusy) byId("review").setAttribute("aria-busy", true);
    else byId("review").removeAttribute("aria-busy");
  }
  if (!reviewer) return show(html("p", NO_CHANCES));
  show(html("p", "Looking at your decisions…"), true);
  const onUpdate = (soFar) => show([reviewed(soFar, words), html("p", "Still looking…")], true);
  try {
    show(reviewed(await reviewHand(reviewer, entry, entry.hands - 1, { onUpdate }), words));
  } catch (error) {
    show(html("p", `This hand could not be reviewed: ${error.message}.`));
  }
}

function reviewed({ choices, decisions, chanceOf }, words) {
  if (!choices) return html("p", "You had no choice to make in this hand.");
  const among = choices === 1 ? "your one choice" : `your ${choices} choices`;
  if (!decisions.length) return html("p", `Well played: the bot finds nothing clearly better than ${among}.`);
  const intro = `Of ${among}, ${decisions.length > 1 ? "these" : "this"} cost most. Chances are of winning the ${chanceOf}.`;
  const items = decisions.slice(0, DECISIONS_SHOWN).map((decision) => html("li", mistake(decision, words)));
  return [html("p", intro), html("ol", items)];
}

function mistake({ number, view, played, best, reason }, words) {
  const named = words.cards[view.top].wild && view.decision === "turn" ? `, ${words.suits[view.suit]} named` : "";
  const pending = view.penalty ? `, with ${cardCount(view.penalty)} to draw` : "";
  const sizes = view.hand_sizes.map((size, seat) => `${words.seats[seat]} held ${cardCount(size)}`).slice(1);
  const valued = (move) => [`${words.move(move, view.decision)} `, html("b", chanceText(move))];
  return [
    html("h4", `Move ${number}`),
    html("p", "On ", chip(view.top, words), `${named}${pending}, you held `, chips(view.hand, words, "nothing")),
    html("p", `${allOf([...sizes, `the stock had ${view.stock_size}`])}.`),
    html("p.made", "You chose: ", valued(played)),
    html("p.better", "Better: ", valued(best)),
    html("p.reason", reason),
  ];
}
