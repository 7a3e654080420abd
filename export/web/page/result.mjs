// The end of a hand: everyone's cards and points.

import { byId, html, icon } from "./dom.mjs";
import { cardName, rankIn, seatName, suitIn, verdict } from "./words.mjs";

const ENDINGS = {
  went_out: "An eight counts 50, a court card 10, an ace 1, the rest their number.",
  blocked: "Nobody could go on, so the lowest hand wins.",
  cut_short: "The hand ran too long, so the lowest hand wins.",
};

function chip(card) {
  const attributes = { class: `chip ${suitIn(card)}`, role: "img", "aria-label": cardName(card) };
  return html("span", attributes, rankIn(card), icon(suitIn(card)));
}

export function showResult(game) {
  const { ending, hands, points, winners } = game.result;
  const rows = hands.map((hand, seat) =>
    html(
      "tr",
      winners.includes(seat) ? { class: "winner" } : {},
      html("th", { scope: "row" }, seatName(seat, hands.length)),
      html("td", {}, ...(hand.length ? hand.map(chip) : ["went out"])),
      html("td", {}, points[seat] ? `+${points[seat]}` : "0"),
      html("td", {}, game.scores[seat]),
    ),
  );
  byId("result-title").textContent = verdict(game);
  byId("result-note").textContent = ENDINGS[ending];
  byId("result-rows").replaceChildren(...rows);
  byId("record").href = `data:application/json,${encodeURIComponent(JSON.stringify(game.record()))}`;
  byId("go-on").textContent = game.done ? "Play again" : "Next hand";
  byId("result").showModal();
}
