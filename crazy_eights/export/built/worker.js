// web/bot/bot.mjs
var { ACTION_NAMES, Game, ViewError, describeRules, legalMoves, loadBot, observe } = bot;

// web/page/worker.mjs
var [bots, running] = [/* @__PURE__ */ new Map(), /* @__PURE__ */ new Map()];
var policy;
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
