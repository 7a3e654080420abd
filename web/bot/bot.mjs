// What the bundle offers. bot.d.mts documents it.

import { analysisFor, choiceFor } from "./answers.mjs";
import { ACTION_NAMES } from "./constants.mjs";
import { describeRules } from "./describe.mjs";
import { warnOf } from "./faults.mjs";
import { fetchBytes } from "./fetching.mjs";
import { refuse, ViewError } from "./fields.mjs";
import { Game } from "./game.mjs";
import { Judge } from "./judge.mjs";
import { usualSource } from "./network.mjs";
import { encode } from "./observe.mjs";
import { readPolicy } from "./policy.mjs";
import { readQuestion, readView } from "./reading.mjs";
import { reviewRecord } from "./review.mjs";
import { readRules } from "./rules.mjs";
import { readSettings } from "./settings.mjs";
import { comparerWith } from "./trained.mjs";

const READING = ["legal", "strict"];

/** `views.map(bot.choose)` passes a number in place of options. */
const asked = (options, owner, names) => readSettings(typeof options === "number" ? {} : options, owner, names);

/** `warned` has the fields that have had their warning. */
function readAndWarn(view, settings, warned) {
  const position = readQuestion(view, settings);
  warnOf(position.ignored, warned);
  return position;
}

const warnedWithoutABot = new Set();

function read(view, options, owner) {
  const given = asked(options, owner, READING);
  return Object.keys(given).length ? readAndWarn(view, given, warnedWithoutABot) : readView(view);
}

const legalMoves = (view, options) => read(view, options, "legalMoves").legal.map((action) => ACTION_NAMES[action]);

function observe(view, options) {
  const position = read(view, options, "observe");
  return { ...encode(position), ignored: position.ignored ?? [] };
}

async function loadBot(source, options) {
  const given = readSettings(options, "loadBot", ["level", "brisk", "random", "untrained"]);
  const { level, brisk, untrained = "warn", random = Math.random } = given;
  const { bytes, address } = await fetchBytes(source === undefined ? await usualSource() : source);
  const policy = readPolicy(bytes, address);
  const [judge, player] = [new Judge(policy, { brisk }), new Judge(policy, { brisk, level })];
  const differences = comparerWith(judge);
  const warned = new Set();

  function warnOnce(field, problem) {
    if (!warned.has(field)) console.warn(`${field}: ${problem}`);
    warned.add(field);
  }

  function positionOf(view, settings) {
    const position = readAndWarn(view, settings, warned);
    const [name] = untrained === "ignore" ? [] : differences(position.statedRules);
    const problem = "the policy was not trained on this setting";
    if (name && untrained === "throw") refuse(`rules.${name}`, problem);
    if (name) warnOnce(`rules.${name}`, `${problem}; it may play badly`);
    return position;
  }

  return {
    choose: (view, options) => choiceFor(player, positionOf(view, asked(options, "choose", READING)), random),
    analyse(view, options) {
      const settings = asked(options, "analyse", [...READING, "names"]);
      return analysisFor(judge, positionOf(view, settings), settings.names);
    },
    review: (record, seat = 0, options = {}) =>
      reviewRecord(judge, record, seat, readSettings(options, "review", ["hand", "most", "names"])),
    assess: (observation) => judge.assess(observation),
    untrained: (rules) => differences(readRules(rules)),
    knowsChances: judge.knowsChances,
  };
}

export { ACTION_NAMES, describeRules, Game, legalMoves, loadBot, observe, ViewError };
