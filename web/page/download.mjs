// Fetches the policy with its progress on show, and offers to try again until that works.
/* global offered -- from crazy_eights/export/templates/bot.js */

import { loadBot } from "../bot/bot.mjs";
import { CARELESS } from "../bot/constants.mjs";
import { byId, fill } from "./dom.mjs";
import { RemoteBot } from "./remote.mjs";

const STALL_MS = 20_000; // without a byte

/** The `bots` of the levels that answer at once, and remote ones: a `searcher`, and a `reviewer` if it can review. */
export async function loadBots() {
  for (;;) {
    showLoading("Loading the bot…", false);
    try {
      const bytes = await download("policy.bin");
      const load = async (level) => [level, await loadBot(bytes, { level, untrained: "ignore" })];
      const bots = Object.fromEntries(await Promise.all(Object.keys(CARELESS).map(load)));
      byId("loading").hidden = true;
      return { bots, searcher: new RemoteBot(bytes), reviewer: bots.hard.knowsChances && new RemoteBot(bytes) };
    } catch (error) {
      showLoading(`The bot could not be loaded: ${causeOf(error)}.`, true);
      await new Promise((resolve) => byId("retry").addEventListener("click", resolve, { once: true }));
    }
  }
}

function showLoading(text, hasFailed) {
  fill("loading-text", text);
  byId("progress").removeAttribute("value");
  byId("progress").hidden = hasFailed;
  byId("retry").hidden = !hasFailed;
  if (hasFailed) byId("retry").focus();
}

function causeOf(error) {
  if (location.protocol === "file:")
    return "a page opened from disk cannot fetch it. Serve the folder, as with python -m http.server";
  if (error.name === "AbortError") return "the connection stalled";
  return error instanceof TypeError ? "the connection failed" : error.message;
}

async function download(address) {
  const control = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => control.abort(), STALL_MS);
  };
  try {
    wait();
    // A retry must not get the same broken copy from the cache.
    const response = await fetch(address, { signal: control.signal, cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${address}`);
    const [reader, parts] = [response.body.getReader(), []];
    for (let part, size = 0; !(part = await reader.read()).done; wait()) {
      parts.push(part.value);
      byId("progress").value = Math.min((size += part.value.length) / offered.POLICY_BYTES, 1);
      fill("loading-text", `Loading the bot: ${Math.round(100 * byId("progress").value)}%`);
    }
    return await new Blob(parts).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}
