// Builds the bot, each network and the page, as scripts that an export joins without Node.
// With --check it writes nothing, and fails if the committed files are stale.

import { build } from "esbuild";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import wabt from "wabt";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const [BOT, NETWORKS, BUILT] = ["web/bot", "agents/networks", "crazy_eights/export/built"].map((to) => join(ROOT, to));
/** WebAssembly's text becomes its bytes, in base64. */
const assembled = {
  name: "assembled",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.wat$/ }, async ({ path }) => ({
      contents: (await wabt()).parseWat(path, readFileSync(path, "utf8")).toBinary({}).buffer,
      loader: "base64",
    })),
};
const COMMON = {
  plugins: [assembled],
  absWorkingDir: ROOT,
  bundle: true,
  charset: "utf8",
  write: false,
  logLevel: "warning",
};

const bundle = async (entry, options) =>
  (await build({ ...COMMON, entryPoints: [entry], ...options })).outputFiles[0].text;

// Each of these scripts ends up in a file that is in strict mode.
const script = (entry, globalName, ...plugins) =>
  bundle(entry, { format: "iife", globalName, plugins: [assembled, ...plugins] });

const { metafile } = await build({ ...COMMON, entryPoints: ["web/bot/bot.mjs"], format: "esm", metafile: true });
const PUBLIC_NAMES = `export const { ${Object.values(metafile.outputs)[0].exports.join(", ")} } = bot;\n`;

/** The page comes after the bot in one script, so it needs no copy of its own. */
const sharedBot = {
  name: "shared-bot",
  setup: ({ onLoad }) => onLoad({ filter: /[\\/]bot[\\/]bot\.mjs$/ }, () => ({ contents: PUBLIC_NAMES })),
};

/** A network may import the bot's modules from "./", so that its folder can lie anywhere. */
const besideTheBot = {
  name: "beside-the-bot",
  setup: ({ onResolve, resolve }) =>
    onResolve({ filter: /^\.\// }, ({ path, resolveDir, kind }) =>
      existsSync(join(resolveDir, path)) || resolveDir === BOT ? null : resolve(path, { resolveDir: BOT, kind }),
    ),
};

const files = {
  "bot.js": await script("web/bot/bot.mjs", "bot"),
  "exports.js": PUBLIC_NAMES,
  "page.js": await bundle("web/page/main.mjs", { format: "esm", plugins: [sharedBot] }),
  "worker.js": await bundle("web/page/worker.mjs", { format: "esm", plugins: [sharedBot] }),
  "page.css": await bundle("web/page/page.css"),
};
for (const folder of readdirSync(NETWORKS)) {
  const entry = join(NETWORKS, folder, "forward.mjs");
  if (existsSync(entry)) files[`networks/${folder}.js`] = await script(entry, "network", besideTheBot);
}

if (process.argv.includes("--check")) {
  const stored = (name) => existsSync(join(BUILT, name)) && readFileSync(join(BUILT, name), "utf8");
  const names = new Set([...Object.keys(files), ...readdirSync(join(BUILT, "networks")).map((n) => `networks/${n}`)]);
  const stale = [...names].filter((name) => stored(name) !== files[name]);
  if (stale.length) console.error(`Stale in crazy_eights/export/built: ${stale.join(", ")}. Run make web.`);
  process.exitCode = Number(stale.length > 0);
} else {
  rmSync(join(BUILT, "networks"), { recursive: true, force: true });
  mkdirSync(join(BUILT, "networks"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(BUILT, name), text);
}
