// A game's settings, the rules that they stand for, and their address: ?rules=switch&players=3&seed=7
/* global offered -- what depends on the policy, from crazy_eights/export/templates/bot.js */

import { describeRules, Game } from "../bot/bot.mjs";
import { bare } from "../bot/fields.mjs";
import { all } from "./dom.mjs";
import { eitherOf } from "./words.mjs";

const { GAMES, HOUSE_RULES, USUAL } = offered;

/** Each setting's values: those that the form offers. */
export const CHOICES = { rules: GAMES.map((game) => game.name) };
for (const { name, value } of all("#settings input[value]")) (CHOICES[name] ??= []).push(value);

const USUAL_PACE = 850; // milliseconds before a bot's move
const TRACKING_KEYS = /^(utm_.*|fbclid|gclid|ref)$/; // added to a link by whoever passed it on

const digits = (text) => (/^\d+([_, ]\d{3})*$/.test(text.trim()) ? text.replace(/\D/g, "") : null);

const onOrOff = (flag) => (flag ? "on" : "off");

export const gameNamed = (name) => GAMES.find((game) => game.name === name);

/** Those of a game as it comes. A setting that does not apply to it is null. */
export function settingsOf(name) {
  const { rules, actions } = gameNamed(name);
  const { players, target, max_draws, voluntary_draw, drawn_card, sets, teams } = describeRules(rules).options;
  const table = name === USUAL.rules ? USUAL : { players, target };
  return {
    rules: name,
    level: "hard",
    players: String(table.players),
    target: String(table.target ?? "none"),
    draw: drawn_card === "ends_turn" ? null : ({ null: "until", 1: "one" }[max_draws] ?? null),
    when: voluntary_draw ? "choice" : "stuck",
    actions,
    sets: HOUSE_RULES ? onOrOff(sets) : null,
    teams: HOUSE_RULES ? onOrOff(teams) : null,
  };
}

export function rulesOf({ rules: name, players, target, draw, when, actions, sets, teams }) {
  const usual = settingsOf(name);
  const table = { players: Number(players), target: target === "none" ? null : Number(target) };
  const rules = { ...gameNamed(name).rules, ...table };
  if (draw !== usual.draw) rules.max_draws = draw === "one" ? 1 : null;
  if (when !== usual.when) rules.voluntary_draw = when === "choice";
  if (sets !== usual.sets) rules.sets = sets === "on";
  if (teams !== usual.teams) rules.teams = teams === "on";
  if (actions === usual.actions) return rules;
  if (actions === "off") return { ...rules, effects: null };
  const preset = `${rules.preset}+online_actions`;
  return actions === "J" ? { ...rules, preset } : { ...rules, preset, effects: { J: null, Q: { skip: true } } };
}

export function arePlayable(settings, seed) {
  try {
    return Boolean(new Game(rulesOf(settings), seed));
  } catch {
    return false;
  }
}

/** A house rule is in it only where it differs from the game's. */
export function addressOf(settings, seed) {
  const own = settingsOf(settings.rules);
  const isStated = ([name, value]) => value && !(["sets", "teams"].includes(name) && value === own[name]);
  return String(new URLSearchParams([...Object.entries(settings).filter(isStated), ["seed", seed]]));
}

/** `{settings, seed, pace}`, whether it `namesAGame`, and a sentence in `unused` for each part that was not used. */
export function readAddress(search) {
  const read = { settings: settingsOf(USUAL.rules), seed: null, pace: USUAL_PACE, namesAGame: false, unused: [] };
  const given = [...new URLSearchParams(search)].filter(([key]) => !TRACKING_KEYS.test(key));
  const seen = new Set();
  // The game comes first, since the others change it. Teams need their players, and other tables no teams.
  const order = ([key, value]) => ({ rules: -2, teams: bare(value) === "on" ? 1 : -1 })[bare(key)] ?? 0;
  for (const [key, value] of given.sort((a, b) => order(a) - order(b))) {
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
