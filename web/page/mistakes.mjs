// The kinds of mistake that the person's record tells apart.

import { describeRules } from "../bot/bot.mjs";
import { suitIn } from "./words.mjs";

export const MISTAKES = {
  call: "Missing a call or a catch",
  endgame: "Misplaying an endgame in which both hands are known",
  naming: "Naming the wrong suit",
  drew: "Drawing or passing, where a card was better",
  no_draw: "Playing a card, where drawing or keeping it was better",
  early_wild: "Playing a wild card too soon",
  late_wild: "Holding a wild card too long",
  set: "Playing too much or too little of a set",
  action: "Mistiming an action card",
  suit: "Leaving the wrong suit in play",
  card: "Playing the wrong card of a suit",
};

function kindOf({ view, played, best }) {
  const { cards } = describeRules(view.rules);
  const [made, better] = [cards[played.move], cards[best.move]];
  const hasEffect = (card) => Object.values(card?.effect ?? {}).some(Boolean);
  const fits = {
    call: view.decision === "call" || view.decision === "catch",
    endgame: best.exact,
    naming: view.decision === "suit" || (made?.wild && better?.wild),
    drew: !made,
    no_draw: !better,
    early_wild: made?.wild,
    late_wild: better?.wild,
    set: played.rest?.length || best.rest?.length,
    action: hasEffect(made) || hasEffect(better),
    suit: suitIn(played.move) !== suitIn(best.move),
    card: true,
  };
  return Object.keys(MISTAKES).find((kind) => fits[kind]);
}

/** `{kind, loss}` for each decision of a review. */
export const costsOf = (decisions) => decisions.map((decision) => ({ kind: kindOf(decision), loss: decision.loss }));
