import type { Area } from "../book/book.ts";
import type { Scope } from "./scopes.ts";

/** Why the script is running, which decides what it may call and for how long. `visit` is a web app's page or call. */
export type Mode = "open" | "edit" | "formula" | "command" | "visit";

export const TIME_LIMIT: Record<Mode, number> = {
  open: 30_000,
  edit: 30_000,
  formula: 30_000,
  command: 360_000,
  visit: 360_000,
};

/** Google queues this many edit events behind the one that is running, and drops the rest. */
export const QUEUED_EDITS = 2;

export interface Edit {
  area: Area;
  value?: string;
  oldValue?: string;
}

export interface Request {
  name: string;
  mode: Mode;
  user: string;
  args?: unknown[];
  edit?: Edit;
  /** A browser is loading a web app's address, so the function must return an HtmlOutput. */
  isPageLoad?: true;
  /** The cell that a custom function is calculating. */
  cell?: Area;
  /** The boxes that the user ticked on the consent screen. All of them if absent. */
  granted?: Scope[];
}

export interface Menu {
  label: string;
  items: (Menu | { label: string; run: string } | "separator")[];
}

export interface Html {
  html: string;
  title: string;
  width: number;
  height: number;
  /** From `addMetaTag`, by name. Google ignores those in the HTML. */
  meta?: Record<string, string>;
}

export interface Toast {
  message: string;
  title: string;
  seconds: number;
}

export type Shown = { menu: Menu } | { toast: Toast } | { sidebar: Html } | { dialog: Html };

export type Button = "OK" | "CANCEL" | "YES" | "NO" | "CLOSE";

export interface Alert {
  title: string;
  prompt: string;
  buttons: Button[];
}

/** Everything that one execution reaches besides the file: the clock, the lock and its user's screen. */
export interface Desk {
  now(): number;
  sleep(milliseconds: number): void;
  uuid(): string;
  tryLock(milliseconds: number): boolean;
  releaseLock(): void;
  selection(): Area | null;
  select(area: Area): void;
  show(shown: Shown): void;
  alert(alert: Alert): Button;
  log(level: "log" | "error", text: string): void;
}
