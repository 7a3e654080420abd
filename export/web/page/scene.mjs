// Shows the table from the person's view, and a hint on it.

import { byId, glide, html, icon } from "./dom.mjs";
import { face } from "./faces.mjs";
import { clearHand, showHand } from "./hand.mjs";
import {
  advice,
  cardCount,
  cardName,
  news,
  percent,
  prompt,
  rankIn,
  seatName,
  SUIT_NAMES,
  suitIn,
  YOU,
} from "./words.mjs";

const MOST_BACKS = 12;
const DISCARDS_SHOWN = 3;

export const controlFor = (move) => document.querySelector(`[data-move="${move}"]`);

export function clearTable() {
  clearHand();
  byId("discards").replaceChildren();
}

export function showTable(game, signs) {
  const view = game.view(YOU);
  const legal = game.player === YOU ? game.legalMoves() : [];
  const { target } = view.rules;
  clearHint();
  byId("table").dataset.state = game.result ? "over" : legal.length ? "yours" : "theirs";
  byId("summary").textContent = target ? `Hand ${view.hand_number + 1} · to ${target}` : "One hand";
  showDiscards(view, signs);
  showSeats(game, view);
  showHand(view.hand, legal, signs);
  showSuit(game, view);
  showControls(game, view, legal);
  byId("news").textContent = news(view);
  byId("prompt").textContent = prompt(game, view, legal);
}

function showSeats(game, view) {
  const [yours, ...others] = view.hand_sizes.map((size, seat) =>
    html(
      "div",
      { class: seat === game.player && !game.result ? "plate to-act" : "plate" },
      seatName(seat, view.scores.length),
      view.rules.target ? html("b", {}, view.scores[seat], html("abbr", {}, " pts")) : "",
      html("small", size === 1 ? { class: "last" } : {}, cardCount(size)),
    ),
  );
  byId("you").replaceChildren(yours);
  byId("opponents").replaceChildren(
    ...others.map((plate, place) => html("li", {}, fan(view.hand_sizes[place + 1]), plate)),
  );
}

function fan(size) {
  const count = Math.min(size, MOST_BACKS);
  const place = (index) => (2 * index - count + 1) / Math.max(count - 1, 6); // from -1 to 1
  const backs = Array.from({ length: count }, (_, index) =>
    html("span", { class: "back", style: `--place: ${place(index)}` }),
  );
  return html("div", { class: "fan" }, ...backs);
}

function showDiscards(view, signs) {
  const pile = byId("discards");
  if (pile.lastChild?.dataset.card === view.top) return;
  const play = view.events.findLast((event) => event.type === "play");
  const origin = !play ? byId("stock") : (controlFor(play.card) ?? byId("opponents").children[play.seat - 1]);
  const card = face(view.top, signs[rankIn(view.top)]);
  card.dataset.card = view.top;
  card.style.setProperty("--tilt", `${play ? ((view.events.length * 7) % 17) - 8 : 0}deg`);
  pile.append(card);
  if (pile.children.length > DISCARDS_SHOWN) pile.firstChild.remove();
  pile.setAttribute("aria-label", `Top card: ${cardName(view.top)}`);
  glide(card, origin.getBoundingClientRect());
}

function showSuit(game, view) {
  const badge = byId("suit");
  const open = view.decision === "suit";
  badge.replaceChildren(icon(open ? "" : view.suit));
  badge.className = rankIn(view.top) === "8" ? `${view.suit} named` : view.suit;
  badge.setAttribute("aria-label", `Suit in play: ${open ? "not named yet" : SUIT_NAMES[view.suit]}`);
  byId("suit-name").textContent = open ? "…" : SUIT_NAMES[view.suit];
  const direction = byId("direction");
  direction.toggleAttribute("hidden", view.scores.length === 2);
  direction.classList.toggle("reversed", game.direction < 0);
  direction.setAttribute("aria-label", game.direction < 0 ? "Play runs anticlockwise" : "Play runs clockwise");
}

function showControls(game, view, legal) {
  for (const move of ["draw", "pass"]) {
    byId(move).setAttribute("aria-disabled", !legal.includes(move));
    byId(move).classList.toggle("main", legal.length === 1 && legal[0] === move);
  }
  byId("draw").firstChild.textContent = legal.length && game.penalty ? `Draw ${game.penalty}` : "Draw";
  byId("hint").setAttribute("aria-disabled", !legal.length);

  const stock = byId("stock");
  stock.classList.toggle("playable", legal.includes("draw"));
  stock.classList.toggle("empty", view.stock_size === 0);
  stock.setAttribute("aria-disabled", !legal.includes("draw"));
  stock.setAttribute("aria-label", `Stock: ${cardCount(view.stock_size)}`);
  byId("stock-size").textContent = view.stock_size;

  byId("suits").hidden = !legal.includes("clubs");
  byId("suits").replaceChildren(
    ...Object.keys(SUIT_NAMES).map((suit, place) => suitButton(suit, place + 1, view.hand)),
  );
}

function suitButton(suit, key, hand) {
  const held = cardCount(hand.filter((card) => suitIn(card) === suit).length);
  const name = SUIT_NAMES[suit];
  const attributes = {
    class: suit,
    "data-move": name,
    "aria-label": `${name}: you hold ${held}`,
    "aria-keyshortcuts": key,
  };
  return html("button", attributes, icon(suit), held, html("kbd", {}, key));
}

export function showHint(choice, view) {
  clearHint();
  controlFor(choice.move).classList.add("hinted");
  const moves = Object.entries(choice.probabilities);
  for (const [move, share] of moves.length > 1 ? moves : []) {
    controlFor(move).append(html("span", { class: "odds" }, percent(share)));
  }
  byId("prompt").classList.add("hinting");
  byId("prompt").textContent = advice(choice, view);
}

function clearHint() {
  for (const node of document.querySelectorAll(".odds")) node.remove();
  for (const node of document.querySelectorAll(".hinted, .hinting")) node.classList.remove("hinted", "hinting");
}
