// Fits a site's events, which may be partial, to the position that it states. envs/views/evidence.py is the twin.

import { sum } from "./arithmetic.mjs";
import { CARDS, copiesOf } from "./cards.mjs";
import { COULD_RECYCLED, COULD_SUIT, DRAW, LIKELY_SUIT, PASS } from "./constants.mjs";
import { settlePenalties, sizesBefore } from "./events.mjs";
import { refuse } from "./fields.mjs";
import { blankHistory } from "./history.mjs";
import { Table } from "./table.mjs";
import { Witness } from "./replay.mjs";

/** `stated` has what the view gives, and null for what it leaves out. The view wins wherever the two differ. */
export function tableFrom(stated, deeds, losses) {
  const { rules, seat, sizes, top, decision } = stated;
  const penalty = settlePenalties(deeds, seat, decision === "turn");
  if (!losses.check(!areMisnumbered(stated, deeds), "events", "seats that are numbered as in hand_sizes")) {
    return tableFrom(stated, [], losses);
  }
  const play = deeds.findLast((deed) => deed.type === "play");
  const isCurrent = (play?.card ?? stated.starter ?? top) === top;
  const witness = (isCurrent && fromTheDeal(stated, deeds)) || fromAnywhere(stated, deeds);
  if (decision === "turn" && isCurrent) witness.turnTo(seat);
  const seen = witness.table;
  losses.check(isCurrent || !deeds.length, "events", "this hand's, oldest first, up to the play of the top card");
  losses.check(`${seen.sizes}` === `${sizes}`, "events", "moves that lead to hand_sizes");
  if (decision === "turn" && rules.wild[top] && stated.suit === null) {
    losses.check(isCurrent && play && witness.knowsSuit, "suit", "the suit that was named for the top card");
  }

  const table = new Table(rules, sizes, knownPile(stated, witness.pile.slice(0, isCurrent ? -1 : undefined)));
  const stockSize = stated.stockSize ?? (witness.counts ? seen.stockSize : youngStock(stated, table));
  table.faceDown = Math.max(table.stockSize - stockSize, 0);
  table.stockSize -= table.faceDown;
  if (witness.counts) table.recycled = seen.recycled;
  for (const [each, size] of sizes.entries()) {
    const row = (table.history[each] =
      isCurrent && seen.sizes[each] === size ? seen.history[each] : blankHistory(size));
    if (!witness.counts) row[COULD_RECYCLED] = size;
    for (const suit of stated.lacks[each]) row[COULD_SUIT + suit] = row[LIKELY_SUIT + suit] = 0;
  }

  losses.check((stated.stockSize ?? 0) <= table.stockSize, "stock_size", `at most ${table.stockSize}`);
  losses.check((stated.gone?.length ?? 0) < table.pileSize, "gone", "only cards that can lie under the top card");

  const lastNamed = isCurrent && rules.wild[top] ? seen.suit : table.suit % 4;
  return Object.assign(table, {
    decision,
    player: seat,
    turn: decision === "catch" ? silentSeat(stated, witness.lastToPlay) : seat,
    suit: stated.suit ?? lastNamed,
    direction: stated.direction ?? seen.direction,
    penalty: stated.penalty ?? (isCurrent ? penalty : 0),
    draws: decision === "turn" ? drawsInTurn(stated, witness, isCurrent ? seen.draws : 0) : 0,
    passes: isCurrent ? seen.passes : 0,
    moves: seen.moves,
  });
}

/** Whether they leave the turn with another seat, and are a whole hand only if the seats are renumbered. */
function areMisnumbered({ rules, seat, sizes, decision }, deeds) {
  const last = deeds.findLast((deed) => ["play", "draw", "pass"].includes(deed.type));
  if (!last || decision !== "turn") return false;
  const hasPlayed = last.type === "play" && last.seat === seat && !Object.values(last.effect).some(Boolean);
  const isDrawing = last.type === "draw" && last.seat !== seat && !(last.owed || rules.max_draws);
  if (!hasPlayed && !isDrawing) return false;
  const [asGiven, ...renumbered] = sizes.map((_, shift) =>
    sizesBefore(deeds, [...sizes.slice(shift), ...sizes.slice(0, shift)]).every((size) => size === rules.hand_size),
  );
  return !asGiven && renumbered.includes(true);
}

/** Of which the events show `seen`. If they may have missed some, the site's moves tell whether any are left. */
function drawsInTurn({ rules, hand, drawn, draws, offered }, witness, seen) {
  const least = Math.max(draws ?? seen, Number(drawn !== null));
  const isCounted = draws !== null || (seen && (witness.counts || witness.table.moves > seen));
  if (isCounted || !least || least >= (rules.max_draws ?? 0)) return least;
  const most = Math.min(rules.max_draws, hand.length - 1);
  if (!offered && most > 1) {
    refuse("draws", `is needed, since these rules limit them: say how many this turn has had, 1 to ${most}`);
  }
  return offered?.includes(PASS) && !offered.includes(DRAW) ? rules.max_draws : least;
}

/** If the deeds can be the whole hand, under either way to reshuffle. */
function fromTheDeal({ rules, sizes, hand, starter, stockSize }, deeds) {
  const dealt = sizesBefore(deeds, sizes);
  if (starter === null || (stockSize === null && dealt.some((size) => size !== rules.hand_size))) return null;
  for (const eager of [false, true]) {
    const witness = new Witness(rules, dealt, starter, { deal: true, eager }).follow(deeds);
    const copies = copiesOf([...hand, ...witness.pile]);
    const agrees = witness.counts && (stockSize ?? witness.table.stockSize) === witness.table.stockSize;
    if (agrees && CARDS.every((card) => copies[card] <= rules.copies[card])) return witness;
  }
  return null;
}

function fromAnywhere({ rules, sizes, top, suit }, deeds) {
  const start = deeds.some((deed) => deed.type === "play") ? [null, {}] : [top, { suit }];
  return new Witness(rules, sizesBefore(deeds, sizes), ...start).follow(deeds);
}

/** Top card first. A card that was played and is now elsewhere has been reshuffled, and so have all before it. */
function knownPile({ rules, sizes, hand, top, stockSize, gone }, played) {
  const room = rules.cards.length - sum(sizes) - (stockSize ?? 0);
  const [pile, placed] = [[top], copiesOf([top, ...hand])];
  for (const card of gone ?? played.reverse()) {
    const fits = pile.length < room && placed[card] < rules.copies[card];
    if (!fits && !gone) break;
    if (!fits) continue;
    pile.push(card);
    placed[card] += 1;
  }
  return pile;
}

/** With nothing to tell the stock's size, the hand is as young as the rest allows. */
function youngStock({ rules, seat, sizes, top, drawn, penalty, decision }, { stockSize, pileSize }) {
  const shed = sum(sizes.map((size, each) => Math.max(rules.hand_size - size + (each === seat && drawn !== null), 0)));
  const topWasPlayed = rules.wild[top] || penalty > 0 || decision !== "turn";
  return Math.max(stockSize - Math.max(Math.max(shed, topWasPlayed) - (pileSize - 1), 0), 0);
}

function silentSeat({ seat, sizes, silent }, lastToPlay) {
  const seats = [...sizes.keys()].filter((each) => each !== seat && sizes[each] === 1);
  return [silent, lastToPlay, ...seats].find((each) => seats.includes(each)) ?? seat;
}
