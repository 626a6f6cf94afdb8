/** The formats of `pushpack convert`. */
export type Format =
  | "string"
  | "short"
  | "xml"
  | "url"
  | "compact"
  | "sokoplayer"
  | "json"
  | "json-array"
  | "array"
  | "csv"
  | "html"
  | "puzzlescript"
  | "pddl"
  | "tiled"
  | "tmx"
  | "prompt";

export interface FormatTraits {
  /** Of its files, without the dot. */
  extension: string;
  /** Whether it can be written in a legend. */
  takesSymbols: boolean;
  holdsOneLevel: boolean;
  /** The names of the files that other programs expect beside it. `companion` gives them. */
  companions: string[];
}

/** A square, counted from 0 at the top left. */
export interface Point {
  x: number;
  y: number;
}

/** A level as in the `json` format. It need not be playable. */
export type Level = SokobanLevel | TilesLevel;

/** What levels of both puzzles have. */
export interface LevelBase {
  /** A text that equal boards, and only they, share. */
  id: string;
  title: string | null;
  author: string | null;
  width: number;
  height: number;
  notes?: string[];
  /** Solutions and saved games as the file had them: nothing says that they win. */
  solutions?: StoredSolution[];
  /** What the level's file says of its levels as a whole. */
  collection?: { title: string | null; author: string | null; notes?: string[] };
  /** The keys of its JSON record that are not pushpack's. */
  extra?: Record<string, unknown>;
}

export interface StoredSolution {
  title: string | null;
  moves: string;
  notes?: string[];
}

export interface SokobanLevel extends LevelBase {
  kind: "sokoban";
  /** Rows of `# @ + $ * .` and space. */
  map: string[];
}

export interface TilesLevel extends LevelBase {
  kind: "tiles";
  /** Rows of numbers, with 0 for the gap. */
  tiles: number[][];
  /** Where they belong, unless that is in order with the gap last. */
  goal?: number[][];
}

/** A level, or just enough to make one. */
export type LevelInput = Level | { map: string[] } | { tiles: number[][]; goal?: number[][] };

export interface ReadOptions {
  /** For bytes with no byte-order mark or XML declaration: a WHATWG label. By default UTF-8. */
  encoding?: string;
  /** A name from `legends`, or roles such as `wall=1,floor=0,goal=3,box=2,player=4`. */
  symbols?: string;
  /** Called about ten times a second, with the number of levels so far. */
  onProgress?: (levels: number) => void;
}

export interface WriteOptions extends Omit<ReadOptions, "encoding"> {
  /** Puts the solutions into an `html` page, which otherwise gives none away. */
  with?: "solution";
}

export interface Conversion {
  text: string;
  /** What the format has no place for, such as `12 solutions and 3 notes`. */
  losses: string | null;
  warnings: string[];
}

export interface Reading {
  /** Every level that could be read, playable or not. */
  levels: Level[];
  /** Each level's place in the input, from 1. Those that could not be read count too. */
  numbers: number[];
  problems: Problem[];
  /** What was read, but perhaps not as it was meant. */
  warnings: Warning[];
  /** What the input had that is in no level, such as `2 comments`. */
  skipped: string | null;
  /** Whether some bytes did not fit the encoding. Boards do not suffer from that; titles do. */
  undecodable: boolean;
}

/** Why a level could not be read, or cannot be played. */
export interface Problem {
  message: string;
  /** The legend that the message suggests, for the option `symbols`. */
  symbols: string | null;
  /** The level's place in the input, from 1, or `null` if the rest of the input is lost. */
  level: number | null;
  /** From 1. */
  line: number;
  /** In characters, from 1. */
  column: number;
  /** The text of that line, split at the fault and clipped if it is long. */
  excerpt: [before: string, from: string];
}

/** Not every warning has a place. */
export type Warning = Problem | Pick<Problem, "message" | "symbols" | "level">;
