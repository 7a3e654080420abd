// Draws the face of a card, 100 wide and 140 high.

import { svg } from "./dom.mjs";
import { rankIn, SUIT_NAMES, suitIn } from "./words.mjs";

const pairs = (...heights) =>
  heights.flatMap((y) => [
    [37, y],
    [63, y],
  ]);
const singles = (...heights) => heights.map((y) => [50, y]);
const PIPS = {
  2: singles(40, 100),
  3: singles(36, 70, 104),
  4: pairs(42, 98),
  5: [...pairs(42, 98), ...singles(70)],
  6: pairs(38, 70, 102),
  7: [...pairs(38, 70, 102), ...singles(54)],
  9: [...pairs(33, 57, 83, 107), ...singles(70)],
  10: [...pairs(33, 57, 83, 107), ...singles(45, 95)],
};

function emblem(name, x, y, size, attributes = {}) {
  return svg("use", { href: `#${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size, ...attributes });
}

const upsideDown = (x, y) => ({ transform: `rotate(180 ${x} ${y})` });
const outline = { class: "gilt", fill: "none", stroke: "currentColor", "stroke-width": 1.5 };

function middle(rank, suit) {
  if (rank === "A") return [emblem(suit, 50, 70, 46)];
  if (rank in PIPS)
    return PIPS[rank].map(([x, y]) => emblem(suit, x, y, rank > 5 ? 16.5 : 19, y > 70 && upsideDown(x, y)));
  if (rank === "8") {
    const around = [
      [50, 35],
      [84, 70],
      [16, 70],
      [50, 105],
    ];
    return [
      svg("circle", { cx: 50, cy: 70, r: 23, ...outline }),
      svg("text", { class: "index", x: 50, y: 84, "font-size": 42 }, "8"),
      ...Object.keys(SUIT_NAMES).map((each, place) => emblem(each, ...around[place], 12, { class: "gilt" })),
    ];
  }
  return [
    svg("rect", { x: 28, y: 27, width: 44, height: 86, rx: 5, ...outline, fill: "#f8edcb" }),
    emblem(rank, 50, 53, 33, { class: "gilt" }),
    emblem(suit, 50, 89, 27),
  ];
}

function corner(rank, suit, attributes) {
  const squeezed = rank === "10" && { textLength: 22, lengthAdjust: "spacingAndGlyphs" };
  const index = svg("text", { class: "index", x: 15, y: 27, "font-size": 27, ...squeezed }, rank);
  return svg("g", attributes, index, emblem(suit, 15, 41, 17));
}

/** `effect` is "+2", "skip", "reverse" or nothing. Its sign sits at the edge that an overlapping card leaves free. */
export function face(card, effect) {
  const [rank, suit] = [rankIn(card), suitIn(card)];
  const sign =
    effect === "+2"
      ? svg("text", { class: "index", x: 14, y: 70, "font-size": 18 }, effect)
      : emblem(effect, 15, 64, 19);
  return svg(
    "svg",
    { class: `face ${suit}${rank === "8" ? " wild" : ""}`, viewBox: "0 0 100 140", "aria-hidden": true },
    ...middle(rank, suit),
    corner(rank, suit, {}),
    corner(rank, suit, upsideDown(50, 70)),
    effect ? sign : "",
  );
}
