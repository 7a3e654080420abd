// Answers views with a bundle, for the parity check: node answer.mjs BUNDLE CHOICES < views, one a line > answers
// Only the first CHOICES views go through `choose` as well, since that runs the network a second time.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [folder, choices] = process.argv.slice(2);
const { loadBot, observe } = await import(pathToFileURL(join(folder, "bot.mjs")));
const bot = await loadBot(readFileSync(join(folder, "policy.bin")), { untrained: "ignore" });

const answers = (await text(process.stdin)).split("\n").flatMap((line, number) => {
  const view = JSON.parse(line);
  const { observation, mask } = observe(view);
  const moves = view.events.filter(({ type }) => type !== "penalty" && type !== "reshuffle").length;
  const { scores, value } = bot.assess({ observation, mask, moves });
  const action = number < Number(choices) ? bot.choose(view).action : NaN;
  const arrays = ArrayBuffer.isView(observation) ? [observation] : Object.values(observation);
  return [...arrays, mask, Float32Array.of(...scores, value, action)].map(({ buffer }) => new Uint8Array(buffer));
});
process.stdout.write(Buffer.concat(answers));
