// The WebAssembly package on its own, as a game developer would use it. `tsc` checks this file
// against the declarations.

/** @import { Format } from "../dist/pkg/pushpack.js" */
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { Game, initSync, read, shuffle, write } from "../dist/pkg/pushpack.js";
import { cli, HALL } from "./harness.js";

const built = (/** @type {string} */ name) =>
  fs.readFileSync(new URL(`../dist/${name}`, import.meta.url));

initSync({ module: built("pkg/pushpack_bg.wasm") });

/** @type {Format[]} */
const FORMATS = ["string", "short", "xml", "url", "compact", "sokoplayer", "json"];

test("every format is written as the command writes it, and read back", () => {
  const file = Buffer.concat([Buffer.from("Collection: Starters\n\n"), built("starter.sok")]);
  const { levels, problems } = read(file);
  assert.deepEqual(problems, []);
  const ids = levels.map(({ id }) => id);
  for (const format of FORMATS) {
    const text = write(levels, format);
    assert.equal(text, cli(["convert", "--to", format], file));
    assert.deepEqual(read(text).levels.map(({ id }) => id), ids);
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
  for (const level of [...read(built("starter.sok")).levels, ...boards]) {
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
  assert.throws(() => write([hexoban, shuffle(2, 2, 1)], "compact"), /Hexoban/);
});

test("bad arguments throw errors that say why", () => {
  const game = new Game({ tiles: [[1, 2], [0, 3]] });
  assert.throws(() => new Game({ map: ["#@$.#"] }), /wall is open/);
  assert.throws(() => shuffle(1, 4, 0), /2 to 128/);
  assert.throws(() => game.solve({ seconds: -1 }), /seconds/);
  assert.throws(() => read(new Uint8Array(), { encoding: "klingon" }), /no encoding/);
  // @ts-expect-error Not a level.
  assert.throws(() => new Game(undefined), /a level is an object/);
  // @ts-expect-error Not a direction.
  assert.throws(() => game.step("north"), /a direction is/);
  // @ts-expect-error Not a format.
  assert.throws(() => write([], "pdf"), /no format/);
  assert.deepEqual(game.solve(), { status: "solved", moves: ["left"] });
});
