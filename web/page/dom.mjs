// Small helpers for the page.

export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children); // strings stay text
  return node;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
export const icon = (name) => svg("svg", { "aria-hidden": true }, svg("use", { href: `#${name}` }));

/** Let `node` glide into its place from where `origin`, a rectangle, is. */
export function glide(node, origin, delay = 0) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const end = node.getBoundingClientRect();
  const x = origin.x + origin.width / 2 - end.x - end.width / 2;
  const y = origin.y + origin.height / 2 - end.y - end.height / 2;
  const timing = { duration: 320, delay, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)", fill: "backwards" };
  node.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, timing);
}

export const controlFor = (move) => document.querySelector(`[data-move="${move}"]`);

/** Adds a line to the banner above the table. */
export function notify(text) {
  const lines = byId("notice-text");
  if (![...lines.children].some((line) => line.textContent === text)) lines.append(html("p", {}, text));
  byId("notice").hidden = false;
}

export function clearNotices() {
  byId("notice-text").replaceChildren();
  byId("notice").hidden = true;
}
