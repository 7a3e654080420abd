// The person's cards: in overlapping rows, as one stop for the Tab key.

import { byId, html, reconcile } from "./dom.mjs";
import { face } from "./faces.mjs";
import { glide } from "./motion.mjs";
import { suitIn } from "./words.mjs";

const hand = byId("hand");
const SUIT_ORDER = "CDSH"; // colours alternate
// In pixels: enough to read a card's corner and to tap it
const NARROWEST_CARD = 40;
const NARROWEST_STEP = 26;
const CORNER = 0.5; // of a card's width: the height of its rank and suit
const LABEL = 13; // under that, for a hint's chance

/** Buttons that stay are kept, so that the focus stays too. Wild cards come last; the view has sorted each suit. */
export function showHand(cards, legal, drawn, words) {
  const group = (card) => (words.cards[card].wild ? 4 : SUIT_ORDER.indexOf(suitIn(card)));
  const sorted = [...cards].sort((a, b) => group(a) - group(b));
  const added = reconcile(hand, sorted, (card) => html("button", { "data-move": card }, face(card, words)));
  const unmarked = [...drawn];
  for (const button of hand.children) {
    const [isPlayable, place] = [legal.includes(button.dataset.move), unmarked.indexOf(button.dataset.move)];
    if (place >= 0) unmarked.splice(place, 1); // its twin from a second deck was not drawn
    button.classList.toggle("drawn", place >= 0);
    button.classList.toggle("playable", isPlayable);
    // It is never disabled, since pressing it tells why it cannot be played.
    const state = isPlayable ? "can be played" : "cannot be played now";
    button.setAttribute("aria-description", place < 0 ? state : `just drawn, and ${state}`);
  }
  setTabStop(hand.querySelector(":focus") ?? hand.querySelector(".playable") ?? hand.firstChild);
  fitHand();
  added.forEach((button, place) => glide(button, byId("stock"), 50 * place));
}

function setTabStop(stop) {
  for (const button of hand.children) button.tabIndex = button === stop ? 0 : -1;
}

/** The largest cards that fit the room which the style gives the hand. If none do, the hand scrolls sideways. */
function fitHand() {
  const count = hand.children.length;
  if (!count) return;
  const style = getComputedStyle(hand);
  const [above, side] = [parseFloat(style.paddingTop) + parseFloat(style.paddingBottom), parseFloat(style.paddingLeft)];
  const [width, height] = [hand.offsetWidth - 2 * side, parseFloat(style.maxHeight) - above];
  let card = Math.floor((parseFloat(style.minHeight) - above) / 1.4);
  const narrowest = () => Math.max(NARROWEST_STEP, 0.42 * card);
  const rowStep = () => Math.max(CORNER * card + LABEL, 0.66 * card);
  const rowsNeeded = () => Math.ceil(count / (1 + Math.floor((width - card) / narrowest())));
  const rowsAllowed = () => 1 + Math.max(Math.floor((height - 1.4 * card) / rowStep()), 0);
  while (card > NARROWEST_CARD && rowsNeeded() > rowsAllowed()) card -= 1;

  const columns = Math.ceil(count / Math.min(rowsNeeded(), rowsAllowed()));
  const step = Math.max(Math.min(0.86 * card, (width - card) / Math.max(columns - 1, 1)), narrowest());
  const rows = Math.ceil(count / columns);
  hand.style.cssText = `--card: ${card}px; --step: ${step}px; --row: ${rowStep()}px; --columns: ${columns}; --rows: ${rows}`;
  hand.classList.toggle("stacked", columns < count);
  hand.classList.toggle("scrolling", rowsNeeded() > rowsAllowed());
}

addEventListener("resize", fitHand);
hand.addEventListener("focusin", ({ target }) => target === hand || setTabStop(target));
