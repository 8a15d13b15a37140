import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { openPlayer, tempFile } from "../support/browser.ts";
import { newComputer, ROOT } from "./computer.ts";

// The printed script is larger than Node's default buffer.
const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, maxBuffer: Number.POSITIVE_INFINITY })).stdout;

/** The checkout as it is now, committed, with its packages and nothing built. */
async function copyOfCheckout() {
  const folder = dirname(tempFile());
  const files = await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((file) => file && existsSync(join(ROOT, file))))
    cpSync(join(ROOT, file), join(folder, file));
  await run(folder, "git", "init");
  await run(folder, "git", "add", ".");
  await run(folder, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Test");
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  return folder;
}

const SOURCES = {
  async "npm pack"(checkout) {
    return join(checkout, (await run(checkout, "npm", "pack", "--silent")).trim());
  },
  async "a git URL"(checkout) {
    return `git+${pathToFileURL(checkout)}`;
  },
};

async function rollAtTheTable(command, cwd) {
  const table = spawn(command, ["--no-open", "--port", "0"], { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(table, "exit");
  onTestFinished(async () => void (table.kill() && (await ended)));
  const said = String(await Promise.race([once(table.stdout, "data"), ended]));
  expect(said).toMatch("Guildsheet is at http://127.0.0.1:");

  const gm = await openPlayer({ url: /http\S+/.exec(said)[0] });
  const [headers, [name]] = await gm.values("Organizations!A1:Z2");
  const cell = (header) => `Organizations!${String.fromCharCode(65 + headers.indexOf(header))}2`;
  const entries = async () => (await gm.values("Log!A:F")).filter(([number]) => typeof number === "number");
  const before = (await entries()).length;
  await gm.type(cell("Action"), "Might");
  await gm.tick(cell("Roll"));
  await expect.poll(async () => (await entries()).length).toBe(before + 1);
  expect((await entries()).at(-1).slice(3)).toEqual([
    name,
    expect.stringMatching("Might"),
    expect.stringMatching("d20"),
  ]);
}

it.each(Object.keys(SOURCES))("works in an empty folder, installed from %s", async (source) => {
  const spec = await SOURCES[source](await copyOfCheckout());
  const folder = tempFile("game night");
  mkdirSync(folder);
  // Or npm would install into the nearest project above.
  writeFileSync(join(folder, "package.json"), "{}");
  await run(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", spec);

  const installed = join(folder, "node_modules/guildsheet");
  const top = readdirSync(installed).filter((name) => !["README.md", "node_modules"].includes(name));
  expect(top.sort()).toEqual(["LICENSE", "build", "dist", "package.json"]);
  const notices = readFileSync(join(installed, "build/NOTICES.txt"), "utf8");
  for (const words of [/^@univerjs\/core /m, /^preact /m, /^ws /m, "Apache License"]) expect(notices).toMatch(words);

  const command = join(folder, "node_modules/.bin/guildsheet");
  await rollAtTheTable(command, folder);

  const { google, node } = await newComputer();
  expect((await node([command, "install"])).out).toMatch("Guildsheet is installed");
  const [{ files }] = google.scripts.values();
  expect(files.at(-1).source === (await run(folder, command, "script"))).toBe(true);
});

it("installs with npm run push, and leaves the checkout as it was", async () => {
  const cwd = await copyOfCheckout();
  const before = await run(cwd, "git", "status", "--porcelain");
  const { google, env } = await newComputer();
  // In two steps, since the preload lets no build tool start.
  await run(cwd, "npm", "run", "prepush");
  const args = ["run", "push", "--ignore-scripts", "--no-update-notifier", `--node-options=${env.NODE_OPTIONS}`];
  const { stdout } = await promisify(execFile)("npm", args, { cwd, env: { ...env, NODE_OPTIONS: undefined } });
  expect(stdout).toMatch(`Guildsheet is installed:\nhttps://docs.google.com/spreadsheets/d/${google.spreadsheets[0]}`);
  expect(await run(cwd, "git", "status", "--porcelain")).toBe(before);
});
