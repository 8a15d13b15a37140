import { expect, it } from "vitest";
import { deepEqual } from "../../src/common/equal.ts";

it.each([
  [{ a: 1, b: [2, { c: "" }] }, { b: [2, { c: "" }], a: 1 }, true],
  [{ a: 1, b: undefined }, { a: 1 }, true],
  [{ a: 1 }, { a: 1, b: "" }, false],
  [[1, 2], [2, 1], false],
  [[1], [1, 2], false],
  [[], {}, false],
  [{}, null, false],
  [1, "1", false],
])("deepEqual(%j, %j) is %s, either way round", (a, b, expected) => {
  expect([deepEqual(a, b), deepEqual(b, a)]).toEqual([expected, expected]);
});
