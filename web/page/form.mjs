// The form for a new game, and the sheet of rules.

import { describeRules } from "../bot/bot.mjs";
import { all, byId, fill, html, openDialog } from "./dom.mjs";
import { arePlayable, CHOICES, gameNamed, settingsOf } from "./settings.mjs";

export let chosenSettings;

byId("settings").addEventListener("change", ({ target: { name, value } }) => {
  showSettings(name === "rules" ? settingsOf(value, chosenSettings.level) : { ...chosenSettings, [name]: value });
});

export function showSettings(settings) {
  chosenSettings = settings;
  byId("game").value = settings.rules;
  fill("game-note", gameNamed(settings.rules).description);
  // An address may have a target that the form does not offer.
  const other = byId("other-target");
  other.hidden = CHOICES.target.includes(settings.target);
  other.firstChild.value = other.hidden ? "" : settings.target;
  other.lastChild.textContent = `To ${settings.target}`;
  for (const input of all("#settings input")) {
    const { name, value } = input;
    input.closest("fieldset").hidden = settings[name] === null;
    input.checked = settings[name] === value;
    input.disabled = name === "players" && !arePlayable({ ...settings, players: value });
  }
}

export function showRules(title, rules) {
  const parts = Object.entries(describeRules(rules).words).map(([head, text]) => [html("h3", head), html("p", text)]);
  fill("rules-title", `The rules: ${title}`);
  fill("rules-text", parts);
  openDialog("rules");
}
