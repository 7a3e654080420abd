// Lenient reading: fits a site's events, which may be partial, to the position that it states. The position wins.
// envs/views/lenient.py is the twin.

import { clip, sum } from "./arithmetic.mjs";
import { copiesOf, rankOf, suitOf } from "./cards.mjs";
import { COULD_RECYCLED, COULD_SUIT, DRAW, JOKER, LIKELY_SUIT, MAX_CARDS, MAX_SCORE, PASS } from "./constants.mjs";
import { refuse, ViewError } from "./fields.mjs";
import { followRules, Replay } from "./replay.mjs";
import { NO_EFFECT } from "./rules.mjs";
import { checkPublicState, extraCard } from "./strict.mjs";
import { Table } from "./table.mjs";

/** Whatever the view says, no more cards are in play than the deck has, and nobody has reached the target. */
export function withinTheRules(stated, faults) {
  let { rules, seat, top, drawn, starter } = stated;
  if (!faults.check(rules.copies[top], "top", "a card of the deck")) {
    const isLike = (card) => (rules.wild[card] ? rules.wild[top] : suitOf(card) === suitOf(top));
    top = rules.cards.find((card) => !stated.hand.includes(card) && isLike(card)) ?? rules.cards[0]; // it stands in
  }
  const placed = copiesOf([top]);
  const hand = stated.hand.filter((card) => placed[card]++ < rules.copies[card]);
  const sizes = stated.sizes.map((_, each) => (each === seat ? hand.length : 0));
  for (const [each, size] of stated.sizes.entries()) {
    if (each !== seat) sizes[each] = Math.min(size, rules.cards.length - 1 - sum(sizes));
  }
  faults.check(hand.length === stated.hand.length, "hand", "cards that the deck has beside the top card");
  faults.check(`${sizes}` === `${stated.sizes}`, "hand_sizes", "sizes that fit the hand and the deck");
  if (!faults.check([null, ...hand].includes(drawn), "drawn", "a card of the hand")) drawn = null;
  if (starter !== null && !faults.check(rules.copies[starter], "starter", "a card of the deck")) starter = null;
  const most = rules.target ? rules.target - 1 : MAX_SCORE;
  const capped = (score, each) => (faults.check(score <= most, `scores.${each}`, `at most ${most}`) ? score : most);
  return { ...stated, top, hand, sizes, drawn, starter, scores: stated.scores.map(capped) };
}

/** Between two players a reverse does nothing, once the other one has moved straight after one. */
export function asPlayed({ rules, events, seat, decision }) {
  const moves = [...events.filter((event) => event.type !== "reshuffle"), { seat, type: decision }];
  const follows = (next, { card, seat }) =>
    rules.effect[card]?.reverse && next.seat !== seat && ["play", "draw", "turn"].includes(next.type);
  if (rules.players > 2 || !moves.slice(1).some((next, place) => follows(next, moves[place]))) return rules;
  const plain = (effect) => (Object.values(effect).some(Boolean) ? effect : NO_EFFECT);
  return { ...rules, effect: rules.effect.map((effect) => plain({ ...effect, reverse: false })) };
}

/** The table of a view that is `withinTheRules`. `offered` are the site's legal actions, or null. */
export function fitEvidence(stated, offered, faults) {
  const { rules, events, seat, sizes, top, decision } = stated;
  const plays = events.filter((event) => event.type === "play");
  const [hasTurn, leadToTop] = [decision === "turn", (plays.at(-1)?.card ?? stated.starter ?? top) === top];
  const evidence = { ...stated, offered, plays, hasTurn, leadToTop };
  let replay = asAWholeHand(evidence);
  if (!replay) {
    fromAnywhere(evidence, sizes); // only to learn how many cards each event took
    if (!faults.check(!areMisnumbered(evidence), "events", "seats that are numbered as in hand_sizes")) {
      return fitEvidence({ ...stated, events: [] }, offered, faults);
    }
    const before = sizesBefore(events, sizes);
    replay = fromTheDeal(evidence, before) ?? fromAnywhere(evidence, before);
  }
  if (hasTurn && leadToTop) replay.turnTo(seat);
  const seen = replay.table;
  faults.check(leadToTop || !events.length, "events", "this hand's, oldest first, up to the play of the top card");
  faults.check(`${seen.sizes}` === `${sizes}`, "events", "moves that lead to hand_sizes");

  const table = positionOf(evidence, replay, faults);
  for (const [each, size] of sizes.entries()) {
    if (leadToTop && seen.sizes[each] === size) table.history[each] = seen.history[each];
    const row = table.history[each];
    if (!replay.knowsStock) row[COULD_RECYCLED] = size;
    for (const suit of stated.lacks[each]) row[COULD_SUIT + suit] = row[LIKELY_SUIT + suit] = 0;
  }
  const [draws, penalty] = [hasTurn ? drawsInTurn(evidence, replay) : 0, penaltyOf(evidence, replay, faults)];
  const { recycled, passes, moves } = seen;
  return Object.assign(table, { draws, penalty, recycled, passes: leadToTop ? passes : 0, moves });
}

/** If a strict reading would follow the events, and they tell of no penalty or reshuffle that it does not. */
function asAWholeHand(evidence) {
  const { rules, events, seat, starter, hand } = evidence;
  if (starter === null || rules.wild[starter]) return null;
  const table = Table.dealt(rules, (events.find((event) => event.type !== "reshuffle")?.seat ?? seat) - 1, starter);
  try {
    const ours = followRules(table, events);
    checkPublicState(evidence, table);
    let found = 0;
    for (const { type, seat, cards } of ours) {
      const event = events[found];
      if (event?.type === type && event.seat === seat && (event.cards ?? cards) === cards) found += 1;
    }
    const fits = found === events.length && table.player === seat && extraCard(hand, table) === undefined;
    return fits ? new Replay(table) : null;
  } catch (error) {
    if (error instanceof ViewError) return null;
    throw error;
  }
}

/** If the events can be the whole hand, under either way to reshuffle. */
function fromTheDeal({ rules, events, hand, starter, stockSize, hasTurn, leadToTop }, dealt) {
  if (starter === null || !leadToTop) return null;
  if (stockSize === null && dealt.some((size) => size !== rules.hand_size)) return null;
  for (const eager of [false, true]) {
    const replay = startingOn(starter, null, dealt, rules, true).follow(events, hasTurn, eager);
    const { table, knowsStock } = replay;
    if (knowsStock && [null, table.stockSize].includes(stockSize) && extraCard(hand, table) === undefined)
      return replay;
  }
  return null;
}

function fromAnywhere({ rules, events, plays, top, suit, hasTurn }, sizes) {
  // Any card may have lain under the first play, and a wild one says nothing of suits or ranks.
  const start = plays.length ? [rules.cards.find((card) => rules.wild[card]), null] : [top, suit];
  return startingOn(...start, sizes, rules, false).follow(events, hasTurn);
}

function startingOn(top, suit, sizes, rules, isDeal) {
  const possible = sizes.map((size) => clip(size, 0, MAX_CARDS));
  const table = new Table(rules, possible, [top]);
  table.suit = suit ?? table.suit;
  return new Replay(table, isDeal && table.stockSize >= 0, suit !== null || !rules.wild[top]);
}

function sizesBefore(events, sizes) {
  const before = [...sizes];
  for (const { type, seat = 0, cards } of events) before[seat] += (type === "play") - cards;
  return before;
}

/** Whether the events leave the turn with another seat, and are a whole hand only with other seat numbers. */
function areMisnumbered({ rules, events, seat, sizes, hasTurn }) {
  const last = events.findLast((event) => ["play", "draw", "pass"].includes(event.type));
  if (!last || !hasTurn) return false;
  const hasPlayed = last.type === "play" && last.seat === seat && rules.effect[last.card] === NO_EFFECT;
  const isDrawing = last.type === "draw" && last.seat !== seat && !(last.owed || rules.max_draws);
  const isWhole = (shift) =>
    sizesBefore(events, [...sizes.slice(shift), ...sizes.slice(0, shift)]).every((size) => size === rules.hand_size);
  return (hasPlayed || isDrawing) && !isWhole(0) && [...sizes.keys()].some(isWhole);
}

function positionOf(evidence, replay, faults) {
  const { rules, seat, sizes, top, suit, decision, stockSize, plays, leadToTop } = evidence;
  if (evidence.hasTurn && rules.wild[top] && suit === null) {
    faults.check(leadToTop && plays.length && replay.knowsSuit, "suit", "the suit that was named for the top card");
  }
  const [seen, table] = [replay.table, new Table(rules, sizes, [top, ...knownDiscards(evidence, replay, faults)])];
  const counted = replay.knowsStock ? seen.stockSize : youngStock(evidence, table);
  table.faceDown = Math.max(table.stockSize - (stockSize ?? counted), 0);
  table.stockSize -= table.faceDown;
  faults.check((stockSize ?? 0) <= table.stockSize, "stock_size", `at most ${table.stockSize}`);
  const downToOne = [...sizes.keys()].filter((each) => each !== seat && sizes[each] === 1);
  const silent = [evidence.silent, plays.at(-1)?.seat, ...downToOne].find((each) => downToOne.includes(each)) ?? seat;
  table.suit = suit ?? (leadToTop && rules.wild[top] ? seen : table).suit;
  table.direction = evidence.direction ?? seen.direction;
  return Object.assign(table, { decision, player: seat, turn: decision === "catch" ? silent : seat });
}

/** With nothing to tell the stock's size, the hand is as young as the rest allows. */
function youngStock({ rules, seat, sizes, top, drawn, penalty, hasTurn }, { stockSize, pileSize }) {
  const shed = sum(sizes.map((size, each) => Math.max(rules.hand_size - size + (each === seat && drawn !== null), 0)));
  const topWasPlayed = rules.wild[top] || penalty > 0 || !hasTurn;
  return Math.max(stockSize + pileSize - 1 - Math.max(shed, topWasPlayed, pileSize - 1), 0);
}

/** A card that was played and is now elsewhere has been reshuffled, and so have all before it. */
function knownDiscards({ rules, sizes, hand, top, starter, stockSize, gone, plays, leadToTop }, replay, faults) {
  const first = replay.knowsStock ? [starter] : plays.length ? [] : [top];
  const pile = [...first, ...plays.map((play) => play.card)].slice(-replay.table.pileSize);
  const room = rules.cards.length - 1 - sum(sizes) - (stockSize ?? 0);
  const [known, placed] = [[], copiesOf([top, ...hand])];
  for (const card of gone ?? pile.reverse().slice(Number(leadToTop))) {
    if (known.length < room && placed[card]++ < rules.copies[card]) known.push(card);
    else if (!gone) break;
  }
  faults.check((gone?.length ?? 0) <= known.length, "gone", "only cards that can lie under the top card");
  return known;
}

/** The site's moves show if it has dealt the penalty out already. */
function penaltyOf({ seat, top, penalty, offered, hasTurn, leadToTop }, replay, faults) {
  const answers = (action) => action > JOKER || rankOf(action) === rankOf(top);
  if (offered && hasTurn && !(offered.includes(DRAW) && offered.every(answers))) {
    faults.check(!penalty, "penalty", "0, unless legal has just draw and its answers");
    return 0;
  }
  return penalty ?? (leadToTop ? replay.owedBy(seat) : 0);
}

/** If the events may have missed some, the site's moves tell whether any are left. */
function drawsInTurn({ rules, hand, drawn, draws, offered, leadToTop }, { table, knowsStock }) {
  const seen = leadToTop ? table.draws : 0;
  const least = Math.max(draws ?? seen, Number(drawn !== null));
  const isCounted = draws !== null || (seen && (knowsStock || table.moves > seen));
  if (isCounted || !least || least >= (rules.max_draws ?? 0)) return least;
  const most = Math.min(rules.max_draws, hand.length - 1);
  if (!offered && most > 1) {
    refuse("draws", `is needed, since these rules limit them: say how many this turn has had, 1 to ${most}`);
  }
  return offered?.includes(PASS) && !offered.includes(DRAW) ? rules.max_draws : least;
}
