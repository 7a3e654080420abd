// Answers the questions of remote.mjs, away from the page's thread.

import { loadBot } from "../bot/bot.mjs";

const [bots, running] = [new Map(), new Map()];
let policy;

async function answer({ id, level, method, given, options }) {
  const { signal } = running.set(id, new AbortController()).get(id);
  const onUpdate = method !== "chooseAsync" && { onUpdate: (soFar) => postMessage({ id, soFar }) };
  try {
    if (!bots.has(level)) bots.set(level, loadBot(policy, { level, untrained: "ignore" }));
    postMessage({ id, answer: await (await bots.get(level))[method](...given, { ...options, signal, ...onUpdate }) });
  } catch (error) {
    postMessage({ id, problem: error.message });
  }
  running.delete(id);
}

addEventListener("message", ({ data }) => {
  if (data.policy) policy = data.policy;
  else if (data.method) answer(data);
  else running.get(data.id)?.abort();
});
