// Keyboard play. Every key presses or focuses a button, so it can do nothing that a finger cannot.

import { byId } from "./dom.mjs";
import { controlFor } from "./scene.mjs";

const BUTTONS = { d: "draw", p: "pass", h: "hint", n: "open-settings" };
const SUIT_KEYS = { 1: "clubs", 2: "diamonds", 3: "hearts", 4: "spades" };
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

let keysInUse = false; // otherwise the focus is left alone, as its ring would look like advice

export function listenToKeys() {
  addEventListener("pointerdown", () => (keysInUse = false));
  addEventListener("keydown", (event) => {
    keysInUse = true;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    if (event.key in STEPS) step(STEPS[event.key]);
    else if (key in BUTTONS) byId(BUTTONS[key]).click();
    else if (key in SUIT_KEYS) controlFor(SUIT_KEYS[key]).click();
    else return;
    event.preventDefault();
  });
}

function step(direction) {
  const buttons = [...(byId("suits").hidden ? byId("hand") : byId("suits")).children];
  const place = buttons.indexOf(document.activeElement);
  buttons.at(place < 0 ? Math.min(direction, 0) : (place + direction) % buttons.length)?.focus();
}

/** Put the focus where Enter makes a legal move. */
export function focusAMove(legal) {
  const controls = [...document.querySelectorAll("[data-move]")].filter(({ dataset }) => legal.includes(dataset.move));
  if (keysInUse && !controls.includes(document.activeElement)) controls[0].focus({ preventScroll: true });
}
