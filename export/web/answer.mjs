// Answers views with a bundle, for the parity check: node answer.mjs BUNDLE < views, one a line > answers

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadBot, observe } = await import(pathToFileURL(join(folder, "bot.mjs")));
const bot = await loadBot(readFileSync(join(folder, "policy.bin")), { untrained: "ignore" });

for await (const view of createInterface({ input: process.stdin })) {
  const { observation, mask } = observe(view);
  const { scores, value } = bot.assess({ observation, mask });
  const numbers = Float32Array.of(...scores, value, bot.choose(view).action);
  process.stdout.write(Buffer.concat([observation, mask, new Uint8Array(numbers.buffer)]));
}
