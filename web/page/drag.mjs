// A card can be dragged out of the hand, by finger or mouse. Letting go anywhere above the hand plays it.

import { byId, html } from "./dom.mjs";

const SLACK = 10; // pixels that a tap may wander

export function listenToDrags(play) {
  const hand = byId("hand");
  let drag = null;
  let wasDragged = false;
  const isOverTable = (event) => event.clientY < hand.getBoundingClientRect().top;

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
  addEventListener("pointercancel", drop);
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
