// Drives each example with real input. Screenshots go to build/screenshots.

import { createServer } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "./browsers";

let [server, browser, page] = [];
const errors = [];

beforeAll(async () => {
  server = await (
    await createServer({ root: "examples/demo", logLevel: "error", server: { host: "127.0.0.1", port: 0 } })
  ).listen();
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 1000, height: 640 } });
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(server.resolvedUrls.local[0]);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

const status = () => page.locator("#status").innerText();
const until = (pattern) => expect.poll(status, { timeout: 60_000, interval: 20 }).toMatch(pattern);

async function hold(key, pattern) {
  await page.keyboard.down(key);
  await until(pattern);
  await page.keyboard.up(key);
}

async function finish(name) {
  await page.screenshot({ path: `build/screenshots/${name}.png` });
  expect(errors).toEqual([]);
}

test("the tank slides along a wall, pushes off it, and its shells ricochet", async () => {
  await until(/free/);
  await hold("ArrowUp", /sliding/);
  await hold("ArrowRight", /pushing off/);
  await page.keyboard.down("Space");
  await until(/[1-9]\d ricochets/);
  await finish("tanks");
  await page.keyboard.up("Space");
});

test("the swarm switches back end and grows to 200,000", async () => {
  await page.getByRole("link", { name: "Swarm" }).click();
  await until(/20,000 bodies on wasm: [1-9][\d,]+ contacts/);
  await page.waitForTimeout(1500);
  await page.getByLabel("TypeScript").check();
  await until(/20,000 bodies on ts/);
  await page.mouse.move(600, 330);
  await page.waitForTimeout(1500);
  await finish("swarm");
  await page.getByLabel("WebAssembly").check();
  await page.getByLabel("Bodies").focus();
  await page.keyboard.press("End");
  await until(/200,000 bodies on wasm: [1-9][\d,]+ contacts/);
  expect(errors).toEqual([]);
});

test("the platformer jumps onto a ledge, drops through it, and climbs a slope", async () => {
  await page.getByRole("link", { name: "Platformer" }).click();
  await until(/on the ground/);
  await hold("ArrowUp", /in the air/);
  await until(/on a ledge/);
  await hold("ArrowDown", /on the ground/);
  await hold("ArrowRight", /on a slope/);
  await finish("platformer");
});
