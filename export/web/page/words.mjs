// The game in words. The person sits in seat 0.

export const YOU = 0;
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };
const SEAT_NAMES = { 2: ["You", "Bot"], 3: ["You", "West", "East"], 4: ["You", "West", "North", "East"] };

export const rankIn = (card) => card.slice(0, -1);
export const suitIn = (card) => card.at(-1);
export const cardName = (card) => `${RANK_NAMES[rankIn(card)] ?? rankIn(card)} of ${SUIT_NAMES[suitIn(card)]}`;
export const seatName = (seat, players) => SEAT_NAMES[players][seat];
export const cardCount = (count) => `${count} ${count === 1 ? "card" : "cards"}`;
export const percent = (share) => `${Math.round(100 * share)}%`;

/** The latest turn, such as "Bot drew 2 cards, played the 8 of clubs and named hearts." */
export function news({ events, hand_sizes, starter, drawn }) {
  const seat = events.at(-1)?.seat;
  if (seat === undefined) return `The ${cardName(starter)} starts the pile.`;
  if (drawn) return `You drew the ${cardName(drawn)}.`;
  // After a skip the same seat moves again, so its turn starts after its own last play or pass.
  const last = events.length - (events.at(-1).type === "suit" ? 2 : 1);
  const turn = events.slice(1 + events.slice(0, last).findLastIndex((event) => !isDrawBy(seat, event)));
  const cards = turn.reduce((total, event) => total + (event.cards ?? 0), 0);
  const deeds = [cards && `drew ${cardCount(cards)}`, ...turn.map(deed)].filter(Boolean);
  const shuffled = turn.some((event) => event.type === "reshuffle") ? "The discards were reshuffled. " : "";
  const listed = new Intl.ListFormat("en-GB").format(deeds) || "had nothing to draw";
  return `${shuffled}${seatName(seat, hand_sizes.length)} ${listed}.`;
}

const isDrawBy = (seat, event) => event.type === "reshuffle" || (event.type === "draw" && event.seat === seat);

function deed({ type, card, suit }) {
  if (type === "play") return `played the ${cardName(card)}`;
  if (type === "suit") return `named ${SUIT_NAMES[suit]}`;
  return type === "pass" && "passed";
}

export function prompt(game, view, legal) {
  if (game.result) return "The hand is over.";
  if (game.player !== YOU) return `${seatName(game.player, view.scores.length)} is playing…`;
  if (view.decision === "suit") return "Name a suit.";
  if (game.penalty) return `You must draw ${cardCount(game.penalty)}.`;
  const other = ["draw", "pass"].find((move) => legal.includes(move));
  if (!other) return "Your turn: play a card.";
  return legal.length > 1 ? `Your turn: play a card, or ${other}.` : `Nothing matches: ${other}.`;
}

export function advice({ move, probabilities, winChance }, view) {
  const deed =
    view.decision === "suit" ? `name ${move}` : view.hand.includes(move) ? `play the ${cardName(move)}` : move;
  // Training skips forced moves, so there the chance of winning is less to be trusted.
  if (Object.keys(probabilities).length === 1) return `Hint: ${deed}.\nThere is no other move.`;
  if (winChance === null) return `Hint: ${deed}.`;
  const chance = winChance > 0.99 ? "over 99%" : winChance < 0.01 ? "under 1%" : percent(winChance);
  return `Hint: ${deed}.\nChance of winning: ${chance}.`;
}

export function verdict({ done, winners, result, scores }) {
  const seats = done ? winners : result.winners;
  const names = new Intl.ListFormat("en-GB").format(seats.map((seat) => seatName(seat, scores.length)));
  const verb = seats.length > 1 ? "share" : seats[0] === YOU ? "win" : "wins";
  return `${names} ${verb} the ${done ? "game" : "hand"}`;
}
