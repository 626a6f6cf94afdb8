// Serves the built site until interrupted. The one optional argument is the port.

import fs from "node:fs";

import { DIST, serve } from "./server.js";

try {
  if (!fs.existsSync(DIST)) throw new Error("it is not built yet: run `npm run build` first");
  const { url } = await serve(Number(process.argv[2] ?? 8015));
  console.log(`Serving ${url}`);
} catch (error) {
  console.error(`Cannot serve the site: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
