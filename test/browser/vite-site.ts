// Serves a folder with Vite, and opens its pages in Chromium, while the tests of a file run.

import { createServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./browsers";

/** Returns the call that opens a page for the present test, which then fails on any uncaught error in it. */
export function serve(root) {
  let [server, browser] = [];

  beforeAll(async () => {
    server = await (await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } })).listen();
    browser = await launchChromium();
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  return async (path, options, prepare) => {
    const page = await browser.newPage(options);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(server.resolvedUrls.local[0] + path);
    return page;
  };
}
