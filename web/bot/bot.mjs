// What the bundle offers, and the checks of its options. bot.d.ts documents it.

import { reviewGame } from "./analysis/review.mjs";
import { analysePosition, QUICK, REFINED } from "./analysis/study.mjs";
import { ACTION_NAMES, CARELESS, LAYOUTS, LEVELS } from "./constants.mjs";
import { describeRules } from "./explain.mjs";
import { warnOf } from "./faults.mjs";
import { isObject, quote, refuse, ViewError } from "./fields.mjs";
import { Game } from "./game.mjs";
import { Judge, observed, untrainedOptionsOf } from "./judge.mjs";
import { present, requireShown } from "./layouts.mjs";
import { beforeNaming, namingIn, withSuits } from "./moves.mjs";
import { atOnce, inSlices } from "./pacing.mjs";
import { fetchBytes, OBSERVATION_VERSION, readPolicy, usualSource } from "./policy.mjs";
import { readQuestion, readView } from "./reading.mjs";
import { readRules } from "./rules.mjs";
import { levelsChance, solvedChance } from "./search/level_chance.mjs";
import { mastersAction } from "./search/master.mjs";

export { ACTION_NAMES, describeRules, Game, ViewError };

const LAYOUT_NAMES = LAYOUTS.map(({ name }) => name);
const warnedWithoutABot = new Set();

export async function loadBot(source, options) {
  const given = readSettings(options, "loadBot", ["level", "brisk", "random", "untrained"]);
  const { level = "hard", brisk, untrained = "warn", random = Math.random } = given;
  const { bytes, address } = await fetchBytes(source === undefined ? usualSource() : source);
  const policy = readPolicy(bytes, address);
  const judges = Object.fromEntries(
    Object.keys(CARELESS).map((each) => [each, new Judge(policy, { brisk, level: each })]),
  );
  const judge = judges.hard;
  // Against `master` a chance is between equals, and so is found with the policy in every seat.
  const judgeAt = (name) => judges[name] ?? judge;
  const untrainedOptions = untrainedOptionsOf(judge);
  const warned = new Set(); // the fields that have had their warning

  function positionOf(view, settings) {
    const position = readQuestion(view, settings);
    requireShown(OBSERVATION_VERSION, position.statedRules); // before any warning of untrained rules
    warnOf(position.ignored, warned);
    const [name] = untrained === "ignore" ? [] : untrainedOptions(position.statedRules);
    const [field, problem] = [`rules.${name}`, "the policy was not trained on this setting"];
    if (name && untrained === "throw") refuse(field, problem);
    if (name && !warned.has(field)) {
      console.warn(`${field}: ${problem}; it may play badly`);
      warned.add(field);
    }
    return position;
  }

  function* choosing(view, settings) {
    const [position, own] = [positionOf(view, settings), judgeAt(level)];
    const act = function* (at) {
      return own.choose(at, random, level === "master" ? yield* mastersAction(judge, at) : undefined);
    };
    const choice = yield* choiceFor(act, position, settings.withSuit);
    if (level === "hard" || !judge.knowsChances) return choice;
    const findChance = level === "master" ? solvedChance : levelsChance;
    let chance; // it takes a search, which a site that wants only the move should not wait for
    return {
      ...choice,
      get winChance() {
        return (chance ??= atOnce(findChance(position, choice.action, own, judge)) ?? choice.winChance);
      },
    };
  }

  function analysing(look, view, { names = [], opponent = level, ...settings }) {
    const position = positionOf(view, settings);
    const players = position.table.sizes.map((_, seat) => (seat === position.seat ? judge : judgeAt(opponent)));
    return analysePosition(position, players, look, names, (analysis) => inCallersTerms(analysis, position));
  }

  const reviewing = (look, game, seat, settings) => reviewGame(game, seat, { judgeAt, level, look, ...settings });
  const [ASKED, PACED] = [
    ["names", "opponent"],
    ["signal", "onUpdate"],
  ];
  const REVIEWED = [...ASKED, "hand", "most", "strict"];

  return {
    choose: (view, options) => atOnce(choosing(view, viewSettings(options, "choose", "withSuit"))),
    async chooseAsync(view, options) {
      const settings = viewSettings(options, "chooseAsync", "withSuit", "signal");
      return inSlices(choosing(view, settings), settings);
    },
    analyse: (view, options) => atOnce(analysing(QUICK, view, viewSettings(options, "analyse", ...ASKED))),
    async analyseAsync(view, options) {
      const settings = viewSettings(options, "analyseAsync", ...ASKED, ...PACED);
      return inSlices(analysing(REFINED, view, settings), settings);
    },
    review: (game, seat, options) => atOnce(reviewing(QUICK, game, seat, readSettings(options, "review", REVIEWED))),
    async reviewAsync(game, seat, options) {
      const settings = readSettings(options, "reviewAsync", [...REVIEWED, ...PACED]);
      return inSlices(reviewing(REFINED, game, seat, settings), settings);
    },
    assess: (observation) => judge.assess(observation),
    untrained: (rules) => untrainedOptions(readRules(rules)),
    knowsChances: judge.knowsChances,
    checksum: policy.checksum ?? null,
  };
}

export function legalMoves(view, options) {
  return readWithoutABot(view, viewSettings(options, "legalMoves")).legal.map((action) => ACTION_NAMES[action]);
}

export function observe(view, options) {
  const { observation: name, ...settings } = viewSettings(options, "observe", "observation");
  const version = name ? LAYOUT_NAMES.indexOf(name) : OBSERVATION_VERSION;
  const position = readWithoutABot(view, settings);
  const { observation, mask } = observed(position, version);
  return { observation: present(version, observation), mask, ignored: position.ignored ?? [] };
}

/** With no options, the view's seat need not be the one to act. */
function readWithoutABot(view, settings) {
  if (!Object.keys(settings).length) return readView(view);
  const position = readQuestion(view, settings);
  warnOf(position.ignored, warnedWithoutABot);
  return position;
}

// Answers in the caller's terms: with what was `ignored`, and a wild card with its suit where that is one move

function* choiceFor(act, position, withSuit) {
  const choice = { ...(yield* act(position)), naming: null, ignored: position.ignored };
  const [pairs, moves] = [position.namings?.get(choice.action), withSuits(position, choice.action)];
  if (!(pairs || withSuit) || !namingIn(moves[0])) return choice;
  const spellings = pairs ?? new Map(moves.map((move) => [namingIn(move), choice.move]));
  const { move, action } = yield* act({ ...beforeNaming(position, moves), spellings });
  return { ...choice, move, naming: ACTION_NAMES[action] };
}

function inCallersTerms(analysis, position) {
  const withSuit = (entry) => {
    const card = [...position.spellings].find(([, move]) => move === entry.move)?.[0];
    return { ...entry, move: position.namings?.get(card)?.get(ACTION_NAMES.indexOf(entry.naming)) ?? entry.move };
  };
  return { ...withSuit(analysis), moves: analysis.moves.map(withSuit), ignored: position.ignored };
}

// Options. One that is unknown or of the wrong kind is refused by its name.

const anyOf = (words) => `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`;
const oneOf = (...choices) => [(value) => choices.includes(value), anyOf(choices.map(quote))];
const wholeFrom = (least) => [(value) => Number.isInteger(value) && value >= least, `a whole number from ${least}`];

// A test for each option, and what it asks for
const KINDS = {
  level: oneOf(...LEVELS),
  opponent: oneOf(...LEVELS),
  signal: [(value) => typeof value.throwIfAborted === "function", "an AbortSignal"],
  onUpdate: [(value) => typeof value === "function", "a function"],
  brisk: oneOf(true, false, "auto"),
  random: [(value) => typeof value === "function", "a function"],
  untrained: oneOf("warn", "throw", "ignore"),
  strict: oneOf(true, false),
  withSuit: oneOf(true, false),
  observation: oneOf(...LAYOUT_NAMES),
  legal: [() => true],
  names: [
    (value) => Array.isArray(value) && value.every((name) => typeof name === "string"),
    "a list with a name for each seat",
  ],
  hand: wholeFrom(0),
  most: wholeFrom(1),
};

/** The options that are given, out of `names`. */
function readSettings(options, owner, names) {
  if (options != null && !isObject(options)) {
    throw new TypeError(`the options of ${owner} should be an object, not ${quote(options)}`);
  }
  const read = {};
  for (const name in options) {
    if (!names.includes(name)) throw new TypeError(`${owner} has no option ${quote(name)}; use ${anyOf(names)}`);
    const given = options[name];
    if (given == null) continue;
    const [isRight, wanted] = KINDS[name];
    read[name] = typeof given === "string" && ["level", "opponent"].includes(name) ? given.trim().toLowerCase() : given;
    if (!isRight(read[name])) throw new TypeError(`${name} should be ${wanted}, not ${quote(given)}`);
  }
  return read;
}

/** The options of a function that takes a view. `views.map(bot.choose)` passes a number in their place. */
function viewSettings(options, owner, ...otherNames) {
  return readSettings(typeof options === "number" ? {} : options, owner, ["legal", "strict", ...otherNames]);
}
