// A hint: the move, the reason, and each move's chance of winning.

import { byId, controlFor, html } from "./dom.mjs";
import { capitalised, DECLINES, percent } from "./words.mjs";

export function showHint({ move, moves, reason, chanceOf, winChance }, decision) {
  clearHint();
  controlFor(move).classList.add("hinted");
  // Best first, so a wild card stands with its best suit.
  const shown = moves.filter(
    (each, place) => winChance !== null && moves.findIndex((other) => other.move === each.move) === place,
  );
  for (const each of shown.length > 1 ? shown : []) {
    controlFor(each.move).append(html("span", { class: "odds", "aria-hidden": true }, percent(each.winChance)));
  }
  // With only wild cards to play, the choice is between the suits.
  const listed =
    shown.length && moves.every((each) => each.naming) ? moves.filter((each) => each.move === move) : shown;
  const chances = listed.map((each) =>
    html(
      "li",
      {},
      `${(each.move === "pass" && DECLINES[decision]) || capitalised(each.name)} `,
      html("b", {}, percent(each.winChance)),
    ),
  );
  byId("reason").textContent = reason;
  byId("chances").hidden = !shown.length;
  byId("chances-title").textContent = `Your chance of winning the ${chanceOf}:`;
  byId("chances-list").replaceChildren(...chances);
  byId("advice").hidden = false;
  byId("advice").scrollTop = 0;
}

export function clearHint() {
  for (const node of document.querySelectorAll(".odds")) node.remove();
  for (const node of document.querySelectorAll(".hinted")) node.classList.remove("hinted");
  byId("advice").hidden = true;
}
