// Shows the table from the person's view, and a hint on it.

import { canDraw } from "../bot/legal.mjs";
import { all, byId, controlFor, fill, html, icon, reconcile } from "./dom.mjs";
import { face } from "./faces.mjs";
import { showHand } from "./hand.mjs";
import { glide } from "./motion.mjs";
import { onlyMove, prompt } from "./prompts.mjs";
import { justDrawn, retrace, tell } from "./story.mjs";
import { capitalised, cardCount, chanceText, DECLINES, percent, SUIT_MOVES, suitIn, YOU } from "./words.mjs";

const MOST_BACKS = 12;
const DISCARDS_SHOWN = 3;

export function clearTable() {
  for (const id of ["hand", "discards", "log", "opponents", "fountain"]) fill(id);
}

/** While the page `isDrawing` for the person, they have no move to make. */
export function showTable(game, words, isDrawing) {
  const view = game.view(YOU);
  const story = retrace(view);
  const legal = game.player === YOU && !isDrawing ? game.legalMoves() : [];
  clearHint();
  byId("table").dataset.state = game.result ? "over" : legal.length ? "yours" : "theirs";
  showSeats(game, view, words);
  showDiscards(view, words);
  showHand(view.hand, legal, justDrawn(story.turns), words);
  showSuit(game, view, words);
  showStock(view, legal);
  showButtons(game, view, story.table, legal, words);
  showSuitButtons(view, legal, words);
  showLog(tell(view, words, story));
  say(isDrawing ? drawing(game) : prompt(game, view, story.table, legal, words));
}

const drawing = (game) => (game.legalMoves()[0] === "draw" ? "Drawing…" : "You cannot play, so the turn passes.");

/** `tone` is `refusing`, `hinting` or nothing. */
export function say(text, tone = "") {
  Object.assign(byId("prompt"), { textContent: text, className: tone });
}

function showSeats(game, view, words) {
  const [yours, ...others] = view.hand_sizes.map((size, seat) => {
    const score = words.options.target !== null && html("b", view.scores[seat], html("span.unit", " pts"));
    const lines = [html("span", words.seats[seat]), score, html(size === 1 ? "small.last" : "small", cardCount(size))];
    const plate = html(seat === game.player && !game.result ? "div.plate.to-act" : "div.plate", lines);
    plate.classList.toggle("your-team", words.options.teams && seat % 2 === YOU);
    return plate;
  });
  const opponents = others.map((plate, place) => html("li", fan(view.hand_sizes[place + 1]), plate));
  const before = all("#opponents .fan").map(({ children }) => children.length);
  fill("you", yours);
  fill("opponents", opponents);
  for (const [place, { children }] of all("#opponents .fan").entries()) {
    [...children].slice(before[place]).forEach((back, order) => glide(back, byId("stock"), 50 * order));
  }
}

function fan(size) {
  const length = Math.min(size, MOST_BACKS);
  const place = (index) => (2 * index - length + 1) / Math.max(length - 1, 6); // from -1 to 1
  const back = (_, index) => html("span.back", { style: `--place: ${place(index)}` });
  return html("div.fan", Array.from({ length }, back));
}

function showDiscards(view, words) {
  const pile = byId("discards");
  const place = view.events.findLastIndex((event) => event.type === "play");
  if (pile.lastChild?.dataset.place === String(place)) return;
  const seat = view.events[place]?.seat;
  const giver = seat === YOU ? (byId("ghost") ?? controlFor(view.top)) : byId("opponents").children[seat - 1];
  const card = face(view.top, words);
  card.dataset.place = place;
  card.style.setProperty("--tilt", `${place < 0 ? 0 : ((place * 7) % 17) - 8}deg`);
  pile.append(card);
  if (pile.children.length > DISCARDS_SHOWN) pile.firstChild.remove();
  pile.setAttribute("aria-label", `Top card: ${words.spoken(view.top)}`);
  glide(card, giver ?? byId("stock"));
}

function showSuit(game, view, words) {
  const badge = byId("suit");
  const isWild = words.cards[view.top].wild;
  const isOpen = isWild && view.decision !== "turn";
  const [emblem, name] = [words.emblem(view.suit), words.suits[view.suit]];
  badge.replaceChildren(icon(isOpen ? "joker" : emblem));
  badge.className = `${isOpen ? "joker" : emblem}${isWild ? " named" : ""}`;
  badge.setAttribute("aria-label", `Suit in play: ${isOpen ? "not named yet" : name}`);
  fill("suit-name", isOpen ? "Wild" : name);
  const direction = byId("direction");
  direction.toggleAttribute("hidden", view.scores.length === 2);
  direction.classList.toggle("reversed", game.direction < 0);
  direction.setAttribute("aria-label", game.direction < 0 ? "Play runs anticlockwise" : "Play runs clockwise");
}

function showStock({ stock_size: size }, legal) {
  const stock = byId("stock");
  stock.classList.toggle("playable", legal.includes("draw"));
  stock.classList.toggle("empty", size === 0);
  stock.setAttribute("aria-label", `Stock: ${cardCount(size)}`);
  fill("stock-size", size);
}

function showButtons(game, view, table, legal, words) {
  const label = (id, text) => (byId(id).firstChild.textContent = text);
  const isAsked = legal.length > 0 && view.decision in DECLINES;
  for (const move of ["draw", "pass"]) {
    byId(move).classList.toggle("idle", !legal.includes(move));
    byId(move).classList.toggle("main", legal.length === 1 && legal[0] === move);
  }
  byId("hint").classList.toggle("idle", !legal.length);
  for (const move of ["call", "catch"]) byId(move).hidden = !legal.includes(move);
  for (const id of ["pass", "hint"]) byId(id).hidden = Boolean(game.result);
  byId("open-result").hidden = !game.result;
  byId("carry-on").hidden = true; // until the result has been seen
  byId("draw").hidden = isAsked || Boolean(game.result);
  label("draw", !legal.length || !game.penalty ? "Draw" : canDraw(table) ? `Draw ${game.penalty}` : "Let it lapse");
  label("pass", isAsked ? DECLINES[view.decision] : "Pass");
  label("call", `${words.call(view.hand.length)}!`);
  for (const id of ["carry-on", "go-on"]) label(id, game.done ? "Play again" : "Next hand");
}

function showSuitButtons({ decision, hand }, legal, words) {
  byId("suits").hidden = decision !== "suit" || !legal.length;
  const buttons = Object.entries(words.suits).map(([suit, name], place) => {
    // A wild card is played whatever the suit, so it counts for none.
    const held = cardCount(hand.filter((card) => suitIn(card) === suit && !words.cards[card].wild).length);
    const emblem = words.emblem(suit);
    const content = [
      icon(emblem),
      html("b", capitalised(name)),
      html("span", held),
      html("kbd", { "aria-hidden": true }, place + 1),
    ];
    const about = { "aria-description": `You hold ${held}`, "aria-keyshortcuts": place + 1 };
    return html(`button.${emblem}`, { "data-move": SUIT_MOVES[suit], ...about }, content);
  });
  fill("suits", buttons);
}

/** Each turn since the person's last. Lines that stay are kept, so that a screen reader reads only the new ones. */
function showLog(turns) {
  const log = byId("log");
  const last = turns.findLastIndex(({ seat, isOver }) => seat === YOU && isOver);
  const keys = turns.map(({ text }, place) => `${place} ${text}`).slice(Math.max(last, 0));
  reconcile(log, keys, (key) => html("p", turns[parseInt(key)].text));
  log.classList.remove("long");
  log.classList.toggle("long", log.scrollHeight > log.clientHeight);
  log.scrollTop = log.scrollHeight;
}

/** The move, the reason, and each move's chance of winning. */
export function showHint({ move, moves, reason, chanceOf, winChance, exact }, view, words, level, isFinal) {
  const scrolled = byId("advice").scrollTop; // which is 0 unless this refines a hint
  clearHint();
  controlFor(move).classList.add("hinted");
  // Best first, so a wild card stands with its best suit.
  const firsts = moves.filter((each) => each === moves.find((other) => other.move === each.move));
  // A set is listed in only one of its orders, so its chance belongs on no one card.
  const hasSets = moves.some((each) => each.rest?.length);
  for (const each of winChance !== null && firsts.length > 1 && !hasSets ? firsts : []) {
    controlFor(each.move).append(html("span.odds", { "aria-hidden": true }, percent(each.winChance)));
  }
  // With only wild cards to play, the choice is between the suits.
  const listed = moves.every((each) => each.naming) ? moves.filter((each) => each.move === move) : firsts;
  const label = (each) => (each.move === "pass" && DECLINES[view.decision]) || capitalised(each.name);
  const line = (each) => html("li", moves.length > 1 && `${label(each)} `, html("b", chanceText(each)));
  fill("reason", moves.length > 1 ? reason : onlyMove(move, view, words));
  const assuming = `${level === "master" ? " if you play like Master" : ""}${isFinal ? "" : ", so far"}`;
  fill("chances-title", `Your chance of winning the ${chanceOf}${exact ? ", with best play" : assuming}:`);
  fill("chances-list", winChance !== null && listed.map(line));
  byId("chances").hidden = winChance === null;
  byId("advice").hidden = false;
  byId("advice").scrollTop = scrolled;
  byId("advice").setAttribute("aria-busy", !isFinal);
}

function clearHint() {
  for (const node of all(".odds")) node.remove();
  for (const node of all(".hinted")) node.classList.remove("hinted");
  byId("advice").hidden = true;
}
