import { OWNER } from "../book/book.ts";
import type { Html, Request } from "../google/desk.ts";
import { isCallable, isPlain } from "../google/plain.ts";
import type { Deployments } from "./deployments.ts";
import { NO_SCREEN, type Runner } from "./runner.ts";

/** Google's limit for one user, and every visitor runs as the owner. */
const VISITS_AT_ONCE = 30;

/** Runs a deployment's version of the script for its visitors: as the owner, with no screen. */
export class WebApp {
  /** By the hash of their script. */
  private readonly runners = new Map<string, Runner>();
  private visits = 0;

  constructor(
    readonly deployments: Deployments,
    private readonly newRunner: (source: string) => Runner,
  ) {}

  /** The page that `doGet` gives. The query has no "?". */
  async load(id: string, queryString: string): Promise<Html> {
    const query = new URLSearchParams(queryString);
    const byName = (read: (name: string) => unknown): object =>
      Object.fromEntries([...query.keys()].map((name) => [name, read(name)]));
    const event = {
      parameter: byName((name) => query.get(name)),
      parameters: byName((name) => query.getAll(name)),
      queryString: queryString || null,
    };
    return (await this.run(id, { name: "doGet", args: [event], isPageLoad: true })) as Html;
  }

  /** A call through google.script.run. */
  async call(id: string, name: string, args: unknown[]): Promise<unknown> {
    if (!isCallable(name)) throw new Error(`Script function not found: ${name}`);
    if (!isPlain(args)) throw new Error(`Failed due to illegal value in the arguments of ${name}`);
    return (await this.run(id, { name, args })) ?? null;
  }

  async close(): Promise<void> {
    await Promise.all([...this.runners.values()].map((runner) => runner.close()));
  }

  private async run(id: string, request: Omit<Request, "mode" | "user">): Promise<unknown> {
    const runner = this.runnerFor(id);
    if (this.visits >= VISITS_AT_ONCE) throw new Error("Too many scripts running simultaneously for this user.");
    this.visits++;
    const { value, error, stack } = await runner
      .run({ ...request, mode: "visit", user: OWNER }, NO_SCREEN)
      .finally(() => this.visits--);
    if (error !== undefined) throw new Error(error, { cause: stack });
    return value;
  }

  private runnerFor(id: string): Runner {
    const deployment = this.deployments.find(id);
    if (!deployment) throw new Error("There is no such deployment.");
    const runner = this.runners.get(deployment.script) ?? this.newRunner(this.deployments.sourceOf(deployment));
    this.runners.set(deployment.script, runner);
    return runner;
  }
}
