// Draws the face of a card, 100 wide and 140 high.

import { html, icon, svg } from "./dom.mjs";
import { rankIn, suitIn } from "./words.mjs";

const pairs = (...heights) => heights.flatMap((y) => [37, 63].map((x) => [x, y]));
const singles = (...heights) => heights.map((y) => [50, y]);
const PIPS = {
  2: singles(40, 100),
  3: singles(36, 70, 104),
  4: pairs(42, 98),
  5: [...pairs(42, 98), ...singles(70)],
  6: pairs(38, 70, 102),
  7: [...pairs(38, 70, 102), ...singles(54)],
  8: [...pairs(38, 70, 102), ...singles(54, 86)],
  9: [...pairs(33, 57, 83, 107), ...singles(70)],
  10: [...pairs(33, 57, 83, 107), ...singles(45, 95)],
};

function emblem(name, x, y, size, attributes = {}) {
  return svg("use", { href: `#${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size, ...attributes });
}

const lettering = (text, x, y, size, more) => svg("text.index", { x, y, "font-size": size, ...more }, text);
const upsideDown = (x, y) => ({ transform: `rotate(180 ${x} ${y})` });
const SPANISH_INDEXES = { A: "1", 10: "10", J: "11", Q: "12" };
const SPANISH_COURTS = { 10: "J", J: "knight", Q: "K" }; // the sota, the caballo and the rey
const AROUND = { x: [50, 82, 18, 50], y: [35, 70, 70, 105] };
const GILT = { class: "gilt" };
const outline = { ...GILT, fill: "none", stroke: "currentColor", "stroke-width": 1.5 };

const indexOf = (card, words) => (words.isSpanish && SPANISH_INDEXES[rankIn(card)]) || rankIn(card);
const colourOf = (card, words) => (card === "JK" ? "joker" : words.emblem(suitIn(card)));

function middle(card, words) {
  const [rank, suit] = [rankIn(card), colourOf(card, words)];
  if (words.cards[card].wild) return wildMiddle(card, words);
  const court = words.isSpanish ? SPANISH_COURTS[rank] : "JQK".includes(rank) && rank;
  if (court) {
    const frame = svg("rect", { x: 28, y: 27, width: 44, height: 86, rx: 5, ...outline, fill: "#f8edcb" });
    return [frame, emblem(court, 50, 53, 33, GILT), emblem(suit, 50, 89, 27)];
  }
  if (rank === "A") return [emblem(suit, 50, 70, 46)];
  return PIPS[rank].map(([x, y]) => emblem(suit, x, y, rank > 5 ? 16.5 : 19, y > 70 && upsideDown(x, y)));
}

/** The suits that it can name stand around it, but not where the sign of an effect does. */
function wildMiddle(card, words) {
  const index = indexOf(card, words);
  const size = index.length > 1 ? 32 : 40;
  const suits = signOf(words.cards[card].effect) ? [] : Object.keys(words.suits);
  return [
    svg("circle", { cx: 50, cy: 70, r: 23, ...outline }),
    card === "JK" ? emblem("J", 50, 68, 32) : lettering(index, 50, 70 + size / 3, size),
    suits.map((suit, place) => emblem(words.emblem(suit), AROUND.x[place], AROUND.y[place], 12, GILT)),
  ];
}

function corner(card, words, attributes) {
  if (card === "JK") return svg("g", attributes, emblem("joker", 15, 19, 23));
  const text = indexOf(card, words);
  const squeezed = text.length > 1 && { textLength: 22, lengthAdjust: "spacingAndGlyphs" };
  return svg("g", attributes, lettering(text, 15, 27, 27, squeezed), emblem(colourOf(card, words), 15, 41, 17));
}

/** It sits at the edge that an overlapping card leaves free. */
function signOf({ draw, cancels, skip, reverse, again }) {
  if (draw) return lettering(`+${draw}`, 14, 70, draw > 9 ? 14 : 18);
  const name = (again && "turning") || (reverse && "reverse") || (skip && "skip") || (cancels && "shield");
  return name ? emblem(name, 15, 64, 19) : "";
}

const asPicture = (card, words) => ({ class: colourOf(card, words), role: "img", "aria-label": words.spoken(card) });

export function face(card, words) {
  const { wild, effect } = words.cards[card];
  const parts = [middle(card, words), corner(card, words, {}), corner(card, words, upsideDown(50, 70)), signOf(effect)];
  return svg(wild ? "svg.face.wild" : "svg.face", { ...asPicture(card, words), viewBox: "0 0 100 140" }, parts);
}

/** A card in a line of text. */
export const chip = (card, words) =>
  html("span.chip", asPicture(card, words), card !== "JK" && indexOf(card, words), icon(colourOf(card, words)));
