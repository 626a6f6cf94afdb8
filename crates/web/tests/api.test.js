// The WebAssembly package on its own, as a game developer would use it. `tsc` checks this file
// against the declarations.

/** @import { Brush, Format } from "../dist/pkg/pushpack.js" */
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import * as pushpack from "../dist/pkg/pushpack.js";
import { Game, read, shuffle, starters, write } from "../dist/pkg/pushpack.js";
import { cli, HALL } from "./harness.js";
import { CORRIDOR, PAIR, ROOM } from "./levels.js";

const module = fs.readFileSync(new URL("../dist/pkg/pushpack_bg.wasm", import.meta.url));
pushpack.initSync({ module });

/** @param {string} text */
function first(text) {
  const [level] = read(text).levels;
  assert.ok(level);
  return level;
}

test("every format is written as the command writes it, and read back", () => {
  const file = `Collection: Starters\n\n${write(starters(), "string")}`;
  const { levels, problems } = read(Buffer.from(file));
  assert.deepEqual(problems, []);
  for (const [name, { holdsOneLevel }] of Object.entries(pushpack.formats())) {
    const chosen = holdsOneLevel ? levels.slice(0, 1) : levels;
    const text = write(chosen, /** @type {Format} */ (name));
    assert.equal(text, cli(["convert", "--to", name, "--level", `1-${chosen.length}`], file));
    if (name === "prompt") continue;
    assert.deepEqual(read(text).levels.map(({ id }) => id), chosen.map(({ id }) => id), name);
  }
});

test("levels of two collections are merged as the command merges them", () => {
  const [a, b] = ["A", "B"].map((name) => first(`Collection: ${name}\nLicense: ${name}-1.0\n\n${ROOM}`));
  assert.ok(a && b);
  assert.match(write([a, b], "string"), /License: A-1\.0.*License: B-1\.0/s);
});

test("a reading numbers its levels, and a conversion says what it drops", () => {
  const { levels, numbers } = read("5#|#@$.#|5#\n5#|#@?.#|5#\n1 2/0 3\n");
  assert.deepEqual([levels.length, numbers], [2, [1, 3]]);
  const { text, losses } = pushpack.convert(read(PAIR).levels, "array", { symbols: "jumanji" });
  assert.equal(losses, "2 titles");
  assert.equal(text, cli(["convert", "--to", "array", "--to-symbols", "jumanji"], PAIR));
  assert.equal(read(text, { symbols: "jumanji" }).levels[1]?.id, first(CORRIDOR).id);
  assert.equal(pushpack.decode(Buffer.from("\ufeffCafé", "utf16le")), "Café");
});

test("a fault names no flag of the command, and gives the legend that it suggests", () => {
  const hints = {
    "WWWWWW\nWpb'gW\nWWWWWW": /^wall=W,floor=',/,
    "######\n#@*. #\n######": /^xsb,box=\*$/,
    "\0\0\0\0": /^null$/,
  };
  for (const [text, legend] of Object.entries(hints)) {
    const { problems, warnings } = read(text);
    const remarks = [...problems, ...warnings];
    assert.ok(remarks.some(({ symbols }) => legend.test(String(symbols))), text);
    for (const { message } of remarks) assert.doesNotMatch(message, /--/);
  }
});

test("a box is routed, a push is undone, and wins are compared by either count", () => {
  const game = new Game(first(ROOM));
  assert.deepEqual(game.destinations(3, 2, 1), [{ x: 4, y: 2 }]);
  for (const move of game.routeBox(3, 2, 5, 2)) game.step(move);
  assert.ok(game.undoPush());
  assert.equal(game.transcript(), "rR");
  const [short, lean] = [{ moves: 5, pushes: 3 }, { moves: 9, pushes: 1 }];
  assert.ok(pushpack.beats(short, lean) && pushpack.beats(lean, short, "pushes"));
});

test("a tile board is played to its own goal", () => {
  const goal = [[0, 1], [2, 3]];
  const game = new Game({ tiles: [[1, 0], [2, 3]], goal });
  game.step("right");
  assert.ok(game.state().won);
  const shared = first(pushpack.share(game.position()));
  assert.deepEqual(shared.kind === "tiles" && shared.goal, goal);
});

test("a link has the title, the author and the best solution that wins", () => {
  const text = `${ROOM}Title: Room\nAuthor: Bo\n\nSaveGame\nr\n\nSolution\nudrRR\n\nSolution\nrRR\n`;
  const code = pushpack.share(first(text));
  assert.equal(code, cli(["share", "--with", "title,author,solution"], text).trim());
  assert.deepEqual(pushpack.winningSolutions(first(text)), [1, 2]);
  assert.deepEqual(new Game(first(code)).storedSolution(), ["right", "right", "right"]);
});

test("brushes share a square with a goal, and there is one player", () => {
  /** @type {(row: string, kind: "paint" | "remove", brush: Brush) => unknown} */
  const across = (row, kind, brush) =>
    pushpack.editCanvas([row], [...row].map((_, x) => ({ kind, brush, x, y: 0 })))[0];
  assert.equal(across(" #.$*@+", "paint", "goal"), "...**++");
  assert.equal(across(" #.$*@+", "paint", "box"), "$$*$*$*");
  assert.equal(across("+ .", "paint", "player"), ". +");
  assert.equal(across(" #.$*@+", "remove", "goal"), " # $$@@");
  assert.equal(across(" #.$*@+", "remove", "box"), " #. .@+");
  assert.equal(across(" #.$*@+", "remove", "wall"), "  .$*@+");
});

test("a canvas keeps its margins, and its level knows where it lies", () => {
  const canvas = pushpack.editCanvas(["#@", "."], [{ kind: "grow", by: 1 }, { kind: "turn", rotate: 90 }]);
  assert.deepEqual(canvas, ["    ", " .# ", "  @ ", "    "]);
  const drawn = pushpack.canvasLevel(canvas);
  assert.deepEqual([drawn?.level.map, drawn?.origin], [[".#", " @"], { x: 1, y: 1 }]);
  assert.equal(pushpack.canvasLevel(["  "]), null);
  assert.equal(pushpack.scene(canvas).pieces[10], "player-down");
});

test("every name in a scene has a sprite", () => {
  const scenes = [...starters(), shuffle(4, 4, 1)].map((level) => pushpack.scene(level));
  for (const name of new Set(scenes.flatMap(({ ground, pieces }) => [...ground, ...pieces]))) {
    if (!name) continue;
    assert.match(pushpack.sprite(name), /^<svg .*<\/svg>$/);
    assert.match(pushpack.spriteColour(name), /^#[0-9a-f]{6}$/);
  }
});

test("a level is graded as the command grades it, or is said to be lost and why", () => {
  const level = starters()[5];
  assert.ok(level);
  const grade = pushpack.grade(level);
  const info = JSON.parse(cli(["info", "--grade", "--json"], write([level], "json")));
  assert.ok(grade.status === "solved");
  assert.deepEqual([grade.pushes, grade.difficulty], [info.pushes, info.difficulty]);
  assert.deepEqual(grade.needs.map(({ name }) => name), info.needs);

  const cornered = { map: ["#####", "#$@.#", "#####"] };
  const { lost } = pushpack.inspect(cornered);
  assert.deepEqual(lost?.squares[0], { x: 1, y: 1 });
  assert.deepEqual(pushpack.grade(cornered), { status: "unsolvable", cause: lost });
  assert.match(pushpack.inspect({ map: ["#@$.#"] }).faults[0]?.message ?? "", /open/);
});

test("a seed gives the command's level and solution", () => {
  const made = (/** @type {string[]} */ ...flags) =>
    cli(["generate", "--seed", "1", "--effort", "1", "--to", "json", ...flags]);
  const options = { seed: 1, effort: 1 };
  assert.equal(write([pushpack.generate(options)], "json"), made());
  const graded = pushpack.generate({ ...options, difficulty: [20, 30] });
  assert.equal(write([graded], "json"), made("--difficulty", "20-30"));
});

test("a level of each named difficulty can be made", () => {
  for (const { range } of pushpack.difficulties()) {
    const grade = pushpack.grade(pushpack.generate({ seed: 1, difficulty: range }));
    assert.ok(grade.status === "solved" && range[0] <= Number(grade.difficulty) && Number(grade.difficulty) <= range[1]);
  }
});

test("a seed gives the command's shuffle, and the command's code", () => {
  const expected = cli(["shuffle", "5x3", "--seed", "7", "--to", "compact"]);
  assert.equal(write([shuffle(5, 3, 7)], "compact"), expected);
});

test("a game is drawn from coordinates", () => {
  const game = new Game({ map: ["#####", "#@$.#", "#####"] });
  assert.deepEqual(game.layout().goals, [{ x: 3, y: 1 }]);
  assert.equal(game.step("up"), false);
  assert.equal(game.step("right"), true);
  assert.deepEqual(game.state(), {
    kind: "sokoban",
    moves: 1,
    pushes: 1,
    won: true,
    dead: false,
    hint: null,
    player: { x: 2, y: 1 },
    boxes: [{ x: 3, y: 1 }],
  });
});

test("hints win the starter levels, and boards that take the other solvers", () => {
  const boards = [shuffle(4, 4, 1), shuffle(5, 5, 1), shuffle(9, 7, 1), ...read(HALL).levels];
  for (const level of [...starters(), ...boards]) {
    const game = new Game(level);
    const outcome = game.solve();
    assert.ok(outcome.status === "solved" && game.follow(outcome.moves));
    while (game.state().hint) game.hintedMoves().forEach((direction) => game.step(direction));
    assert.ok(game.state().won);
    cli(["verify", "--solution", game.transcript()], write([level], "string"));
  }
});

test("a variant stays unplayable, even when mixed with other levels", () => {
  const [hexoban] = read("Game: Hexoban\n\n#####\n#@$.#\n#####\n").levels;
  assert.ok(hexoban);
  assert.throws(() => new Game(hexoban), /Hexoban/);
  assert.throws(() => pushpack.share(hexoban), /Hexoban/);
  assert.throws(() => write([hexoban, shuffle(2, 2, 1)], "compact"), /Hexoban/);
});

test("bad arguments throw errors that say why", () => {
  const game = new Game({ tiles: [[1, 2], [0, 3]] });
  assert.throws(() => new Game({ map: ["#@$.#"] }), /wall is open/);
  assert.throws(() => shuffle(1, 4, 0), /2 to 128/);
  assert.throws(() => game.solve({ seconds: -1 }), /seconds/);
  assert.throws(() => read(new Uint8Array(), { encoding: "klingon" }), /no encoding/);
  assert.throws(() => read("", { symbols: "klingon" }), /klingon/);
  assert.throws(() => pushpack.editCanvas(["#?"], []), /row 1/);
  assert.throws(() => pushpack.generate({ boxes: -1 }), /an option/);
  assert.throws(() => pushpack.sprite("dragon"), /no sprite/);
  // @ts-expect-error Not a quarter turn.
  assert.throws(() => pushpack.turn(shuffle(2, 2, 1), { rotate: 45 }), /rotate/);
  // @ts-expect-error Not a level.
  assert.throws(() => new Game(undefined), /a level is an object/);
  // @ts-expect-error Not a direction.
  assert.throws(() => game.step("north"), /a direction is/);
  // @ts-expect-error Not a format.
  assert.throws(() => write([], "pdf"), /no format/);
  assert.deepEqual(game.solve(), { status: "solved", moves: ["left"] });
});

test("the package gives the answers of the table of jobs", () => {
  const table = fs.readFileSync(new URL("../../../tests/jobs.jsonl", import.meta.url), "utf8");
  const jobs = { solve: pushpack.solve, optimize: pushpack.optimize, verify: pushpack.verify, info: pushpack.info };
  for (const line of table.trim().split("\n")) {
    /** @type {{ job: keyof typeof jobs, level: string, options: object, answers: object[] }} */
    const { job, level, options, answers } = JSON.parse(line);
    const given = [jobs[job](first(level), options)].flat();
    assert.deepEqual(given, answers.map((answer, index) => ({ ...given[index], ...answer })), line);
  }
});

test("levels that are made without a seed differ", () => {
  const made = [1, 2, 3].map(() => pushpack.generate({ effort: 1 }).id);
  assert.notEqual(new Set(made).size, 1);
});
