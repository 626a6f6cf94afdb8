// A static host for the built site, on loopback only.

import { once } from "node:events";
import fs from "node:fs/promises";
import http from "node:http";
import path from "node:path";

export const DIST = path.join(import.meta.dirname, "..", "dist");

/** @type {Record<string, string | undefined>} */
const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves `root` under `folder`. A last part with no extension gets the page, for codes in paths.
 * @param {number} port 0 for any that is free.
 * @param {string} folder
 * @param {string} root
 * @param {boolean} cleanUrls Whether `edit.html` is redirected to `edit`, as some hosts do.
 */
export async function serve(port, folder = "/", root = DIST, cleanUrls = false) {
  const server = http.createServer(async ({ url = "" }, response) => {
    try {
      // Parsing resolves every `..`, and nothing is decoded afterwards, so no path leaves root.
      const { pathname, search } = new URL(url, "http://127.0.0.1");
      if (!pathname.startsWith(folder)) throw new Error("outside the site");
      if (cleanUrls && pathname.endsWith(".html")) {
        response.writeHead(308, { Location: pathname.replace(/(index)?\.html$/, "") + search }).end();
        return;
      }
      const asked = pathname.slice(folder.length);
      const name = cleanUrls && asked === "edit" ? "edit.html" : asked.replace(/^[^./]*\.?$/, "index.html");
      const body = await fs.readFile(path.join(root, name));
      const type = MEDIA_TYPES[path.extname(name)] ?? "text/plain";
      response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-store" }).end(body);
    } catch {
      response.writeHead(404).end("Not found\n");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}${folder}` };
}
