// What the person is to do, and why a move is not allowed.

import { allOf, capitalised, cardCount, eitherOf, rankIn, suitIn, YOU } from "./words.mjs";

const hasDrawnAll = (view, { options }) =>
  view.drawn !== null && options.max_draws !== null && drawsInTurn(view) >= options.max_draws;

function drawsInTurn({ events }) {
  const moves = events.filter(({ type }) => type !== "reshuffle");
  return moves.length - 1 - moves.findLastIndex(({ type, seat }) => type !== "draw" || seat !== YOU);
}

export function verdict({ done, winners, result }, words) {
  const seats = done ? winners : result.winners;
  const verb = seats.length > 1 ? "share" : seats[0] === YOU ? "win" : "wins";
  return `${allOf(seats.map((seat) => words.seats[seat]))} ${verb} the ${done ? "game" : "hand"}`;
}

export function prompt(game, view, legal, words) {
  if (game.result) return `${verdict(game, words)}.`;
  if (game.player !== YOU) return `${words.seats[game.player]} is playing…`;
  if (view.decision === "suit") return "Name a suit.";
  if (view.decision === "call") return `Call “${words.call}”, or risk a penalty.`;
  if (view.decision === "catch") return "No call was made. Will you catch it?";
  const canPlay = legal.some((move) => move in words.cards);
  if (game.penalty) return `${canPlay ? "Answer the penalty, or" : "You must"} draw ${cardCount(game.penalty)}.`;
  if (hasDrawnAll(view, words)) {
    return canPlay ? "Play the card you drew, or pass." : "The card you drew cannot be played, so pass.";
  }
  if (canPlay) return `Your turn: play a card${legal.includes("draw") ? ", or draw" : ""}.`;
  return legal.includes("draw") ? "You cannot play, so draw." : "You can neither play nor draw, so pass.";
}

/** Of a move that is not legal. */
export function refusal(move, game, words) {
  const view = game.view(YOU);
  if (game.result) return "The hand is over.";
  if (game.player !== YOU) return `It is not your turn: ${words.seats[game.player]} is playing.`;
  if (view.decision === "suit") return "Name a suit first.";
  if (view.decision !== "turn") return `First choose whether to ${view.decision}.`;
  if (move in words.cards) return cardRefusal(move, view, words);
  if (game.penalty) return `You cannot pass with ${cardCount(game.penalty)} to draw.`;
  const { max_draws, reshuffle, voluntary_draw } = words.options;
  const afterDrawing = max_draws ? "after drawing, or " : "";
  if (move === "pass") return `You may pass only ${afterDrawing}if you can neither play nor draw.`;
  if (hasDrawnAll(view, words)) return `You may draw only ${cardCount(max_draws)} in a turn.`;
  const hasSource = view.stock_size || (reshuffle && !voluntary_draw && !game.legalMoves().includes("pass"));
  return hasSource ? "You may draw only if you cannot play." : "There is nothing left to draw.";
}

const answersAPenalty = ({ wild, effect }) => !wild && (effect.stacks || effect.cancels);

function cardRefusal(card, view, words) {
  const { cards, options } = words;
  const { top, penalty } = view;
  const name = card === "JK" ? "The joker" : capitalised(words.card(card));
  if (penalty) {
    const canAnswer = (each) => rankIn(each) === rankIn(top) && answersAPenalty(cards[each]);
    const hasAnswers = Object.keys(cards).some((each) => each !== top && canAnswer(each));
    const only = hasAnswers ? `Only ${words.anyOfRank(top)}` : "No card";
    if (!canAnswer(card)) return `${only} can answer this penalty.`;
  } else if (hasDrawnAll(view, words) && card !== view.drawn) {
    return "After drawing, you may play only the card you drew.";
  } else if (cards[card].wild) {
    if (cards[top].wild && !options.wild_on_wild) return "A wild card cannot go on a wild card.";
  } else if (suitIn(card) !== view.suit && rankIn(card) !== rankIn(top)) {
    const wanted = [words.suits[view.suit], ...(cards[top].wild ? [] : [words.anyOfRank(top)])];
    return `${name} does not match: ${cards[top].wild ? `${wanted} were named` : `it takes ${eitherOf(wanted)}`}.`;
  }
  return "You cannot go out on a wild card or a card with an effect.";
}
