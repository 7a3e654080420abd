// The person's cards: in overlapping rows, as one stop for the Tab key.

import { byId, glide, html } from "./dom.mjs";
import { face } from "./faces.mjs";
import { cardName, rankIn, suitIn } from "./words.mjs";

const hand = byId("hand");
const SUIT_ORDER = "CDSH"; // colours alternate
const CROWD = 14; // more cards than this are shown smaller
const NARROWEST_STEP = 0.55; // of a card's width: enough to read its corner and to tap it
const WIDEST_STEP = 0.86;

/** Eights come last; the view has already sorted each suit. */
const group = (card) => (rankIn(card) === "8" ? 4 : SUIT_ORDER.indexOf(suitIn(card)));

export function clearHand() {
  hand.replaceChildren();
}

/** Buttons that stay are kept, so that the focus stays too. */
export function showHand(cards, legal, signs) {
  const kept = new Map([...hand.children].map((button) => [button.dataset.move, button]));
  for (const [card, button] of kept) if (!cards.includes(card)) button.remove();
  const fresh = [];
  [...cards]
    .sort((a, b) => group(a) - group(b))
    .forEach((card, place) => {
      const button = kept.get(card) ?? html("button", { "data-move": card }, face(card, signs[rankIn(card)]));
      if (!kept.has(card)) fresh.push(hand.insertBefore(button, hand.children[place] ?? null));
      button.classList.toggle("playable", legal.includes(card));
      button.setAttribute("aria-disabled", !legal.includes(card));
      button.setAttribute("aria-label", cardName(card));
    });
  hand.classList.toggle(
    "choosing",
    cards.some((card) => legal.includes(card)),
  );
  hand.classList.toggle("crowded", cards.length > CROWD);
  setTabStop(hand.querySelector(":focus") ?? hand.querySelector(".playable") ?? hand.firstChild);
  fitHand();
  fresh.forEach((button, place) => glide(button, byId("stock").getBoundingClientRect(), 50 * place));
}

function setTabStop(stop) {
  for (const button of hand.children) button.tabIndex = button === stop ? 0 : -1;
}

function fitHand() {
  if (!hand.firstChild) return;
  const card = hand.firstChild.offsetWidth;
  const room = hand.offsetWidth - card;
  const rows = Math.ceil(hand.children.length / (1 + Math.floor(room / (card * NARROWEST_STEP))));
  const columns = Math.ceil(hand.children.length / rows);
  hand.style.setProperty("--columns", columns);
  hand.style.setProperty("--step", `${Math.min(card * WIDEST_STEP, room / (columns - 1))}px`);
}

addEventListener("resize", fitHand);
hand.addEventListener("focusin", (event) => setTabStop(event.target));
