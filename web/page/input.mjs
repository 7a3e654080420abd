// Keys, drags and repeated presses.

import { all, byId, html, isDialogOpen } from "./dom.mjs";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const SLACK = 10; // pixels that a tap may wander
const REPEAT_MS = 450;
const REPEAT_PIXELS = 24;

let keysInUse = false; // otherwise the focus is left alone, as its ring would look like advice

/** Every key presses or focuses a button, so it can do nothing that a finger cannot. */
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

/** A card can be dragged out of the hand, by finger or mouse. Letting go over the table plays it; Esc puts it back. */
export function listenToDrags(play) {
  const hand = byId("hand");
  let drag = null;
  let wasDragged = false;
  const isOverTable = ({ clientX: x, clientY: y }) =>
    y < hand.getBoundingClientRect().top && Boolean(document.elementFromPoint(x, y)?.closest("main"));

  function drop() {
    drag?.ghost?.remove();
    drag?.button.classList.remove("dragged");
    byId("discards").classList.remove("target");
    drag = null;
  }

  addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    drop();
    wasDragged = false;
    const button = event.button === 0 && event.target.closest("#hand button");
    if (button) drag = { button, x: event.clientX, y: event.clientY };
  });
  addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.ghost && Math.hypot(x, y) < SLACK) return;
    drag.ghost ??= lifted(drag.button);
    drag.ghost.style.translate = `${x}px ${y}px`;
    byId("discards").classList.toggle("target", isOverTable(event) && drag.button.matches(".playable"));
  });
  addEventListener("pointerup", (event) => {
    if (!drag || !event.isPrimary) return;
    wasDragged = Boolean(drag.ghost);
    if (wasDragged && isOverTable(event) && drag.button.isConnected) play(drag.button.dataset.move);
    drop();
  });
  function cancel() {
    wasDragged ||= Boolean(drag);
    drop();
  }
  addEventListener("pointercancel", drop);
  addEventListener("blur", cancel);
  addEventListener("keydown", cancel); // any other key acts on the table, so the drag is over too
  // A card that is put back must not count as tapped.
  hand.addEventListener("click", (event) => event.detail && wasDragged && event.stopPropagation(), true);
}

function lifted(button) {
  const { left, top, width } = button.firstChild.getBoundingClientRect();
  const style = `left: ${left}px; top: ${top}px; width: ${width}px`;
  button.classList.add("dragged");
  const ghost = html("div", { id: "ghost", "aria-hidden": true, style }, button.firstChild.cloneNode(true));
  return document.body.appendChild(ghost);
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * For when the table changes under the person's finger. Once the function that it returns is called, presses on what
 * `isAtRisk` do nothing, until there has been none for so many `ms`.
 */
export function guardPresses(isAtRisk, ms) {
  let until = 0;
  const start = () => (until = performance.now() + ms);
  const onClick = (event) => performance.now() < until && isAtRisk(event.target) && start() && swallow(event);
  addEventListener("click", onClick, true);
  return start;
}

/** The second half of a double tap, and a held key's repeats, would land on whatever came next. */
export function debouncePresses() {
  let last = null; // the latest tap that pressed a button

  function onClick(event) {
    if (!event.detail) return; // from a key
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const isRepeat = last && Math.hypot(x - last.x, y - last.y) < REPEAT_PIXELS && time - last.time < REPEAT_MS;
    if (isRepeat) swallow(event);
    else last = event.target.closest("button") && { x, y, time };
  }

  addEventListener("click", onClick, true);
  addEventListener("keydown", (event) => event.repeat && /^(Enter|Escape|.)$/.test(event.key) && swallow(event), true);
}
