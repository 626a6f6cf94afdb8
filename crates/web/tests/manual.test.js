// The JavaScript in the manual.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { initSync } from "../dist/pkg/pushpack.js";

const DOCS = new URL("../../../docs/", import.meta.url);
const PACKAGE = new URL("../dist/pkg/", import.meta.url);

test("every example in the manual runs", async () => {
  // An example's own `init` then has nothing to fetch.
  initSync({ module: fs.readFileSync(new URL("pushpack_bg.wasm", PACKAGE)) });
  const pages = fs.readdirSync(DOCS).filter((name) => name.endsWith(".md"));
  const text = pages.map((name) => fs.readFileSync(new URL(name, DOCS), "utf8")).join("");
  const examples = text.match(/(?<=```js\n).*?(?=```)/gs);
  assert.ok(examples);
  for (const example of examples) {
    const source = example.replaceAll("./pkg/", PACKAGE.href);
    await import(`data:text/javascript,${encodeURIComponent(source)}`);
  }
});
