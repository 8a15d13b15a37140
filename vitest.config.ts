import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These files are short but slow. Started last, they would leave one core idle. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number =>
      Number(/(walk|pages?|interruptions)\.test/.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.{ts,tsx}"],
    globalSetup: "test/support/global-setup.ts",
    maxWorkers: 2,
    // Files share a worker's modules, so the script is compiled and optimized once.
    isolate: false,
    execArgv: ["--max-semi-space-size=64", "--single-threaded-gc"],
    sequence: { sequencer: SlowFirst },
    testTimeout: 180_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 40_000 } },
  },
});
