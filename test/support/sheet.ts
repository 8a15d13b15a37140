import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { type Area, OWNER } from "../../local/book/book.ts";
import { customFunctions, resultOf } from "../../local/google/custom-functions.ts";
import type { Alert, Button, Desk, Edit, Html, Menu, Request, Toast } from "../../local/google/desk.ts";
import { QUEUED_EDITS } from "../../local/google/desk.ts";
import { execute, type Outcome } from "../../local/google/execute.ts";
import type { Before } from "../../local/google/execution.ts";
import { isCallable, isPlain } from "../../local/google/plain.ts";
import type { Scope } from "../../local/google/scopes.ts";
import { BUILT_SCRIPT } from "../../local/paths.ts";
import { ResultCache } from "../../local/result-cache.ts";
import { tabPrefix } from "../../src/tables/address.ts";
import { MemoryBook, type MemoryState } from "./memory-book.ts";
import { stateFromJson, stateToJson } from "./memory-book-json.ts";
import { Sandboxes } from "./sheet-sandboxes.ts";
import { type EditOptions, Tab } from "./sheet-tab.ts";

export { OWNER as GM, Tab };

export interface SheetOptions {
  /** The path of the script; dist/Code.js by default. */
  script?: string;
  /** Decides what Utilities.getUuid gives. */
  seed?: number | string;
  locale?: string;
  timeZone?: string;
}

export interface RunOptions {
  /** The owner, "GM", by default. The file is shared with any other name when it first acts. */
  user?: string;
  /**
   * Called ahead of each service call. It may throw (the script sees that call fail), call `kill()` or
   * `kill({ keepWrites: true })`, or use the sheet: advance the clock, edit, sort, or run as someone else.
   */
  before?: Before;
  /** A failed run throws in the test, unless this or `before` is given: then look at `error`. */
  mayFail?: boolean;
  /** The scopes that the user consented to, for a command. Both by default. */
  granted?: Scope[];
}

export interface VisitOptions extends Omit<RunOptions, "user"> {
  /** The path of the deployed script, if the file's own has been replaced since. */
  deployed?: string;
}

/** `value`, `error`, `stopped`, `calls`, `cellsRead` by tab name, and the count of round trips. */
export interface Run extends Outcome {
  roundTrips: number;
}

const compiled = new Map<string, { sandboxes: Sandboxes; functions: string[] }>();

function compile(filename: string) {
  if (!compiled.has(filename)) {
    const source = readFileSync(filename, "utf8");
    const functions = customFunctions(source).map(({ name }) => name);
    compiled.set(filename, { sandboxes: new Sandboxes(source, filename), functions });
  }
  return compiled.get(filename) as { sandboxes: Sandboxes; functions: string[] };
}

/**
 * A spreadsheet with a script bound to it, all in memory and synchronous. It starts with an empty Sheet1.
 *
 *     const sheet = new TestSheet({ seed: 7 });
 *     sheet.click("Set up Minions rules");
 *     const run = sheet.tab("Organizations").edit("F2", true, { user: "player" });
 */
export class TestSheet {
  readonly book: MemoryBook;
  /** The virtual clock, in milliseconds. Sleeping and waiting for the lock advance it, and so may a test. */
  now = Date.UTC(2025, 0, 15, 12);
  /** Answers for the coming alerts. With none left, an OK alert is dismissed and a question is closed. */
  readonly answers: (Button | ((alert: Alert) => Button))[] = [];
  readonly alerts: Alert[] = [];
  readonly toasts: Toast[] = [];
  readonly dialogs: Html[] = [];
  readonly logs: { level: string; text: string }[] = [];
  readonly selections = new Map<string, Area>();
  sidebar?: Html;
  menu?: Menu;
  private uuids = 0;
  private lockHolder?: Desk;
  private queue: [Edit, RunOptions][] = [];

  constructor(
    private readonly options: SheetOptions = {},
    state?: MemoryState,
  ) {
    this.book = new MemoryBook((name, args, cell) => {
      if (!this.compiled.functions.includes(name)) return undefined;
      const run = this.start({ name, args, cell, mode: "formula", user: "" }, { mayFail: true });
      return resultOf(run, this.book.facts());
    }, state);
    if (process.env.OTHER_READINGS) this.book.setFacts({ readings: { eagerWrites: true, deletedNames: "taken" } });
    if (options.locale) this.book.setFacts({ locale: options.locale });
    if (options.timeZone) this.book.setFacts({ timeZone: options.timeZone });
  }

  static fromJson(json: string, options?: SheetOptions): TestSheet {
    const { results, ...state } = stateFromJson(json);
    const sheet = new TestSheet(options, state);
    sheet.book.calculator.cache = new ResultCache(results);
    return sheet;
  }

  toJson(): string {
    return stateToJson({ ...this.book.state, results: this.book.calculator.cache.save() });
  }

  /** A cheap copy of the file, clock, selections and menu. It goes on to the same UUIDs unless given a new seed. */
  clone(options?: SheetOptions): TestSheet {
    const copy = new TestSheet(
      { script: this.options.script, seed: this.options.seed, ...options },
      this.book.copyState(),
    );
    copy.book.calculator.cache = new ResultCache(this.book.calculator.cache.save());
    for (const [user, area] of this.selections) copy.selections.set(user, area);
    return Object.assign(copy, { now: this.now, uuids: this.uuids, menu: this.menu });
  }

  get tabNames(): string[] {
    return this.book.sheets().map(({ name }) => name);
  }

  tab(name: string): Tab {
    const sheet = this.book.sheets().find((each) => each.name === name);
    if (!sheet) throw new Error(`There is no tab "${name}" among ${this.tabNames.join(", ")}.`);
    return new Tab(this, sheet.id);
  }

  addTab(name: string): Tab {
    return new Tab(this, this.book.insertSheet(name, this.tabNames.length));
  }

  /** Makes these people editors. For a Workspace domain or another locale, use `book.setFacts`. */
  share(...users: string[]): void {
    this.book.setFacts({ editors: [...new Set([...this.book.facts().editors, ...users])] });
  }

  /** Runs a function as the menu would. */
  run(name: string, args: unknown[] = [], options: RunOptions = {}): Run {
    return this.start(
      { name, args, mode: "command", user: this.join(options.user), granted: options.granted },
      options,
    );
  }

  /** Runs a function as google.script.run would: no private names, and only plain JSON either way. */
  call(name: string, args: unknown[] = [], options: RunOptions = {}): Run {
    if (!isCallable(name) || !isPlain(args)) throw new Error(`google.script.run cannot make this call to ${name}.`);
    const run = this.run(name, JSON.parse(JSON.stringify(args)), options);
    if (!isPlain(run.value)) throw new Error(`${name} returned something that google.script.run cannot carry.`);
    return { ...run, value: JSON.parse(JSON.stringify(run.value ?? null)) };
  }

  /** Loads a web app's address, such as `?key=…`. Its value is the page. */
  visit(parameter: Record<string, string> = {}, options: VisitOptions = {}): Run {
    return this.start({ name: "doGet", args: [{ parameter }], isPageLoad: true, mode: "visit", user: OWNER }, options);
  }

  /** Runs a function as google.script.run would from a web app's page: as the owner, with no UI. */
  callAsVisitor(name: string, args: unknown[] = [], options: VisitOptions = {}): Run {
    if (!isCallable(name) || !isPlain(args)) throw new Error(`google.script.run cannot make this call to ${name}.`);
    const run = this.start({ name, args: JSON.parse(JSON.stringify(args)), mode: "visit", user: OWNER }, options);
    if (!isPlain(run.value)) throw new Error(`${name} returned something that google.script.run cannot carry.`);
    return { ...run, value: JSON.parse(JSON.stringify(run.value ?? null)) };
  }

  /** Runs a custom function directly, as if it stood in `cell` (see `Tab.area`) and had been given every tab. */
  formula(name: string, args: unknown[] = [], options: RunOptions & { cell?: Area } = {}): Run {
    const cell = options.cell ?? this.firstCell();
    const tabs = this.tabNames.map((tab) => `${tabPrefix(tab)}A:ZZZ`);
    const formula = `=${name}(${tabs.join(";")})`;
    const book: MemoryBook = Object.create(this.book);
    book.entered = (area) => (isDeepStrictEqual(area, cell) ? [[{ value: "", formula }]] : this.book.entered(area));
    return this.start({ name, args, cell, mode: "formula", user: "" }, options, book);
  }

  /** Runs onOpen, which fills `menu`. */
  open(options: RunOptions = {}): Run {
    return this.start({ name: "onOpen", mode: "open", user: this.join(options.user) }, options);
  }

  /** Clicks the menu item with this label, in whichever submenu. */
  click(label: string, options?: RunOptions): Run {
    if (!this.menu) this.open();
    const leaves = (item: Menu["items"][number] | undefined): { label: string; run: string }[] =>
      typeof item !== "object" ? [] : "run" in item ? [item] : item.items.flatMap(leaves);
    const item = leaves(this.menu).find((each) => each.label === label);
    if (!item) throw new Error(`The menu has no item "${label}".`);
    return this.run(item.run, [], options);
  }

  /** Runs the edit events that were queued. Only the first two were kept. */
  deliver(): Run[] {
    return this.queue.splice(0).map(([edit, options]) => this.fire(edit, options));
  }

  /** Runs every custom function again, as Sheets may at any time. It need not, even on a reload. */
  recalculate(): void {
    const { calculator } = this.book;
    calculator.cache = new ResultCache();
    calculator.changed();
    for (const { id } of this.book.sheets()) calculator.calculate(id);
  }

  /** Shares the file with someone who is about to act. */
  join(user = OWNER): string {
    this.share(user);
    return user;
  }

  /** Handles the event of a person's edit. Tests use `Tab.edit` and `Tab.paste`. */
  edited(edit: Edit, options: EditOptions): Run | undefined {
    if (options.event === "queue" && this.queue.length < QUEUED_EDITS) this.queue.push([edit, options]);
    return (options.event ?? "now") === "now" ? this.fire(edit, options) : undefined;
  }

  private get compiled() {
    return compile(this.options.script ?? BUILT_SCRIPT);
  }

  private firstCell(): Area {
    return { sheet: this.book.sheets()[0].id, row: 1, column: 1, rows: 1, columns: 1 };
  }

  private fire(edit: Edit, options: RunOptions): Run {
    return this.start({ name: "onEdit", edit, mode: "edit", user: this.join(options.user) }, options);
  }

  private start(request: Request, { before, mayFail, deployed }: VisitOptions, book = this.book): Run {
    const outcome = (deployed ? compile(deployed) : this.compiled).sandboxes.use((sandbox) =>
      execute(sandbox, request, book, this.desk(request.user), before),
    );
    if (outcome.error !== undefined && !before && !mayFail) {
      throw new Error(`${request.name} failed: ${outcome.error}`, { cause: outcome.stack });
    }
    return { ...outcome, roundTrips: outcome.calls.filter((call) => call.roundTrip).length };
  }

  private desk(user: string): Desk {
    const desk: Desk = {
      now: () => this.now,
      sleep: (milliseconds) => {
        this.now += milliseconds;
      },
      uuid: () => {
        const hex = createHash("sha256")
          .update(`${this.options.seed ?? 0} ${this.uuids++}`)
          .digest("hex");
        return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
      },
      // A run nested in the holder's cannot outlast it, so it waits its full time in vain.
      tryLock: (milliseconds) => {
        this.lockHolder ??= desk;
        if (this.lockHolder !== desk) this.now += milliseconds;
        return this.lockHolder === desk;
      },
      releaseLock: () => {
        if (this.lockHolder === desk) this.lockHolder = undefined;
      },
      selection: () => {
        const area = this.selections.get(user);
        return area && this.book.sheets().some(({ id }) => id === area.sheet) ? area : this.firstCell();
      },
      select: (area) => void this.selections.set(user, area),
      show: (shown) => {
        if ("toast" in shown) this.toasts.push(shown.toast);
        else if ("dialog" in shown) this.dialogs.push(shown.dialog);
        else Object.assign(this, shown);
      },
      alert: (alert) => {
        this.alerts.push(alert);
        const answer = this.answers.shift() ?? (alert.buttons.length === 1 ? "OK" : "CLOSE");
        return typeof answer === "function" ? answer(alert) : answer;
      },
      log: (level, text) => void this.logs.push({ level, text }),
    };
    return desk;
  }
}
