// Keyboard play. Every key presses or focuses a button, so it can do nothing that a finger cannot.

import { all, byId, isDialogOpen } from "./dom.mjs";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

let keysInUse = false; // otherwise the focus is left alone, as its ring would look like advice

export function listenToKeys() {
  addEventListener("pointerdown", () => (keysInUse = false));
  addEventListener("keydown", (event) => {
    keysInUse = true;
    if (event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
    const key = CSS.escape(event.key.toUpperCase());
    const button = all(`button[aria-keyshortcuts="${key}"]`).find((each) => each.offsetParent);
    if (event.key in STEPS) step(STEPS[event.key]);
    else if (button) button.click();
    else return;
    event.preventDefault();
  });
}

function step(direction) {
  const buttons = [...(byId("suits").hidden ? byId("hand") : byId("suits")).children];
  const place = buttons.indexOf(document.activeElement);
  buttons.at(place < 0 ? Math.min(direction, 0) : (place + direction) % buttons.length)?.focus();
}

export function focusOn(control) {
  if (keysInUse) control.focus({ preventScroll: control.id === "hand" });
}

/** After a move the focus rests where Enter does nothing, so that a second press makes no second move. */
export const restFocus = () => focusOn(byId("hand"));
