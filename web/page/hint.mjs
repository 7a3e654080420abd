// A hint: the move, the reason, and each move's chance of winning.

import { all, byId, controlFor, fill, html } from "./dom.mjs";
import { capitalised, DECLINES, percent } from "./words.mjs";

export function showHint({ move, moves, reason, chanceOf, winChance }, decision) {
  clearHint();
  controlFor(move).classList.add("hinted");
  // Best first, so a wild card stands with its best suit.
  const firsts = moves.filter((each) => each === moves.find((other) => other.move === each.move));
  for (const each of winChance !== null && firsts.length > 1 ? firsts : []) {
    controlFor(each.move).append(html("span.odds", { "aria-hidden": true }, percent(each.winChance)));
  }
  // With only wild cards to play, the choice is between the suits.
  const listed = moves.every((each) => each.naming) ? moves.filter((each) => each.move === move) : firsts;
  const label = (each) => (each.move === "pass" && DECLINES[decision]) || capitalised(each.name);
  const line = (each) => html("li", `${label(each)} `, html("b", percent(each.winChance)));
  fill("reason", reason);
  fill("chances-title", `Your chance of winning the ${chanceOf}:`);
  fill("chances-list", winChance !== null && listed.map(line));
  byId("chances").hidden = winChance === null;
  byId("advice").hidden = false;
  byId("advice").scrollTop = 0;
}

export function clearHint() {
  for (const node of all(".odds")) node.remove();
  for (const node of all(".hinted")) node.classList.remove("hinted");
  byId("advice").hidden = true;
}
