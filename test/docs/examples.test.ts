// Runs every `js` block of the manual. A line that ends in `// => text` must print that text.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { runModule } from "../support/node";

const pages = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** Its blocks make one page, which test/browser/tutorial.test.ts plays. */
const TUTORIAL = "docs/tutorial.md";

const anchorsOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

describe.each(pages)("%s", (page) => {
  const text = readFileSync(page, "utf8");
  const examples = page === TUTORIAL ? [] : [...text.matchAll(/```js\n([\s\S]*?)```/g)];

  for (const [index, [, source]] of examples.entries()) {
    test(`example ${index + 1} prints what it says`, () => {
      const expected = [...source.matchAll(/\/\/ => (.*)/g)].map(([, line]) => line);
      expect(expected).not.toEqual([]);
      expect(runModule(source).split("\n")).toEqual(expected);
    });
  }

  test("links lead to files and headings", () => {
    const broken = [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});
