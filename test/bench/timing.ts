export const RUNS = 5;

export function timed<T>(prepare: () => () => T, count = RUNS) {
  const runs = Array.from({ length: count }, () => {
    const work = prepare();
    const start = performance.now();
    return { result: work(), ms: performance.now() - start };
  });
  return runs.sort((a, b) => a.ms - b.ms)[count >> 1];
}

export const figure = (value: number) => value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });
export const row = (...cells: (string | number)[]) =>
  console.log(`| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`);

export function table(...headers: string[]) {
  console.log();
  row(...headers);
  console.log(`|${"---|".repeat(headers.length)}`);
}
