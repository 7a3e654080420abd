// Everything that moves. With reduced motion, nothing does.

import { range } from "../bot/arithmetic.mjs";
import { byId } from "./dom.mjs";
import { face } from "./faces.mjs";

const FLYING_CARDS = { hand: 7, game: 40 };
const BETWEEN_CARDS_MS = 35;

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Let `node` glide into its place from where the element `origin` is. */
export function glide(node, origin, delay = 0) {
  if (isStill()) return;
  const [start, end] = [origin, node].map((each) => each.getBoundingClientRect());
  const x = start.x + start.width / 2 - end.x - end.width / 2;
  const y = start.y + start.height / 2 - end.y - end.height / 2;
  const timing = { duration: 320, delay, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)", fill: "backwards" };
  node.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, timing);
}

/** Throws cards into the air while the result is open: a few for a won `hand`, and a whole fountain for a won `game`. */
export async function celebrate(outcome, words) {
  const deck = Object.keys(words.cards);
  for (const place of range(isStill() ? 0 : (FLYING_CARDS[outcome] ?? 0))) {
    // Each is made in its turn, since laying out all at once would hold up the page.
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_CARDS_MS));
    if (!byId("result").open) return;
    const height = outcome === "game" ? 70 + ((place * 17) % 35) : 35;
    throwUp(face(deck[(11 * place) % deck.length], words), ((place * 0.618) % 1) - 0.5, height);
  }
}

/** `side` is from -0.5 to 0.5, and `height` in hundredths of the window. */
function throwUp(card, side, height) {
  const at = (x, y, easing) => ({ transform: `translate(${x * side}vw, ${y}vh) rotate(${6 * x * side}deg)`, easing });
  const flight = [
    at(0, 0, "cubic-bezier(0.3, 0.6, 0.6, 1)"),
    at(60, -height, "cubic-bezier(0.4, 0, 0.7, 0.4)"),
    at(120, 10),
  ];
  byId("fountain").append(card);
  card.animate(flight, 700 + 10 * height).onfinish = () => card.remove();
}
