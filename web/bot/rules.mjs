// The rules in force: from preset names or an object of options to every option, and what it means for each card.

import { CARDS, codeOf, copiesOf, rankOf, suitOf } from "./cards.mjs";
import { DECKS, JOKER, JOKER_POINTS, MAX_PENALTY, OPTIONS } from "./constants.mjs";
import { PRESETS, RANKS, RULES_VERSION, SUITS } from "./constants.mjs";
import { expected, findCard, findRank, isNone, isObject, readChoice, readFlag, readList } from "./fields.mjs";
import { readObject, readRank, readSuit, readVersion, readWhole, refuse, splitNumbers, splitSuits } from "./fields.mjs";

const RULES_KEYS = [...Object.keys(OPTIONS), "preset", "presets", "version", "description"];
export const EFFECT_FLAGS = ["stacks", "cancels", "skip", "reverse"];
export const NO_EFFECT = { draw: 0, stacks: false, cancels: false, skip: false, reverse: false };

/** The options under their own names, with `cards` (the sorted deck) and tables by card. */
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
  rules.effect = CARDS.map((card) => (rules.copies[card] && effectOf(card, rules.effects)) || NO_EFFECT);
  refuseContradictions(rules);
  return rules;
}

/** A card's own entry, or else its rank's. */
function effectOf(card, effects) {
  return codeOf(card) in effects ? effects[codeOf(card)] : effects[RANKS[rankOf(card)]];
}

export function pointsOf(rules, card) {
  if (card === JOKER) return JOKER_POINTS;
  return rules.wild[card] ? rules.wild_points : Math.min(rankOf(card) + 1, 10);
}

function refuseContradictions(rules) {
  const inDeck = (key) => rules.cards.some((card) => key === codeOf(card) || key === RANKS[rankOf(card)]);
  if (!inDeck(rules.wild_rank)) refuse("rules.wild_rank", `deck ${rules.deck} has no ${rules.wild_rank}`);
  for (const [key, effect] of Object.entries(rules.effects)) {
    if (effect && !inDeck(key)) refuse(`rules.effects.${key}`, `deck ${rules.deck} has no ${key}`);
  }
  const needed = rules.players * rules.hand_size + rules.cards.filter((card) => rules.wild[card]).length + 1;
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
      if (name !== "effects") options[name] = readOption(name, value);
      else options.effects = isNone(value) ? {} : { ...options.effects, ...readEffects(value) };
    }
  }
  return options;
}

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

function readEffects(entries) {
  if (!isObject(entries)) expected("rules.effects", 'an object such as {"J": {"skip": true}}', entries);
  const effects = {};
  for (const [typed, entry] of Object.entries(entries)) {
    const field = `rules.effects.${typed}`;
    const key = RANKS[findRank(typed)] ?? codeOf(findCard(typed)) ?? refuse(field, "is neither a rank nor a card");
    if (key in effects) refuse(field, "is given twice");
    effects[key] = readEffect(entry, field);
  }
  return effects;
}

/** An entry is `{draw: 2, stacks: true}`, or in short `"skip"`. One that does nothing becomes null. */
function readEffect(entry, field) {
  if (isNone(entry)) return null;
  const given = readObject(typeof entry === "string" ? { [entry]: true } : entry, field, ["draw", ...EFFECT_FLAGS]);
  const effect = { draw: readWhole(given.draw ?? 0, `${field}.draw`, 0, MAX_PENALTY) };
  for (const flag of EFFECT_FLAGS) effect[flag] = readFlag(given[flag] ?? false, `${field}.${flag}`);
  if (effect.draw && (effect.skip || effect.reverse || effect.cancels)) {
    refuse(field, "draw cannot go together with skip, reverse or cancels on one card");
  }
  return Object.values(effect).some(Boolean) ? effect : null;
}
