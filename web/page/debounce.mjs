// One press is one act. The second half of a double tap, and a held key's repeats, would land on whatever came next.

const REPEAT_MS = 450;
const REPEAT_PIXELS = 24;

export function debouncePresses() {
  let last = null; // the latest tap that pressed a button

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function onClick(event) {
    if (!event.detail) return; // from a key
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const button = event.target.closest("button");
    const isRepeat = last && Math.hypot(x - last.x, y - last.y) < REPEAT_PIXELS && time - last.time < REPEAT_MS;
    if (isRepeat && !(button === last.button && button.hasAttribute("data-repeats"))) swallow(event);
    else last = button && { button, x, y, time };
  }

  addEventListener("click", onClick, true);
  addEventListener("keydown", (event) => event.repeat && /^(Enter|Escape|.)$/.test(event.key) && swallow(event), true);
}
