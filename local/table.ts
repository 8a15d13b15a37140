import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { newFacts, OWNER } from "./book/book.ts";
import { customFunctions } from "./google/custom-functions.ts";
import type { Html } from "./google/desk.ts";
import { BUILT_SCRIPT } from "./paths.ts";
import { claimCampaign, readCampaign, writeCampaign } from "./server/campaign-file.ts";
import { Deployments } from "./server/deployments.ts";
import { listen, route } from "./server/http.ts";
import { ScriptLock } from "./server/lock.ts";
import { playerName, Room } from "./server/room.ts";
import { NO_SCREEN, Runner } from "./server/runner.ts";
import { SLOW_FUNCTIONS, SlowFunctions } from "./server/slow-functions.ts";
import { WebApp } from "./server/web-app.ts";
import { answerVisitor } from "./server/web-app-routes.ts";
import { addCustomFunctions } from "./univer/functions.ts";
import { type Saved, UniverBook } from "./univer/univer-book.ts";

export interface TableOptions {
  /** Where the campaign is kept. */
  file: string;
  /** The path of the script; dist/Code.js by default. */
  script?: string;
  usualPort?: number;
  /** By default, the port in the campaign's links if that is free, or else `usualPort`, or else any. */
  port?: number;
  /** Whether a campaign that does not exist yet is filled by the script's loadExampleCampaign_. True by default. */
  example?: boolean;
}

export interface Table {
  url: string;
  book: UniverBook;
  /** Runs a function of the script with nobody watching, and gives its result. */
  run(name: string, args?: unknown[], user?: string): Promise<unknown>;
  /** The address of the newest web app deployment, which is made if there is none. */
  deploy(): string;
  /** Gives that deployment a new version, of the script that this table runs, and returns its address. */
  redeploy(): string;
  /** Runs that deployment's doGet as a visitor, and gives the page. */
  visit(parameter?: Record<string, string>): Promise<Html>;
  /** Runs a public function of that deployment as a visitor's google.script.run would. */
  callAsVisitor(name: string, args?: unknown[]): Promise<unknown>;
  /** Saves and stops. */
  close(): Promise<void>;
}

const SAVE_DELAY = 250;

/** Shared with one player from the start, so that what the script protects is protected against somebody. */
function newCampaign(): Saved {
  return { facts: { ...newFacts(Intl.DateTimeFormat().resolvedOptions().timeZone), editors: [OWNER, playerName(2)] } };
}

export async function startTable({
  file,
  script = BUILT_SCRIPT,
  port,
  usualPort = 0,
  example = true,
}: TableOptions): Promise<Table> {
  const source = readFileSync(script, "utf8");
  const cleanUps: (() => unknown)[] = [await claimCampaign(file)];
  const close = async (): Promise<void> => {
    const step = cleanUps.pop();
    try {
      await step?.();
    } finally {
      if (step) await close();
    }
  };

  try {
    const saved = readCampaign(file);
    const book = new UniverBook(saved ?? newCampaign());
    cleanUps.push(() => book.settle().then(book.engine.dispose));
    const lock = new ScriptLock();
    const runner = new Runner(source, book, lock);
    cleanUps.push(() => runner.close());
    const functions = customFunctions(source);
    const names = functions.map(({ name }) => name);
    // A new script must not be answered by the old one's results.
    const version = createHash("sha1").update(source).digest("base64");
    const slow = new SlowFunctions(book, runner);
    cleanUps.push(() => slow.close());
    addCustomFunctions(book, names, (name, args, cell) => {
      const key = [version, name, args];
      if (SLOW_FUNCTIONS.includes(name)) return slow.resultOf({ name, args, cell, key });
      return book.results.resultOf(cell, key, () => runner.calculate(name, args, cell));
    });

    const run: Table["run"] = async (name, args = [], user = OWNER) => {
      const { value, error, stack } = await runner.run({ name, args, user, mode: "command" }, NO_SCREEN);
      if (error !== undefined) throw new Error(`${name} failed: ${error}`, { cause: stack });
      return value;
    };
    if (!saved && example) await run("loadExampleCampaign_");
    await book.settle();

    const linkedPort = saved?.deployments?.at(-1)?.port;
    const { server, port: taken } = await listen(port === undefined ? [linkedPort ?? usualPort, usualPort, 0] : [port]);
    if (linkedPort && linkedPort !== taken) {
      console.warn(`Players' links name port ${linkedPort}, so they will not open while the table is on ${taken}.`);
    }
    const deployments = new Deployments(file, source, taken, saved?.deployments);
    const webApp = new WebApp(deployments, (deployed) => new Runner(deployed, book, lock));
    const room = new Room(book, runner, webApp, { file: basename(file), functions });
    slow.isOutOfSight = (sheet) => room.isOutOfSight(sheet);
    const hangUp = route(server, {
      script: source,
      visit: (request) => answerVisitor(webApp, request),
      connect: (socket, query) => room.join(socket, query),
    });
    let timer: NodeJS.Timeout | undefined;
    const save = (): void => {
      clearTimeout(timer);
      timer = undefined;
      writeCampaign(file, { ...book.save(), deployments: deployments.save() });
    };
    const saveOrWarn = (): void => {
      try {
        save();
      } catch (error) {
        room.announce("The campaign could not be saved", (error as Error).message);
      }
    };
    book.onChange = (mutation, derived) => {
      if (mutation) room.broadcast(mutation, derived);
      timer ??= setTimeout(saveOrWarn, SAVE_DELAY);
    };
    deployments.onChange = saveOrWarn;
    cleanUps.push(async () => {
      hangUp();
      slow.close();
      await Promise.all([runner.close(), webApp.close()]);
      book.onChange = () => {};
      save();
    });
    if (!saved) save();
    return {
      url: `http://127.0.0.1:${taken}/`,
      book,
      run,
      deploy: () => deployments.newest().address,
      redeploy: () => deployments.update(deployments.newest().id).address,
      visit: (parameter) => webApp.load(deployments.newest().id, String(new URLSearchParams(parameter))),
      callAsVisitor: (name, args = []) => webApp.call(deployments.newest().id, name, args),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
