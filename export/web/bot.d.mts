// Types for bot.mjs. Written by crazy-eights export.

export type Suit = "C" | "D" | "H" | "S";
export type Rank = "A" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "J" | "Q" | "K";
export type Card = `${Rank}${Suit}` | "JK";
/** A card to play, a suit to name, or one of the four other actions. */
export type Move = Card | "clubs" | "diamonds" | "hearts" | "spades" | "draw" | "pass" | "call" | "catch";

export interface Effect {
  draw?: number;
  stacks?: boolean;
  cancels?: boolean;
  skip?: boolean;
  reverse?: boolean;
}

/** What differs from the classic game, or from the presets in `preset`, such as `"online+draw_one"`. */
export interface Options {
  preset?: string;
  players?: number;
  deck?: "standard52" | "jokers54" | "piquet32" | "spanish48" | "spanish40";
  /** Keep only these ranks, and these suits (at least two), of the deck. */
  ranks?: readonly (Rank | number)[] | null;
  suits?: readonly Suit[] | null;
  decks?: number | null;
  hand_size?: number | null;
  wild_rank?: Rank;
  wild_points?: number;
  wild_on_wild?: boolean;
  max_draws?: number | null;
  voluntary_draw?: boolean;
  reshuffle?: boolean;
  /** A null entry removes a preset's effect. */
  effects?: Partial<Record<Rank | Card, Effect | null>> | null;
  finish_on_special?: boolean;
  last_card?: "none" | "catch" | "mau";
  scoring?: "winner_collects" | "penalty";
  target?: number | null;
  max_moves?: number;
}

/** Options, or preset names joined by `+`. */
export type Rules = Options | string;

/** Something that everyone saw. `penalty` and `reshuffle` follow from the rest and may be left out. */
export type GameEvent =
  | { seat: number; type: "play"; card: Card }
  | { seat: number; type: "suit"; suit: Suit }
  | { seat: number; type: "draw" | "penalty"; cards?: number }
  | { seat: number; type: "pass" | "call" | "catch" }
  | { type: "reshuffle" };

/** What one seat may know. Lists go by seat, and play starts up the seats. */
export interface View {
  version: 1 | 2;
  rules: Rules;
  seat: number;
  decision: "turn" | "suit" | "call" | "catch" | "over";
  hand: readonly Card[];
  /** The card that this seat has just drawn, while its turn lasts. */
  drawn?: Card | null;
  /** Every card that this seat has taken since the deal, in order. The bot does not need them. */
  draws?: readonly (Card | null)[] | null;
  top: Card;
  /** The suit in play; ignored while a wild card waits for one. */
  suit: Suit | null;
  /** Cards pending, and -1 while play runs down the seats. Both follow from the events. */
  penalty?: number | null;
  direction?: 1 | -1 | null;
  hand_sizes: readonly number[];
  stock_size: number;
  scores: readonly number[];
  hand_number?: number;
  /** The next seat up played first. */
  dealer: number;
  /** The card that started the discard pile. */
  starter: Card;
  /** This hand's, oldest first. */
  events: readonly GameEvent[];
}

export interface Choice {
  /** The chosen move's number, 0 to 60. At the level `hard` it is the likeliest. */
  action: number;
  move: Move;
  /** For each legal move. A DQN policy gives its best move 1, and a brisk one gives a draw by choice 0. */
  probabilities: Partial<Record<Move, number>>;
  /** The seat's chance of winning the game, 0 to 1; null for a policy that was trained for points. */
  winChance: number | null;
}

/** The inputs of policy.onnx. */
export interface Observation {
  observation: Uint8Array;
  mask: Uint8Array;
}

export interface Bot {
  /** Keeps no state. Takes a view or its JSON text, and throws a `ViewError` for a bad one. */
  choose(view: View | string): Choice;
  /** The network's raw outputs, as policy.onnx gives them. `moves` tells a brisk one the hand's actions so far. */
  assess(observation: Observation & { moves?: number }): { scores: Float32Array; value: number };
  /** The options in which these rules differ from the closest that the policy was trained on. */
  untrained(rules: Rules): (keyof Options)[];
}

export interface BotOptions {
  /** `easy` and `medium` make a casual player's mistakes. The default is `hard`. */
  level?: "easy" | "medium" | "hard";
  /** A brisk bot never draws while it can play. The default is the policy's own. */
  brisk?: boolean;
  /** Where the two lower levels take their chance from, in place of `Math.random`. */
  random?: () => number;
  /** What `choose` does under rules that the policy never met; by default it warns once. */
  untrained?: "warn" | "throw" | "ignore";
}

/** `source` is policy.bin as bytes, a URL or, in Node, a path; by default the file beside bot.mjs. */
export function loadBot(source?: ArrayBuffer | ArrayBufferView | URL | string, options?: BotOptions): Promise<Bot>;

/** Empty unless the view's seat is to act. */
export function legalMoves(view: View | string): Move[];
export function observe(view: View | string): Observation;
/** The move that each action number stands for. */
export const ACTION_NAMES: readonly Move[];

export class ViewError extends Error {
  /** A path such as `events.3.card`. The message starts with it. */
  readonly field: string;
}

export interface HandResult {
  ending: "went_out" | "blocked" | "cut_short";
  hands: Card[][];
  points: number[];
  winners: number[];
}

/** A whole game, for a site that has no table of its own. A seed deals the same cards as in Python. */
export class Game {
  constructor(rules?: Rules, seed?: number);
  readonly seed: number;
  /** The seat to act. */
  readonly player: number;
  readonly direction: 1 | -1;
  /** Cards that the player must take unless it answers. */
  readonly penalty: number;
  readonly handNumber: number;
  readonly scores: readonly number[];
  /** How the hand ended, until `nextHand` deals another. */
  readonly result: HandResult | null;
  readonly done: boolean;
  readonly winners: readonly number[];
  legalMoves(): Move[];
  /** Returns the move's public events. An illegal move throws and changes nothing. */
  apply(move: Move | number): GameEvent[];
  nextHand(): void;
  view(seat?: number): View;
  /** Saved as JSON, this is what `crazy-eights replay` reads. */
  record(): object;
}
