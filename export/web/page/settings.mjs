// The settings form, and the rules that it stands for. The address keeps them: ?players=3&target=none

import { byId } from "./dom.mjs";

const form = byId("settings").querySelector("form");
const ACTION_SIGNS = { off: {}, J: { 2: "+2", A: "reverse", J: "skip" }, Q: { 2: "+2", A: "reverse", Q: "skip" } };

/** Show the address's settings in the form; one that the form does not offer stays at its default. */
export function restoreSettings() {
  form.reset();
  const query = new URLSearchParams(location.search);
  for (const input of form.querySelectorAll("input")) {
    if (query.get(input.name)?.toLowerCase() === input.value.toLowerCase()) input.checked = true;
  }
}

export function keepSettings() {
  const query = new URLSearchParams(location.search);
  query.delete("seed");
  for (const [name, value] of new FormData(form)) query.set(name, value);
  history.replaceState(null, "", `?${query}`);
}

export function chosenSettings() {
  const { players, target, draw, when, actions } = Object.fromEntries(new FormData(form));
  const presets = ["online", draw === "one" && "draw_one", actions !== "off" && "online_actions"];
  const rules = {
    preset: presets.filter(Boolean).join("+"),
    players: Number(players),
    target: target === "none" ? null : Number(target),
  };
  if (when === "choice") rules.voluntary_draw = true;
  if (actions === "Q") rules.effects = { J: null, Q: { skip: true } };
  return { rules, signs: ACTION_SIGNS[actions] };
}
