import type { Command, News, Reply } from "../src/commands/contract.ts";
import type { Entry } from "../src/log/entry.ts";
import { manifestOf } from "../src/tables/manifest.ts";
import { call, failureText, newRequestId } from "./server.ts";

/** A command before its request ID is added. */
export type Asked = Command extends infer Each ? (Each extends Command ? Omit<Each, "id"> : never) : never;

/** The cached cells. The object is replaced only when something changes, so that memoized views are not recomputed. */
export type Cached = Pick<News, "grids" | "manifest" | "formulas" | "merges">;

export interface Known {
  file: Cached;
  logFault?: string;
  entries: Entry[];
  /** Absent until the first reply. */
  last?: number;
  unfinished?: boolean;
  permissions?: Reply["permissions"];
  selection?: Reply["selection"];
  /** The command in flight. */
  busy?: Asked;
  notice?: { text: string; tone: "done" | "refused" | "failed"; retry?: () => void };
}

export const NOTHING_KNOWN: Known = {
  file: { grids: {}, manifest: manifestOf(), formulas: {}, merges: {} },
  entries: [],
};

/** Sheets does not notify a sidebar of changes, so it polls, backing off while nothing changes. In milliseconds. */
const SOONEST_LOOK = 3_000;
const LATEST_LOOK = 30_000;
const SOONEST_ON_RETURN = 1_000;

/** Holds the sidebar's copy of the campaign, and makes all of its server calls. */
export class Link {
  known = NOTHING_KNOWN;
  private failed: { key: string; id: string } | undefined;
  private commands = 0;
  private polls = 0;
  private wait = SOONEST_LOOK;
  private timer: number | undefined;
  private lastCall = 0;
  private isLooking = false;
  private lastSelection: string | undefined;
  /**
   * While the user is working in the sidebar, a late report of the sheet's selection must not change the chosen row.
   */
  isInUse = false;

  constructor(private readonly onChange: (known: Known) => void) {}

  /**
   * Ignores commands while one is in flight, so a double click rolls once. `done` runs only if the command is not
   * refused.
   */
  async send(asked: Asked, done: (reply: Reply) => void = () => {}): Promise<void> {
    if (this.known.busy) return;
    // The same command after a failure is a retry. Reuse its ID, in case the first attempt reached the server.
    const key = JSON.stringify(asked);
    const id = this.failed?.key === key ? this.failed.id : newRequestId();
    this.commands++;
    this.update({ busy: asked, notice: undefined });
    try {
      const reply = await this.exchange({ id, ...asked } as Command);
      this.failed = undefined;
      const text = [reply.refusal, reply.message].filter(Boolean).join(" ");
      this.update({
        ...this.merged(reply),
        busy: undefined,
        notice: text ? { text, tone: reply.refusal ? "refused" : "done" } : undefined,
      });
      if (!reply.refusal) done(reply);
      // The cause of the refusal may be in a tab that this reply did not include.
      else void this.look({ type: "look" });
    } catch (error) {
      this.failed = { key, id };
      this.update({
        busy: undefined,
        notice: { text: failureText(error), tone: "failed", retry: () => this.send(asked, done) },
      });
    }
    this.lookAgainIn(SOONEST_LOOK);
  }

  dismiss(): void {
    this.update({ notice: undefined });
  }

  /** Refreshes when the user returns to the sidebar, since they may have selected another row. */
  attend(): void {
    if (Date.now() - this.lastCall >= SOONEST_ON_RETURN) void this.look({ type: "look" });
  }

  private async look(command: Command): Promise<void> {
    if (this.isLooking || this.known.busy || !this.known.permissions) return;
    const { commands, known } = this;
    this.isLooking = true;
    // Ignore a failed refresh: the next poll catches up.
    const reply = document.hidden ? undefined : await this.exchange(command).catch(() => undefined);
    this.isLooking = false;
    // Drop the reply if a command was sent meanwhile, since it may be stale.
    if (reply && commands === this.commands) this.update(this.merged(reply));
    const hasChanged = (["file", "entries", "selection"] as const).some((part) => known[part] !== this.known[part]);
    this.lookAgainIn(hasChanged ? SOONEST_LOOK : Math.min(LATEST_LOOK, this.wait * 1.5));
  }

  private lookAgainIn(wait: number): void {
    this.wait = wait;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.look({ type: "poll", count: this.polls++ }), wait);
  }

  private exchange(command: Command): Promise<Reply> {
    this.lastCall = Date.now();
    const stamps = Object.fromEntries(
      Object.entries(this.known.file.grids).map(([table, { stamp }]) => [table, stamp]),
    );
    return call({ command, seen: this.known.last, stamps });
  }

  /** Merges a reply into the state. Unchanged parts keep their identity, so that memoized views are not recomputed. */
  private merged({ news, permissions, selection, earlier }: Reply): Partial<Known> {
    const { known } = this;
    if (earlier) return { entries: [...earlier, ...known.entries] };
    if (!news) return {};
    const updated = <T>(old: Record<string, T>, fresh: Record<string, T>): Record<string, T> =>
      Object.fromEntries(Object.entries({ ...old, ...fresh }).filter(([table]) => news.tables.includes(table)));
    const file = {
      grids: updated(known.file.grids, news.grids),
      manifest: news.manifest,
      formulas: updated(known.file.formulas, news.formulas),
      merges: updated(known.file.merges, news.merges),
    };
    const summary = ({ grids, ...rest }: Cached): string =>
      JSON.stringify([Object.values(grids).map(({ stamp }) => stamp), rest]);
    const hasMoved = selection && JSON.stringify(selection) !== this.lastSelection && !this.isInUse;
    if (selection) this.lastSelection = JSON.stringify(selection);
    return {
      file: summary(file) === summary(known.file) ? known.file : file,
      logFault: news.logFault ?? known.logFault,
      entries: news.afresh
        ? news.entries
        : news.entries.length > 0
          ? [...known.entries, ...news.entries]
          : known.entries,
      last: news.last,
      unfinished: news.unfinished,
      permissions: permissions ?? known.permissions,
      selection: hasMoved ? selection : known.selection,
    };
  }

  private update(change: Partial<Known>): void {
    this.known = { ...this.known, ...change };
    this.onChange(this.known);
  }
}
