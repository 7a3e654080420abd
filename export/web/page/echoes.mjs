// One press is one act. The second half of a double tap, and a held key's repeats, would land on whatever came next.

const ECHO_MS = 450;
const ECHO_PIXELS = 24;

export function ignoreEchoes() {
  let last = null; // the latest tap that pressed a button

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function onClick(event) {
    if (!event.detail) return; // from a key
    const isNear = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < ECHO_PIXELS;
    if (isNear && event.timeStamp - last.timeStamp < ECHO_MS) swallow(event);
    else last = event.target.closest("button") && event;
  }

  addEventListener("click", onClick, true);
  addEventListener("keydown", (event) => event.repeat && /^(Enter|Escape|.)$/.test(event.key) && swallow(event), true);
}
