import type { Command, News, Reply } from "../src/commands/contract.ts";
import { deepEqual } from "../src/common/equal.ts";
import type { Entry } from "../src/log/entry.ts";
import { manifestOf } from "../src/tables/manifest.ts";
import type { Notice } from "./parts/status-bar.tsx";
import { newRequestId } from "./script-run.ts";
import { call, failureText } from "./server.ts";

/** A command before its request ID is added. */
export type NewCommand = Command extends infer Each ? (Each extends Command ? Omit<Each, "id"> : never) : never;

/** The cached cells. The object is replaced only when something changes, so that memoized views are not recomputed. */
export type CachedFile = Pick<News, "grids" | "manifest" | "formulas" | "merges" | "pastNames">;

export interface SidebarState {
  file: CachedFile;
  logFault?: string;
  entries: Entry[];
  /** `entries` covers the Log from this number on, so all of it if this is 1. */
  firstLoaded: number;
  /** Absent until the first reply. */
  last?: number;
  unfinished?: boolean;
  permissions?: Reply["permissions"];
  selection?: Reply["selection"];
  /** The command in flight. */
  busy?: NewCommand;
  notice?: Notice & { isAboutRefresh?: true };
  players?: Reply["players"];
}

export const INITIAL_STATE: SidebarState = {
  file: { grids: {}, manifest: manifestOf(), formulas: {}, merges: {} },
  entries: [],
  firstLoaded: 1,
};

/** Sheets does not notify a sidebar of changes, so it polls, backing off while nothing changes. In milliseconds. */
const MIN_POLL_DELAY = 3_000;
const MAX_POLL_DELAY = 30_000;
const MIN_REFRESH_GAP = 1_000;
/** A poll reads only one tab, so every tab is read this often. With the call's own time, that is within a minute. */
const MAX_LOOK_GAP = 45_000;

const NO_ANSWER = "The spreadsheet is not answering, and Guildsheet keeps trying.";

/** Each cached table's checksum. */
function stampsOf({ grids }: CachedFile): Record<string, string> {
  return Object.fromEntries(Object.entries(grids).map(([table, { stamp }]) => [table, stamp]));
}

/** Holds the sidebar's copy of the campaign, and makes all of its server calls. */
export class Connection {
  state = INITIAL_STATE;
  private failed: { command: NewCommand; id: string } | undefined;
  private commands = 0;
  private polls = 0;
  private wait = MIN_POLL_DELAY;
  private timer: number | undefined;
  private lastCall = 0;
  private lastLook = Date.now();
  private failedRefreshes = 0;
  private isRefreshing = false;
  private isLoadingLog = false;
  private lastSelection: Reply["selection"];
  /**
   * While the user is working in the sidebar, a late report of the sheet's selection must not change the chosen row.
   */
  isInUse = false;

  constructor(private readonly onChange: (state: SidebarState) => void) {}

  /**
   * Ignores commands while one is in flight, so a double click rolls once. `done` runs only if the command is not
   * refused.
   */
  async send(command: NewCommand, done: (reply: Reply) => void = () => {}): Promise<void> {
    if (this.state.busy) return;
    // The same command after a failure is a retry. Reuse its ID, in case the first attempt reached the server.
    const id = this.failed && deepEqual(this.failed.command, command) ? this.failed.id : newRequestId();
    this.commands++;
    this.update({ busy: command, notice: undefined });
    try {
      const reply = await this.exchange({ id, ...command } as Command);
      this.failed = undefined;
      const text = [reply.refusal, reply.message].filter(Boolean).join(" ");
      this.update({
        ...this.merged(reply),
        busy: undefined,
        notice: text ? { text, tone: reply.refusal ? "refused" : "done" } : undefined,
      });
      if (!reply.refusal) done(reply);
      // The cause of the refusal may be in a tab that this reply did not include.
      else void this.refresh({ type: "look" });
    } catch (error) {
      this.failed = { command, id };
      this.update({
        busy: undefined,
        notice: { text: failureText(error), tone: "failed", retry: () => this.send(command, done) },
      });
    }
    this.schedulePoll(MIN_POLL_DELAY);
  }

  /** Fetches the earlier entries page by page, in the background, so that it never holds up a roll. */
  readonly loadWholeLog = async (): Promise<void> => {
    if (this.isLoadingLog) return;
    this.isLoadingLog = true;
    // The view that needs the entries asks again once the notice is gone.
    const retry = (): void => this.dismiss();
    try {
      while (this.state.firstLoaded > 1) {
        const { entries, firstLoaded: before } = this.state;
        const { earlier, refusal } = await call({ command: { type: "earlier", before } });
        if (!earlier) {
          this.update({ notice: { text: refusal ?? "", tone: "refused", retry } });
          return;
        }
        // A refresh may have replaced the entries meanwhile. If so, the page may not fit them.
        if (this.state.entries[0] !== entries[0] || this.state.firstLoaded !== before) continue;
        this.update({ entries: [...earlier.entries, ...this.state.entries], firstLoaded: earlier.from });
      }
    } catch (error) {
      this.update({ notice: { text: failureText(error), tone: "failed", retry } });
    } finally {
      this.isLoadingLog = false;
    }
  };

  dismiss(): void {
    this.update({ notice: undefined });
  }

  /** Refreshes when the user returns to the sidebar, since they may have selected another row. */
  onReturn(): void {
    if (Date.now() - this.lastCall >= MIN_REFRESH_GAP) void this.refresh({ type: "look" });
  }

  private async refresh(command: Command): Promise<void> {
    if (this.isRefreshing || this.state.busy || !this.state.permissions) return;
    const { commands, state: before } = this;
    const started = Date.now();
    this.isRefreshing = true;
    const reply = document.hidden
      ? undefined
      : await this.exchange(command).catch((): Reply => ({ refusal: NO_ANSWER }));
    this.isRefreshing = false;
    // Drop the reply if a command was sent meanwhile, since it may be stale.
    if (reply && commands === this.commands) {
      if (command.type === "look" && !reply.refusal) this.lastLook = started;
      this.update({ ...this.merged(reply), notice: this.noticeAfterRefresh(reply.refusal) });
    }
    const hasChanged = (["file", "entries", "selection"] as const).some((part) => before[part] !== this.state[part]);
    this.schedulePoll(hasChanged ? MIN_POLL_DELAY : Math.min(MAX_POLL_DELAY, this.wait * 1.5));
  }

  /** One failure is ignored, since the next refresh catches up. A second is shown, until a refresh succeeds. */
  private noticeAfterRefresh(failure: string | undefined): SidebarState["notice"] {
    const { notice } = this.state;
    this.failedRefreshes = failure ? this.failedRefreshes + 1 : 0;
    if (!failure) return notice?.isAboutRefresh ? undefined : notice;
    if (this.failedRefreshes !== 2 || notice?.retry) return notice;
    return { text: `What you see here may be out of date. ${failure}`, tone: "refused", isAboutRefresh: true };
  }

  private schedulePoll(wait: number): void {
    this.wait = wait;
    clearTimeout(this.timer);
    const untilLook = this.lastLook + MAX_LOOK_GAP - Date.now();
    const next = (): Command => (untilLook <= wait ? { type: "look" } : { type: "poll", count: this.polls++ });
    // An overdue look has failed or was skipped, so it backs off like a poll.
    this.timer = window.setTimeout(() => this.refresh(next()), untilLook > 0 ? Math.min(wait, untilLook) : wait);
  }

  private exchange(command: Command): Promise<Reply> {
    this.lastCall = Date.now();
    return call({ command, seen: this.state.last, stamps: stampsOf(this.state.file) });
  }

  /** Merges a reply into the state. Unchanged parts keep their identity, so that memoized views are not recomputed. */
  private merged({ news, permissions, selection, players }: Reply): Partial<SidebarState> {
    const { state } = this;
    if (!news) return {};
    const updated = <T>(old: Record<string, T>, fresh: Record<string, T>): Record<string, T> =>
      Object.fromEntries(Object.entries({ ...old, ...fresh }).filter(([table]) => news.tables.includes(table)));
    const file = {
      grids: updated(state.file.grids, news.grids),
      manifest: news.manifest,
      formulas: updated(state.file.formulas, news.formulas),
      merges: updated(state.file.merges, news.merges),
      pastNames: news.pastNames ?? state.file.pastNames,
    };
    const summary = (cached: CachedFile): unknown => ({ ...cached, grids: stampsOf(cached) });
    const hasMoved = selection && !deepEqual(selection, this.lastSelection) && !this.isInUse;
    if (selection) this.lastSelection = selection;
    return {
      file: deepEqual(summary(file), summary(state.file)) ? state.file : file,
      logFault: news.logFault ?? state.logFault,
      entries:
        news.replacesFrom !== undefined
          ? news.entries
          : news.entries.length > 0
            ? [...state.entries, ...news.entries]
            : state.entries,
      firstLoaded: news.replacesFrom ?? state.firstLoaded,
      last: news.last,
      players,
      unfinished: news.unfinished,
      permissions: permissions ?? state.permissions,
      selection: hasMoved ? selection : state.selection,
    };
  }

  private update(change: Partial<SidebarState>): void {
    this.state = { ...this.state, ...change };
    this.onChange(this.state);
  }
}
