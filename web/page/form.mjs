// The form for a new game, and the sheet of rules.

import { describeRules } from "../bot/bot.mjs";
import { byId, html } from "./dom.mjs";
import { GAMES } from "./offered.mjs";
import { arePlayable, CHOICES, gameNamed, settingsOf } from "./settings.mjs";

const form = byId("settings").querySelector("form");
let chosen;

byId("game").append(...GAMES.map(({ name, title }) => html("option", { value: name }, title)));
form.addEventListener("change", ({ target: { name, value } }) => {
  showSettings(name === "rules" ? settingsOf(value, chosen.level) : { ...chosen, [name]: value });
});

export const chosenSettings = () => chosen;

export function showSettings(settings) {
  chosen = settings;
  byId("game").value = settings.rules;
  byId("game-note").textContent = gameNamed(settings.rules).description;
  // An address may have a target that the form does not offer.
  const other = byId("other-target");
  other.hidden = CHOICES.target.includes(settings.target);
  other.firstChild.value = other.hidden ? "" : settings.target;
  other.lastChild.textContent = `To ${settings.target}`;
  for (const input of form.querySelectorAll("input")) {
    const { name, value } = input;
    input.closest("fieldset").hidden = settings[name] === null;
    input.checked = settings[name] === value;
    input.disabled = name === "players" && !arePlayable({ ...settings, players: value });
  }
}

export function showRules(title, rules) {
  const parts = Object.entries(describeRules(rules).words);
  byId("rules-title").textContent = `The rules: ${title}`;
  byId("rules-text").replaceChildren(
    ...parts.flatMap(([heading, text]) => [html("h3", {}, heading), html("p", {}, text)]),
  );
  byId("rules").showModal();
  byId("rules").firstElementChild.scrollTop = 0;
}
