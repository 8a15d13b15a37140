import { expect } from "vitest";
import { TestSheet } from "../support/sheet.ts";

const sheet = new TestSheet();
const cell = sheet.tab("Sheet1").area("B2");

/** A formula's value from the built script, in an empty file. It must change nothing. */
export function call(name: string, ...args: unknown[]) {
  const { value, calls } = sheet.formula(name, args, { cell });
  expect(calls.filter(({ kind }) => !["handle", "read", "utility"].includes(kind))).toEqual([]);
  return JSON.parse(JSON.stringify(value));
}

export function failure(name: string, ...args: unknown[]) {
  return sheet.formula(name, args, { cell, mayFail: true }).error;
}
