/** The options of the command's verbs, by the same names. Each verb takes those that it has there. */
export interface JobOptions extends SolveOptions {
  optimal?: "moves" | "pushes" | "moves,pushes" | "pushes,moves" | "multi-tile";
  by?: "moves" | "pushes";
  circular?: boolean;
  /** `blank-last`, `blank-first`, `spiral`, or a board such as `1 2/0 3`. */
  goal?: string;
  /** For `verify`, `null` is an answer with no moves. */
  solution?: string | null;
  bumps?: boolean;
  steps?: boolean;
  grade?: boolean;
}

export interface Length {
  moves: number;
  pushes?: number;
  multi_tile_moves?: number;
}

/** What answers and verdicts share. The command's manual lists their other keys. */
export interface Moves extends Partial<Length> {
  /** LURD, or the tiles that move. */
  solution: string | number[] | null;
  reason?: string;
  [key: string]: unknown;
}

export interface Answer extends Moves {
  status: "solved" | "unsolvable" | "limit" | "invalid";
  optimal?: boolean;
  tie_break?: boolean;
}

export interface Verdict extends Moves {
  status: "solved" | "unfinished" | "illegal" | "unreadable" | "invalid" | "skipped" | "missing";
}
