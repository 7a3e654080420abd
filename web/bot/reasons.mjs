// Facts in plain words. The sentences are in configs/words/reasons.yaml.

import { REASON_PHRASES } from "./constants.mjs";
import { moveName } from "./names.mjs";
import { speaker } from "./phrases.mjs";

/** Why `best` is put ahead of `other`. `names` go by seat. */
export function reasonFor({ best, other, facts, isClose }, deck, names) {
  return speaker(REASON_PHRASES, deck)("{reason}", {
    best: moveName(best, deck),
    other: moveName(other, deck),
    is_close: isClose,
    facts: facts.map((fact, place) => ({ ...fact, also: place > 0, seat_name: names[fact.seat] })),
  });
}
