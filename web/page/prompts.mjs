// What the person is to do, why a move is not allowed, and how a hand came out.

import { sum } from "../bot/arithmetic.mjs";
import { codeOf } from "../bot/cards.mjs";
import { findCard } from "../bot/fields.mjs";
import { answers, canDraw, hasDrawnEnough, matches } from "../bot/legal.mjs";
import { retrace } from "./story.mjs";
import { capitalised, cardCount, eitherOf, rankIn, YOU } from "./words.mjs";

const MUST_PLAY = "You must play the card you drew.";
const NO_SPECIAL_FINISH = "You cannot go out on a wild card or a card with an effect.";

const mustPlay = ({ drawn }, legal, { options }) => options.drawn_card === "must_play" && legal.includes(drawn);

export function verdict({ done, winners, result }, words) {
  const [seats, stake] = done ? [winners, "game"] : [result.winners, "hand"];
  const { teams, players } = words.options;
  if (teams && seats.length === players) return `The teams share the ${stake}`;
  if (teams) return `${seats.includes(YOU) ? "Your" : "The other"} team wins the ${stake}`;
  return `${words.seatsDo(seats, "wins", seats.length > 1 ? "share" : "win")} the ${stake}`;
}

export const addition = (terms) => (terms.length > 1 ? `${terms.join(" + ")} = ${sum(terms)}` : `${sum(terms)}`);

/** How the hands' `totals` become its points. */
export function scoring({ points, winners }, totals, words) {
  const { teams, scoring: way } = words.options;
  if (way === "penalty") {
    const own = totals.filter((_, seat) => seat % 2 === YOU);
    const charged = teams ? `their own team's cards, which for you is ${addition(own)}` : "their own cards";
    return `Everyone is charged ${charged}, and the ${teams ? "lower" : "lowest"} total wins the game.`;
  }
  const seat = winners.includes(YOU) ? YOU : winners[0];
  const others = totals.filter((_, each) => (teams ? (each - seat) % 2 : each !== seat));
  const less = (sum(others) - points[seat]) / (teams ? 1 : others.length);
  const who = teams ? `${seat % 2 ? "The other" : "Your"} team scores` : words.seatsDo([seat], "scores", "score");
  const whose = teams
    ? "its opponents'"
    : others.length > 1
      ? "the others'"
      : seat === YOU
        ? `${words.seats[1]}'s`
        : "your";
  if (!less) return `${who} ${whose} cards: ${addition(others)}.`;
  const terms = teams ? [sum(others)] : others;
  const differences = terms.map((total) => (terms.length > 1 ? `(${total} − ${less})` : `${total} − ${less}`));
  return `${who} ${whose} cards, less the ${less} in ${teams ? "its own hands" : "hand"}: ${differences.join(" + ")} = ${points[seat]}.`;
}

export function prompt(game, view, table, legal, words) {
  if (game.result) return `${verdict(game, words)}.`;
  if (game.player !== YOU) return `${words.seats[game.player]} is playing…`;
  if (view.decision === "suit") return "Name a suit.";
  if (view.decision === "call") return `Call “${words.call(view.hand.length)}”, or risk a penalty.`;
  if (view.decision === "catch") return "No call was made. Will you catch it?";
  if (view.decision === "set") return `Add another ${words.rank(view.top)}, or end the set.`;
  if (mustPlay(view, legal, words)) return MUST_PLAY;
  const canPlay = legal.some((move) => move in words.cards);
  if (game.penalty && !canDraw(table))
    return `Nothing is left to draw, so ${canPlay ? "answer the penalty, or " : ""}let it lapse.`;
  if (game.penalty) return `${canPlay ? "Answer the penalty, or" : "You must"} draw ${cardCount(game.penalty)}.`;
  if (hasDrawnEnough(table)) {
    return canPlay ? "Play the card you drew, or pass." : "The card you drew cannot be played, so pass.";
  }
  if (canPlay) return `Your turn: play a card${legal.includes("draw") ? ", or draw" : ""}.`;
  return legal.includes("draw") ? "You cannot play, so draw." : "You can neither play nor draw, so pass.";
}

/** In place of a hint's reason, where there is no choice. */
export function onlyMove(move, { decision, penalty }, words) {
  if (move in words.cards) return `${capitalised(words.card(move))} is the only card that you can play.`;
  if (penalty) return "You hold no card that answers the penalty, so you have to take it.";
  if (move === "draw") return "None of your cards can be played, so you have to draw.";
  return decision === "turn" ? "You can neither play nor draw, so you have to pass." : "There is no other move.";
}

/** Of a move that is not legal. */
export function refusal(move, game, words) {
  const view = game.view(YOU);
  if (game.result) return "The hand is over.";
  if (game.player !== YOU) return `It is not your turn: ${words.seats[game.player]} is playing.`;
  if (view.decision === "suit") return "Name a suit first.";
  if (view.decision === "call" || view.decision === "catch") return `First choose whether to ${view.decision}.`;
  if (mustPlay(view, game.legalMoves(), words)) return MUST_PLAY;
  const { table } = retrace(view);
  if (move in words.cards) return cardRefusal(move, view, table, words);
  if (view.decision === "set") return "You cannot draw during a set.";
  if (game.penalty) return `You cannot pass with ${cardCount(game.penalty)} to draw.`;
  const { max_draws, drawn_card } = words.options;
  const afterDrawing = max_draws && drawn_card !== "ends_turn" ? "after drawing, or " : "";
  if (move === "pass") return `You may pass only ${afterDrawing}if you can neither play nor draw.`;
  if (hasDrawnEnough(table)) return `You may draw only ${cardCount(max_draws)} in a turn.`;
  return canDraw(table) ? "You may draw only if you cannot play." : "There is nothing left to draw.";
}

function cardRefusal(code, view, table, words) {
  const [{ rules, top, suit, penalty }, card] = [table, findCard(code)];
  const name = code === "JK" ? "The joker" : capitalised(words.card(code));
  if (view.decision === "set") {
    return rankIn(code) === rankIn(view.top)
      ? NO_SPECIAL_FINISH
      : `Only ${words.anyOfRank(view.top)} can join this set.`;
  }
  if (penalty) {
    if (answers(rules, top, card)) return NO_SPECIAL_FINISH;
    const others = rules.cards.filter((each) => answers(rules, top, each) && (each !== top || rules.copies[top] > 1));
    const ranks = [...new Set(others.map((each) => words.anyOfRank(codeOf(each))))];
    if (ranks.includes(words.anyOfRank(code))) return `${name} cannot answer this penalty.`;
    return `${ranks.length ? `Only ${eitherOf(ranks)}` : "No card"} can answer this penalty.`;
  }
  if (hasDrawnEnough(table) && code !== view.drawn) return "After drawing, you may play only the card you drew.";
  if (matches(rules, top, suit, card)) return NO_SPECIAL_FINISH;
  if (rules.wild[card]) return "A wild card cannot go on a wild card.";
  const wanted = [words.suits[view.suit], ...(rules.wild[top] ? [] : [words.anyOfRank(view.top)])];
  return `${name} does not match: ${rules.wild[top] ? `${wanted} were named` : `it takes ${eitherOf(wanted)}`}.`;
}
