// web/bot/bot.mjs
var { ACTION_NAMES, Game, ViewError, describeRules, legalMoves, loadBot, observe } = bot;

// web/page/dom.mjs
var byId = (id) => document.getElementById(id);
var all = (selector) => [...document.querySelectorAll(selector)];
var controlFor = (move) => document.querySelector(`[data-move="${move}"]`);
var isDialogOpen = () => all("dialog[open]").length > 0;
var nodesOf = (children) => children.flat(Infinity).filter((child) => child !== false);
function element(namespace, name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
  const { style, ...attributes } = children[0]?.constructor === Object ? children.shift() : {};
  if (style) node.style.cssText = style;
  for (const [attribute, value] of Object.entries(attributes)) node.setAttribute(attribute, value);
  for (const each of classes) node.classList.add(each);
  node.append(...nodesOf(children));
  return node;
}
var html = (...parts) => element("1999/xhtml", ...parts);
var svg = (...parts) => element("2000/svg", ...parts);
var icon = (name) => svg("svg", { "aria-hidden": true }, svg("use", { href: `#${name}` }));
var fill = (id, ...children) => byId(id).replaceChildren(...nodesOf(children));
function reconcile(parent, keys, childFor) {
  const spare = [...parent.children];
  const children = keys.map((key) => {
    const found = spare.findIndex((child) => child.key === key);
    return found < 0 ? Object.assign(childFor(key), { key }) : spare.splice(found, 1)[0];
  });
  for (const child of spare) child.remove();
  const added = children.filter((child) => !child.isConnected);
  for (const child of added) parent.insertBefore(child, parent.children[children.indexOf(child)] ?? null);
  return added;
}
function openDialog(id) {
  byId(id).showModal();
  byId(id).firstElementChild.scrollTop = 0;
}
function offerFile(id, data) {
  URL.revokeObjectURL(byId(id).href);
  byId(id).href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: "application/json" }));
}
function notify(text) {
  if (!all("#notice p").some((line) => line.textContent === text)) byId("notice-text").append(html("p", text));
}
var clearNotices = () => fill("notice-text");
async function unlessAborted(signal, work) {
  try {
    await work();
  } catch (error) {
    if (error !== signal.reason) notify(`The bot could not answer (${error.message}). Reload the page to go on.`);
  }
}

// crazy_eights/export/built/constants.mjs
var JOKER = 52;
var SUITS = "CDHS";
var RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
var CARD_PATTERN = "^(?!(?:ace|jack|queen|king|one|two|three|four|five|six|seven|eight|nine|ten|sota|caballo|rey)[cdhs]$|[cdhs](?:ace|jack|queen|king|one|two|three|four|five|six|seven|eight|nine|ten|sota|caballo|rey)$)(?:(a|2|3|4|5|6|7|8|9|10|j|q|k|ace|jack|queen|king|one|two|three|four|five|six|seven|eight|nine|ten|1|sota|caballo|rey|13|11|12|t|0)(?:of|de|-|-of-)?(c|d|h|s|♣|♦|♥|♠|♧|♢|♡|♤|clubs|club|diamonds|diamond|hearts|heart|spades|spade|bastos|basto|oros|oro|copas|copa|espadas|espada|❤)|(c|d|h|s|♣|♦|♥|♠|♧|♢|♡|♤|clubs|club|diamonds|diamond|hearts|heart|spades|spade|bastos|basto|oros|oro|copas|copa|espadas|espada|❤)(a|2|3|4|5|6|7|8|9|10|j|q|k|ace|jack|queen|king|one|two|three|four|five|six|seven|eight|nine|ten|1|sota|caballo|rey|13|11|12|t|0))$";
var CARD_SPELLINGS = { "🃑": 0, "🃒": 1, "🃓": 2, "🃔": 3, "🃕": 4, "🃖": 5, "🃗": 6, "🃘": 7, "🃙": 8, "🃚": 9, "🃛": 10, "🃝": 11, "🃞": 12, "🃁": 13, "🃂": 14, "🃃": 15, "🃄": 16, "🃅": 17, "🃆": 18, "🃇": 19, "🃈": 20, "🃉": 21, "🃊": 22, "🃋": 23, "🃍": 24, "🃎": 25, "🂱": 26, "🂲": 27, "🂳": 28, "🂴": 29, "🂵": 30, "🂶": 31, "🂷": 32, "🂸": 33, "🂹": 34, "🂺": 35, "🂻": 36, "🂽": 37, "🂾": 38, "🂡": 39, "🂢": 40, "🂣": 41, "🂤": 42, "🂥": 43, "🂦": 44, "🂧": 45, "🂨": 46, "🂩": 47, "🂪": 48, "🂫": 49, "🂭": 50, "🂮": 51, "jk": 52, "joker": 52, "jokers": 52, "🃏": 52, "🂿": 52, "🃟": 52, "ac": 0, "2c": 1, "3c": 2, "4c": 3, "5c": 4, "6c": 5, "7c": 6, "8c": 7, "9c": 8, "10c": 9, "jc": 10, "qc": 11, "kc": 12, "ad": 13, "2d": 14, "3d": 15, "4d": 16, "5d": 17, "6d": 18, "7d": 19, "8d": 20, "9d": 21, "10d": 22, "jd": 23, "qd": 24, "kd": 25, "ah": 26, "2h": 27, "3h": 28, "4h": 29, "5h": 30, "6h": 31, "7h": 32, "8h": 33, "9h": 34, "10h": 35, "jh": 36, "qh": 37, "kh": 38, "as": 39, "2s": 40, "3s": 41, "4s": 42, "5s": 43, "6s": 44, "7s": 45, "8s": 46, "9s": 47, "10s": 48, "js": 49, "qs": 50, "ks": 51 };
var RANK_SPELLINGS = { "aces": 0, "jacks": 10, "queens": 11, "kings": 12, "ones": 0, "twos": 1, "threes": 2, "fours": 3, "fives": 4, "sixes": 5, "sevens": 6, "eights": 7, "nines": 8, "tens": 9, "sotas": 9, "caballos": 10, "reys": 11, "a": 0, "2": 1, "3": 2, "4": 3, "5": 4, "6": 5, "7": 6, "8": 7, "9": 8, "10": 9, "j": 10, "q": 11, "k": 12, "ace": 0, "jack": 10, "queen": 11, "king": 12, "one": 0, "two": 1, "three": 2, "four": 3, "five": 4, "six": 5, "seven": 6, "eight": 7, "nine": 8, "ten": 9, "1": 0, "sota": 9, "caballo": 10, "rey": 11, "13": 12, "11": 10, "12": 11, "t": 9 };
var SUIT_SPELLINGS = { "c": 0, "d": 1, "h": 2, "s": 3, "♣": 0, "♦": 1, "♥": 2, "♠": 3, "♧": 0, "♢": 1, "♡": 2, "♤": 3, "clubs": 0, "club": 0, "diamonds": 1, "diamond": 1, "hearts": 2, "heart": 2, "spades": 3, "spade": 3, "bastos": 0, "basto": 0, "oros": 1, "oro": 1, "copas": 2, "copa": 2, "espadas": 3, "espada": 3, "❤": 2 };
var NAME_SUIT = 53;
var DRAW = 57;
var PASS = 58;
var CATCH = 60;
var DECKS = { "standard52": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51], "jokers54": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 52], "piquet32": [0, 6, 7, 8, 9, 10, 11, 12, 13, 19, 20, 21, 22, 23, 24, 25, 26, 32, 33, 34, 35, 36, 37, 38, 39, 45, 46, 47, 48, 49, 50, 51], "spanish48": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50], "spanish40": [0, 1, 2, 3, 4, 5, 6, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 22, 23, 24, 26, 27, 28, 29, 30, 31, 32, 35, 36, 37, 39, 40, 41, 42, 43, 44, 45, 48, 49, 50] };
var HOUSE_OPTIONS = ["sets", "starter", "drawn_card", "stacking", "penalty_ends_turn", "teams"];
var JOKER_POINTS = 50;
var MOST_POINTS = 1e3;
var COULD_SUIT = 0;
var COULD_RANK = 4;
var COULD_WILD = 17;
var COULD_RECYCLED = 18;
var LIKELY_SUIT = 19;
var WANTED = 23;
var LEFT = 27;
var SURPRISES = 31;
var HISTORY_SIZE = 32;
var STEERED = 2;
var MOST_WANTED = 4;
var GAMES_VERSION = 1;
var PAGE_SAVE_VERSION = 1;
var RECORD_VERSION = 2;
var RULES_VERSION = 1;
var MAX_PENALTY = 50;
var CARELESS = { "easy": 0.95, "medium": 0.5, "hard": 0 };
var ACTION_NAMES2 = ["AC", "2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "10C", "JC", "QC", "KC", "AD", "2D", "3D", "4D", "5D", "6D", "7D", "8D", "9D", "10D", "JD", "QD", "KD", "AH", "2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "10H", "JH", "QH", "KH", "AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "10S", "JS", "QS", "KS", "JK", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"];
var NAMES_BY_DECK = { "standard52": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "jokers54": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "piquet32": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "spanish48": { "actions": ["1 de bastos", "2 de bastos", "3 de bastos", "4 de bastos", "5 de bastos", "6 de bastos", "7 de bastos", "8 de bastos", "9 de bastos", "sota de bastos", "caballo de bastos", "rey de bastos", "13 de bastos", "1 de oros", "2 de oros", "3 de oros", "4 de oros", "5 de oros", "6 de oros", "7 de oros", "8 de oros", "9 de oros", "sota de oros", "caballo de oros", "rey de oros", "13 de oros", "1 de copas", "2 de copas", "3 de copas", "4 de copas", "5 de copas", "6 de copas", "7 de copas", "8 de copas", "9 de copas", "sota de copas", "caballo de copas", "rey de copas", "13 de copas", "1 de espadas", "2 de espadas", "3 de espadas", "4 de espadas", "5 de espadas", "6 de espadas", "7 de espadas", "8 de espadas", "9 de espadas", "sota de espadas", "caballo de espadas", "rey de espadas", "13 de espadas", "joker", "bastos", "oros", "copas", "espadas", "draw", "pass", "call", "catch"], "ranks": ["1", "2", "3", "4", "5", "6", "7", "8", "9", "sota", "caballo", "rey", "13"] }, "spanish40": { "actions": ["1 de bastos", "2 de bastos", "3 de bastos", "4 de bastos", "5 de bastos", "6 de bastos", "7 de bastos", "8 de bastos", "9 de bastos", "sota de bastos", "caballo de bastos", "rey de bastos", "13 de bastos", "1 de oros", "2 de oros", "3 de oros", "4 de oros", "5 de oros", "6 de oros", "7 de oros", "8 de oros", "9 de oros", "sota de oros", "caballo de oros", "rey de oros", "13 de oros", "1 de copas", "2 de copas", "3 de copas", "4 de copas", "5 de copas", "6 de copas", "7 de copas", "8 de copas", "9 de copas", "sota de copas", "caballo de copas", "rey de copas", "13 de copas", "1 de espadas", "2 de espadas", "3 de espadas", "4 de espadas", "5 de espadas", "6 de espadas", "7 de espadas", "8 de espadas", "9 de espadas", "sota de espadas", "caballo de espadas", "rey de espadas", "13 de espadas", "joker", "bastos", "oros", "copas", "espadas", "draw", "pass", "call", "catch"], "ranks": ["1", "2", "3", "4", "5", "6", "7", "8", "9", "sota", "caballo", "rey", "13"] } };
var OPTIONS = { "players": { "default": 2, "least": 2, "most": 7 }, "deck": { "default": "standard52", "choices": ["standard52", "jokers54", "piquet32", "spanish48", "spanish40"] }, "ranks": { "default": null }, "suits": { "default": null }, "decks": { "default": null, "least": 1, "most": 2 }, "hand_size": { "default": null, "least": 1, "most": 108 }, "wild_rank": { "default": "8" }, "wild_points": { "default": 50, "least": 1, "most": 1e3 }, "wild_on_wild": { "default": true }, "max_draws": { "default": null, "least": 1, "most": 108 }, "voluntary_draw": { "default": true }, "reshuffle": { "default": false }, "effects": { "default": {} }, "finish_on_special": { "default": true }, "last_card": { "default": "none", "choices": ["none", "catch", "mau"] }, "scoring": { "default": "winner_collects", "choices": ["winner_collects", "penalty"] }, "target": { "default": null, "least": 1, "most": 1e6 }, "max_moves": { "default": 5e3, "least": 1, "most": 1e5 }, "sets": { "default": false }, "starter": { "default": "inert", "choices": ["inert", "acts", "plain"] }, "drawn_card": { "default": "may_play", "choices": ["may_play", "must_play", "ends_turn"] }, "stacking": { "default": "rank", "choices": ["rank", "any"] }, "penalty_ends_turn": { "default": true }, "teams": { "default": false }, "points": { "default": {} } };
var PRESETS = { "classic": {}, "online": { "voluntary_draw": false, "reshuffle": true }, "mau_mau": { "deck": "piquet32", "wild_rank": "J", "wild_on_wild": false, "effects": { "7": { "draw": 2, "stacks": true }, "8": { "skip": true } }, "last_card": "mau" }, "switch": { "wild_rank": "A", "effects": { "2": { "draw": 2, "stacks": true }, "8": { "skip": true }, "JC": { "draw": 5, "stacks": true }, "JS": { "draw": 5, "stacks": true }, "JD": { "cancels": true }, "JH": { "cancels": true } } }, "ocho_loco": { "deck": "spanish48" }, "ocho_loco_40": { "deck": "spanish40", "wild_rank": 10, "wild_points": 10 }, "draw_one": { "max_draws": 1 }, "reshuffle": { "reshuffle": true }, "action_cards": { "effects": { "2": { "draw": 2, "stacks": true }, "J": { "skip": true }, "A": { "reverse": true }, "QS": { "draw": 5 } } }, "online_actions": { "effects": { "2": { "draw": 2 }, "J": { "skip": true }, "A": { "reverse": true } } }, "jokers_wild": { "deck": "jokers54", "effects": { "JK": { "draw": 4 } } }, "last_card": { "last_card": "catch" }, "penalty_scoring": { "scoring": "penalty", "target": 100 }, "big_table": { "players": 6, "decks": 2, "hand_size": 5 }, "pesten": { "deck": "jokers54", "hand_size": 7, "wild_rank": "J", "max_draws": 1, "reshuffle": true, "effects": { "2": { "draw": 2, "stacks": true }, "JK": { "draw": 5, "stacks": true }, "7": { "again": true }, "8": { "skip": true }, "A": { "reverse": true } }, "finish_on_special": false, "last_card": "catch", "starter": "acts", "stacking": "any", "penalty_ends_turn": false }, "sets": { "sets": true }, "partners": { "players": 4, "teams": true }, "tiny": { "ranks": [5, 6, 7, 8], "suits": ["H", "S"], "hand_size": 2, "voluntary_draw": false }, "small": { "ranks": [4, 5, 6, 7, 8], "suits": ["H", "S"], "hand_size": 3, "voluntary_draw": false }, "Crazy Eights": {}, "Black Jack": { "wild_rank": "A", "effects": { "2": { "draw": 2, "stacks": true }, "8": { "skip": true }, "JC": { "draw": 5, "stacks": true }, "JS": { "draw": 5, "stacks": true }, "JD": { "cancels": true }, "JH": { "cancels": true } } }, "Single Draw": { "max_draws": 1 }, "Power Eights": { "effects": { "2": { "draw": 2, "stacks": true }, "J": { "skip": true }, "A": { "reverse": true }, "QS": { "draw": 5 } } }, "Lowest Score Wins": { "scoring": "penalty", "target": 100 } };

// web/page/remote.mjs
var SCRIPT = document.currentScript.src;
var RemoteBot = class {
  #worker = new Worker(SCRIPT);
  #asked = 0;
  #failure = new Promise((_, reject) => {
    this.#worker.addEventListener("error", () => reject(new Error("its worker did not start")));
  });
  constructor(policy2) {
    this.#worker.postMessage({ policy: policy2 });
    this.#failure.catch(() => {
    });
  }
  /** As `bots[level][method](...given, options)`. */
  ask(level, method, given, { signal, onUpdate, ...options } = {}) {
    const [worker, id, listening] = [this.#worker, ++this.#asked, new AbortController()];
    const answered = new Promise((resolve, reject) => {
      function onMessage({ data }) {
        if (data.id !== id) return;
        if (data.soFar) onUpdate?.(data.soFar);
        else if (data.answer) resolve(data.answer);
        else reject(new Error(data.problem));
      }
      function onAbort() {
        worker.postMessage({ id });
        reject(signal.reason);
      }
      worker.addEventListener("message", onMessage, { signal: listening.signal });
      signal?.addEventListener("abort", onAbort, { signal: listening.signal });
      worker.postMessage({ id, level, method, given, options });
    });
    return Promise.race([answered, this.#failure]).finally(() => listening.abort());
  }
};

// web/page/download.mjs
var STALL_MS = 2e4;
async function loadBots() {
  for (; ; ) {
    showLoading("Loading the bot…", false);
    try {
      const bytes = await download("policy.bin");
      const load = async (level) => [level, await loadBot(bytes, { level, untrained: "ignore" })];
      const bots2 = Object.fromEntries(await Promise.all(Object.keys(CARELESS).map(load)));
      byId("loading").hidden = true;
      return { bots: bots2, searcher: new RemoteBot(bytes), reviewer: bots2.hard.knowsChances && new RemoteBot(bytes) };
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
async function download(address2) {
  const control = new AbortController();
  let timer2;
  const wait = () => {
    clearTimeout(timer2);
    timer2 = setTimeout(() => control.abort(), STALL_MS);
  };
  try {
    wait();
    const response = await fetch(address2, { signal: control.signal, cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${address2}`);
    const [reader, parts] = [response.body.getReader(), []];
    for (let part, size = 0; !(part = await reader.read()).done; wait()) {
      parts.push(part.value);
      byId("progress").value = Math.min((size += part.value.length) / offered.POLICY_BYTES, 1);
      fill("loading-text", `Loading the bot: ${Math.round(100 * byId("progress").value)}%`);
    }
    return await new Blob(parts).arrayBuffer();
  } finally {
    clearTimeout(timer2);
  }
}

// web/bot/fields.mjs
var ViewError2 = class extends Error {
  constructor(field, problem) {
    super(`${field}: ${problem}`);
    this.name = "ViewError";
    this.field = field;
  }
};
function refuse(field, problem) {
  throw new ViewError2(field, problem);
}
function expected(field, what, value) {
  const problem = value === void 0 ? "is missing" : `should be ${what}, not ${quote(value)}`;
  throw Object.assign(new ViewError2(field, problem), { expected: what });
}
function quote(value) {
  if (Array.isArray(value)) return "a list";
  if (isObject(value)) return "an object";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}
var isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
var isNone = (value) => value == null || typeof value === "string" && /^\s*(none|null)\s*$/i.test(value);
var bare = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
function spelt(name, choices) {
  return choices.includes(name) ? name : choices.find((choice) => bare(choice) === bare(name));
}
function readChoice(value, field, choices) {
  return typeof value === "string" && spelt(value, choices) || expected(field, `one of ${choices.join(", ")}`, value);
}
function readWhole(value, field, least, most) {
  const number = typeof value === "string" && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;
  if (!Number.isInteger(number) || number < least || number > most) {
    expected(field, `a whole number from ${least} to ${most}`, value);
  }
  return number;
}
function readFlag(value, field) {
  if (value === true || value === "true") return true;
  if (value === false || value === "false") return false;
  return expected(field, "true or false", value);
}
function readList(value, field, longest, readItem) {
  if (!Array.isArray(value)) expected(field, "a list", value);
  if (value.length > longest) refuse(field, `has ${value.length} items; the limit is ${longest}`);
  return Array.from(value, (item, place) => readItem(item, `${field}.${place}`));
}
function readObject(value, field, names) {
  if (!isObject(value)) expected(field || "view", "an object", value);
  const read = {};
  for (const key of Object.keys(value)) {
    if (value[key] === void 0) continue;
    const name = spelt(key, names);
    if (!name || name in read) {
      const problem = name ? "is given twice" : `is not supported; choose from ${names.join(", ")}`;
      refuse(field ? `${field}.${key}` : key, problem);
    }
    read[name] = value[key];
  }
  return read;
}
function readVersion(value, field, supported) {
  if (readWhole(value, field, 1, Number.MAX_SAFE_INTEGER) > supported) {
    const problem = `${value} is newer than the version ${supported} that this bundle reads; export a new bundle`;
    throw Object.assign(new ViewError2(field, problem), { isNewer: true });
  }
}
function plain(text) {
  const folded = typeof text === "string" ? text.normalize("NFKC").toLowerCase() : "";
  return folded.replace(/[\s_\ufe0e\ufe0f]/g, "");
}
var lookUp = (spellings, name) => Object.hasOwn(spellings, name) ? spellings[name] : void 0;
var findSuit = (text) => lookUp(SUIT_SPELLINGS, plain(text));
var findRank = (rank) => lookUp(RANK_SPELLINGS, plain(typeof rank === "number" ? String(rank) : rank));
function findCard(text) {
  const name = plain(text);
  const parts = !Object.hasOwn(CARD_SPELLINGS, name) && name.match(CARD_PATTERN);
  if (!parts) return lookUp(CARD_SPELLINGS, name);
  return 13 * SUIT_SPELLINGS[parts[2] ?? parts[3]] + (RANK_SPELLINGS[parts[1] ?? parts[4]] ?? 9);
}
function findAction(move) {
  if (typeof move === "number") return move in ACTION_NAMES2 ? move : void 0;
  const [named, suit] = [ACTION_NAMES2.indexOf(move?.trim?.().toLowerCase()), findSuit(move)];
  return named >= 0 ? named : suit === void 0 ? findCard(move) : NAME_SUIT + suit;
}
var readRank = (text, field) => findRank(text) ?? expected(field, `one of ${RANKS.join(", ")}`, text);
var readSuit = (text, field) => findSuit(text) ?? expected(field, "C, D, H or S", text);
var wordsOf = (text) => text.split(/[,;\s]+/).filter(Boolean);
var unbracketed = (text) => text.trim().replace(/^[[(]+|[\])]+$/g, "");
var splitNumbers = (numbers) => typeof numbers === "string" ? wordsOf(unbracketed(numbers)) : numbers;
function splitSuits(suits) {
  if (isNone(suits)) return [];
  if (typeof suits !== "string") return Array.isArray(suits) ? suits : [suits];
  const words2 = wordsOf(unbracketed(suits).replace(/[\ufe0e\ufe0f]/g, "")).filter((word) => !/^and$/i.test(word));
  return words2.flatMap((word) => [...word].every((each) => findSuit(each) !== void 0) ? [...word] : word);
}

// web/bot/cards.mjs
var CARD_KINDS = JOKER + 1;
var CARDS = Array.from({ length: CARD_KINDS }, (_, card) => card);
var suitOf = (card) => card / 13 | 0;
var rankOf = (card) => card === JOKER ? 13 : card % 13;
var codeOf = (card) => ACTION_NAMES2[card];
function copiesOf(cards) {
  const copies = new Uint8Array(CARD_KINDS);
  for (const card of cards) copies[card] += 1;
  return copies;
}
var rankName = (rank, deck) => NAMES_BY_DECK[deck].ranks[rank];

// web/page/words.mjs
var YOU = 0;
var SUIT_MOVES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
var DECLINES = { call: "Stay silent", catch: "Let it go", set: "End the set" };
var COMPASS = { 2: ["Bot"], 3: ["West", "East"], 4: ["West", "North", "East"] };
var TEAMS = { 4: ["West", "Partner", "East"], 6: ["Bot 1", "Partner 1", "Bot 2", "Partner 2", "Bot 3"] };
var rankIn = (card) => card === "JK" ? card : card.slice(0, -1);
var suitIn = (card) => card === "JK" ? "" : card.at(-1);
var counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
var cardCount = (count) => counted(count, "card");
var allOf = (words2) => new Intl.ListFormat("en-GB").format(words2);
var eitherOf = (words2) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words2);
var capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
var percent = (share) => share > 0.99 && share < 1 ? "99%" : `${Math.round(100 * share)}%`;
function chanceText({ winChance, ciLow, ciHigh }) {
  const margin = Math.round(50 * (ciHigh - ciLow));
  return margin ? `${percent(winChance)} ±${margin}` : percent(winChance);
}
var Words = class {
  /** `described` comes from `describeRules`. */
  constructor(described) {
    Object.assign(this, described);
    const { players, deck, teams } = this.options;
    this.isSpanish = deck.startsWith("spanish");
    const numbered = Array.from({ length: players - 1 }, (_, bot2) => `Bot ${bot2 + 1}`);
    this.seats = ["You", ...(teams ? TEAMS : COMPASS)[players] ?? numbered];
  }
  /** What a player says with so many cards `left`. */
  call(left) {
    return this.options.last_card === "mau" ? left ? "Mau" : "Mau-Mau" : "Last card";
  }
  /** The seats' names, and the form of a verb that goes with them. */
  seatsDo(seats, singular, plural) {
    const verb = seats.length > 1 || seats[0] === YOU ? plural : singular;
    return `${allOf(seats.map((seat) => this.seats[seat]))} ${verb}`;
  }
  /** For writing, such as `8♥`. */
  card(card) {
    return card === "JK" ? "a joker" : this.cards[card].name;
  }
  /** For a screen reader, such as `8 of hearts`. */
  spoken(card) {
    if (this.isSpanish || card === "JK") return this.cards[card].name;
    return `${this.rank(card)} of ${this.suits[suitIn(card)]}`;
  }
  rank(card) {
    return card === "JK" ? "joker" : rankName(RANKS.indexOf(rankIn(card)), this.options.deck);
  }
  /** Such as `an 8`. */
  anyOfRank(card) {
    return `${/^[a8]/.test(this.rank(card)) ? "an" : "a"} ${this.rank(card)}`;
  }
  /** The name of a suit's picture, which is also its colour's class. */
  emblem(suit) {
    return this.isSpanish ? this.suits[suit] : suit;
  }
  /** A move of an analysis, such as `play 8♥ naming clubs`. */
  move({ move, name }, decision) {
    if (move === "pass") return (DECLINES[decision] ?? move).toLowerCase();
    if (move in this.cards) return `play ${move === "JK" ? "the " : ""}${name}`;
    return Object.values(SUIT_MOVES).includes(move) ? `name ${name}` : name;
  }
};

// web/page/settings.mjs
var { GAMES, HOUSE_RULES, USUAL } = offered;
var CHOICES = { rules: GAMES.map((game2) => game2.name) };
for (const { name, value } of all("#settings input[value]")) (CHOICES[name] ??= []).push(value);
var USUAL_PACE = 850;
var TRACKING_KEYS = /^(utm_.*|fbclid|gclid|ref)$/;
var digits = (text) => /^\d+([_, ]\d{3})*$/.test(text.trim()) ? text.replace(/\D/g, "") : null;
var onOrOff = (flag) => flag ? "on" : "off";
var gameNamed = (name) => GAMES.find((game2) => game2.name === name);
function settingsOf(name) {
  const { rules, actions } = gameNamed(name);
  const { players, target, max_draws, voluntary_draw, drawn_card, sets, teams } = describeRules(rules).options;
  const table2 = name === USUAL.rules ? USUAL : { players, target };
  return {
    rules: name,
    level: "hard",
    players: String(table2.players),
    target: String(table2.target ?? "none"),
    draw: drawn_card === "ends_turn" ? null : { null: "until", 1: "one" }[max_draws] ?? null,
    when: voluntary_draw ? "choice" : "stuck",
    actions,
    sets: HOUSE_RULES ? onOrOff(sets) : null,
    teams: HOUSE_RULES ? onOrOff(teams) : null
  };
}
function rulesOf({ rules: name, players, target, draw, when, actions, sets, teams }) {
  const usual = settingsOf(name);
  const table2 = { players: Number(players), target: target === "none" ? null : Number(target) };
  const rules = { ...gameNamed(name).rules, ...table2 };
  if (draw !== usual.draw) rules.max_draws = draw === "one" ? 1 : null;
  if (when !== usual.when) rules.voluntary_draw = when === "choice";
  if (sets !== usual.sets) rules.sets = sets === "on";
  if (teams !== usual.teams) rules.teams = teams === "on";
  if (actions === usual.actions) return rules;
  if (actions === "off") return { ...rules, effects: null };
  const preset = `${rules.preset}+online_actions`;
  return actions === "J" ? { ...rules, preset } : { ...rules, preset, effects: { J: null, Q: { skip: true } } };
}
function arePlayable(settings2, seed) {
  try {
    return Boolean(new Game(rulesOf(settings2), seed));
  } catch {
    return false;
  }
}
function addressOf(settings2, seed) {
  const own = settingsOf(settings2.rules);
  const isStated = ([name, value]) => value && !(["sets", "teams"].includes(name) && value === own[name]);
  return String(new URLSearchParams([...Object.entries(settings2).filter(isStated), ["seed", seed]]));
}
function readAddress(search) {
  const read = { settings: settingsOf(USUAL.rules), seed: null, pace: USUAL_PACE, namesAGame: false, unused: [] };
  const given = [...new URLSearchParams(search)].filter(([key]) => !TRACKING_KEYS.test(key));
  const seen = /* @__PURE__ */ new Set();
  const order = ([key, value]) => ({ rules: -2, teams: bare(value) === "on" ? 1 : -1 })[bare(key)] ?? 0;
  for (const [key, value] of given.sort((a, b) => order(a) - order(b))) {
    const name = bare(key);
    const problem = seen.has(name) ? "it is given twice" : use(read, name, value);
    seen.add(name);
    read.namesAGame ||= name === "seed" || Object.hasOwn(CHOICES, name);
    if (problem) read.unused.push(`“${`${key}=${value}`.slice(0, 60)}” in the address was not used: ${problem}.`);
  }
  return read;
}
function use(read, name, value) {
  const number = digits(value);
  if (name === "pace") {
    if (number === null || number > 6e4) return "it should be milliseconds, up to 60,000";
    read.pace = Number(number);
  } else if (name === "take") {
    if (number === null) return "it should be a whole number";
    read.settings.take = number;
  } else if (name === "seed") {
    if (number === null || !arePlayable(read.settings, number)) return "a seed is a whole number below 2^63";
    read.seed = String(BigInt(number));
  } else return Object.hasOwn(CHOICES, name) ? choose(read, name, value) : "there is no such setting";
}
function choose(read, name, value) {
  const target = name === "target" && digits(value);
  const choice = target ? String(Number(target)) : CHOICES[name].find((each) => bare(each) === bare(value));
  if (!choice) return `it should be ${name === "rules" ? "one of those under New game" : eitherOf(CHOICES[name])}`;
  const settings2 = name === "rules" ? settingsOf(choice) : { ...read.settings, [name]: choice };
  const { title } = gameNamed(settings2.rules);
  if (read.settings[name] === null || !arePlayable(settings2)) return `${title} cannot be played so`;
  read.settings = settings2;
}

// web/page/form.mjs
var OF_THE_RULES = ["draw", "when", "actions", "sets", "teams"];
var chosenSettings;
var table;
var changes;
function openForm(settings2) {
  const { level, players, target } = settings2;
  [table, changes] = [{ level, players, target }, {}];
  show(settings2);
  openDialog("settings");
}
byId("settings").addEventListener("change", ({ target: { name, value } }) => {
  if (name === "rules") return show(withChoices(value));
  const change = changeFor(chosenSettings, name, value);
  Object.assign(changes, change);
  show({ ...chosenSettings, ...change });
});
function changeFor(settings2, name, value) {
  const needsFour = name === "teams" && !arePlayable({ ...settings2, teams: value });
  return { ...needsFour && { players: "4" }, [name]: value };
}
function withChoices(name) {
  const { players, target } = describeRules(gameNamed(name).rules).options;
  const stated = { ...players !== 2 && { players: String(players) }, ...target && { target: String(target) } };
  let settings2 = settingsOf(name);
  for (const [setting, value] of Object.entries({ ...table, ...stated, ...changes })) {
    if (settings2[setting] !== null && arePlayable({ ...settings2, [setting]: value }))
      settings2 = { ...settings2, [setting]: value };
  }
  return settings2;
}
function show(settings2) {
  chosenSettings = settings2;
  const [{ title, note }, own] = [gameNamed(settings2.rules), settingsOf(settings2.rules)];
  const isChanged = OF_THE_RULES.some((name) => settings2[name] !== own[name]);
  byId("game").value = settings2.rules;
  fill(
    "game-note",
    isChanged ? `${title}, with your changes below. “How to play” has the rules as you set them.` : note
  );
  const other = byId("other-target");
  other.hidden = CHOICES.target.includes(settings2.target);
  other.firstChild.value = other.hidden ? "" : settings2.target;
  other.lastChild.textContent = `To ${settings2.target}`;
  for (const input of all("#settings input")) {
    const { name, value } = input;
    input.closest("fieldset").hidden = settings2[name] === null;
    input.checked = settings2[name] === value;
    input.disabled = ["players", "teams"].includes(name) && !arePlayable({ ...settings2, ...changeFor(settings2, name, value) });
  }
}
function showRules(title, rules) {
  const parts = Object.entries(describeRules(rules).words).map(([head, text]) => [html("h3", head), html("p", text)]);
  fill("rules-title", `The rules: ${title}`);
  fill("rules-text", parts);
  openDialog("rules");
}

// web/bot/arithmetic.mjs
var range = (length) => [...Array(length).keys()];
function sum(numbers) {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}
function overwrite(numbers, others) {
  while (numbers.length > others.length) numbers.pop();
  for (let place = 0; place < others.length; place++) numbers[place] = others[place];
}

// web/bot/rules.mjs
var RULES_KEYS = [...Object.keys(OPTIONS), "preset", "presets", "version", "description"];
var EFFECT_FLAGS = ["stacks", "cancels", "skip", "reverse", "again"];
var NO_EFFECT = { draw: 0, stacks: false, cancels: false, skip: false, reverse: false, again: false };
var ENTRY_READERS = { effects: readEffect, points: readPoints };
function readRules(source, changes2 = {}) {
  const rules = Object.assign(readOptions(source), changes2);
  rules.decks ??= rules.players <= 5 ? 1 : 2;
  rules.hand_size ??= rules.players === 2 ? 7 : 5;
  const deckRanks = RANKS.filter((_, rank) => DECKS[rules.deck].includes(rank));
  const absent = rules.ranks?.find((rank) => !deckRanks.includes(rank));
  if (absent) refuse("rules.ranks", `deck ${rules.deck} has no ${absent}`);
  if (rules.ranks?.length === deckRanks.length) rules.ranks = null;
  rules.suits ??= [...SUITS];
  const isKept = (card) => card === JOKER || rules.suits.includes(SUITS[suitOf(card)]) && (rules.ranks ?? RANKS).includes(RANKS[rankOf(card)]);
  rules.cards = [];
  for (const card of DECKS[rules.deck].filter(isKept))
    for (let copy = 0; copy < rules.decks; copy++) rules.cards.push(card);
  rules.copies = copiesOf(rules.cards);
  rules.wild = CARDS.map((card) => card === JOKER || RANKS[rankOf(card)] === rules.wild_rank);
  rules.effect = CARDS.map((card) => rules.copies[card] && entryOf(card, rules.effects) || NO_EFFECT);
  rules.sides = rules.teams ? 2 : rules.players;
  refuseContradictions(rules);
  for (const name of idleOptionsOf(rules)) rules[name] = OPTIONS[name].default;
  settleWildPoints(rules);
  rules.house_rules = houseRulesOf(rules);
  return rules;
}
function entryOf(card, entries) {
  return codeOf(card) in entries ? entries[codeOf(card)] : entries[RANKS[rankOf(card)]];
}
var isSpecial = (rules, card) => rules.wild[card] || rules.effect[card] !== NO_EFFECT;
var cannotStart = (rules, card) => rules.starter === "plain" ? isSpecial(rules, card) : rules.wild[card];
var pointsOf = (rules, card) => entryOf(card, rules.points) ?? usualPoints(rules, card);
var ownPoints = (rules, card) => pointsOf(rules, card) === usualPoints(rules, card) ? null : pointsOf(rules, card);
function usualPoints(rules, card) {
  if (card === JOKER) return JOKER_POINTS;
  return rules.wild[card] ? rules.wild_points : Math.min(rankOf(card) + 1, 10);
}
function idleOptionsOf(rules) {
  const having = (test) => CARDS.filter((card) => rules.effect[card] !== NO_EFFECT && test(rules.effect[card]));
  const [draws, answers2] = [having(({ draw }) => draw), having(({ stacks, cancels }) => stacks || cancels)];
  const isWild = (card) => rules.wild[card];
  const ofOneRank = new Set([...draws, ...answers2].map(rankOf)).size === 1 && !answers2.some(isWild);
  const drawsUntilOneFits = !rules.voluntary_draw && !rules.max_draws && rules.finish_on_special;
  const isIdle = {
    max_draws: rules.drawn_card === "ends_turn",
    starter: having(Boolean).every(isWild),
    drawn_card: rules.drawn_card === "must_play" && drawsUntilOneFits,
    stacking: !draws.length || !answers2.length || ofOneRank,
    penalty_ends_turn: !draws.length
  };
  return Object.keys(isIdle).filter((name) => isIdle[name]);
}
function settleWildPoints(rules) {
  const cards = rules.cards.filter((card) => card !== JOKER && rules.wild[card]);
  const points = cards.map((card) => pointsOf(rules, card));
  const often = (value) => points.filter((other) => other === value).length;
  rules.wild_points = points.reduce((mode, value) => often(value) > often(mode) ? value : mode);
  const odd = cards.flatMap((card, at) => pointsOf(rules, card) === points[at] ? [] : [[codeOf(card), points[at]]]);
  rules.points = { ...rules.points, ...Object.fromEntries(odd) };
}
function houseRulesOf(rules) {
  const names = HOUSE_OPTIONS.filter((name) => rules[name] !== OPTIONS[name].default);
  if (rules.effect.some(({ again }) => again)) names.push("again");
  if (rules.cards.some((card) => ownPoints(rules, card))) names.push("points");
  return names;
}
function refuseContradictions(rules) {
  const inDeck = (key) => rules.cards.some((card) => key === codeOf(card) || key === RANKS[rankOf(card)]);
  if (!inDeck(rules.wild_rank)) refuse("rules.wild_rank", `deck ${rules.deck} has no ${rules.wild_rank}`);
  for (const [key, effect] of Object.entries(rules.effects)) {
    if (effect && !inDeck(key)) refuse(`rules.effects.${key}`, `deck ${rules.deck} has no ${key}`);
  }
  if (rules.teams && ![4, 6].includes(rules.players)) {
    refuse("rules.teams", `needs 4 or 6 players, not ${rules.players}`);
  }
  const needed = rules.players * rules.hand_size + rules.cards.filter((card) => cannotStart(rules, card)).length + 1;
  if (rules.cards.length < needed) {
    refuse("rules.hand_size", `${rules.players} players need ${needed} cards, but there are ${rules.cards.length}`);
  }
}
function readOptions(source) {
  const options = Object.fromEntries(Object.entries(OPTIONS).map(([name, option]) => [name, option.default]));
  for (const layer of layersOf(source)) {
    for (const name in layer) {
      const value = layer[name];
      if (!(name in ENTRY_READERS)) options[name] = readOption(name, value);
      else options[name] = isNone(value) ? {} : { ...options[name], ...readCardTable(name, value) };
    }
  }
  return options;
}
function layersOf(source) {
  if (typeof source === "string") return presetLayers(source, "rules");
  if (!isObject(source)) expected("rules", "preset names or an object of options", source);
  if (source.version !== void 0) readVersion(source.version, "rules.version", RULES_VERSION);
  const { preset, presets, version, description, ...own } = readObject(source, "rules", RULES_KEYS);
  if (preset !== void 0 && presets !== void 0) refuse("rules.presets", "give preset or presets, not both");
  const names = preset ?? presets;
  return [...isNone(names) ? [] : presetLayers(names, preset ? "rules.preset" : "rules.presets"), own];
}
function presetLayers(names, field) {
  return [names].flat().flatMap((name) => typeof name === "string" ? name.split(/[+,]/) : [name]).map((name) => PRESETS[readChoice(name, field, Object.keys(PRESETS))]);
}
function readOption(name, value) {
  const option = OPTIONS[name];
  const field = `rules.${name}`;
  if (name === "wild_rank") return RANKS[readRank(value, field)];
  if (name === "ranks") return readKept(value, field, readRank, RANKS, 1, splitNumbers);
  if (name === "suits") return readKept(value, field, readSuit, SUITS, 2, splitSuits);
  if (name === "last_card" && (value === null || value === false)) return "none";
  if (option.choices) return readChoice(value, field, option.choices);
  if (typeof option.default === "boolean") return readFlag(value, field);
  return option.default === null && isNone(value) ? null : readWhole(value, field, option.least, option.most);
}
function readKept(value, field, readOne, names, fewest, split) {
  if (isNone(value) || typeof value === "string" && /^\s*all\s*$/i.test(value)) return null;
  const places = readList(split(value), field, names.length, readOne);
  const kept = [...names].filter((_, place) => places.includes(place));
  if (kept.length < places.length) refuse(field, "has one twice");
  if (kept.length < fewest) refuse(field, `needs at least ${fewest}`);
  return kept;
}
function readCardTable(name, entries) {
  const example = name === "points" ? '{"A": 15}' : '{"J": {"skip": true}}';
  if (!isObject(entries)) expected(`rules.${name}`, `an object such as ${example}`, entries);
  const table2 = {};
  for (const [typed, entry2] of Object.entries(entries)) {
    const field = `rules.${name}.${typed}`;
    const key = RANKS[findRank(typed)] ?? codeOf(findCard(typed)) ?? refuse(field, "is neither a rank nor a card");
    if (key in table2) refuse(field, "is given twice");
    table2[key] = isNone(entry2) ? null : ENTRY_READERS[name](entry2, field);
  }
  return table2;
}
function readPoints(entry2, field) {
  return readWhole(entry2, field, 1, MOST_POINTS);
}
function readEffect(entry2, field) {
  const given = readObject(typeof entry2 === "string" ? { [entry2]: true } : entry2, field, ["draw", ...EFFECT_FLAGS]);
  const effect = { draw: readWhole(given.draw ?? 0, `${field}.draw`, 0, MAX_PENALTY) };
  for (const flag of EFFECT_FLAGS) effect[flag] = readFlag(given[flag] ?? false, `${field}.${flag}`);
  const others = ["skip", "reverse", "cancels", "again"].filter((flag) => effect[flag]);
  if (effect.draw && others.length) refuse(field, `draw cannot go together with ${others.join(" or ")} on one card`);
  return Object.values(effect).some(Boolean) ? effect : null;
}

// web/bot/scoring.mjs
var winShare = (winners, { players, sides }, seat) => winners.includes(seat) ? players / sides / winners.length : 0;

// web/page/mistakes.mjs
var MISTAKES = {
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
  card: "Playing the wrong card of a suit"
};
function kindOf({ view, played, best }) {
  const { cards } = describeRules(view.rules);
  const [made, better] = [cards[played.move], cards[best.move]];
  const hasEffect = (card) => Object.values(card?.effect ?? {}).some(Boolean);
  const fits = {
    call: view.decision === "call" || view.decision === "catch",
    endgame: best.exact,
    naming: view.decision === "suit" || made?.wild && better?.wild,
    drew: !made,
    no_draw: !better,
    early_wild: made?.wild,
    late_wild: better?.wild,
    set: played.rest?.length || best.rest?.length,
    action: hasEffect(made) || hasEffect(better),
    suit: suitIn(played.move) !== suitIn(best.move),
    card: true
  };
  return Object.keys(MISTAKES).find((kind) => fits[kind]);
}
var costsOf = (decisions) => decisions.map((decision) => ({ kind: kindOf(decision), loss: decision.loss }));

// web/page/saves.mjs
var STORE = `crazy-eights ${location.pathname.replace(/index\.html$/, "")}`;
var PREFIX = `${STORE}?`;
var UNKNOWN_POLICY = "unknown";
var OLD_SAVES_KEPT = 30;
var written;
var unsaved;
function stored() {
  try {
    return { ...localStorage };
  } catch {
    return {};
  }
}
function opened(address2, text) {
  let saved;
  try {
    saved = JSON.parse(text);
    if (saved.version > PAGE_SAVE_VERSION) return { address: address2, at: saved.at, problem: "it is from a newer page" };
    const game2 = Game.fromRecord(saved.record);
    if (!botCanPlay(game2)) return { address: address2, at: saved.at, problem: "this bot cannot play its rules" };
    if (game2.result && !game2.done && !saved.waits) game2.nextHand();
    return { address: address2, at: saved.at, game: game2, stage: stageOf(game2), policy: saved.policy ?? UNKNOWN_POLICY };
  } catch {
    return { address: address2, at: saved?.at, problem: "it is damaged" };
  }
}
function botCanPlay(game2) {
  try {
    return Boolean(observe(game2.view(YOU)));
  } catch {
    return false;
  }
}
function stageOf(game2) {
  if (game2.done) return "finished";
  return game2.handNumber || game2.view(YOU).events.some(({ seat }) => seat === YOU) ? "playing" : "untouched";
}
function findSaves(hasWantedAddress = () => true) {
  return Object.entries(stored()).filter(([key]) => key.startsWith(PREFIX) && hasWantedAddress(key.slice(PREFIX.length))).map(([key, text]) => opened(key.slice(PREFIX.length), text)).sort((a, b) => (b.at || 0) - (a.at || 0));
}
var finishedSaves = (hasWantedAddress) => findSaves(hasWantedAddress).filter(({ stage }) => stage === "finished");
var saveAt = (address2) => findSaves((each) => each === address2)[0];
function continues(game2, earlier) {
  const { length } = earlier.record().moves;
  const course = ({ rules, stock, moves }) => JSON.stringify([rules, stock, moves.slice(0, length)]);
  return course(game2.record()) === course(earlier.record());
}
function save(address2, game2, policy2) {
  const waits = Boolean(game2.result);
  const text = JSON.stringify({ version: PAGE_SAVE_VERSION, at: Date.now(), record: game2.record(), waits, policy: policy2 });
  try {
    const before = localStorage.getItem(PREFIX + address2);
    if (before === null) removeOldSaves();
    else if (before !== written) {
      const other = opened(address2, before).game;
      if (!other) return false;
      if (!continues(game2, other)) return continues(other, game2);
    }
    localStorage.setItem(PREFIX + address2, text);
    [written, unsaved] = [text, null];
  } catch {
    if (unsaved !== address2) notify("This browser does not let the page save the game, so a reload would lose it.");
    unsaved = address2;
  }
  return true;
}
function removeOldSaves() {
  const saves = findSaves();
  for (const removable of ["finished", "untouched"]) {
    const old = saves.filter(({ stage }) => stage === removable).slice(OLD_SAVES_KEPT - 1);
    for (const { address: address2 } of old) localStorage.removeItem(PREFIX + address2);
  }
}
function withFreeTake(chosen, seed) {
  let { take } = chosen;
  while (saveAt(addressOf({ ...chosen, take }, seed))) take = String(BigInt(take ?? 1) + 1n);
  return { ...chosen, take };
}
var withoutTake = (anAddress) => anAddress.replace(/&take=\d+/, "");
function latestSaves(asked) {
  const fits = (each) => !asked || withoutTake(each).startsWith(withoutTake(addressOf(asked, "")));
  const saves = findSaves(fits).filter(({ stage }) => !asked || stage !== "finished");
  const touched = saves.filter(({ stage }) => stage !== "untouched");
  return touched[0]?.stage === "playing" ? touched : saves;
}
function savesOfDeal(asked, seed) {
  const own = saveAt(addressOf(asked, seed));
  if (!own?.problem) return own ? [own] : [];
  return [own, ...findSaves((each) => withoutTake(each) === withoutTake(own.address))];
}

// web/page/history.mjs
var EVERY_MISTAKE = 1e3;
var resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});
var database;
async function games(mode) {
  database ??= resultOf(
    Object.assign(indexedDB.open(STORE, GAMES_VERSION), {
      onupgradeneeded: ({ target }) => target.result.createObjectStore("games", { keyPath: "id", autoIncrement: true }).createIndex("address", "address")
    })
  );
  return (await database).transaction("games", mode).objectStore("games");
}
async function orNotice(work) {
  try {
    return await work();
  } catch {
    notify("This browser does not let the page keep your record.");
  }
}
async function allGames() {
  const entries = await orNotice(async () => resultOf((await games("readonly")).getAll()));
  return (entries ?? []).sort((a, b) => a.at - b.at);
}
function entryFor(address2, game2, words2, level, policy2, at = Date.now()) {
  const { players, teams, target } = words2.options;
  const levels = words2.seats.map((_, seat) => seat === YOU ? null : level);
  return {
    address: address2,
    at,
    level,
    policy: policy2,
    record: { ...game2.record(), version: RECORD_VERSION, names: words2.seats, levels },
    chanceOf: target ? "game" : "hand",
    hands: game2.handNumber + 1,
    won: game2.done ? winShare(game2.winners, { players, sides: teams ? 2 : players }, YOU) : null,
    reviews: {}
    // by hand
  };
}
function keep(entry2) {
  const { moves } = entry2.record;
  const isSame = ({ record }) => record.moves.every((move, place) => move === (moves[place] ?? move));
  return orNotice(async () => {
    const store = await games("readwrite");
    const kept = (await resultOf(store.index("address").getAll(entry2.address))).find(isSame);
    const further = kept?.hands >= entry2.hands ? kept : { ...kept, ...entry2 };
    await resultOf(store.put({ ...further, reviews: { ...kept?.reviews, ...entry2.reviews } }));
  });
}
async function reviewHand(reviewer2, entry2, hand2, pacing) {
  const options = { hand: hand2, most: EVERY_MISTAKE, ...pacing };
  const review = await reviewer2.ask(entry2.level, "reviewAsync", [entry2.record, YOU], options);
  await keep({ ...entry2, reviews: { [hand2]: { choices: review.choices, costs: costsOf(review.decisions) } } });
  return review;
}
function asOneFile(entries) {
  const listed = entries.map(({ at, policy: policy2, record }) => ({ at: new Date(at).toISOString(), policy: policy2, record }));
  return { version: GAMES_VERSION, kind: "games", games: listed };
}

// web/page/input.mjs
var STEPS = { ArrowLeft: -1, ArrowRight: 1 };
var SLACK = 10;
var REPEAT_MS = 450;
var REPEAT_PIXELS = 24;
var keysInUse = false;
function listenToKeys() {
  addEventListener("pointerdown", () => keysInUse = false);
  addEventListener("keydown", (event) => {
    keysInUse = true;
    if (event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
    const key = CSS.escape(event.key.toUpperCase());
    const button = all(`button[aria-keyshortcuts="${key}"]`).find((each) => each.offsetParent);
    if (event.key in STEPS) step(STEPS[event.key]);
    else if (button) button.click();
    else return;
    event.preventDefault();
  });
}
function step(direction) {
  const buttons = [...(byId("suits").hidden ? byId("hand") : byId("suits")).children];
  const place = buttons.indexOf(document.activeElement);
  buttons.at(place < 0 ? Math.min(direction, 0) : (place + direction) % buttons.length)?.focus();
}
function focusOn(control) {
  if (keysInUse) control.focus({ preventScroll: control.id === "hand" });
}
var restFocus = () => focusOn(byId("hand"));
function listenToDrags(play) {
  const hand2 = byId("hand");
  let drag = null;
  let wasDragged = false;
  const isOverTable = ({ clientX: x, clientY: y }) => y < hand2.getBoundingClientRect().top && Boolean(document.elementFromPoint(x, y)?.closest("main"));
  function drop() {
    drag?.ghost?.remove();
    drag?.button.classList.remove("dragged");
    byId("discards").classList.remove("target");
    drag = null;
  }
  addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    drop();
    wasDragged = false;
    const button = event.button === 0 && event.target.closest("#hand button");
    if (button) drag = { button, x: event.clientX, y: event.clientY };
  });
  addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.ghost && Math.hypot(x, y) < SLACK) return;
    drag.ghost ??= lifted(drag.button);
    drag.ghost.style.translate = `${x}px ${y}px`;
    byId("discards").classList.toggle("target", isOverTable(event) && drag.button.matches(".playable"));
  });
  addEventListener("pointerup", (event) => {
    if (!drag || !event.isPrimary) return;
    wasDragged = Boolean(drag.ghost);
    if (wasDragged && isOverTable(event) && drag.button.isConnected) play(drag.button.dataset.move);
    drop();
  });
  function cancel() {
    wasDragged ||= Boolean(drag);
    drop();
  }
  addEventListener("pointercancel", drop);
  addEventListener("blur", cancel);
  addEventListener("keydown", cancel);
  hand2.addEventListener("click", (event) => event.detail && wasDragged && event.stopPropagation(), true);
}
function lifted(button) {
  const { left, top, width } = button.firstChild.getBoundingClientRect();
  const style = `left: ${left}px; top: ${top}px; width: ${width}px`;
  button.classList.add("dragged");
  const ghost = html("div", { id: "ghost", "aria-hidden": true, style }, button.firstChild.cloneNode(true));
  return document.body.appendChild(ghost);
}
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
function guardPresses(isAtRisk, ms) {
  let until = 0;
  const start2 = () => until = performance.now() + ms;
  const onClick = (event) => performance.now() < until && isAtRisk(event.target) && start2() && swallow(event);
  addEventListener("click", onClick, true);
  return start2;
}
function debouncePresses() {
  let last = null;
  function onClick(event) {
    if (!event.detail) return;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const isRepeat = last && Math.hypot(x - last.x, y - last.y) < REPEAT_PIXELS && time - last.time < REPEAT_MS;
    if (isRepeat) swallow(event);
    else last = event.target.closest("button") && { x, y, time };
  }
  addEventListener("click", onClick, true);
  addEventListener("keydown", (event) => event.repeat && /^(Enter|Escape|.)$/.test(event.key) && swallow(event), true);
}

// web/page/faces.mjs
var pairs = (...heights) => heights.flatMap((y) => [37, 63].map((x) => [x, y]));
var singles = (...heights) => heights.map((y) => [50, y]);
var PIPS = {
  2: singles(40, 100),
  3: singles(36, 70, 104),
  4: pairs(42, 98),
  5: [...pairs(42, 98), ...singles(70)],
  6: pairs(38, 70, 102),
  7: [...pairs(38, 70, 102), ...singles(54)],
  8: [...pairs(38, 70, 102), ...singles(54, 86)],
  9: [...pairs(33, 57, 83, 107), ...singles(70)],
  10: [...pairs(33, 57, 83, 107), ...singles(45, 95)]
};
function emblem(name, x, y, size, attributes = {}) {
  return svg("use", { href: `#${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size, ...attributes });
}
var lettering = (text, x, y, size, more) => svg("text.index", { x, y, "font-size": size, ...more }, text);
var upsideDown = (x, y) => ({ transform: `rotate(180 ${x} ${y})` });
var SPANISH_INDEXES = { A: "1", 10: "10", J: "11", Q: "12" };
var SPANISH_COURTS = { 10: "J", J: "knight", Q: "K" };
var AROUND = { x: [50, 82, 18, 50], y: [35, 70, 70, 105] };
var GILT = { class: "gilt" };
var outline = { ...GILT, fill: "none", stroke: "currentColor", "stroke-width": 1.5 };
var indexOf = (card, words2) => words2.isSpanish && SPANISH_INDEXES[rankIn(card)] || rankIn(card);
var colourOf = (card, words2) => card === "JK" ? "joker" : words2.emblem(suitIn(card));
function middle(card, words2) {
  const [rank, suit] = [rankIn(card), colourOf(card, words2)];
  if (words2.cards[card].wild) return wildMiddle(card, words2);
  const court = words2.isSpanish ? SPANISH_COURTS[rank] : "JQK".includes(rank) && rank;
  if (court) {
    const frame = svg("rect", { x: 28, y: 27, width: 44, height: 86, rx: 5, ...outline, fill: "#f8edcb" });
    return [frame, emblem(court, 50, 53, 33, GILT), emblem(suit, 50, 89, 27)];
  }
  if (rank === "A") return [emblem(suit, 50, 70, 46)];
  return PIPS[rank].map(([x, y]) => emblem(suit, x, y, rank > 5 ? 16.5 : 19, y > 70 && upsideDown(x, y)));
}
function wildMiddle(card, words2) {
  const index = indexOf(card, words2);
  const size = index.length > 1 ? 32 : 40;
  const suits = signOf(words2.cards[card].effect) ? [] : Object.keys(words2.suits);
  return [
    svg("circle", { cx: 50, cy: 70, r: 23, ...outline }),
    card === "JK" ? emblem("J", 50, 68, 32) : lettering(index, 50, 70 + size / 3, size),
    suits.map((suit, place) => emblem(words2.emblem(suit), AROUND.x[place], AROUND.y[place], 12, GILT))
  ];
}
function corner(card, words2, attributes) {
  if (card === "JK") return svg("g", attributes, emblem("joker", 15, 19, 23));
  const text = indexOf(card, words2);
  const squeezed = text.length > 1 && { textLength: 22, lengthAdjust: "spacingAndGlyphs" };
  return svg("g", attributes, lettering(text, 15, 27, 27, squeezed), emblem(colourOf(card, words2), 15, 41, 17));
}
function signOf({ draw, cancels, skip, reverse, again }) {
  if (draw) return lettering(`+${draw}`, 14, 70, draw > 9 ? 14 : 18);
  const name = again && "turning" || reverse && "reverse" || skip && "skip" || cancels && "shield";
  return name ? emblem(name, 15, 64, 19) : "";
}
var asPicture = (card, words2) => ({ class: colourOf(card, words2), role: "img", "aria-label": words2.spoken(card) });
function face(card, words2) {
  const { wild, effect } = words2.cards[card];
  const parts = [middle(card, words2), corner(card, words2, {}), corner(card, words2, upsideDown(50, 70)), signOf(effect)];
  return svg(wild ? "svg.face.wild" : "svg.face", { ...asPicture(card, words2), viewBox: "0 0 100 140" }, parts);
}
var chip = (card, words2) => html("span.chip", asPicture(card, words2), card !== "JK" && indexOf(card, words2), icon(colourOf(card, words2)));

// web/page/motion.mjs
var FLYING_CARDS = { hand: 7, game: 40 };
var BETWEEN_CARDS_MS = 35;
var isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
function glide(node, origin, delay = 0) {
  if (isStill()) return;
  const [start2, end] = [origin, node].map((each) => each.getBoundingClientRect());
  const x = start2.x + start2.width / 2 - end.x - end.width / 2;
  const y = start2.y + start2.height / 2 - end.y - end.height / 2;
  const timing = { duration: 320, delay, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)", fill: "backwards" };
  node.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, timing);
}
async function celebrate(outcome, words2) {
  const deck = Object.keys(words2.cards);
  for (const place of range(isStill() ? 0 : FLYING_CARDS[outcome] ?? 0)) {
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_CARDS_MS));
    if (!byId("result").open) return;
    const height = outcome === "game" ? 70 + place * 17 % 35 : 35;
    throwUp(face(deck[11 * place % deck.length], words2), place * 0.618 % 1 - 0.5, height);
  }
}
function throwUp(card, side, height) {
  const at = (x, y, easing) => ({ transform: `translate(${x * side}vw, ${y}vh) rotate(${6 * x * side}deg)`, easing });
  const flight = [
    at(0, 0, "cubic-bezier(0.3, 0.6, 0.6, 1)"),
    at(60, -height, "cubic-bezier(0.4, 0, 0.7, 0.4)"),
    at(120, 10)
  ];
  byId("fountain").append(card);
  card.animate(flight, 700 + 10 * height).onfinish = () => card.remove();
}

// web/bot/legal.mjs
var cardsToDraw = (table2) => table2.stockSize + (table2.rules.reshuffle ? table2.pileSize + table2.faceDown - 1 : 0);
var canDraw = (table2) => cardsToDraw(table2) > 0;
var hasDrawnEnough = (table2) => table2.draws >= (table2.rules.max_draws ?? Infinity);
function matches(rules, top, suit, card) {
  if (rules.wild[card]) return rules.wild_on_wild || !rules.wild[top];
  return suitOf(card) === suit || rankOf(card) === rankOf(top);
}
function answers(rules, top, card) {
  const { stacks, cancels } = rules.effect[card];
  if (!stacks && !cancels) return false;
  if (rules.stacking === "any") return !rules.wild[card] || rules.wild_on_wild || !rules.wild[top];
  return !rules.wild[card] && rankOf(card) === rankOf(top);
}

// web/bot/history.mjs
var COUNTING_COLUMNS = WANTED;
var blankHistory = (size) => new Uint8ClampedArray(HISTORY_SIZE).fill(size, 0, COUNTING_COLUMNS);
function couldBe(table2, seat, card) {
  const row = table2.history[seat];
  const could = table2.rules.wild[card] ? row[COULD_WILD] : Math.min(row[COULD_SUIT + suitOf(card)], row[COULD_RANK + rankOf(card)]);
  return table2.recycled[card] === table2.rules.copies[card] ? Math.min(could, row[COULD_RECYCLED]) : could;
}
function noteCardTaken(table2, seat) {
  for (let column = 0; column < COUNTING_COLUMNS; column++) table2.history[seat][column] += 1;
}
function noteStuck({ rules, history: history2, player, sizes, top, suit }, lastDrawn = false) {
  if (!rules.finish_on_special && sizes[player] === 1 + lastDrawn) return;
  const row = history2[player];
  row[COULD_SUIT + suit] = row[LIKELY_SUIT + suit] = row[WANTED + suit] = 0;
  if (!rules.wild[top]) row[COULD_RANK + rankOf(top)] = 0;
  if (rules.wild_on_wild || !rules.wild[top]) row[COULD_WILD] = 0;
}
function noteKept(table2) {
  table2.history[table2.player][LIKELY_SUIT + table2.suit] = 0;
}
function notePlay(table2, card) {
  const row = table2.history[table2.player];
  let oldest = couldBe(table2, table2.player, card);
  if (oldest === 0) {
    oldest = table2.sizes[table2.player];
    row[SURPRISES] += 1;
  }
  for (let column = 0; column < COUNTING_COLUMNS; column++) if (row[column] >= oldest) row[column] -= 1;
  if (table2.draws || table2.penalty) return;
  if (table2.rules.wild[card]) {
    row[LIKELY_SUIT + table2.suit] = row[WANTED + table2.suit] = 0;
    return;
  }
  const suit = suitOf(card);
  row[LEFT + suit] = 0;
  row[WANTED + suit] -= 1;
  if (suit !== table2.suit) {
    row[WANTED + suit] = Math.max(row[WANTED + suit], STEERED);
    row[LEFT + table2.suit] += 1;
  }
}
function noteNamed(table2) {
  table2.history[table2.player][WANTED + table2.suit] = MOST_WANTED;
}
function noteReshuffle(table2) {
  for (const row of table2.history) row[COULD_RECYCLED] = 0;
}

// web/bot/turns.mjs
function seatsSkipped({ effect, players }, card) {
  const { again, skip, reverse } = effect[card];
  return again ? players - 1 : Number(skip || reverse && players === 2);
}
function effectOfTurn({ rules, setCards, top, direction, penalty }) {
  let skips = 0;
  for (const card of [...setCards, top]) {
    const { reverse, cancels, draw } = rules.effect[card];
    if (reverse) direction = -direction;
    skips += seatsSkipped(rules, card);
    penalty = cancels ? 0 : penalty + draw;
  }
  return { direction, skips: Math.min(skips, rules.players - 1), penalty };
}

// web/bot/table.mjs
var CAUGHT_DRAWS = 2;
var SILENT_MAU_DRAWS = 1;
var Table = class _Table {
  decision = "turn";
  // turn, suit, call, catch, set or over
  ending = null;
  // went_out, blocked or cut_short
  direction = 1;
  penalty = 0;
  draws = 0;
  // in this turn
  passes = 0;
  // turns in a row that were only a pass
  moves = 0;
  turn = 0;
  player = 0;
  // who decides; not `turn` during a catch
  setCards = [];
  // of this turn's set that lie under the top card and have not yet taken effect, in the order of play
  faceDown = 0;
  // discards that nobody has named, which `pile` and `pileSize` leave out
  recycled = new Uint8Array(CARD_KINDS);
  // copies that the latest reshuffle took
  #events = [];
  /** `pile` has the top card first. All other cards are in the stock. */
  constructor(rules, sizes, pile) {
    this.rules = rules;
    this.sizes = [...sizes];
    this.history = sizes.map(blankHistory);
    this.stockSize = rules.cards.length - sum(sizes) - pile.length;
    this.top = pile[0];
    this.suit = suitOf(this.top) % SUITS.length;
    this.pile = copiesOf(pile);
    this.pileSize = pile.length;
  }
  static dealt(rules, dealer, starter) {
    const table2 = new _Table(rules, Array(rules.players).fill(rules.hand_size), [starter]);
    table2.turn = dealer;
    if (rules.starter === "acts") table2.#takeEffect();
    else table2.#endTurn();
    return table2;
  }
  clone() {
    const [sizes, pile, history2] = [[...this.sizes], this.pile.slice(), this.history.map((row) => row.slice())];
    return Object.assign(new _Table(this.rules, [], [this.top]), this, {
      sizes,
      pile,
      history: history2,
      setCards: [...this.setCards]
    });
  }
  /** `clone`, into a table of the same hand, without making any array. */
  copyFrom(other) {
    this.decision = other.decision;
    this.ending = other.ending;
    this.direction = other.direction;
    this.penalty = other.penalty;
    this.draws = other.draws;
    this.passes = other.passes;
    this.moves = other.moves;
    this.turn = other.turn;
    this.player = other.player;
    this.faceDown = other.faceDown;
    this.recycled = other.recycled;
    this.stockSize = other.stockSize;
    this.top = other.top;
    this.suit = other.suit;
    this.pileSize = other.pileSize;
    this.pile.set(other.pile);
    overwrite(this.sizes, other.sizes);
    overwrite(this.setCards, other.setCards);
    for (let seat = 0; seat < this.sizes.length; seat++) this.history[seat].set(other.history[seat]);
  }
  /** A copy that knows nothing from earlier moves. */
  withoutEvidence() {
    return Object.assign(this.clone(), { history: this.sizes.map(blankHistory), recycled: new Uint8Array(CARD_KINDS) });
  }
  seatAfter(seat) {
    return (seat + this.direction + this.rules.players) % this.rules.players;
  }
  /** Apply an action that the caller knows to be legal, and return its events as a view lists them. */
  move(action) {
    this.#events = [];
    this.moves += 1;
    if (action > DRAW) this.#events.push({ seat: this.player, type: ACTION_NAMES2[action] });
    if (action <= JOKER) this.#playCard(action);
    else if (action === DRAW) this.#draw();
    else if (this.decision === "turn") this.#pass();
    else if (this.decision === "suit") this.#nameSuit(action - NAME_SUIT);
    else if (this.decision === "set") this.#afterTheCards();
    else if (this.decision === "call") this.#callOrKeepSilent(action);
    else this.#catchOrLetGo(action);
    if (!this.ending && this.moves >= this.rules.max_moves) this.#endHand("cut_short");
    if (!this.ending && this.passes >= this.rules.players) this.#endHand("blocked");
    return this.#events;
  }
  #playCard(card) {
    this.#events.push({ seat: this.turn, type: "play", card: codeOf(card) });
    notePlay(this, card);
    if (this.decision === "set") this.setCards.push(this.top);
    this.top = card;
    this.pile[card] += 1;
    this.pileSize += 1;
    if (card !== JOKER) this.suit = suitOf(card);
    this.passes = this.draws = 0;
    this.sizes[this.turn] -= 1;
    if (this.rules.sets && this.sizes[this.turn] && !this.rules.wild[card]) this.decision = "set";
    else this.#afterTheCards();
  }
  #afterTheCards() {
    const left = this.sizes[this.turn];
    const rule = this.rules.last_card;
    if (rule === "catch" && left === 1 || rule === "mau" && left <= 1) this.decision = "call";
    else this.#afterTheCall();
  }
  #callOrKeepSilent(action) {
    if (action === PASS && this.rules.last_card === "catch") {
      this.decision = "catch";
      this.player = this.seatAfter(this.turn);
      return;
    }
    if (action === PASS) this.takeCards("penalty", SILENT_MAU_DRAWS);
    this.#afterTheCall();
  }
  #catchOrLetGo(action) {
    if (action === CATCH) this.takeCards("penalty", CAUGHT_DRAWS);
    this.player = action === CATCH ? this.turn : this.seatAfter(this.player);
    if (this.rules.teams && this.player !== this.turn) this.player = this.seatAfter(this.player);
    if (this.player === this.turn) this.#afterTheCall();
  }
  #afterTheCall() {
    if (this.sizes[this.turn] === 0) this.#endHand("went_out");
    else if (this.rules.wild[this.top]) this.decision = "suit";
    else this.#takeEffect();
  }
  #nameSuit(suit) {
    this.#events.push({ seat: this.turn, type: "suit", suit: SUITS[suit] });
    this.suit = suit;
    noteNamed(this);
    this.#takeEffect();
  }
  #takeEffect() {
    const { direction, skips, penalty } = effectOfTurn(this);
    [this.direction, this.penalty, this.setCards] = [direction, penalty, []];
    for (let skipped = 0; skipped < skips; skipped++) this.turn = this.seatAfter(this.turn);
    this.#endTurn();
  }
  #draw() {
    this.passes = 0;
    if (this.penalty) {
      this.takeCards("draw", this.penalty);
      this.penalty = 0;
      if (this.rules.penalty_ends_turn) this.#endTurn();
    } else {
      noteStuck(this);
      this.takeCards("draw", 1);
      this.draws += 1;
      if (this.rules.drawn_card === "ends_turn") this.#endTurn();
    }
  }
  #pass() {
    if (hasDrawnEnough(this) && this.rules.drawn_card !== "must_play") noteKept(this);
    else noteStuck(this, hasDrawnEnough(this));
    if (this.draws === 0) this.passes += 1;
    this.#endTurn();
  }
  #endTurn() {
    this.player = this.turn = this.seatAfter(this.turn);
    this.decision = "turn";
    this.draws = 0;
  }
  #endHand(ending) {
    this.decision = "over";
    this.ending = ending;
  }
  /** Cards that cannot be drawn are forgiven. */
  takeCards(type, wanted, seat = this.turn) {
    let cards = 0;
    for (; cards < wanted && canDraw(this); cards++) {
      if (this.stockSize === 0) this.reshuffle();
      this.stockSize -= 1;
      this.sizes[seat] += 1;
      noteCardTaken(this, seat);
    }
    if (cards || type === "draw") this.#events.push({ seat, type, cards });
  }
  reshuffle() {
    this.#events.push({ type: "reshuffle" });
    if (!this.faceDown) {
      this.recycled = this.pile;
      this.recycled[this.top] -= 1;
      noteReshuffle(this);
    }
    this.stockSize = this.pileSize - 1 + this.faceDown;
    this.pile = copiesOf([this.top]);
    this.pileSize = 1;
    this.faceDown = 0;
  }
};

// web/page/story.mjs
var LONG_RUN = 8;
var MOST_NAMED = 3;
function tell(view, words2, { table: table2, turns } = retrace(view)) {
  const { rules } = table2;
  const textOf = (...sentences) => sentences.flat().filter(Boolean).join(" ");
  const told = turns.map((turn) => {
    const effects2 = turn.isOver && turn.played.length > 0 && effectsOf(turn, rules, words2);
    return { seat: turn.seat, isOver: turn.isOver, text: textOf(sentencesOf(turn, words2), effects2) };
  });
  const deal2 = { seat: view.dealer, played: [findCard(view.starter)], direction: 1, penalty: 0 };
  const effects = rules.starter === "acts" && effectsOf(deal2, rules, words2);
  return [{ text: textOf(`The pile starts with ${words2.card(view.starter)}.`, effects) }, ...told];
}
function retrace(view) {
  const table2 = Table.dealt(readRules(view.rules), view.dealer, findCard(view.starter));
  const [turns, ownDraws] = [[], [...view.draws]];
  for (const { type, card, suit } of view.events) {
    if (type === "reshuffle" || type === "penalty") continue;
    const { turn: seat, decision, direction, penalty } = table2;
    if (turns.at(-1)?.isOver !== false) turns.push({ seat, events: [], played: [] });
    const [turn, action] = [turns.at(-1), findAction(card ?? suit ?? type)];
    if (decision === "turn") Object.assign(turn, { direction, penalty });
    if (card) turn.played.push(action);
    for (const event of table2.move(action)) {
      const drawn = event.seat === YOU ? ownDraws.splice(0, event.cards ?? 0) : [];
      turn.events.push({ ...event, decision, owed: penalty, drawn, left: table2.sizes[seat] });
    }
    turn.isOver = table2.decision === "turn" && (type !== "draw" || table2.turn !== seat);
  }
  return { table: table2, turns };
}
function justDrawn(turns) {
  const turn = turns.findLast(({ seat }) => seat === YOU);
  return turn?.events.flatMap(({ drawn }) => drawn) ?? [];
}
function taken(events, words2) {
  const count = events.reduce((total, event) => total + event.cards, 0);
  const names = events.flatMap(({ drawn }) => drawn.map((card) => words2.card(card)));
  if (!names.length) return cardCount(count);
  return count > MOST_NAMED ? `${count} cards (last ${names.at(-1)})` : allOf(names);
}
function sentencesOf({ seat, events }, words2) {
  const [who, ofType] = [words2.seats[seat], (wanted) => events.filter(({ type }) => type === wanted)];
  const [draws, cards] = [ofType("draw").filter(({ owed }) => !owed), ofType("play").map(({ card }) => card)];
  const penalty = ofType("draw").find(({ owed }) => owed);
  const acts = [];
  const asides = [ofType("reshuffle").length > 0 && "The discards were shuffled into a new stock."];
  const mayHoard = seat !== YOU && words2.options.voluntary_draw && draws.length >= LONG_RUN;
  if (mayHoard) asides.push("In this game, drawing more than you need is allowed, and can pay.");
  if (draws.length) acts.push(`drew ${taken(draws, words2)}`);
  if (cards.length) acts.push(`played ${cards.map((card) => words2.card(card)).join(" then ")}`);
  for (const event of events) {
    const { type, decision } = event;
    if (type === "suit") acts.push(`named ${words2.suits[event.suit]}`);
    if (type === "call") acts.push(`called “${words2.call(event.left)}”`);
    if (type === "pass" && decision === "turn") acts.push("passed");
    if (type === "pass" && decision === "call") acts.push("stayed silent");
    if (type === "catch") asides.push(`${words2.seats[event.seat]} caught it.`);
    if (type === "penalty") asides.push(`${who} drew ${taken([event], words2)} for not calling.`);
  }
  return [
    penalty && `${who} ${tookThePenalty(penalty, words2)}.`,
    acts.length > 0 && `${who} ${allOf(acts)}.`,
    ...asides
  ];
}
function tookThePenalty(event, words2) {
  const forgiven = event.owed > event.cards ? ` (${event.owed - event.cards} more could not be drawn)` : "";
  const cost = words2.options.penalty_ends_turn ? ", and lost the turn" : "";
  if (!event.cards) return `had nothing left to draw for the penalty${cost}`;
  return `took the penalty, ${taken([event], words2)}${forgiven}${cost}`;
}
function effectsOf({ seat, played, ...before }, rules, words2) {
  const [{ players }, effects] = [rules, played.map((card) => rules.effect[card])];
  const table2 = { ...before, rules, setCards: played.slice(0, -1), top: played.at(-1) };
  const { direction, skips, penalty } = effectOfTurn(table2);
  const has = (name) => effects.some((effect) => effect[name]);
  const inOrder = range(skips + 1).map((place) => (seat + direction * (place + 1) + players) % players);
  const [skipped, next] = [inOrder.slice(0, -1), inOrder.slice(-1)];
  const turned = `Play reverses, and now runs ${direction < 0 ? "anti" : ""}clockwise.`;
  const cause = has("skip") ? "" : " by the reverse";
  return [
    has("reverse") && players > 2 && (direction === before.direction ? "The reverses cancel out." : turned),
    has("again") && `${words2.seatsDo([seat], "has", "have")} another turn.`,
    !has("again") && skips > 0 && `${words2.seatsDo(skipped, "is", "are")} skipped${cause}.`,
    penalty < before.penalty + sum(effects.map(({ draw }) => draw)) && "That cancels the penalty.",
    penalty > 0 && `${words2.seatsDo(next, "is", "are")} to draw ${cardCount(penalty)}.`
  ];
}

// web/page/prompts.mjs
var MUST_PLAY = "You must play the card you drew.";
var NO_SPECIAL_FINISH = "You cannot go out on a wild card or a card with an effect.";
var mustPlay = ({ drawn }, legal, { options }) => options.drawn_card === "must_play" && legal.includes(drawn);
function verdict({ done, winners, result }, words2) {
  const [seats, stake] = done ? [winners, "game"] : [result.winners, "hand"];
  const { teams, players } = words2.options;
  if (teams && seats.length === players) return `The teams share the ${stake}`;
  if (teams) return `${seats.includes(YOU) ? "Your" : "The other"} team wins the ${stake}`;
  return `${words2.seatsDo(seats, "wins", seats.length > 1 ? "share" : "win")} the ${stake}`;
}
var addition = (terms) => terms.length > 1 ? `${terms.join(" + ")} = ${sum(terms)}` : `${sum(terms)}`;
function scoring({ points, winners }, totals, words2) {
  const { teams, scoring: way } = words2.options;
  if (way === "penalty") {
    const own = totals.filter((_, seat2) => seat2 % 2 === YOU);
    const charged = teams ? `their own team's cards, which for you is ${addition(own)}` : "their own cards";
    return `Everyone is charged ${charged}, and the ${teams ? "lower" : "lowest"} total wins the game.`;
  }
  const seat = winners.includes(YOU) ? YOU : winners[0];
  const others = totals.filter((_, each) => teams ? (each - seat) % 2 : each !== seat);
  const less = (sum(others) - points[seat]) / (teams ? 1 : others.length);
  const who = teams ? `${seat % 2 ? "The other" : "Your"} team scores` : words2.seatsDo([seat], "scores", "score");
  const whose = teams ? "its opponents'" : others.length > 1 ? "the others'" : seat === YOU ? `${words2.seats[1]}'s` : "your";
  if (!less) return `${who} ${whose} cards: ${addition(others)}.`;
  const terms = teams ? [sum(others)] : others;
  const differences = terms.map((total) => terms.length > 1 ? `(${total} − ${less})` : `${total} − ${less}`);
  return `${who} ${whose} cards, less the ${less} in ${teams ? "its own hands" : "hand"}: ${differences.join(" + ")} = ${points[seat]}.`;
}
function prompt(game2, view, table2, legal, words2) {
  if (game2.result) return `${verdict(game2, words2)}.`;
  if (game2.player !== YOU) return `${words2.seats[game2.player]} is playing…`;
  if (view.decision === "suit") return "Name a suit.";
  if (view.decision === "call") return `Call “${words2.call(view.hand.length)}”, or risk a penalty.`;
  if (view.decision === "catch") return "No call was made. Will you catch it?";
  if (view.decision === "set") return `Add another ${words2.rank(view.top)}, or end the set.`;
  if (mustPlay(view, legal, words2)) return MUST_PLAY;
  const canPlay = legal.some((move) => move in words2.cards);
  if (game2.penalty && !canDraw(table2))
    return `Nothing is left to draw, so ${canPlay ? "answer the penalty, or " : ""}let it lapse.`;
  if (game2.penalty) return `${canPlay ? "Answer the penalty, or" : "You must"} draw ${cardCount(game2.penalty)}.`;
  if (hasDrawnEnough(table2)) {
    return canPlay ? "Play the card you drew, or pass." : "The card you drew cannot be played, so pass.";
  }
  if (canPlay) return `Your turn: play a card${legal.includes("draw") ? ", or draw" : ""}.`;
  return legal.includes("draw") ? "You cannot play, so draw." : "You can neither play nor draw, so pass.";
}
function onlyMove(move, { decision, penalty }, words2) {
  if (move in words2.cards) return `${capitalised(words2.card(move))} is the only card that you can play.`;
  if (penalty) return "You hold no card that answers the penalty, so you have to take it.";
  if (move === "draw") return "None of your cards can be played, so you have to draw.";
  return decision === "turn" ? "You can neither play nor draw, so you have to pass." : "There is no other move.";
}
function refusal(move, game2, words2) {
  const view = game2.view(YOU);
  if (game2.result) return "The hand is over.";
  if (game2.player !== YOU) return `It is not your turn: ${words2.seats[game2.player]} is playing.`;
  if (view.decision === "suit") return "Name a suit first.";
  if (view.decision === "call" || view.decision === "catch") return `First choose whether to ${view.decision}.`;
  if (mustPlay(view, game2.legalMoves(), words2)) return MUST_PLAY;
  const { table: table2 } = retrace(view);
  if (move in words2.cards) return cardRefusal(move, view, table2, words2);
  if (view.decision === "set") return "You cannot draw during a set.";
  if (game2.penalty) return `You cannot pass with ${cardCount(game2.penalty)} to draw.`;
  const { max_draws, drawn_card } = words2.options;
  const afterDrawing = max_draws && drawn_card !== "ends_turn" ? "after drawing, or " : "";
  if (move === "pass") return `You may pass only ${afterDrawing}if you can neither play nor draw.`;
  if (hasDrawnEnough(table2)) return `You may draw only ${cardCount(max_draws)} in a turn.`;
  return canDraw(table2) ? "You may draw only if you cannot play." : "There is nothing left to draw.";
}
function cardRefusal(code, view, table2, words2) {
  const [{ rules, top, suit, penalty }, card] = [table2, findCard(code)];
  const name = code === "JK" ? "The joker" : capitalised(words2.card(code));
  if (view.decision === "set") {
    return rankIn(code) === rankIn(view.top) ? NO_SPECIAL_FINISH : `Only ${words2.anyOfRank(view.top)} can join this set.`;
  }
  if (penalty) {
    if (answers(rules, top, card)) return NO_SPECIAL_FINISH;
    const others = rules.cards.filter((each) => answers(rules, top, each) && (each !== top || rules.copies[top] > 1));
    const ranks = [...new Set(others.map((each) => words2.anyOfRank(codeOf(each))))];
    if (ranks.includes(words2.anyOfRank(code))) return `${name} cannot answer this penalty.`;
    return `${ranks.length ? `Only ${eitherOf(ranks)}` : "No card"} can answer this penalty.`;
  }
  if (hasDrawnEnough(table2) && code !== view.drawn) return "After drawing, you may play only the card you drew.";
  if (matches(rules, top, suit, card)) return NO_SPECIAL_FINISH;
  if (rules.wild[card]) return "A wild card cannot go on a wild card.";
  const wanted = [words2.suits[view.suit], ...rules.wild[top] ? [] : [words2.anyOfRank(view.top)]];
  return `${name} does not match: ${rules.wild[top] ? `${wanted} were named` : `it takes ${eitherOf(wanted)}`}.`;
}

// web/page/record.mjs
var [GAMES_DRAWN, KINDS_SHOWN] = [30, 4];
var STAKES = { hand: "single hands", game: "games to a target" };
var reviewing;
byId("standing").addEventListener("close", ({ target }) => target.open || reviewing?.abort());
async function showRecord(reviewer2) {
  reviewing?.abort();
  const { signal } = reviewing = new AbortController();
  openDialog("standing");
  byId("standing-text").setAttribute("aria-busy", true);
  await keepEarlierGames();
  await unlessAborted(signal, async () => {
    for (const tried = /* @__PURE__ */ new Set(); ; ) {
      const entries = await allGames();
      const hands = entries.flatMap(
        (entry3) => range(entry3.hands).map((hand3) => ({ entry: entry3, hand: hand3, key: `${entry3.id} ${hand3}` }))
      );
      const waiting = hands.filter(({ entry: entry3, hand: hand3, key: key2 }) => reviewer2 && !entry3.reviews[hand3] && !tried.has(key2));
      signal.throwIfAborted();
      show2(entries, waiting.length);
      if (!waiting.length) return byId("standing-text").removeAttribute("aria-busy");
      const { entry: entry2, hand: hand2, key } = waiting.at(-1);
      tried.add(key);
      await reviewHand(reviewer2, entry2, hand2, { signal }).catch(() => {
      });
    }
  });
}
async function keepEarlierGames() {
  const kept = new Set((await allGames()).filter(({ won }) => won !== null).map(({ address: address2 }) => address2));
  for (const { address: address2, game: game2, policy: policy2, at } of finishedSaves((each) => !kept.has(each))) {
    const words2 = new Words(describeRules(game2.view(0).rules));
    await keep(entryFor(address2, game2, words2, readAddress(address2).settings.level, policy2, at));
  }
}
var reviewsIn = (entries) => entries.flatMap(({ reviews }) => Object.values(reviews));
var costsIn = (entries) => reviewsIn(entries).flatMap(({ costs }) => costs);
var lossOf = (costs) => sum(costs.map(({ loss }) => loss));
var choicesIn = (entries) => sum(reviewsIn(entries).map(({ choices }) => choices));
var lossADecision = (entries) => lossOf(costsIn(entries)) / choicesIn(entries);
var lossText = (entries) => choicesIn(entries) ? `${(100 * lossADecision(entries)).toFixed(1)}%` : "–";
function show2(entries, waiting) {
  byId("all-games").hidden = !entries.length;
  offerFile("all-games", asOneFile(entries));
  if (!entries.length) return fill("standing-text", html("p", "Finish a hand, and your record will start here."));
  const note = waiting > 0 && html("p", { role: "status" }, `Still to review: ${counted(waiting, "hand")}.`);
  fill("standing-text", byLevel(entries), overTime(entries), costliest(costsIn(entries)), note);
}
function byLevel(entries) {
  const rows = CHOICES.level.map((level) => {
    const own = entries.filter((entry2) => entry2.level === level);
    const results = own.map(({ won: won2 }) => won2).filter((won2) => won2 !== null);
    const won = results.length ? `${+sum(results).toFixed(1)} (${percent(sum(results) / results.length)})` : "–";
    const cells = [results.length, won, lossText(own)].map((cell) => html("td", cell));
    return html("tr", html("th", { scope: "row" }, capitalised(level)), cells);
  });
  const headings = ["Level", "Games", "Won", "Loss a decision"].map((text) => html("th", { scope: "col" }, text));
  const meaning = "A loss of 2% means that your mistakes cost 2% of a win for each choice that you had. Lower is better.";
  return [html("table", html("thead", html("tr", headings)), html("tbody", rows)), html("p", meaning)];
}
function overTime(entries) {
  return Object.entries(STAKES).map(([stake, label]) => {
    const shown = entries.filter((entry2) => entry2.chanceOf === stake && choicesIn([entry2])).slice(-GAMES_DRAWN);
    if (!shown.length) return false;
    const losses = shown.map((entry2) => lossADecision([entry2]));
    const [top, width] = [Math.ceil(100 * Math.max(...losses, 0.01)) / 100, 270 / Math.max(shown.length, 10)];
    const bar = (loss, place) => {
      const height = Math.max(60 * loss / top, 1.5);
      return svg("rect", { x: 30 + place * width, y: 66 - height, width: 0.8 * width, height });
    };
    const ticks = [top, 0].map((loss, place) => svg("text", { x: 26, y: 12 + 55 * place }, percent(loss)));
    const [earlier, later] = [shown.slice(0, shown.length / 2), shown.slice(shown.length / 2)];
    const trend = earlier.length > 1 ? `${lossText(later)} in the last ${later.length}, and ${lossText(earlier)} before.` : "";
    const title = `Loss a decision in ${label}`;
    const described = {
      viewBox: "0 0 300 70",
      role: "img",
      "aria-label": `${title}: ${shown.map((each) => lossText([each])).join(", ")}`
    };
    return [
      html("h3", title),
      svg("svg.bars", described, ticks, losses.map(bar)),
      html("p", `The latest is on the right. ${trend}`)
    ];
  });
}
function costliest(costs) {
  const kinds = Object.entries(MISTAKES).map(([kind, text]) => [text, costs.filter((each) => each.kind === kind)]);
  const worst = kinds.filter(([, own]) => own.length).sort(([, a], [, b]) => lossOf(b) - lossOf(a));
  const item = ([text, own]) => html(
    "li",
    `${text} `,
    html("small", `${counted(own.length, "time")}, ${percent(lossOf(own) / lossOf(costs))} of your loss`)
  );
  return worst.length > 0 && [html("h3", "What costs you most"), html("ol.costs", worst.slice(0, KINDS_SHOWN).map(item))];
}

// web/page/result.mjs
var DECISIONS_SHOWN = 3;
var ENDINGS = { blocked: "Nobody could go on", cut_short: "The hand ran too long" };
var NO_CHANCES = "This bot was trained for points, so it has no chances of winning to review your decisions by.";
var chips = (cards, words2, ifNone) => cards.length ? cards.map((card) => chip(card, words2)) : ifNone;
function outcomeOf({ done, winners, result }) {
  return !(done ? winners : result.winners).includes(YOU) ? "lost" : done ? "game" : "hand";
}
function showResult(game2, words2, record) {
  const { ending, hands, points, winners } = game2.result;
  const values = hands.map((hand2) => hand2.map((card) => words2.cards[card].points));
  const rows = hands.map((hand2, seat) => {
    const left = [chips(hand2, words2, "went out"), hand2.length > 0 && html("small", addition(values[seat]))];
    const cells = [left, points[seat] ? `+${points[seat]}` : "0", game2.scores[seat]];
    const row = [html("th", { scope: "row" }, words2.seats[seat]), cells.map((cell) => html("td", cell))];
    return html(winners.includes(seat) ? "tr.winner" : "tr", row);
  });
  const { teams, target } = words2.options;
  const unfinished = ending in ENDINGS && `${ENDINGS[ending]}, so the ${teams ? "team with fewer points" : "lowest hand"} wins. `;
  byId("result").dataset.outcome = outcomeOf(game2);
  fill("result-title", verdict(game2, words2));
  fill(
    "result-note",
    unfinished,
    scoring(game2.result, values.map(sum), words2),
    !game2.done && ` The game ends at ${target}.`
  );
  fill("result-rows", rows);
  offerFile("record", record);
  byId("same-deal").hidden = !game2.done;
  openDialog("result");
  byId(game2.done ? "close-result" : "go-on").focus({ preventScroll: true });
}
var latest;
async function startReview(reviewer2, entry2, words2) {
  const hand2 = latest = {};
  function show3(parts, isBusy) {
    if (hand2 !== latest) return;
    fill("review", parts);
    if (isBusy) byId("review").setAttribute("aria-busy", true);
    else byId("review").removeAttribute("aria-busy");
  }
  if (!reviewer2) return show3(html("p", NO_CHANCES));
  show3(html("p", "Looking at your decisions…"), true);
  const onUpdate = (soFar) => show3([reviewed(soFar, words2), html("p", "Still looking…")], true);
  try {
    show3(reviewed(await reviewHand(reviewer2, entry2, entry2.hands - 1, { onUpdate }), words2));
  } catch (error) {
    show3(html("p", `This hand could not be reviewed: ${error.message}.`));
  }
}
function reviewed({ choices, decisions, chanceOf }, words2) {
  if (!choices) return html("p", "You had no choice to make in this hand.");
  const among = choices === 1 ? "your one choice" : `your ${choices} choices`;
  if (!decisions.length) return html("p", `Well played: the bot finds nothing clearly better than ${among}.`);
  const intro = `Of ${among}, ${decisions.length > 1 ? "these" : "this"} cost most. Chances are of winning the ${chanceOf}.`;
  const items = decisions.slice(0, DECISIONS_SHOWN).map((decision) => html("li", mistake(decision, words2)));
  return [html("p", intro), html("ol", items)];
}
function mistake({ number, view, played, best, reason }, words2) {
  const named = words2.cards[view.top].wild && view.decision === "turn" ? `, ${words2.suits[view.suit]} named` : "";
  const pending = view.penalty ? `, with ${cardCount(view.penalty)} to draw` : "";
  const sizes = view.hand_sizes.map((size, seat) => `${words2.seats[seat]} held ${cardCount(size)}`).slice(1);
  const valued = (move) => [`${words2.move(move, view.decision)} `, html("b", chanceText(move))];
  return [
    html("h4", `Move ${number}`),
    html("p", "On ", chip(view.top, words2), `${named}${pending}, you held `, chips(view.hand, words2, "nothing")),
    html("p", `${allOf([...sizes, `the stock had ${view.stock_size}`])}.`),
    html("p.made", "You chose: ", valued(played)),
    html("p.better", "Better: ", valued(best)),
    html("p.reason", reason)
  ];
}

// web/page/sound.mjs
var KEY = "crazy-eights sound";
var TUNES = {
  play: [[-5, 0, 0.06]],
  draw: [[-12, 0, 0.05]],
  hand: [0, 4, 7].map((note, place) => [12 + note, 0.1 * place, 0.3]),
  game: [0, 4, 7, 12, 7, 12, 16].map((note, place) => [12 + note, 0.12 * place, place < 6 ? 0.25 : 1.1]),
  lost: [4, 0].map((note, place) => [note, 0.2 * place, 0.35])
};
var audio;
var isOn = true;
try {
  isOn = localStorage.getItem(KEY) !== "off";
} catch {
}
byId("sound").setAttribute("aria-pressed", isOn);
function toggleSound() {
  byId("sound").setAttribute("aria-pressed", isOn = !isOn);
  try {
    localStorage.setItem(KEY, isOn ? "on" : "off");
  } catch {
  }
}
addEventListener("click", ({ isTrusted }) => isTrusted && wake(), true);
addEventListener("keydown", wake, true);
function wake() {
  if (isOn && globalThis.AudioContext) (audio ??= new AudioContext()).resume().catch(() => {
  });
}
function sound(name) {
  for (const [note, start2, length] of isOn && audio?.state === "running" ? TUNES[name] : []) {
    const at = audio.currentTime + start2;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 261.6 * 2 ** (note / 12) });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(1e-3, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

// web/page/hand.mjs
var hand = byId("hand");
var SUIT_ORDER = "CDSH";
var NARROWEST_CARD = 40;
var NARROWEST_STEP = 26;
var CORNER = 0.5;
var LABEL = 13;
function showHand(cards, legal, drawn, words2) {
  const group = (card) => words2.cards[card].wild ? 4 : SUIT_ORDER.indexOf(suitIn(card));
  const sorted = [...cards].sort((a, b) => group(a) - group(b));
  const added = reconcile(hand, sorted, (card) => html("button", { "data-move": card }, face(card, words2)));
  const unmarked = [...drawn];
  for (const button of hand.children) {
    const [isPlayable, place] = [legal.includes(button.dataset.move), unmarked.indexOf(button.dataset.move)];
    if (place >= 0) unmarked.splice(place, 1);
    button.classList.toggle("drawn", place >= 0);
    button.classList.toggle("playable", isPlayable);
    const state = isPlayable ? "can be played" : "cannot be played now";
    button.setAttribute("aria-description", place < 0 ? state : `just drawn, and ${state}`);
  }
  setTabStop(hand.querySelector(":focus") ?? hand.querySelector(".playable") ?? hand.firstChild);
  fitHand();
  added.forEach((button, place) => glide(button, byId("stock"), 50 * place));
}
function setTabStop(stop) {
  for (const button of hand.children) button.tabIndex = button === stop ? 0 : -1;
}
function fitHand() {
  const count = hand.children.length;
  if (!count) return;
  const style = getComputedStyle(hand);
  const [above, side] = [parseFloat(style.paddingTop) + parseFloat(style.paddingBottom), parseFloat(style.paddingLeft)];
  const [width, height] = [hand.offsetWidth - 2 * side, parseFloat(style.maxHeight) - above];
  let card = Math.floor((parseFloat(style.minHeight) - above) / 1.4);
  const narrowest = () => Math.max(NARROWEST_STEP, 0.42 * card);
  const rowStep = () => Math.max(CORNER * card + LABEL, 0.66 * card);
  const rowsNeeded = () => Math.ceil(count / (1 + Math.floor((width - card) / narrowest())));
  const rowsAllowed = () => 1 + Math.max(Math.floor((height - 1.4 * card) / rowStep()), 0);
  while (card > NARROWEST_CARD && rowsNeeded() > rowsAllowed()) card -= 1;
  const columns = Math.ceil(count / Math.min(rowsNeeded(), rowsAllowed()));
  const step2 = Math.max(Math.min(0.86 * card, (width - card) / Math.max(columns - 1, 1)), narrowest());
  const rows = Math.ceil(count / columns);
  hand.style.cssText = `--card: ${card}px; --step: ${step2}px; --row: ${rowStep()}px; --columns: ${columns}; --rows: ${rows}`;
  hand.classList.toggle("stacked", columns < count);
  hand.classList.toggle("scrolling", rowsNeeded() > rowsAllowed());
}
addEventListener("resize", fitHand);
hand.addEventListener("focusin", ({ target }) => target === hand || setTabStop(target));

// web/page/table.mjs
var MOST_BACKS = 12;
var DISCARDS_SHOWN = 3;
function clearTable() {
  for (const id of ["hand", "discards", "log", "opponents", "fountain"]) fill(id);
}
function showTable(game2, words2, isDrawing2) {
  const view = game2.view(YOU);
  const story = retrace(view);
  const legal = game2.player === YOU && !isDrawing2 ? game2.legalMoves() : [];
  clearHint();
  byId("table").dataset.state = game2.result ? "over" : legal.length ? "yours" : "theirs";
  showSeats(game2, view, words2);
  showDiscards(view, words2);
  showHand(view.hand, legal, justDrawn(story.turns), words2);
  showSuit(game2, view, words2);
  showStock(view, legal);
  showButtons(game2, view, story.table, legal, words2);
  showSuitButtons(view, legal, words2);
  showLog(tell(view, words2, story));
  say(isDrawing2 ? drawing(game2) : prompt(game2, view, story.table, legal, words2));
}
var drawing = (game2) => game2.legalMoves()[0] === "draw" ? "Drawing…" : "You cannot play, so the turn passes.";
function say(text, tone = "") {
  Object.assign(byId("prompt"), { textContent: text, className: tone });
}
function showSeats(game2, view, words2) {
  const [yours, ...others] = view.hand_sizes.map((size, seat) => {
    const score = words2.options.target !== null && html("b", view.scores[seat], html("span.unit", " pts"));
    const lines = [html("span", words2.seats[seat]), score, html(size === 1 ? "small.last" : "small", cardCount(size))];
    const plate = html(seat === game2.player && !game2.result ? "div.plate.to-act" : "div.plate", lines);
    plate.classList.toggle("your-team", words2.options.teams && seat % 2 === YOU);
    return plate;
  });
  const opponents = others.map((plate, place) => html("li", fan(view.hand_sizes[place + 1]), plate));
  const before = all("#opponents .fan").map(({ children }) => children.length);
  fill("you", yours);
  fill("opponents", opponents);
  for (const [place, { children }] of all("#opponents .fan").entries()) {
    [...children].slice(before[place]).forEach((back, order) => glide(back, byId("stock"), 50 * order));
  }
}
function fan(size) {
  const length = Math.min(size, MOST_BACKS);
  const place = (index) => (2 * index - length + 1) / Math.max(length - 1, 6);
  const back = (_, index) => html("span.back", { style: `--place: ${place(index)}` });
  return html("div.fan", Array.from({ length }, back));
}
function showDiscards(view, words2) {
  const pile = byId("discards");
  const place = view.events.findLastIndex((event) => event.type === "play");
  if (pile.lastChild?.dataset.place === String(place)) return;
  const seat = view.events[place]?.seat;
  const giver = seat === YOU ? byId("ghost") ?? controlFor(view.top) : byId("opponents").children[seat - 1];
  const card = face(view.top, words2);
  card.dataset.place = place;
  card.style.setProperty("--tilt", `${place < 0 ? 0 : place * 7 % 17 - 8}deg`);
  pile.append(card);
  if (pile.children.length > DISCARDS_SHOWN) pile.firstChild.remove();
  pile.setAttribute("aria-label", `Top card: ${words2.spoken(view.top)}`);
  glide(card, giver ?? byId("stock"));
}
function showSuit(game2, view, words2) {
  const badge = byId("suit");
  const isWild = words2.cards[view.top].wild;
  const isOpen = isWild && view.decision !== "turn";
  const [emblem2, name] = [words2.emblem(view.suit), words2.suits[view.suit]];
  badge.replaceChildren(icon(isOpen ? "joker" : emblem2));
  badge.className = `${isOpen ? "joker" : emblem2}${isWild ? " named" : ""}`;
  badge.setAttribute("aria-label", `Suit in play: ${isOpen ? "not named yet" : name}`);
  fill("suit-name", isOpen ? "Wild" : name);
  const direction = byId("direction");
  direction.toggleAttribute("hidden", view.scores.length === 2);
  direction.classList.toggle("reversed", game2.direction < 0);
  direction.setAttribute("aria-label", game2.direction < 0 ? "Play runs anticlockwise" : "Play runs clockwise");
}
function showStock({ stock_size: size }, legal) {
  const stock = byId("stock");
  stock.classList.toggle("playable", legal.includes("draw"));
  stock.classList.toggle("empty", size === 0);
  stock.setAttribute("aria-label", `Stock: ${cardCount(size)}`);
  fill("stock-size", size);
}
function showButtons(game2, view, table2, legal, words2) {
  const label = (id, text) => byId(id).firstChild.textContent = text;
  const isAsked = legal.length > 0 && view.decision in DECLINES;
  for (const move of ["draw", "pass"]) {
    byId(move).classList.toggle("idle", !legal.includes(move));
    byId(move).classList.toggle("main", legal.length === 1 && legal[0] === move);
  }
  byId("hint").classList.toggle("idle", !legal.length);
  for (const move of ["call", "catch"]) byId(move).hidden = !legal.includes(move);
  for (const id of ["pass", "hint"]) byId(id).hidden = Boolean(game2.result);
  byId("open-result").hidden = !game2.result;
  byId("carry-on").hidden = true;
  byId("draw").hidden = isAsked || Boolean(game2.result);
  label("draw", !legal.length || !game2.penalty ? "Draw" : canDraw(table2) ? `Draw ${game2.penalty}` : "Let it lapse");
  label("pass", isAsked ? DECLINES[view.decision] : "Pass");
  label("call", `${words2.call(view.hand.length)}!`);
  for (const id of ["carry-on", "go-on"]) label(id, game2.done ? "Play again" : "Next hand");
}
function showSuitButtons({ decision, hand: hand2 }, legal, words2) {
  byId("suits").hidden = decision !== "suit" || !legal.length;
  const buttons = Object.entries(words2.suits).map(([suit, name], place) => {
    const held = cardCount(hand2.filter((card) => suitIn(card) === suit && !words2.cards[card].wild).length);
    const emblem2 = words2.emblem(suit);
    const content = [
      icon(emblem2),
      html("b", capitalised(name)),
      html("span", held),
      html("kbd", { "aria-hidden": true }, place + 1)
    ];
    const about = { "aria-description": `You hold ${held}`, "aria-keyshortcuts": place + 1 };
    return html(`button.${emblem2}`, { "data-move": SUIT_MOVES[suit], ...about }, content);
  });
  fill("suits", buttons);
}
function showLog(turns) {
  const log = byId("log");
  const last = turns.findLastIndex(({ seat, isOver }) => seat === YOU && isOver);
  const keys = turns.map(({ text }, place) => `${place} ${text}`).slice(Math.max(last, 0));
  reconcile(log, keys, (key) => html("p", turns[parseInt(key)].text));
  log.classList.remove("long");
  log.classList.toggle("long", log.scrollHeight > log.clientHeight);
  log.scrollTop = log.scrollHeight;
}
function showHint({ move, moves, reason, chanceOf, winChance, exact }, view, words2, level, isFinal) {
  const scrolled = byId("advice").scrollTop;
  clearHint();
  controlFor(move).classList.add("hinted");
  const firsts = moves.filter((each) => each === moves.find((other) => other.move === each.move));
  const hasSets = moves.some((each) => each.rest?.length);
  for (const each of winChance !== null && firsts.length > 1 && !hasSets ? firsts : []) {
    controlFor(each.move).append(html("span.odds", { "aria-hidden": true }, percent(each.winChance)));
  }
  const listed = moves.every((each) => each.naming) ? moves.filter((each) => each.move === move) : firsts;
  const label = (each) => each.move === "pass" && DECLINES[view.decision] || capitalised(each.name);
  const line = (each) => html("li", moves.length > 1 && `${label(each)} `, html("b", chanceText(each)));
  fill("reason", moves.length > 1 ? reason : onlyMove(move, view, words2));
  const assuming = `${level === "master" ? " if you play like Master" : ""}${isFinal ? "" : ", so far"}`;
  fill("chances-title", `Your chance of winning the ${chanceOf}${exact ? ", with best play" : assuming}:`);
  fill("chances-list", winChance !== null && listed.map(line));
  byId("chances").hidden = winChance === null;
  byId("advice").hidden = false;
  byId("advice").scrollTop = scrolled;
  byId("advice").setAttribute("aria-busy", !isFinal);
}
function clearHint() {
  for (const node of all(".odds")) node.remove();
  for (const node of all(".hinted")) node.classList.remove("hinted");
  byId("advice").hidden = true;
}

// web/page/main.mjs
var CALM_MS = 700;
var { bots, searcher, reviewer } = await loadBots();
var { pace } = readAddress(location.search);
var game;
var settings;
var words;
var timer;
var hinting;
var thinking;
var policy;
var isDrawing = false;
var isResultNew = false;
var address = () => addressOf(settings, game.seed);
var freshSeed = () => Math.floor(Math.random() * 1e9);
var entry = () => entryFor(address(), game, words, settings.level, policy);
var isStuck = () => game.player === YOU && game.decision === "turn" && /^(draw|pass)$/.test(game.legalMoves());
var guardDraw = guardPresses((target) => target.closest("#draw, #stock") && (isDrawing || !isStuck()), CALM_MS);
var guardResult = guardPresses((target) => target.closest("#result :is(button, a)"), Math.min(pace, CALM_MS));
function playOn() {
  clearTimeout(timer);
  thinking?.abort();
  if (game.result || game.player === YOU && !isDrawing || isDialogOpen()) return;
  const [started, { signal }] = [performance.now(), thinking = new AbortController()];
  function makeInTime({ move }) {
    timer = setTimeout(() => makeMove(move), pauseBefore(move) - (performance.now() - started));
  }
  if (isDrawing) makeInTime({ move: game.legalMoves()[0] });
  else if (settings.level in bots) makeInTime(bots[settings.level].choose(game.view()));
  else
    unlessAborted(
      signal,
      () => searcher.ask(settings.level, "chooseAsync", [game.view()], { signal }).then(makeInTime)
    );
}
function pauseBefore(move) {
  if (move !== "draw") return move === "pass" && game.decision === "set" ? 0 : pace;
  const { events } = game.view();
  const drawn = events.length - 1 - events.findLastIndex(({ type }) => !["draw", "reshuffle"].includes(type));
  return pace / Math.min(2 + drawn, 8);
}
async function giveHint() {
  if (isDrawing || hinting && !hinting.signal.aborted) return;
  if (game.result || game.player !== YOU) return say(refusal("hint", game, words), "refusing");
  const [view, { signal }] = [game.view(YOU), hinting = new AbortController()];
  let advised = null;
  function show3(analysis, isFinal = false) {
    showHint(analysis, view, words, settings.level, isFinal);
    if (analysis.name === advised) return;
    say(`Hint: ${words.move(analysis, view.decision)}.`, "hinting");
    if (!advised || document.activeElement?.dataset.move) focusOn(controlFor(analysis.move));
    advised = analysis.name;
  }
  say("Thinking…", "hinting");
  await unlessAborted(signal, async () => {
    show3(
      await searcher.ask(settings.level, "analyseAsync", [view], { names: words.seats, signal, onUpdate: show3 }),
      true
    );
    hinting.abort();
  });
}
function tryMove(move) {
  if (isDrawing) return;
  if (game.player !== YOU || !game.legalMoves().includes(move)) return say(refusal(move, game, words), "refusing");
  isDrawing = isStuck();
  makeMove(move);
  restFocus();
}
function makeMove(move) {
  game.apply(move);
  if (policy !== bots.hard.checksum) policy = UNKNOWN_POLICY;
  if (move === "draw" || move in words.cards) sound(move === "draw" ? "draw" : "play");
  if (isDrawing) guardDraw();
  isDrawing &&= isStuck();
  isResultNew = true;
  carryOn();
}
function carryOn() {
  hinting?.abort();
  if (game.player === YOU && game.decision === "set" && game.legalMoves().length === 1) game.apply("pass");
  const { target } = words.options;
  const stage = target ? `Hand ${game.handNumber + 1}, to ${target}` : "One hand";
  fill("summary", [stage, capitalised(settings.level), gameNamed(settings.rules).title].join(" · "));
  if (!save(address(), game, policy)) saveApart();
  showTable(game, words, isDrawing);
  playOn();
  if (!game.result) return;
  const ended = entry();
  keep(ended);
  startReview(reviewer, ended, words);
  timer = setTimeout(openResult, pace);
}
function saveApart() {
  settings = withFreeTake(settings, game.seed);
  showAddress("replaceState");
  notify("Another tab changed the saved game, so this one goes on under an address of its own.");
  save(address(), game, policy);
}
function openResult() {
  if (!game.result || isDialogOpen()) return;
  clearTimeout(timer);
  showResult(game, words, entry().record);
  guardResult();
  byId("carry-on").hidden = false;
  if (!isResultNew) return;
  isResultNew = false;
  celebrate(outcomeOf(game), words);
  sound(outcomeOf(game));
}
function showAddress(remember) {
  const paced = new URLSearchParams(location.search).has("pace") ? `&pace=${pace}` : "";
  history[remember](null, "", `?${address()}${paced}`);
}
function start(newSettings, newGame, remember, playedBy = bots.hard.checksum) {
  [settings, game, policy, isDrawing, isResultNew] = [newSettings, newGame, playedBy, false, false];
  const { rules } = game.view();
  words = new Words(describeRules(rules));
  showAddress(remember);
  if (bots.hard.untrained(rules).length) notify("This bot was not trained on these rules.");
  for (const dialog of all("dialog")) dialog.close();
  clearTable();
  carryOn();
}
function deal(chosen, seed = freshSeed()) {
  clearNotices();
  start(withFreeTake({ ...chosen, take: null }, seed), new Game(rulesOf(chosen), seed), "pushState");
  restFocus();
}
function goOn() {
  if (game.done) return deal(settings);
  byId("result").close();
  game.nextHand();
  clearTable();
  carryOn();
  restFocus();
}
function openAddress() {
  clearNotices();
  const { settings: asked, seed, namesAGame, unused } = readAddress(location.search);
  unused.forEach(notify);
  const saves = seed === null ? latestSaves(namesAGame && asked) : savesOfDeal(asked, seed);
  if (saves[0]?.problem) {
    notify(`The saved game could not be opened (${saves[0].problem}). It is kept as it is, and this is another game.`);
  }
  const resumed = saves.find((saved) => saved.game);
  if (resumed) return start(readAddress(resumed.address).settings, resumed.game, "replaceState", resumed.policy);
  const fresh = new Game(rulesOf(asked), seed ?? freshSeed());
  start(withFreeTake(asked, fresh.seed), fresh, "replaceState");
}
function catchUp() {
  const other = saveAt(address())?.game;
  if (!document.hidden && other && continues(other, game) && !continues(game, other)) openAddress();
}
var pausing = (open) => () => {
  open();
  playOn();
};
var BUTTONS = {
  stock: () => tryMove("draw"),
  hint: giveHint,
  sound: toggleSound,
  "open-rules": pausing(() => showRules(gameNamed(settings.rules).title, game.view().rules)),
  "chosen-rules": () => showRules(gameNamed(chosenSettings.rules).title, rulesOf(chosenSettings)),
  "open-settings": pausing(() => openForm(settings)),
  "open-standing": pausing(() => showRecord(reviewer)),
  deal: () => deal(chosenSettings),
  "open-result": openResult,
  "carry-on": goOn,
  "go-on": goOn,
  "same-deal": () => deal(settings, game.seed),
  dismiss: clearNotices
};
debouncePresses();
listenToKeys();
listenToDrags(tryMove);
addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.move) tryMove(button.dataset.move);
  else if (button?.hasAttribute("data-closes")) button.closest("dialog").close();
  else BUTTONS[button?.id]?.();
});
for (const dialog of all("dialog")) dialog.addEventListener("close", playOn);
addEventListener("popstate", openAddress);
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", catchUp);
openAddress();
