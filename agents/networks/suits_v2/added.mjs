// The inputs that this version adds to those of the first.

import { clip, dot, range, sum } from "../../../web/bot/arithmetic.mjs";
import { NAME_SUIT } from "../../../web/bot/constants.mjs";

const POINTS_THAT_TELL = 20; // a lead beyond this is as good as any

const figuresAt = (card, ...groups) => groups.flatMap((group) => Object.values(group).map((byCard) => byCard[card]));

export function addedForTable(seen, ahead, mask) {
  const { own, nextHand: theirs, hand_sizes: sizes } = seen;
  const [ownPoints, theirPoints] = [own, theirs].map((holder) => dot(holder.every, seen.points));
  const [ownToGo, theirToGo] = seen.points_to_go;
  const reaching = [ownPoints, theirPoints].flatMap((points) => [points - ownToGo, points - theirToGo]);
  const leads = [theirToGo - ownToGo, ...reaching].map((lead) => seen.target[0] && lead);
  const highest = (byCard) => Math.max(...range(4).map((suit) => byCard[13 * suit]));
  return [
    Math.min(sum(mask.slice(0, NAME_SUIT)), 1),
    seen.to_act[0] / 2, // for a brisk policy, how late the hand is
    Math.min(seen.to_act[0], 1),
    ahead.faceDown / 20,
    Math.min(ahead.faceDown, 1),
    4 / (4 + seen.stock_size[0] + ahead.recyclable),
    ahead.noWild,
    highest(ahead.naming.stuck),
    highest(ahead.naming.hurt),
    Math.max(...own.bySuit) / Math.max(sizes[0], 1),
    dot(own.every, seen.answers) / 2,
    dot(theirs.every, seen.answers),
    Math.min(sizes[0] - own.wilds, 3) / 2,
    ownPoints / (ownPoints + theirPoints + 1),
    ...[theirPoints - ownPoints, ...leads].map((lead) => clip(lead / POINTS_THAT_TELL, -1, 1)),
  ];
}

export function addedForSuit(seen, ahead, suit) {
  const inSuit = (byCard) => byCard.slice(13 * suit, 13 * suit + 13);
  const alone = ahead.follows.map((cards) => Math.max(2 - cards, 0));
  const ofOwnCards = [ahead.card.stuck, ahead.card.hurt, ahead.afterCard.trapped, alone];
  return [
    ...figuresAt(13 * suit, ahead.naming, ahead.afterNaming),
    ...ofOwnCards.map((byCard) => dot(inSuit(seen.own.plain), inSuit(byCard)) / 2),
    sum(inSuit(ahead.drawable.plain)) / 6,
  ];
}

export const addedForCard = (seen, ahead, card) =>
  figuresAt(card, ahead.card, ahead.afterCard).map((figure) => (seen.wild[card] ? 0 : figure));
