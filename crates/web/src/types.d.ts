/** Where the player goes, or where a tile slides. */
export type Direction = "left" | "up" | "right" | "down";

/** The formats of `pushpack convert`. `xml`, `url` and `sokoplayer` are for Sokoban only. */
export type Format = "string" | "short" | "xml" | "url" | "compact" | "sokoplayer" | "json";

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
  solutions?: { title: string | null; moves: string; notes?: string[] }[];
  /** What the level's file says of its levels as a whole. */
  collection?: { title: string | null; author: string | null; notes?: string[] };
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
}

/** A level, or just enough to make one. */
export type LevelInput = Level | { map: string[] } | { tiles: number[][] };

export interface ReadOptions {
  /** For bytes with no byte-order mark or XML declaration: a WHATWG label. By default UTF-8. */
  encoding?: string;
}

export interface Reading {
  /** Every level that could be read, playable or not. */
  levels: Level[];
  problems: Problem[];
  /** Whether some bytes did not fit the encoding. Boards do not suffer from that; titles do. */
  undecodable: boolean;
}

/** Why a level could not be read, or cannot be played. */
export interface Problem {
  message: string;
  /** The level's place in the input, from 1, or `null` if the rest of the input is lost. */
  level: number | null;
  /** From 1. */
  line: number;
  /** In characters, from 1. */
  column: number;
  /** The text of that line, split at the fault and clipped if it is long. */
  excerpt: [before: string, from: string];
}

/** What no move changes. The lists are empty for tiles. */
export interface Layout {
  kind: "sokoban" | "tiles";
  width: number;
  height: number;
  walls: Point[];
  /** The squares within the walls. */
  floor: Point[];
  goals: Point[];
}

/** What moves change. */
export type State = SokobanState | TilesState;

/** What states of both puzzles have. */
export interface StateBase {
  moves: number;
  won: boolean;
  /** Whether the position is known to be lost. Only `solve` finds every lost position. */
  dead: boolean;
  /** What the plan given to `follow` does next, while there is one. */
  hint: Hint | null;
}

export interface SokobanState extends StateBase {
  kind: "sokoban";
  pushes: number;
  player: Point;
  boxes: Point[];
}

export interface TilesState extends StateBase {
  kind: "tiles";
  gap: Point;
  tiles: Tile[];
}

export interface Tile extends Point {
  number: number;
  /** Whether it stands where the goal has it. */
  home: boolean;
}

/** The square of the next box to push or tile to slide, and where it should go. */
export interface Hint extends Point {
  direction: Direction;
}

export interface SolveOptions {
  /** The time after which to give up. By default there is no limit. */
  seconds?: number;
  /** Called about ten times a second. It must not use the game. */
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  seconds: number;
  positions: number;
}

export type Outcome =
  | { status: "solved"; moves: Direction[] }
  | { status: "unsolvable" }
  | { status: "limit"; reason: string };
