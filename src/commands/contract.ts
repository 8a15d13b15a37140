import * as v from "valibot";
import { once } from "../common/lists.ts";
import type { Entry } from "../log/entry.ts";
import { cellSchema } from "../log/schema.ts";
import { adoptionSchema } from "../setup/adoption/request.ts";
import type { Area } from "../tables/address.ts";
import type { Grid } from "../tables/columns.ts";
import type { Manifest } from "../tables/manifest.ts";
import type { DecimalMark } from "../tables/numbers.ts";
import type { Finding } from "./audit.ts";
import type { LinkedPlayers } from "./pages/for-gm.ts";
import type { PagesState } from "./pages/manage.ts";

/** Validates every request, since any editor can call the server with anything. */
export const requestSchema = once(() => {
  const Text = v.pipe(v.string(), v.maxLength(2_000));
  const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
  const Cells = v.record(Text, cellSchema());
  const RowRef = v.object({ table: Text, id: Text, name: Text });
  /** An idempotency key: it is logged with the entry, so a retried request is not run twice. */
  const id = v.pipe(v.string(), v.minLength(1), v.maxLength(64));

  const command = v.variant("type", [
    v.object({ type: v.literal("open") }),
    v.object({ type: v.literal("look") }),
    /** `count` increases with each poll, and picks which tab is read. */
    v.object({ type: v.literal("poll"), count: Count }),
    v.object({ type: v.literal("earlier"), before: Count }),
    v.object({ type: v.literal("show"), place: v.object({ table: Text, row: Count, column: Count }) }),
    v.object({ type: v.literal("roll"), id, row: RowRef, order: Cells, odds: v.optional(Text) }),
    v.object({
      type: v.literal("sacrifice"),
      id,
      row: RowRef,
      entry: Count,
      die: v.optional(cellSchema()),
      isWarned: v.optional(v.boolean()),
    }),
    v.object({ type: v.literal("wake") }),
    v.object({ type: v.literal("undo"), id, entry: Count }),
    v.object({ type: v.literal("endTurn"), id, ruleset: Text, turn: Count }),
    v.object({ type: v.literal("adjust"), id, row: RowRef, column: Text, by: cellSchema(), reason: cellSchema() }),
    v.object({
      type: v.literal("create"),
      id,
      rows: v.pipe(v.array(v.object({ table: Text, values: Cells })), v.minLength(1), v.maxLength(2)),
    }),
    v.object({ type: v.literal("audit") }),
    v.object({ type: v.literal("playersView") }),
    v.object({ type: v.literal("protect") }),
    v.object({ type: v.literal("setUp"), ruleset: Text }),
    adoptionSchema(),
    v.object({ type: v.literal("pages") }),
    v.object({ type: v.literal("pagesAddress"), address: Text }),
    v.object({ type: v.literal("makeLink"), row: RowRef }),
    v.object({ type: v.literal("revokeLink"), row: RowRef }),
  ]);

  return v.object({
    command,
    /** What the sidebar already has, so that the reply can leave it out. */
    seen: v.optional(Count),
    stamps: v.optional(v.record(Text, Text)),
  });
});

export type Request = v.InferOutput<ReturnType<typeof requestSchema>>;
export type Command = Request["command"];

/** What has changed since the sidebar's last reply. */
export interface News {
  /** Every table that the file has. */
  tables: string[];
  manifest: Manifest;
  grids: Record<string, Grid & { stamp: string }>;
  /** By table, for the tables whose formulas were read. Keys are row and column, as in `4 16`. */
  formulas: Record<string, Record<string, string>>;
  merges: Record<string, Area[]>;
  /** The Log's record of every name that a row has had. Sent only with a changed grid. */
  pastNames?: string;
  entries: Entry[];
  /** The Log's last number. */
  last: number;
  /** Present if `entries` replaces the sidebar's list instead of extending it: the first number that it covers. */
  replacesFrom?: number;
  /** An interrupted command has yet to be finished. */
  unfinished: boolean;
  /** What is wrong with the Log: "" if nothing, absent if it was not checked. */
  logFault?: string;
}

export interface Reply {
  /** Why nothing was done. */
  refusal?: string;
  message?: string;
  news?: News;
  /** The entry that the command made. */
  entry?: number;
  selection?: { table: string; row: number };
  permissions?: { isGm: boolean; othersAreGm: boolean; decimalMark: DecimalMark };
  /** A page of the Log, and the first number that it covers. */
  earlier?: { entries: Entry[]; from: number };
  audit?: { entries: number; findings: Finding[]; more: number };
  pages?: PagesState;
  /** Present if any player has a link. */
  players?: LinkedPlayers;
}
