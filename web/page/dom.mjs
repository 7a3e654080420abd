// Small helpers for the page.

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const controlFor = (move) => document.querySelector(`[data-move="${move}"]`);
export const isDialogOpen = () => all("dialog[open]").length > 0;

/** Strings stay text, lists are flattened, and `false` stands for nothing. */
const nodesOf = (children) => children.flat(Infinity).filter((child) => child !== false);

/** As in `html("p.quiet", { role: "status" }, "text")`. The classes and the attributes may be left out. */
function element(namespace, name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
  const { style, ...attributes } = children[0]?.constructor === Object ? children.shift() : {};
  if (style) node.style.cssText = style; // a content security policy would refuse the attribute
  for (const [attribute, value] of Object.entries(attributes)) node.setAttribute(attribute, value);
  for (const each of classes) node.classList.add(each);
  node.append(...nodesOf(children));
  return node;
}

export const html = (...parts) => element("1999/xhtml", ...parts);
export const svg = (...parts) => element("2000/svg", ...parts);
export const icon = (name) => svg("svg", { "aria-hidden": true }, svg("use", { href: `#${name}` }));
export const fill = (id, ...children) => byId(id).replaceChildren(...nodesOf(children));

/** Gives `parent` a child for each key, and returns the new ones. The others are not touched. */
export function reconcile(parent, keys, childFor) {
  const spare = [...parent.children];
  const children = keys.map((key) => {
    const found = spare.findIndex((child) => child.key === key);
    return found < 0 ? Object.assign(childFor(key), { key }) : spare.splice(found, 1)[0];
  });
  for (const child of spare) child.remove();
  const added = children.filter((child) => !child.isConnected);
  for (const child of added) parent.insertBefore(child, parent.children[children.indexOf(child)] ?? null);
  return added;
}

export function openDialog(id) {
  byId(id).showModal();
  byId(id).firstElementChild.scrollTop = 0;
}

/** Makes a link save `data` as JSON. */
export function offerFile(id, data) {
  URL.revokeObjectURL(byId(id).href);
  byId(id).href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: "application/json" }));
}

/** Adds a line to the banner above the table, which shows while it has any. */
export function notify(text) {
  if (!all("#notice p").some((line) => line.textContent === text)) byId("notice-text").append(html("p", text));
}

export const clearNotices = () => fill("notice-text");

/** Work that is called off is no error. Any other is shown. */
export async function unlessAborted(signal, work) {
  try {
    await work();
  } catch (error) {
    if (error !== signal.reason) notify(`The bot could not answer (${error.message}). Reload the page to go on.`);
  }
}
