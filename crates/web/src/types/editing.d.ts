/** A Sokoban board being drawn: rows of `# @ + $ * .` and space, whose margins count. */
export type Canvas = readonly string[];

/** A box or the player shares a square with a goal. Painting the player moves it. */
export type Brush = "wall" | "floor" | "goal" | "box" | "player";

/** Clockwise, and then from left to right. */
export interface Turn {
  rotate?: 0 | 90 | 180 | 270;
  mirror?: boolean;
}

/** A rectangle of squares, by its top left corner. */
export interface Area extends Point {
  width: number;
  height: number;
}

export type Edit =
  /** `remove` takes away only what its brush paints; `flood` paints all like squares that adjoin. */
  | ({ kind: "paint" | "remove" | "flood"; brush: Brush } & Point)
  | { kind: "fill"; brush: Brush; area: Area }
  /** Leaves only the area, as a piece to paste. */
  | { kind: "extract"; area: Area }
  /** The canvas grows to hold the piece. */
  | ({ kind: "paste"; piece: Canvas } & Point)
  /** A new line comes before line `at`, and walls that cross the cut go on through it. */
  | { kind: "insert" | "delete"; line: "row" | "column"; at: number }
  /** A margin on every side. */
  | { kind: "grow"; by: number }
  | { kind: "crop" }
  | ({ kind: "turn" } & Turn);

/** The names of sprites, square by square in reading order. Draw all the ground first. */
export interface Scene {
  width: number;
  height: number;
  ground: (string | null)[];
  pieces: (string | null)[];
}

export interface Inspection {
  /** What makes the level unplayable. With any, nothing else is looked for. */
  faults: { message: string; square: Point | null }[];
  /** The floor from which a box can never reach a goal. */
  dead: Point[];
  /** Why the start is lost, where that takes no search to see. */
  lost: Cause | null;
}

/** What is enough to make a level unsolvable. */
export interface Cause {
  /** As in the JSON of `pushpack solve`. */
  kind: string;
  message: string;
  squares: Point[];
}

/** The difficulty is from 0 to 100, and is an estimate unless the solution is `optimal`. */
export type Grade =
  | {
      status: "solved";
      /** A level that starts solved has none. */
      difficulty: number | null;
      /** Whether no solution has fewer pushes. */
      optimal: boolean;
      /** In LURD. */
      solution: string;
      moves: number;
      pushes: number;
      /** The ideas without which it is proved to have no solution. A description follows "You have to". */
      needs: { name: string; description: string }[];
      /** The floor that this solution does not use, and the boxes that it never moves. */
      unneeded: Point[];
      unmoved: Point[];
    }
  | { status: "unsolvable"; cause: Cause | null }
  | { status: "limit"; difficulty: number };

export interface Difficulty {
  name: string;
  range: [least: number, most: number];
}

/** The options of `pushpack generate`, and its defaults but for the effort. */
export interface GenerateOptions extends SolveOptions {
  /** By default a random one. */
  seed?: number;
  /** The largest board, with its outer walls. */
  width?: number;
  height?: number;
  boxes?: number;
  /** From 1 to 5. By default 2. */
  effort?: number;
  pushes?: [least: number, most: number];
  difficulty?: [least: number, most: number];
}
