import { defineConfig } from "vitest/config";

/** The rules alone, with no build. It leaves out the tests that need the built script, and those that roll by the thousand. */
export default defineConfig({
  test: {
    include: ["test/{dice,tables,engine,games}/**/*.test.ts"],
    exclude: ["**/{starters,bad-input,effect-fuzz,odds,campaigns}.test.ts"],
    isolate: false,
    maxWorkers: 2,
    testTimeout: 60_000,
  },
});
