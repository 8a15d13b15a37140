import type { IRange, IWorkbookData } from "@univerjs/core";
import type { Alert, Button, Shown } from "./google/desk.ts";

export const UNIT = "campaign";
export const SET_CELLS = "sheet.mutation.set-range-values";
export const SET_SPILLS = "formula.mutation.set-array-formula-data";

export interface Mutation {
  id: string;
  params: Record<string, unknown>;
}

export interface Selection {
  sheet: string;
  range: IRange;
}

export interface FunctionHelp {
  name: string;
  description: string;
  parameters: { name: string; description: string }[];
}

/** What a cell carries in Univer's `custom` field, so that it travels with the cell. */
export interface Remarks {
  note?: string;
  error?: string;
}

export interface DeploymentInfo {
  id: string;
  version: number;
  address: string;
}

/** The answer to a call from a web app's page. */
export type VisitorReply = { value: unknown } | { error: string };

export type ToPage =
  | { type: "welcome"; user: string; owner: boolean; file: string; functions: FunctionHelp[] }
  | { type: "workbook"; version: number; workbook: IWorkbookData; spills: Mutation }
  | { type: "change"; version: number; mutation: Mutation }
  | { type: "show"; shown: Shown }
  | { type: "select"; selection: Selection }
  | { type: "alert"; id: number; alert: Alert }
  | { type: "reply"; id: number; value?: unknown; error?: string };

/** What only the owner may ask. */
export type OwnerAsk = { type: "deployments" | "deploy" | "playerLink" } | { type: "redeploy"; deployment: string };

export type Ask =
  | OwnerAsk
  /** A menu item may run a private function, and google.script.run may not. */
  | { type: "run"; name: string; args: unknown[]; selection?: Selection; isFromMenu?: true }
  /** Says which tab the page has open. */
  | { type: "openTab"; sheet: string }
  | { type: "csv"; name: string; base64: string }
  /** `seen` is the version of the last workbook or changes that the page had applied. */
  | { type: "changes"; seen: number; mutations: Mutation[] };

export type ToTable = (Ask & { id: number }) | { type: "answer"; id: number; button: Button };

/** Whether a mutation changes the file, and not just one view of it. */
export function isShared(id: string): boolean {
  return (
    /^((sheet|data-validation)\.mutation\.|formula\.mutation\.(set|remove)-defined-name)/.test(id) &&
    !/row-auto-height|dirty|empty/.test(id)
  );
}

/** A copy to send. Each Univer makes up its own style ids, so styles go written out. */
export function portable(id: string, params: unknown, style: (id: string) => unknown): Mutation {
  const json = JSON.stringify(params, (key, value) =>
    key === "s" && typeof value === "string" ? style(value) : value,
  );
  return { id, params: JSON.parse(json) };
}
