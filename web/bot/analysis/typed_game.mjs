// Reads a game that a person has typed from one seat, which is seat 0. crazy_eights/analysis/typed_game.py is the
// original.

import { ascending, bestOf, range } from "../arithmetic.mjs";
import { codeOf, copiesOf, rankOf } from "../cards.mjs";
import { ACTION_NAMES, CALL, CATCH, DRAW, JOKER, MAX_CARDS, MAX_SCORE, NAME_SUIT, PASS } from "../constants.mjs";
import { TYPED_GAME_VERSION, TYPED_WORDS as WORDS } from "../constants.mjs";
import { readCard, readList, readVersion, readWhole, refuse, splitCards, splitNumbers, ViewError } from "../fields.mjs";
import { canDraw, hasDrawnEnough, legalActions } from "../legal.mjs";
import { cannotStart, readRules, statesPlayers } from "../rules.mjs";
import { chainOf } from "../search/chain.mjs";
import { Table } from "../table.mjs";
import { viewOf } from "../view.mjs";
import { blocksOf, itemsOf, LineError, SILENT } from "./typed_lines.mjs";

/** The last of the `views` of each hand, with the scores before it, and the `names` by seat. */
export function readTypedGame(text) {
  const blocks = blocksOf(text);
  const source = rulesOf(blocks);
  const [rules, views, last] = [readRules(source), [], blocks.at(-1)];
  if (blocks.length > 1 && !last.turns.length && `${Object.keys(last.fields)}` === "scores")
    scoresIn(blocks.pop(), rules, MAX_SCORE);
  let names = [];
  for (const [handNumber, block] of blocks.entries()) {
    const { where } = Object.values(block.fields)[0] ?? block.turns[0] ?? { where: "line 1" };
    if (handNumber && !rules.target) refuse(where, "a second hand needs a target");
    if (handNumber && views.at(-1).decision !== "over") refuse(where, "the hand before has not ended");
    const missing = ["hand", "starter", ...(handNumber ? ["scores"] : [])].find((field) => !block.fields[field]);
    if (missing) refuse(where, `this hand needs a line '${missing}: ...' before its turns`);
    const reader = readHand(block, rules, names);
    const scores = scoresIn(block, rules, rules.target) ?? Array(rules.players).fill(0);
    views.push(viewOf({ ...reader, source, seat: 0, drawn: reader.draws.at(-1), scores, handNumber }));
    names = reader.names;
  }
  const usual = (seat) => (!seat ? "You" : rules.players === 2 ? "Opponent" : `Player ${seat}`);
  return { views, names: range(rules.players).map((seat) => names[seat] ?? usual(seat)) };
}

function fieldOf({ fields }, name, read) {
  try {
    return fields[name] && read(fields[name].text, name);
  } catch (error) {
    if (error instanceof ViewError || error instanceof LineError) refuse(fields[name].where, error.message);
    throw error;
  }
}

/** Unless it is given, there are as many players as names. */
function rulesOf([first, ...later]) {
  const late = later.flatMap(({ fields }) => ["rules", "players", "target"].flatMap((name) => fields[name] ?? []));
  if (late.length) refuse(late[0].where, `${late[0].label} goes before the first turn`);
  fieldOf(first, "version", (typed) => readVersion(typed, "version", TYPED_GAME_VERSION));
  const labels = [first, ...later].flatMap(({ turns }) => turns.map(({ label }) => label.toLowerCase()));
  const players = Math.max(
    new Set(labels.filter((label) => ![...WORDS.me, ...WORDS.them].includes(label))).size + 1,
    2,
  );
  const checked = (source) => readRules(source) && source;
  const load = (preset) => checked(statesPlayers(preset) ? { preset } : { preset, players });
  let source = fieldOf(first, "rules", load) ?? load("online");
  for (const name of ["players", "target"])
    source = fieldOf(first, name, (typed) => checked({ ...source, [name]: typed })) ?? source;
  return source;
}

function scoresIn(block, rules, limit) {
  return fieldOf(block, "scores", (typed) => {
    if (!rules.target) fail("scores count only in a game to a target; add a line such as 'target: 100'");
    const scores = splitNumbers(typed).map((score) => readWhole(score, "scores", 0, limit - 1));
    if (scores.length !== rules.sides) fail(`expected ${rules.sides} totals, yours first`);
    return range(rules.players).map((seat) => scores[seat % rules.sides]);
  });
}

function fail(problem, Kind = LineError) {
  throw new Kind(problem);
}

class OutOfTurn extends LineError {}

/** Under whichever dealer the most lines make sense. */
function readHand(block, rules, names) {
  const isShort = (cards, card) => copiesOf(cards)[card] > rules.copies[card];
  const hand = fieldOf(block, "hand", (typed) => {
    const cards = readList(splitCards(typed, "hand"), "hand", MAX_CARDS, readCard).sort(ascending);
    if (cards.length !== rules.hand_size) fail(`these rules deal ${rules.hand_size} cards, not ${cards.length}`);
    const extra = cards.find((card) => isShort(cards, card));
    return extra === undefined ? cards : fail(`the deck has no ${rules.copies[extra] ? "other " : ""}${codeOf(extra)}`);
  });
  const starter = fieldOf(block, "starter", (typed) => {
    const card = readCard(typed, "starter");
    if (isShort([...hand, card], card)) fail(`the deck has no ${codeOf(card)} beside those in the hand`);
    return cannotStart(rules, card) ? fail(`${codeOf(card)} cannot start the pile under these rules`) : card;
  });
  const readers = range(rules.players).map((dealer) =>
    new Reader(rules, dealer, starter, hand, names).follow(block.turns),
  );
  const reader = bestOf(readers, ({ error, positions }) =>
    error ? 2 * positions.length + !(error instanceof OutOfTurn) : Infinity,
  );
  const [{ positions, error }, hasNoDeal] = [reader, (position) => !chainOf(position, 0, null)];
  if (positions.length && hasNoDeal(positions.at(-1))) {
    const cause =
      "no deal of the cards agrees with this and the lines before, in which a player who drew could not play";
    refuse(block.turns[positions.findIndex(hasNoDeal)].where, cause);
  }
  if (error) refuse(block.turns[Math.min(positions.length, block.turns.length - 1)].where, error.message);
  return reader;
}

/** `positions` are seat 0's after each line that could be followed, and `error` is the next one's. */
class Reader {
  draws = [];
  events = [];
  actions = [];
  positions = [];
  error = null;

  constructor(rules, dealer, starter, hand, names) {
    Object.assign(this, { rules, dealer, starter, hand: [...hand], names: [...names] });
    this.table = Table.dealt(rules, dealer, starter);
    this.untold = Array(rules.players).fill(0); // cards that were taken for a missed call, and that no line has told of
  }

  follow(lines) {
    const { table, dealer, starter } = this;
    try {
      for (const { label, text } of lines) {
        for (const item of itemsOf(text)) this.#do(label, item);
        while (table.decision === "set" || table.decision === "call") this.#skipAhead();
        const position = {
          table: table.clone(),
          seat: 0,
          hand: [...this.hand],
          past: { dealer, starter, actions: [...this.actions] },
        };
        this.positions.push((this.untold[0] && this.positions.at(-1)) || position);
      }
      this.#requireTold();
    } catch (error) {
      if (!(error instanceof LineError)) throw error;
      this.error = error;
    }
    return this;
  }

  #do(label, { action, count, cards }) {
    const { table, untold } = this;
    const taker = action === DRAW ? untold.findIndex((taken, seat) => taken && this.#is(label, seat)) : -1;
    if (taker >= 0) return this.#take(taker, cards, untold.splice(taker, 1, 0)[0]);
    untold.fill(0, 1);
    if (this.#is(label, 0)) this.#requireTold();
    while (this.#isImplied(label, action)) this.#skipAhead();
    if (table.ending) fail("the hand is over; start the next one with a line 'hand: ...'");
    const seat = table.player;
    if (!this.#is(label, seat)) {
      const whose = !seat ? "your" : this.names[seat] ? `${this.names[seat]}'s` : "another player's";
      fail(`it is ${whose} turn${table.decision === "suit" ? " to name a suit" : ""}`, OutOfTurn);
    }
    if (seat && !WORDS.them.includes(label.toLowerCase())) this.names[seat] ??= label;
    if (action === SILENT && table.decision !== "call") fail("there is no call to make here");
    if (action !== DRAW) return this.#move(action === SILENT ? PASS : action);
    if (seat && cards.length && count === null)
      fail("nobody sees what another player draws; give the number, as in 'draws 2, QH'");
    const drawn = seat ? [] : cards.slice(0, count ?? cards.length);
    this.#draw(seat, drawn, count ?? drawn.length);
    for (const card of cards.slice(drawn.length)) this.#do(label, { action: card });
  }

  /** A whole penalty is one action. Without a `count` there is just one. */
  #draw(seat, cards, count) {
    let taken = 0;
    while (taken < Math.max(count, 1)) {
      if (this.table.player !== seat) fail(`that turn ends after ${taken} of those cards`);
      const more = this.#move(DRAW);
      if (!more) break; // the penalty was forgiven
      this.#take(seat, cards.slice(taken, taken + more), more);
      taken += more;
    }
    if (count && taken !== count) fail(`${taken} cards are drawn here, not ${count}`);
  }

  #take(seat, cards, count) {
    if (seat) return;
    if (cards.length !== count)
      fail(`name the ${count} card${count > 1 ? "s" : ""} that you drew, as in 'draws 5C 9D, 9D'`);
    for (const card of cards) {
      this.#requireUnseen(card);
      this.hand = [...this.hand, card].sort(ascending);
      this.draws.push(card);
    }
  }

  /** Returns how many cards it made anyone take. */
  #move(action) {
    const [{ table }, { player: seat, turn: owner }] = [this, this.table];
    if (action <= JOKER && seat) this.#requireUnseen(action);
    else if (action <= JOKER && !this.hand.includes(action)) fail(`you do not hold ${codeOf(action)}`);
    // Another seat is lent just what suits its action.
    const legal = seat
      ? legalActions(table, action <= JOKER ? [action] : [], action)
      : legalActions(table, this.hand, this.draws.at(-1));
    if (!legal.includes(action)) fail(this.#whyNot(action, seat ? null : legal));
    if (action <= JOKER && !seat) this.hand.splice(this.hand.indexOf(action), 1);
    const events = table.move(action);
    const taken = events.at(-1)?.cards ?? 0;
    this.events.push(...events);
    this.actions.push(action);
    if (action !== DRAW) this.untold[owner] += taken;
    return taken;
  }

  /** Whether something that need not be typed comes before this action. */
  #isImplied(label, action) {
    const [{ table }, isOwn] = [this, this.#is(label, this.table.player)];
    const joins = action === PASS || (action >= 0 && action <= JOKER && rankOf(action) === rankOf(table.top));
    if (table.decision === "set") return !(isOwn && joins);
    if (table.decision === "call") return !(isOwn && action === SILENT);
    if (table.decision === "catch") return !(isOwn && action === CATCH);
    if (table.decision !== "turn" || !table.draws) return false;
    return (hasDrawnEnough(table) || !canDraw(table)) && (!isOwn || (action === DRAW && table.player > 0));
  }

  #skipAhead() {
    this.#move(this.table.decision === "call" ? CALL : PASS);
  }

  #is(given, seat) {
    const label = given.toLowerCase();
    if (WORDS.me.includes(label) || !seat) return WORDS.me.includes(label) && !seat;
    const known = this.names.findIndex((name) => name?.toLowerCase() === label);
    return WORDS.them.includes(label) || (known < 0 ? !this.names[seat] : known === seat);
  }

  #requireTold() {
    if (this.untold[0]) fail("name the cards that you drew for not calling, as in 'me: draws 5C 9D'");
  }

  #requireUnseen(card) {
    const [held, played] = [copiesOf(this.hand)[card], this.table.pile[card]];
    if (this.rules.copies[card] > held + played) return;
    fail(`${codeOf(card)} is ${held ? "in your hand" : played ? "among the discards" : "not in this deck"}`);
  }

  #whyNot(action, own) {
    const [{ decision, penalty, suit }, top] = [this.table, codeOf(this.table.top)];
    if (decision === "suit") return `a suit of the deck must be named for ${top} first, as in '${top} hearts'`;
    const choices = own ? `; you could choose from ${own.map((each) => ACTION_NAMES[each]).join(", ")}` : "";
    if (action > JOKER) return `${ACTION_NAMES[action]} is no move here${choices}`;
    if (penalty) return `${codeOf(action)} is no answer to the penalty of ${penalty} cards`;
    const named = this.rules.wild[this.table.top] ? `, with ${ACTION_NAMES[NAME_SUIT + suit]} named` : "";
    return `${codeOf(action)} cannot be played on ${top}${named}`;
  }
}
