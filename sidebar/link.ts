import type { Command, News, Reply } from "../src/commands/contract.ts";
import type { Entry } from "../src/log/entry.ts";
import { manifestOf } from "../src/tables/manifest.ts";
import { call, failureText, newRequestId } from "./server.ts";

/** A command before it has its request id. */
export type Asked = Command extends infer Each ? (Each extends Command ? Omit<Each, "id"> : never) : never;

/** The file's cells. It is replaced only when one of them has changed, so that nothing is worked out again. */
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
  /** The command that is on its way. */
  busy?: Asked;
  notice?: { text: string; tone: "done" | "refused" | "failed"; retry?: () => void };
}

export const NOTHING_KNOWN: Known = {
  file: { grids: {}, manifest: manifestOf(), formulas: {}, merges: {} },
  entries: [],
};

/** Sheets never tells a sidebar of changes, so it asks: soon while things happen, and ever less often while not. */
const SOONEST_LOOK = 3_000;
const LATEST_LOOK = 30_000;
const SOONEST_ON_RETURN = 1_000;

/** The sidebar's copy of the campaign, and its one line to the server. */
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
  /** While someone is working here, news of an earlier click in the sheet must not change who they are working on. */
  isInUse = false;

  constructor(private readonly onChange: (known: Known) => void) {}

  /** One command at a time, which is what makes a double click one roll. `done` runs only if it was not refused. */
  async send(asked: Asked, done: (reply: Reply) => void = () => {}): Promise<void> {
    if (this.known.busy) return;
    // The same command after a failure is a retry. It keeps its id, in case the first try got through after all.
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
      // What it was refused for may be in a tab that it did not read.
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

  /** The person has come back to the sidebar, perhaps from selecting another row. */
  attend(): void {
    if (Date.now() - this.lastCall >= SOONEST_ON_RETURN) void this.look({ type: "look" });
  }

  private async look(command: Command): Promise<void> {
    if (this.isLooking || this.known.busy || !this.known.permissions) return;
    const { commands, known } = this;
    this.isLooking = true;
    // A look that fails is nobody's concern: the next one makes up for it.
    const reply = document.hidden ? undefined : await this.exchange(command).catch(() => undefined);
    this.isLooking = false;
    // Replies can overtake each other, and this one may be older than a command's.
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

  /** What has not changed keeps its identity, so that nothing is worked out again. */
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
