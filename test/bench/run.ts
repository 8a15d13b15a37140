import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import vm from "node:vm";
import { buildSync } from "esbuild";
import { draftOfCached } from "../../sidebar/campaign.ts";
import { knowledgeOf } from "../../src/knowledge/knowledge.ts";
import { recapOf } from "../../src/knowledge/recap.ts";
import { afterSetUp, withRivals, withRivalWorld } from "../support/games.ts";
import { linkFor, type Visitor } from "../support/pages.ts";
import { rivalWorld } from "../support/rival-world.ts";
import { TestSheet } from "../support/sheet.ts";
import { crowd, lengthenLog } from "../support/workloads.ts";
import { measureLookAhead } from "./ahead.ts";
import { figure, RUNS, row, table, timed } from "./timing.ts";
import { WORKS } from "./works.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** The commit of version 0.2.0, whose engine the turn rate is compared with. */
const BASELINE = "c69d3da";
const SIZES = [10, 500, 5_000];

function measure(name: string, size: number) {
  const campaign = crowd(size);
  campaign.orgs.roll(2);
  lengthenLog(campaign, 500);
  const { result, ms } = timed(() => WORKS[name](campaign.clone(), size));
  const cells = Object.values(result?.cellsRead ?? {}).reduce((sum, count) => sum + count, 0);
  row(name, size, result?.roundTrips ?? 0, result?.calls.length ?? 0, cells, ms, process.resourceUsage().maxRSS / 1024);
}

function measureTheWorld() {
  table("Work", "Organizations", "Round trips", "Time (ms)");
  const setUp = timed(() => {
    const sheet = new TestSheet();
    sheet.open();
    return () => sheet.click("Set up Minions rules");
  });
  row("Set up Minions rules", 1, setUp.result.roundTrips, setUp.ms);
  for (const size of [50, 150, 500]) {
    const campaign = withRivalWorld(size);
    const { result, ms } = timed(() => {
      const copy = campaign.clone();
      return () => copy.confirm("End the week");
    });
    row("End the week, with plans and upkeep for all", size, result.roundTrips, ms);
  }
}

/** One row in five is Secret and one is Name only. The recap is of the last of four weeks, as the sidebar makes it. */
function measureTheRecap() {
  table("Recap of a week", "Organizations", "Entries in the Log", "Messages", "Time (ms)");
  const { Organizations, Triggers } = rivalWorld(500);
  const marks = ["Public", "Public", "", "Name only", "Secret"];
  const campaign = withRivals(...Organizations.map((each, n) => ({ ...each, Visibility: marks[n % marks.length] })));
  campaign.table("Triggers").add(...Triggers);
  for (const _ of [1, 2, 3, 4]) campaign.confirm("End the week");
  const { news } = campaign.ask({ type: "open" });
  const { entries } = campaign;
  for (const name of [undefined, Organizations[0].Name]) {
    const { result, ms } = timed(() => () => {
      const draft = draftOfCached(news, undefined);
      const player = name && draft.table("Organizations").named(name)[0];
      return recapOf(knowledgeOf(draft, [...entries], { player, isWanted: ({ turn }) => turn === "Week 4" }).known);
    });
    row(name ? "For one row" : "For everyone", Organizations.length, entries.length, result.length, ms);
  }
}

/** The first row of the example is the player's. */
function measureAPage() {
  table("A player's page", "Entries in the Log", "Round trips", "Sent (KB)", "Time (ms)");
  const example = afterSetUp("Load the example campaign");
  const plain = crowd(10);
  plain.orgs.roll(3);
  const world = rivalWorld(30);
  const year = withRivals(...world.Organizations.map((each) => ({ ...each, Visibility: "Public" })));
  year.table("Triggers").add(...world.Triggers);
  for (let week = 0; week < 52; week++) year.confirm("End the week");
  const campaigns = { "Minions alone": plain, "The example": example, "30 rivals after 52 weeks": year };
  for (const [name, campaign] of Object.entries(campaigns)) {
    const player = linkFor(campaign, String(campaign.orgs.records[0].Name));
    const order = player.orderCommand({ action: "Guard Duty", detail: "the docks" });
    const works = { open: (visitor: Visitor) => visitor.load(), order: (visitor: Visitor) => visitor.run(order) };
    for (const [work, run] of Object.entries(works)) {
      const { result, ms } = timed(() => {
        const visitor = player.in(campaign.clone());
        return () => run(visitor);
      });
      if (result.value.refusal) throw new Error(result.value.refusal);
      const bytes = Buffer.byteLength(result.value.html ?? JSON.stringify(result.value));
      row(`${name}: ${work}`, campaign.entries.length, result.roundTrips, bytes / 1000, ms);
    }
  }
}

/** Every row tests every other, in vain. The second test reads the thief too, so its results cannot be shared. */
function measureFruitlessPlans() {
  table("End the week, where every plan is", "Organizations", "Time (ms)");
  for (const least of ["100", "Treasury"]) {
    const Plan = `Steal on anyone if Target's Treasury above ${least}; Fortify`;
    for (const size of [50, 150, 500]) {
      const campaign = withRivals(
        ...Array.from({ length: size }, (_, n) => ({ Name: `Gang ${n}`, Treasury: 5, Plan })),
      );
      const { ms } = timed(() => {
        const copy = campaign.clone();
        return () => copy.confirm("End the week");
      });
      row(Plan, size, ms);
    }
  }
}

/** Every row weighs every other. Rob is against a number that no two rows share, so no odds are worked out once for several. */
function measureChoosingPlans() {
  table("End the week, where every plan is", "Organizations", "Time (ms)");
  const size = 500;
  const rob = { Action: "Rob", Score: "Might", Against: "5 + Target's Treasury/50", Success: "Target's Treasury -1" };
  for (const Plan of [
    "Raid on anyone with the lowest Reserves",
    "Raid on anyone with the best chance",
    "Rob on anyone with the best chance",
  ]) {
    const gang = (n: number) => ({ Name: `Gang ${n}`, Level: 3, Might: n % 5, Recon: n % 7, Reserves: n % 11, Plan });
    const campaign = withRivals(...Array.from({ length: size }, (_, n) => ({ ...gang(n), Treasury: 500 + n })));
    campaign.table("Actions").add(rob);
    const { result, ms } = timed(() => {
      const copy = campaign.clone();
      return () => {
        copy.confirm("End the week");
        return copy;
      };
    });
    if (result.entries.length < size / 2) throw new Error(`Few rows acted: ${result.toast}`);
    row(Plan, size, ms);
  }
}

function measureTheRest() {
  const code = readFileSync(new URL("../../dist/Code.js", import.meta.url), "utf8");
  const { sheet, orgs } = crowd(10);
  const scores = Array.from({ length: 5_000 }, (_, n) => [(n % 16) - 5]);
  const tabs = [orgs.tab.values(), sheet.tab("Actions").values()];
  table("Work", "Time (ms)");
  row(
    "npm run build",
    timed(() => () => execFileSync("npm", ["run", "-s", "build"], { shell: process.platform === "win32" })).ms,
  );
  // The comment makes each source new to V8, which would otherwise reuse its compiled code.
  const load = timed(() => {
    const context = vm.createContext({});
    const source = Buffer.from(`${code}// ${Math.random()}`).toString();
    return () => vm.runInContext(source, context);
  });
  row(`Compiling and loading the script (${figure(Buffer.byteLength(code) / 1000)} KB)`, load.ms);
  row("ORG_OPTIONS for one organization", timed(() => () => sheet.formula("ORG_OPTIONS", [...tabs, "Gang 3"])).ms);
  row("ORG_ODDS over 5,000 rows", timed(() => () => sheet.formula("ORG_ODDS", [scores, 2])).ms);
  runBundled("odds.ts");
}

/** Bundled, as the sidebar is: tsx would add a call to every function that is made. */
function runBundled(file: string, alias: Record<string, string> = {}) {
  const entryPoints = [fileURLToPath(new URL(file, import.meta.url))];
  const nodePaths = [join(ROOT, "node_modules")];
  const { outputFiles } = buildSync({
    entryPoints,
    alias,
    nodePaths,
    bundle: true,
    platform: "node",
    target: "es2019",
    write: false,
  });
  execFileSync(process.execPath, { input: outputFiles[0].text, stdio: ["pipe", "inherit", "inherit"] });
}

function measureTurns() {
  const baseline = mkdtempSync(join(tmpdir(), "guildsheet-"));
  try {
    execFileSync("git", ["archive", "--output", join(baseline, "src.tar"), BASELINE, "src", "tsconfig.base.json"], {
      cwd: ROOT,
    });
    execFileSync("tar", ["-xf", "src.tar"], { cwd: baseline });
    table(
      "20 organizations, 20 turns",
      "First run (ms)",
      "Median (ms)",
      "Organization-turns a second",
      "Times as fast",
    );
    runBundled("turns.ts", { baseline });
  } finally {
    rmSync(baseline, { recursive: true });
  }
}

const [name, size] = process.argv.slice(2);
if (name === "turns") measureTurns();
else if (name === "plans") measureFruitlessPlans();
else if (name === "choices") measureChoosingPlans();
else if (name === "recap") measureTheRecap();
else if (name === "pages") measureAPage();
else if (name === "ahead") await measureLookAhead();
else if (name === "rest") {
  measureTheWorld();
  measureTheRecap();
  measureAPage();
  measureFruitlessPlans();
  measureChoosingPlans();
  measureTheRest();
  measureTurns();
  await measureLookAhead();
} else if (name) measure(name, Number(size));
else {
  console.log(
    `Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}. Times are the median of ${RUNS} runs.`,
  );
  table("Work", "Organizations", "Round trips", "Service calls", "Cells read", "Time (ms)", "Peak memory (MB)");
  // A process for each line, so that its peak memory is its own.
  for (const work of Object.keys(WORKS)) {
    for (const count of SIZES)
      execFileSync(process.execPath, ["--import", "tsx", fileURLToPath(import.meta.url), work, String(count)], {
        stdio: "inherit",
      });
  }
  execFileSync(process.execPath, ["--import", "tsx", fileURLToPath(import.meta.url), "rest"], { stdio: "inherit" });
}
