// Saves the tutorial's blocks as the files that it names, and plays the game.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { serve } from "./vite-site";

const text = readFileSync("docs/tutorial.md", "utf8");
mkdirSync("build/tutorial", { recursive: true });
for (const [name, language] of Object.entries({ "index.html": "html", "main.js": "js" })) {
  const blocks = [...text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, block]) => block);
  writeFileSync(`build/tutorial/${name}`, blocks.join("\n"));
}
const open = serve("build/tutorial");

test("the hero runs up the slope to two coins, and jumps for the third", async () => {
  const page = await open("", { viewport: { width: 500, height: 300 } });
  const score = () => expect.poll(() => page.locator("#score").innerText(), { timeout: 60_000 });
  await score().toBe("Coins: 0 of 3");
  await page.keyboard.down("ArrowRight");
  await score().toBe("Coins: 2 of 3");
  await page.screenshot({ path: "build/screenshots/tutorial.png" });
  await page.keyboard.down("ArrowUp");
  await score().toBe("Coins: 3 of 3");
});
