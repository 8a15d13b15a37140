import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import vm from "node:vm";
import { MessageChannel, Worker } from "node:worker_threads";
import type { Area } from "../book/book.ts";
import { type Result, resultOf } from "../google/custom-functions.ts";
import type { Alert, Button, Desk, Request, Shown } from "../google/desk.ts";
import { execute } from "../google/execute.ts";
import { newSandbox } from "../google/sandbox.ts";
import { WORKER } from "../paths.ts";
import type { UniverBook } from "../univer/univer-book.ts";
import type { Finished, FromWorker, WorkerData } from "../worker.ts";
import type { ScriptLock } from "./lock.ts";

/** The browser tab that a run belongs to. */
export interface Screen {
  selection(): Area | null;
  select(area: Area): void;
  show(shown: Shown): void;
  alert(alert: Alert): Promise<Button>;
}

export const NO_SCREEN: Screen = { selection: () => null, select() {}, show() {}, alert: async () => "CLOSE" };

type Methods = Record<string, (...args: unknown[]) => unknown>;
type Thread = Omit<WorkerData, "source"> & { worker: Worker };

/** Runs the script: commands side by side in worker threads, and custom functions inside the calculation. */
export class Runner {
  private readonly script: vm.Script;
  private readonly threads = new Set<Thread>();
  private readonly idle: Thread[] = [];

  constructor(
    private readonly source: string,
    private readonly book: UniverBook,
    /** Every version of the script shares one. */
    private readonly lock: ScriptLock,
  ) {
    this.script = new vm.Script(source, { filename: "Code.js" });
  }

  run(request: Request, screen: Screen): Promise<Finished> {
    const thread = this.idle.pop() ?? this.spawn();
    const { worker, replies, signal } = thread;
    const desk = this.desk(screen);
    return new Promise((resolve) => {
      const finish = (finished: Finished): void => {
        worker.off("message", serve).off("error", crash);
        this.lock.release(desk);
        // A stopped run may still be owed a reply, which the next run must not receive.
        if (finished.stopped) void this.end(thread);
        else this.idle.push(thread);
        resolve(finished);
      };
      const crash = (error: Error): void => finish({ error: error.message, stopped: true });
      const serve = async (message: FromWorker): Promise<void> => {
        if ("finished" in message) return finish(message.finished);
        const { target, method, args } = message;
        try {
          if (["calculated", "last", "append"].includes(method)) await this.book.settle();
          const methods = (target === "book" ? this.book : desk) as unknown as Methods;
          replies.postMessage({ value: await methods[method]?.(...args) });
        } catch (error) {
          replies.postMessage({ error: (error as Error).message });
        }
        Atomics.store(signal, 0, 1);
        Atomics.notify(signal, 0);
      };
      worker.on("message", serve).on("error", crash).postMessage(request);
    });
  }

  calculate(name: string, args: unknown[], cell: Area): Result {
    const pause = (milliseconds: number): void =>
      void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
    // The methods that would have to wait are the ones that a custom function may not call.
    const desk = { ...this.desk(NO_SCREEN), sleep: pause } as unknown as Desk;
    const outcome = execute(newSandbox(this.script), { name, args, cell, mode: "formula", user: "" }, this.book, desk);
    return resultOf(outcome, this.book.facts());
  }

  /** Like `calculate`, but in a thread of its own. */
  async calculateApart(name: string, args: unknown[], cell: Area): Promise<Result> {
    return resultOf(await this.run({ name, args, cell, mode: "formula", user: "" }, NO_SCREEN), this.book.facts());
  }

  async close(): Promise<void> {
    await Promise.all([...this.threads].map((thread) => this.end(thread)));
  }

  private desk(screen: Screen) {
    const desk = {
      selection: () => screen.selection(),
      select: (area: Area) => screen.select(area),
      show: (shown: Shown) => screen.show(shown),
      alert: (alert: Alert) => screen.alert(alert),
      now: Date.now,
      sleep: (milliseconds: number) => sleep(milliseconds, undefined, { ref: false }),
      uuid: () => randomUUID(),
      tryLock: (milliseconds: number): Promise<boolean> => this.lock.acquire(desk, milliseconds),
      releaseLock: (): void => this.lock.release(desk),
      log: (level: "log" | "error", text: string) => console[level](text),
    } satisfies Record<keyof Desk, unknown>;
    return desk;
  }

  private spawn(): Thread {
    const { port1, port2 } = new MessageChannel();
    const signal = new Int32Array(new SharedArrayBuffer(4));
    const workerData: WorkerData = { source: this.source, replies: port2, signal };
    const worker = new Worker(WORKER, { workerData, transferList: [port2], execArgv: [] });
    const thread = { worker, replies: port1, signal };
    this.threads.add(thread);
    return thread;
  }

  private async end(thread: Thread): Promise<void> {
    this.threads.delete(thread);
    thread.replies.close();
    await thread.worker.terminate();
  }
}
