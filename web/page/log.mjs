// All that has happened since the person's last turn, a line for each turn.

import { byId, html } from "./dom.mjs";
import { tell } from "./story.mjs";
import { YOU } from "./words.mjs";

export function showLog(view, words) {
  const turns = tell(view, words);
  const start = Math.max(
    turns.findLastIndex((turn) => turn.seat === YOU && turn.isOver),
    0,
  );
  const list = byId("log");
  // Lines that stay are kept, so that a screen reader reads only the new ones.
  const kept = new Map([...list.children].map((line) => [line.dataset.key, line]));
  const lines = turns.slice(start).map((turn, place) => {
    const key = `${start + place} ${turn.text}`;
    return kept.get(key) ?? html("p", { "data-key": key }, turn.text);
  });
  for (const line of kept.values()) if (!lines.includes(line)) line.remove();
  lines.forEach((line, place) => line.isConnected || list.insertBefore(line, list.children[place] ?? null));
  list.scrollTop = list.scrollHeight;
}
