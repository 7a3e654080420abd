// The form for a new game, and the sheet of rules.

import { describeRules } from "../bot/bot.mjs";
import { all, byId, fill, html, openDialog } from "./dom.mjs";
import { arePlayable, CHOICES, gameNamed, settingsOf } from "./settings.mjs";

const OF_THE_RULES = ["draw", "when", "actions", "sets", "teams"];

export let chosenSettings;
let table; // the level, the players and the target of the game in play
let changes; // that the person has made since the form opened

export function openForm(settings) {
  const { level, players, target } = settings;
  [table, changes] = [{ level, players, target }, {}];
  show(settings);
  openDialog("settings");
}

byId("settings").addEventListener("change", ({ target: { name, value } }) => {
  if (name === "rules") return show(withChoices(value));
  const change = changeFor(chosenSettings, name, value);
  Object.assign(changes, change);
  show({ ...chosenSettings, ...change });
});

/** Teams bring their table with them. */
function changeFor(settings, name, value) {
  const needsFour = name === "teams" && !arePlayable({ ...settings, teams: value });
  return { ...(needsFour && { players: "4" }), [name]: value };
}

/** Another game keeps the table, unless it states its own, and every change that it can be played with. */
function withChoices(name) {
  const { players, target } = describeRules(gameNamed(name).rules).options;
  const stated = { ...(players !== 2 && { players: String(players) }), ...(target && { target: String(target) }) };
  let settings = settingsOf(name);
  for (const [setting, value] of Object.entries({ ...table, ...stated, ...changes })) {
    if (settings[setting] !== null && arePlayable({ ...settings, [setting]: value }))
      settings = { ...settings, [setting]: value };
  }
  return settings;
}

function show(settings) {
  chosenSettings = settings;
  const [{ title, note }, own] = [gameNamed(settings.rules), settingsOf(settings.rules)];
  const isChanged = OF_THE_RULES.some((name) => settings[name] !== own[name]);
  byId("game").value = settings.rules;
  fill(
    "game-note",
    isChanged ? `${title}, with your changes below. “How to play” has the rules as you set them.` : note,
  );
  // An address may have a target that the form does not offer.
  const other = byId("other-target");
  other.hidden = CHOICES.target.includes(settings.target);
  other.firstChild.value = other.hidden ? "" : settings.target;
  other.lastChild.textContent = `To ${settings.target}`;
  for (const input of all("#settings input")) {
    const { name, value } = input;
    input.closest("fieldset").hidden = settings[name] === null;
    input.checked = settings[name] === value;
    input.disabled =
      ["players", "teams"].includes(name) && !arePlayable({ ...settings, ...changeFor(settings, name, value) });
  }
}

export function showRules(title, rules) {
  const parts = Object.entries(describeRules(rules).words).map(([head, text]) => [html("h3", head), html("p", text)]);
  fill("rules-title", `The rules: ${title}`);
  fill("rules-text", parts);
  openDialog("rules");
}
