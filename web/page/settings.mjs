// A game's settings, the rules that they stand for, their form, and their address: ?rules=switch&players=3&seed=7
/* global offered -- what depends on the policy, from crazy_eights/export/templates/index.html */

import { describeRules, Game } from "../bot/bot.mjs";
import { bare } from "../bot/fields.mjs";
import { all, byId, fill, html, openDialog } from "./dom.mjs";
import { eitherOf } from "./words.mjs";

const { GAMES, USUAL } = offered;

/** Each setting's values: those that the form offers. */
export const CHOICES = { rules: GAMES.map((game) => game.name) };
for (const { name, value } of all("#settings input[value]")) (CHOICES[name] ??= []).push(value);

const USUAL_PACE = 850; // milliseconds before a bot's move
const TRACKING_KEYS = /^(utm_.*|fbclid|gclid|ref)$/; // added to a link by whoever passed it on

const digits = (text) => (/^\d+([_, ]\d{3})*$/.test(text.trim()) ? text.replace(/\D/g, "") : null);

export const gameNamed = (name) => GAMES.find((game) => game.name === name);

/** Those of a game as it comes. A setting that does not apply to it is null. */
function settingsOf(name, level = "hard") {
  const { rules, actions } = gameNamed(name);
  const { players, target, max_draws, voluntary_draw, drawn_card } = describeRules(rules).options;
  const table = name === USUAL.rules ? USUAL : { players, target };
  return {
    rules: name,
    level,
    players: String(table.players),
    target: String(table.target ?? "none"),
    draw: drawn_card === "ends_turn" ? null : ({ null: "until", 1: "one" }[max_draws] ?? null),
    when: voluntary_draw ? "choice" : "stuck",
    actions,
  };
}

export function rulesOf({ rules: name, players, target, draw, when, actions }) {
  const usual = settingsOf(name);
  const table = { players: Number(players), target: target === "none" ? null : Number(target) };
  const rules = { ...gameNamed(name).rules, ...table };
  if (draw !== usual.draw) rules.max_draws = draw === "one" ? 1 : null;
  if (when !== usual.when) rules.voluntary_draw = when === "choice";
  if (actions === usual.actions) return rules;
  if (actions === "off") return { ...rules, effects: null };
  const preset = `${rules.preset}+online_actions`;
  return actions === "J" ? { ...rules, preset } : { ...rules, preset, effects: { J: null, Q: { skip: true } } };
}

function arePlayable(settings, seed) {
  try {
    return Boolean(new Game(rulesOf(settings), seed));
  } catch {
    return false;
  }
}

export function addressOf(settings, seed) {
  return String(new URLSearchParams([...Object.entries(settings).filter(([, value]) => value), ["seed", seed]]));
}

/** `{settings, seed, pace}`, whether it `namesAGame`, and a sentence in `unused` for each part that was not used. */
export function readAddress(search) {
  const read = { settings: settingsOf(USUAL.rules), seed: null, pace: USUAL_PACE, namesAGame: false, unused: [] };
  const given = [...new URLSearchParams(search)].filter(([key]) => !TRACKING_KEYS.test(key));
  const seen = new Set();
  // The game comes first, since the others change it.
  for (const [key, value] of given.sort(([a], [b]) => (bare(b) === "rules") - (bare(a) === "rules"))) {
    const name = bare(key);
    const problem = seen.has(name) ? "it is given twice" : use(read, name, value);
    seen.add(name);
    read.namesAGame ||= name === "seed" || Object.hasOwn(CHOICES, name);
    if (problem) read.unused.push(`“${`${key}=${value}`.slice(0, 60)}” in the address was not used: ${problem}.`);
  }
  return read;
}

/** Returns what is wrong with it, if anything. */
function use(read, name, value) {
  const number = digits(value);
  if (name === "pace") {
    if (number === null || number > 60_000) return "it should be milliseconds, up to 60,000";
    read.pace = Number(number);
  } else if (name === "take") {
    if (number === null) return "it should be a whole number";
    read.settings.take = number;
  } else if (name === "seed") {
    if (number === null || !arePlayable(read.settings, number)) return "a seed is a whole number below 2^63";
    read.seed = String(BigInt(number));
  } else return Object.hasOwn(CHOICES, name) ? choose(read, name, value) : "there is no such setting";
}

function choose(read, name, value) {
  const target = name === "target" && digits(value);
  const choice = target ? String(Number(target)) : CHOICES[name].find((each) => bare(each) === bare(value));
  if (!choice) return `it should be ${name === "rules" ? "one of those under New game" : eitherOf(CHOICES[name])}`;
  const settings = name === "rules" ? settingsOf(choice) : { ...read.settings, [name]: choice };
  const { title } = gameNamed(settings.rules);
  if (read.settings[name] === null || !arePlayable(settings)) return `${title} cannot be played so`;
  read.settings = settings;
}

// The form for a new game, and the sheet of rules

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
