// A game's settings, the rules that they stand for, and the address that names them: ?rules=switch&players=3&seed=7

import { describeRules, Game } from "../bot/bot.mjs";
import { all } from "./dom.mjs";
import { GAMES, USUAL } from "./offered.mjs";
import { eitherOf } from "./words.mjs";

/** Each setting's values: those that the form offers. */
export const CHOICES = { rules: GAMES.map((game) => game.name) };
for (const { name, value } of all("#settings input[value]")) (CHOICES[name] ??= []).push(value);

const USUAL_PACE = 850; // milliseconds before a bot's move
const OTHER_PEOPLES = /^(utm_.*|fbclid|gclid|ref)$/; // added to a link by whoever passed it on

const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const digits = (text) => (/^\d+([_, ]\d{3})*$/.test(text.trim()) ? text.replace(/\D/g, "") : null);

export const gameNamed = (name) => GAMES.find((game) => game.name === name);

/** Those of a game as it comes. A setting that does not apply to it is null. */
export function settingsOf(name, level = "hard") {
  const { rules, actions } = gameNamed(name);
  const { players, target, max_draws, voluntary_draw } = describeRules(rules).options;
  const table = name === USUAL.rules ? USUAL : { players, target };
  return {
    rules: name,
    level,
    players: String(table.players),
    target: String(table.target ?? "none"),
    draw: { null: "until", 1: "one" }[max_draws] ?? null,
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

export function arePlayable(settings, seed) {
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
  const given = [...new URLSearchParams(search)].filter(([key]) => !OTHER_PEOPLES.test(key));
  const seen = new Set();
  // The game comes first, since the others change it.
  for (const [key, value] of given.sort(([a], [b]) => (plain(b) === "rules") - (plain(a) === "rules"))) {
    const name = plain(key);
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
  const choice = target ? String(Number(target)) : CHOICES[name].find((each) => plain(each) === plain(value));
  if (!choice) return `it should be ${name === "rules" ? "one of those under New game" : eitherOf(CHOICES[name])}`;
  const settings = name === "rules" ? settingsOf(choice) : { ...read.settings, [name]: choice };
  const { title } = gameNamed(settings.rules);
  if (read.settings[name] === null || !arePlayable(settings)) return `${title} cannot be played so`;
  read.settings = settings;
}
