// Everything that moves. With reduced motion, nothing does.

import { byId, fill } from "./dom.mjs";
import { face } from "./faces.mjs";

const FLYING_CARDS = { hand: 7, game: 40 };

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

/** Throws cards into the air: a few for a won `hand`, and a whole fountain for a won `game`. */
export function celebrate(outcome, words) {
  const deck = Object.keys(words.cards);
  const length = isStill() ? 0 : (FLYING_CARDS[outcome] ?? 0);
  fill("fountain", ...Array.from({ length }, (_, place) => face(deck[(11 * place) % deck.length], words)));
  for (const [place, card] of [...byId("fountain").children].entries()) {
    const [side, height] = [((place * 0.618) % 1) - 0.5, outcome === "game" ? 70 + ((place * 17) % 35) : 35];
    const at = (x, y, easing) => ({ transform: `translate(${x * side}vw, ${y}vh) rotate(${6 * x * side}deg)`, easing });
    const flight = [
      at(0, 0, "cubic-bezier(0.3, 0.6, 0.6, 1)"),
      at(60, -height, "cubic-bezier(0.4, 0, 0.7, 0.4)"),
      at(120, 10),
    ];
    card.animate(flight, { duration: 700 + 10 * height, delay: 35 * place }).onfinish = () => card.remove();
  }
}
