import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Frame, Page } from "playwright-core";
import { expect } from "vitest";

export const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** It passes axe, and nothing scrolls sideways. */
export async function expectSound(page: Page | Frame) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  const violations = await page.evaluate(
    "axe.run().then(({ violations }) => violations.map(({ id, nodes }) => id + ' ' + nodes[0].html))",
  );
  const overflow = await page.evaluate(
    "[...document.querySelectorAll('html, .view')].map((box) => box.scrollWidth - box.clientWidth)",
  );
  expect({ violations, overflow: Math.max(...(overflow as number[])) }).toEqual({ violations: [], overflow: 0 });
}
