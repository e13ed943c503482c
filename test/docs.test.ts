// Runs every `js` block of the manual. A line that ends in `// => text` must print that text.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { runModule } from "./support/node";

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

describe.each(pages)("%s", (page) => {
  const text = readFileSync(page, "utf8");

  for (const [index, [, source]] of [...text.matchAll(/```js\n([\s\S]*?)```/g)].entries()) {
    test(`example ${index + 1} prints what it says`, () => {
      const expected = [...source.matchAll(/\/\/ => (.*)/g)].map(([, line]) => line);
      expect(expected).not.toEqual([]);
      expect(runModule(source).split("\n")).toEqual(expected);
    });
  }

  test("links lead to files", () => {
    const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target));
    expect(targets.filter((target) => !existsSync(target))).toEqual([]);
  });
});
