// The rules in force: from preset names or an object of options to every option, and what it means for each card.

import { CARDS, codeOf, copiesOf, rankOf, suitOf } from "./cards.mjs";
import { DECKS, HOUSE_OPTIONS, JOKER, JOKER_POINTS, MAX_PENALTY, MOST_POINTS, OPTIONS } from "./constants.mjs";
import { PRESETS, RANKS, RULES_VERSION, SUITS } from "./constants.mjs";
import { expected, findCard, findRank, isNone, isObject, readChoice, readFlag, readList } from "./fields.mjs";
import { readObject, readRank, readSuit, readVersion, readWhole, refuse, splitNumbers, splitSuits } from "./fields.mjs";

const RULES_KEYS = [...Object.keys(OPTIONS), "preset", "presets", "version", "description"];
export const EFFECT_FLAGS = ["stacks", "cancels", "skip", "reverse", "again"];
export const NO_EFFECT = { draw: 0, stacks: false, cancels: false, skip: false, reverse: false, again: false };
const ENTRY_READERS = { effects: readEffect, points: readPoints }; // the options that go by rank or card

/** The options under their own names, with `cards` (the sorted deck), tables by card, `sides` and `house_rules`. */
export function readRules(source, changes = {}) {
  const rules = Object.assign(readOptions(source), changes);
  rules.decks ??= rules.players <= 5 ? 1 : 2;
  rules.hand_size ??= rules.players === 2 ? 7 : 5;
  const deckRanks = RANKS.filter((_, rank) => DECKS[rules.deck].includes(rank));
  const absent = rules.ranks?.find((rank) => !deckRanks.includes(rank));
  if (absent) refuse("rules.ranks", `deck ${rules.deck} has no ${absent}`);
  if (rules.ranks?.length === deckRanks.length) rules.ranks = null;
  rules.suits ??= [...SUITS];
  const isKept = (card) =>
    card === JOKER ||
    (rules.suits.includes(SUITS[suitOf(card)]) && (rules.ranks ?? RANKS).includes(RANKS[rankOf(card)]));
  rules.cards = [];
  for (const card of DECKS[rules.deck].filter(isKept))
    for (let copy = 0; copy < rules.decks; copy++) rules.cards.push(card);
  rules.copies = copiesOf(rules.cards);
  rules.wild = CARDS.map((card) => card === JOKER || RANKS[rankOf(card)] === rules.wild_rank);
  rules.effect = CARDS.map((card) => (rules.copies[card] && entryOf(card, rules.effects)) || NO_EFFECT);
  rules.sides = rules.teams ? 2 : rules.players; // seat `s` plays for side `s % sides`
  refuseContradictions(rules);
  for (const name of idleOptionsOf(rules)) rules[name] = OPTIONS[name].default;
  settleWildPoints(rules);
  rules.house_rules = houseRulesOf(rules);
  return rules;
}

/** A card's own entry, or else its rank's. */
function entryOf(card, entries) {
  return codeOf(card) in entries ? entries[codeOf(card)] : entries[RANKS[rankOf(card)]];
}

export const isSpecial = (rules, card) => rules.wild[card] || rules.effect[card] !== NO_EFFECT;

/** Whether it goes back into the stock when it is turned up as the starter. */
export const cannotStart = (rules, card) => (rules.starter === "plain" ? isSpecial(rules, card) : rules.wild[card]);

export const pointsOf = (rules, card) => entryOf(card, rules.points) ?? usualPoints(rules, card);
export const ownPoints = (rules, card) =>
  pointsOf(rules, card) === usualPoints(rules, card) ? null : pointsOf(rules, card);

function usualPoints(rules, card) {
  if (card === JOKER) return JOKER_POINTS;
  return rules.wild[card] ? rules.wild_points : Math.min(rankOf(card) + 1, 10);
}

/** Those that would change nothing. */
function idleOptionsOf(rules) {
  const having = (test) => CARDS.filter((card) => rules.effect[card] !== NO_EFFECT && test(rules.effect[card]));
  const [draws, answers] = [having(({ draw }) => draw), having(({ stacks, cancels }) => stacks || cancels)];
  const isWild = (card) => rules.wild[card];
  const ofOneRank = new Set([...draws, ...answers].map(rankOf)).size === 1 && !answers.some(isWild);
  const drawsUntilOneFits = !rules.voluntary_draw && !rules.max_draws && rules.finish_on_special;
  const isIdle = {
    max_draws: rules.drawn_card === "ends_turn",
    starter: having(Boolean).every(isWild),
    drawn_card: rules.drawn_card === "must_play" && drawsUntilOneFits,
    stacking: !draws.length || !answers.length || ofOneRank,
    penalty_ends_turn: !draws.length,
  };
  return Object.keys(isIdle).filter((name) => isIdle[name]);
}

/** Make `wild_points` what most cards of the wild rank count, by either option. */
function settleWildPoints(rules) {
  const cards = rules.cards.filter((card) => card !== JOKER && rules.wild[card]);
  const points = cards.map((card) => pointsOf(rules, card));
  const often = (value) => points.filter((other) => other === value).length;
  rules.wild_points = points.reduce((mode, value) => (often(value) > often(mode) ? value : mode));
  const odd = cards.flatMap((card, at) => (pointsOf(rules, card) === points[at] ? [] : [[codeOf(card), points[at]]]));
  rules.points = { ...rules.points, ...Object.fromEntries(odd) };
}

/** The names of those that are in force, with `again` if a card has that effect. */
function houseRulesOf(rules) {
  const names = HOUSE_OPTIONS.filter((name) => rules[name] !== OPTIONS[name].default);
  if (rules.effect.some(({ again }) => again)) names.push("again");
  if (rules.cards.some((card) => ownPoints(rules, card))) names.push("points");
  return names;
}

function refuseContradictions(rules) {
  const inDeck = (key) => rules.cards.some((card) => key === codeOf(card) || key === RANKS[rankOf(card)]);
  if (!inDeck(rules.wild_rank)) refuse("rules.wild_rank", `deck ${rules.deck} has no ${rules.wild_rank}`);
  for (const [key, effect] of Object.entries(rules.effects)) {
    if (effect && !inDeck(key)) refuse(`rules.effects.${key}`, `deck ${rules.deck} has no ${key}`);
  }
  if (rules.teams && ![4, 6].includes(rules.players)) {
    refuse("rules.teams", `needs 4 or 6 players, not ${rules.players}`);
  }
  const needed = rules.players * rules.hand_size + rules.cards.filter((card) => cannotStart(rules, card)).length + 1;
  if (rules.cards.length < needed) {
    refuse("rules.hand_size", `${rules.players} players need ${needed} cards, but there are ${rules.cards.length}`);
  }
}

/** `source` is `"online+draw_one"`, or options that may start from presets: `{preset: "online", players: 3}`. */
function readOptions(source) {
  const options = Object.fromEntries(Object.entries(OPTIONS).map(([name, option]) => [name, option.default]));
  for (const layer of layersOf(source)) {
    for (const name in layer) {
      const value = layer[name];
      if (!(name in ENTRY_READERS)) options[name] = readOption(name, value);
      else options[name] = isNone(value) ? {} : { ...options[name], ...readCardTable(name, value) };
    }
  }
  return options;
}

export const statesPlayers = (source) => layersOf(source).some((layer) => "players" in layer);

function layersOf(source) {
  if (typeof source === "string") return presetLayers(source, "rules");
  if (!isObject(source)) expected("rules", "preset names or an object of options", source);
  if (source.version !== undefined) readVersion(source.version, "rules.version", RULES_VERSION);
  const { preset, presets, version, description, ...own } = readObject(source, "rules", RULES_KEYS);
  if (preset !== undefined && presets !== undefined) refuse("rules.presets", "give preset or presets, not both");
  const names = preset ?? presets;
  return [...(isNone(names) ? [] : presetLayers(names, preset ? "rules.preset" : "rules.presets")), own];
}

function presetLayers(names, field) {
  return [names]
    .flat()
    .flatMap((name) => (typeof name === "string" ? name.split(/[+,]/) : [name]))
    .map((name) => PRESETS[readChoice(name, field, Object.keys(PRESETS))]);
}

function readOption(name, value) {
  const option = OPTIONS[name];
  const field = `rules.${name}`;
  if (name === "wild_rank") return RANKS[readRank(value, field)];
  if (name === "ranks") return readKept(value, field, readRank, RANKS, 1, splitNumbers);
  if (name === "suits") return readKept(value, field, readSuit, SUITS, 2, splitSuits);
  if (name === "last_card" && (value === null || value === false)) return "none";
  if (option.choices) return readChoice(value, field, option.choices);
  if (typeof option.default === "boolean") return readFlag(value, field);
  return option.default === null && isNone(value) ? null : readWhole(value, field, option.least, option.most);
}

/** A list, or text such as `"5, 6, 7"`, as names in the deck's order. Null keeps them all. */
function readKept(value, field, readOne, names, fewest, split) {
  if (isNone(value) || (typeof value === "string" && /^\s*all\s*$/i.test(value))) return null;
  const places = readList(split(value), field, names.length, readOne);
  const kept = [...names].filter((_, place) => places.includes(place));
  if (kept.length < places.length) refuse(field, "has one twice");
  if (kept.length < fewest) refuse(field, `needs at least ${fewest}`);
  return kept;
}

/** By rank or card. An empty entry is null. */
function readCardTable(name, entries) {
  const example = name === "points" ? '{"A": 15}' : '{"J": {"skip": true}}';
  if (!isObject(entries)) expected(`rules.${name}`, `an object such as ${example}`, entries);
  const table = {};
  for (const [typed, entry] of Object.entries(entries)) {
    const field = `rules.${name}.${typed}`;
    const key = RANKS[findRank(typed)] ?? codeOf(findCard(typed)) ?? refuse(field, "is neither a rank nor a card");
    if (key in table) refuse(field, "is given twice");
    table[key] = isNone(entry) ? null : ENTRY_READERS[name](entry, field);
  }
  return table;
}

function readPoints(entry, field) {
  return readWhole(entry, field, 1, MOST_POINTS);
}

/** An entry is `{draw: 2, stacks: true}`, or in short `"skip"`. One that does nothing becomes null. */
function readEffect(entry, field) {
  const given = readObject(typeof entry === "string" ? { [entry]: true } : entry, field, ["draw", ...EFFECT_FLAGS]);
  const effect = { draw: readWhole(given.draw ?? 0, `${field}.draw`, 0, MAX_PENALTY) };
  for (const flag of EFFECT_FLAGS) effect[flag] = readFlag(given[flag] ?? false, `${field}.${flag}`);
  const others = ["skip", "reverse", "cancels", "again"].filter((flag) => effect[flag]);
  if (effect.draw && others.length) refuse(field, `draw cannot go together with ${others.join(" or ")} on one card`);
  return Object.values(effect).some(Boolean) ? effect : null;
}

/** Keeps what `work` makes of some rules for as long as they are in use. */
export function oncePerRules(work) {
  const known = new WeakMap();
  return (rules) => known.get(rules) ?? known.set(rules, work(rules)).get(rules);
}
