import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import lockfile from "proper-lockfile";
import * as v from "valibot";
import { UNIT } from "../protocol.ts";
import type { Saved } from "../univer/univer-book.ts";
import type { Deployment } from "./deployments.ts";
import { Count, Facts, Workbook } from "./shapes.ts";

const FORMAT = "guildsheet-table-1";

const Content = v.object({ value: v.union([v.string(), v.number(), v.boolean()]) });
const Result = v.union([v.object({ rows: v.array(v.array(Content)) }), v.object({ error: v.string() })]);
const CachedCell = v.object({
  cell: v.object({ sheet: v.number(), row: Count, column: Count }),
  results: v.array(v.object({ call: v.string(), result: Result })),
});

const SavedDeployment = v.object({
  id: v.pipe(v.string(), v.regex(/^[\w-]+$/)),
  version: Count,
  script: v.pipe(v.string(), v.hash(["sha256"])),
  port: v.pipe(Count, v.maxValue(65_535)),
});

export interface Campaign extends Saved {
  deployments?: Deployment[];
}

const File = v.object({
  format: v.literal(FORMAT),
  facts: Facts,
  workbook: v.pipe(
    Workbook,
    v.check(({ id }) => id === UNIT),
  ),
  results: v.optional(v.array(CachedCell)),
  deployments: v.optional(v.array(SavedDeployment)),
});

function unusable(file: string, cause: unknown): Error {
  const { errno = 0, code, message } = cause as NodeJS.ErrnoException;
  const blocked = code === "ENOTDIR" || code === "EEXIST";
  const reason = blocked ? "part of that path is a file" : (getSystemErrorMap().get(errno)?.[1] ?? message);
  return new Error(`A campaign cannot be kept in ${file}: ${reason}. Name another file with --file.`, { cause });
}

export function readCampaign(file: string): Campaign | undefined {
  if (!existsSync(file)) return undefined;
  try {
    const saved: Campaign = JSON.parse(readFileSync(file, "utf8"));
    v.assert(File, saved as unknown);
    return saved;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).errno) throw unusable(file, cause);
    const advice = "Move it away or name another file.";
    throw new Error(`${file} is damaged or is not a campaign, and was left as it is. ${advice}`, { cause });
  }
}

/** By rename, so that the file is always one whole save, and never one that would not open. */
export function writeCampaign(file: string, saved: Campaign): void {
  const text = JSON.stringify({ format: FORMAT, ...saved });
  if (!v.is(File, JSON.parse(text))) {
    throw new Error(`The spreadsheet is damaged, so ${file} keeps the last good save. Start the table again.`);
  }
  writeFileSync(`${file}.tmp`, text, { flush: true });
  renameSync(`${file}.tmp`, file);
}

/** Keeps other tables off the file until the function that it returns is called. */
export async function claimCampaign(file: string): Promise<() => Promise<void>> {
  try {
    mkdirSync(dirname(file), { recursive: true });
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) throw new Error("that is a folder");
    return await lockfile.lock(file, { realpath: false });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ELOCKED") throw unusable(file, cause);
    throw new Error(`Another table has ${file} open. Stop that one first; if it crashed, try again in 10 seconds.`);
  }
}
