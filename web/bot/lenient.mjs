// Lenient reading: fits a site's events, which may be partial, to the position that it states. The position wins.
// envs/views/lenient.py is the twin.

import { ascending, clip, sum } from "./arithmetic.mjs";
import { copiesOf, rankOf, suitOf } from "./cards.mjs";
import { COULD_RECYCLED, COULD_SUIT, DRAW, JOKER, LIKELY_SUIT, MAX_CARDS, MAX_SCORE, PASS } from "./constants.mjs";
import { refuse, ViewError } from "./fields.mjs";
import { followRules, Replay } from "./replay.mjs";
import { cannotStart, NO_EFFECT } from "./rules.mjs";
import { checkPublicState, extraCard, pastOf } from "./strict.mjs";
import { Table } from "./table.mjs";
import { arePartners } from "./turns.mjs";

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
  const mayHaveDrawn = drawn === null || rules.drawn_card !== "ends_turn";
  if (!faults.check(mayHaveDrawn, "drawn", "null, since a draw ends the turn")) drawn = null;
  if (starter !== null && !faults.check(rules.copies[starter], "starter", "a card of the deck")) starter = null;
  const most = rules.target ? rules.target - 1 : MAX_SCORE;
  const capped = (score, each) => (faults.check(score <= most, `scores.${each}`, `at most ${most}`) ? score : most);
  const given = stated.scores.map(capped);
  const scores = given.map((_, one) => Math.max(...given.filter((_, other) => arePartners(rules, one, other))));
  const areEqual = given.every((score, each) => !score || score === scores[each]);
  faults.check(areEqual, "scores", "the same total for partners");
  return { ...stated, top, hand, sizes, drawn, starter, scores };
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

/** The `table` of a view that is `withinTheRules`, and its `past` if that is whole. `offered` are the site's legal actions, or null. */
export function fitEvidence(stated, offered, faults) {
  const evidence = { ...evidenceOf(stated), offered };
  const { events, seat, sizes, hasTurn, leadToTop } = evidence;
  const whole = wholeHand(stated);
  let replay = whole?.table.player === seat ? new Replay(whole.table) : null;
  const past = replay && !stated.gone && !stated.lacks.flat().length ? whole.past : null;
  if (!replay) {
    if (
      !faults.check(!areMisnumbered(evidence, trialOf(evidence)), "events", "seats that are numbered as in hand_sizes")
    ) {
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
  return { table: Object.assign(table, { draws, penalty, recycled, passes: leadToTop ? passes : 0, moves }), past };
}

/**
 * A `table` and its `past`, if a strict reading would follow the events, and they tell of no penalty or reshuffle that
 * it does not. Unless the view `isCurrent`, only its hand sizes have to agree.
 */
export function wholeHand(evidence, isCurrent = true) {
  const { rules, events, seat, starter, hand, decision } = evidence;
  if (starter === null || cannotStart(rules, starter)) return null;
  const leader = events.find((event) => event.type !== "reshuffle")?.seat ?? seat;
  const dealer = (leader - Table.dealt(rules, 0, starter).player + rules.players) % rules.players;
  const table = Table.dealt(rules, dealer, starter);
  try {
    const ours = followRules(table, events, decision);
    if (isCurrent) checkPublicState(evidence, table);
    let found = 0;
    for (const { type, seat, cards } of ours) {
      const event = events[found];
      if (event?.type === type && event.seat === seat && (event.cards ?? cards) === cards) found += 1;
    }
    const fits =
      found === events.length && `${table.sizes}` === `${evidence.sizes}` && extraCard(hand, table) === undefined;
    return fits ? { table, past: pastOf(evidence, dealer, ours) } : null;
  } catch (error) {
    if (error instanceof ViewError) return null;
    throw error;
  }
}

export function evidenceOf(stated) {
  const { events, top, decision, starter } = stated;
  const plays = events.filter((event) => event.type === "play");
  return { ...stated, plays, hasTurn: decision === "turn", leadToTop: (plays.at(-1)?.card ?? starter ?? top) === top };
}

/** Only to learn how many cards each event took. A first draw may have been the starter's penalty. */
export function trialOf(evidence) {
  const { rules, events, sizes, starter, hasTurn } = evidence;
  if (starter !== null && rules.starter === "acts") {
    const follow = (some) => startingOn(starter, null, sizes, rules, false).letStarterAct().follow(some, hasTurn);
    const copies = events.map((event) => ({ ...event }));
    follow(copies);
    if (sizesBefore(copies, sizes).every((size) => size === rules.hand_size)) return follow(events);
  }
  return fromAnywhere(evidence, sizes);
}

/** If the events can be the whole hand, under either way to reshuffle. */
function fromTheDeal({ rules, events, hand, starter, stockSize, hasTurn, leadToTop }, dealt) {
  if (starter === null || !leadToTop) return null;
  if (stockSize === null && dealt.some((size) => size !== rules.hand_size)) return null;
  for (const eager of [false, true]) {
    const replay = startingOn(starter, null, dealt, rules, true).letStarterAct().follow(events, hasTurn, eager);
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
function areMisnumbered({ rules, events, seat, sizes, hasTurn }, trial) {
  const last = events.findLast((event) => ["play", "draw", "pass"].includes(event.type));
  if (!last || !hasTurn) return false;
  const arePlain = (cards) => cards.every((card) => rules.effect[card] === NO_EFFECT);
  const hasPlayed = last.type === "play" && last.seat === seat && arePlain([last.card, ...trial.earlierInSet]);
  const mayHaveEnded = last.owed || rules.max_draws || rules.drawn_card === "ends_turn";
  const isDrawing = last.type === "draw" && last.seat !== seat && !mayHaveEnded;
  const isWhole = (shift) =>
    sizesBefore(events, [...sizes.slice(shift), ...sizes.slice(0, shift)]).every((size) => size === rules.hand_size);
  return (hasPlayed || isDrawing) && !isWhole(0) && [...sizes.keys()].some(isWhole);
}

function positionOf(evidence, replay, faults) {
  const { rules, seat, sizes, top, suit, decision, stockSize, plays, leadToTop } = evidence;
  if (evidence.hasTurn && rules.wild[top] && suit === null) {
    faults.check(leadToTop && plays.length && replay.knowsSuit, "suit", "the suit that was named for the top card");
  }
  const [seen, setCards] = [replay.table, earlierInSetOf(evidence, replay, faults)];
  const table = new Table(rules, sizes, [top, ...knownDiscards(evidence, replay, setCards, faults)]);
  table.setCards = setCards;
  const counted = replay.knowsStock ? seen.stockSize : youngStock(evidence, table);
  table.faceDown = Math.max(table.stockSize - (stockSize ?? counted), 0);
  table.stockSize -= table.faceDown;
  faults.check((stockSize ?? 0) <= table.stockSize, "stock_size", `at most ${table.stockSize}`);
  const downToOne = [...sizes.keys()].filter((each) => !arePartners(rules, each, seat) && sizes[each] === 1);
  const silent = [evidence.silent, plays.at(-1)?.seat, ...downToOne].find((each) => downToOne.includes(each)) ?? seat;
  table.suit = suit ?? (leadToTop && rules.wild[top] ? seen : table).suit;
  table.direction = evidence.direction ?? seen.direction;
  return Object.assign(table, { decision, player: seat, turn: decision === "catch" ? silent : seat });
}

/** With nothing to tell the stock's size, the hand is as young as the rest allows. */
function youngStock({ rules, seat, sizes, top, drawn, penalty, hasTurn }, { stockSize, pileSize, setCards }) {
  const shed = sum(sizes.map((size, each) => Math.max(rules.hand_size - size + (each === seat && drawn !== null), 0)));
  const startersPenalty = rules.starter === "acts" ? rules.effect[top].draw : 0;
  const inThisTurn = (cannotStart(rules, top) || penalty > startersPenalty || !hasTurn) + setCards.length;
  return Math.max(stockSize + pileSize - 1 - Math.max(shed, inThisTurn, pileSize - 1), 0);
}

function earlierInSetOf({ rules, hand, top, earlierInSet, hasTurn, leadToTop }, replay, faults) {
  const isStated = Boolean(earlierInSet?.length);
  const [cards, placed] = [isStated ? earlierInSet : leadToTop ? replay.earlierInSet : [], copiesOf([top, ...hand])];
  const waits = rules.sets && !hasTurn && !rules.wild[top];
  const fit = waits && cards.every((card) => rankOf(card) === rankOf(top) && placed[card]++ < rules.copies[card]);
  faults.check(fit || !isStated, "earlier_in_set", "cards of the top card's set, while its effects wait");
  return fit ? [...cards] : [];
}

/** A card that was played and is now elsewhere has been reshuffled, and so have all before it. */
function knownDiscards(evidence, replay, setCards, faults) {
  const { rules, sizes, hand, top, starter, stockSize, gone, plays, leadToTop } = evidence;
  const first = replay.knowsStock ? [starter] : plays.length ? [] : [top];
  const pile = [...first, ...plays.map((play) => play.card)].slice(-replay.table.pileSize);
  const room = rules.cards.length - 1 - sum(sizes) - (stockSize ?? 0);
  const [known, placed] = [[], copiesOf([top, ...hand])];
  for (const card of gone ?? pile.reverse().slice(Number(leadToTop))) {
    if (known.length < room && placed[card]++ < rules.copies[card]) known.push(card);
    else if (!gone) break;
  }
  faults.check((gone?.length ?? 0) <= known.length, "gone", "only cards that can lie under the top card");
  const [listed, counted] = [copiesOf(known), copiesOf([])];
  const missing = setCards.filter((card) => ++counted[card] > listed[card]).sort(ascending);
  return [...known, ...missing.slice(0, Math.max(room - known.length, 0))];
}

/** The site's moves show if it has dealt the penalty out already. */
function penaltyOf({ rules, seat, top, penalty, offered, hasTurn, leadToTop }, replay, faults) {
  const answersAny = (card) => rules.stacking === "any" && (rules.effect[card].stacks || rules.effect[card].cancels);
  const answers = (action) => action > JOKER || rankOf(action) === rankOf(top) || answersAny(action);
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
  const most = rules.drawn_card === "ends_turn" ? 1 : Math.min(rules.max_draws, hand.length - 1);
  if (!offered && most > 1) {
    refuse("draws", `is needed, since these rules limit them: say how many this turn has had, 1 to ${most}`);
  }
  return offered?.includes(PASS) && !offered.includes(DRAW) ? rules.max_draws : least;
}
