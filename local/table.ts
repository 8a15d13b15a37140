import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { newFacts, OWNER } from "./book/book.ts";
import { customFunctions } from "./google/custom-functions.ts";
import { BUILT_SCRIPT } from "./paths.ts";
import { claimCampaign, readCampaign, writeCampaign } from "./server/campaign-file.ts";
import { listen } from "./server/http.ts";
import { playerName, Room } from "./server/room.ts";
import { NO_SCREEN, Runner } from "./server/runner.ts";
import { addCustomFunctions } from "./univer/functions.ts";
import { type Saved, UniverBook } from "./univer/univer-book.ts";

export interface TableOptions {
  /** Where the campaign is kept. */
  file: string;
  /** The path of the script; dist/Code.js by default. */
  script?: string;
  /** Any free port by default. */
  port?: number;
  /** Whether a campaign that does not exist yet is filled by the script's loadExampleCampaign_. True by default. */
  example?: boolean;
}

export interface Table {
  url: string;
  book: UniverBook;
  /** Runs a function of the script with nobody watching, and gives its result. */
  run(name: string, args?: unknown[], user?: string): Promise<unknown>;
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
  port = 0,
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
    const runner = new Runner(source, book);
    cleanUps.push(() => runner.close());
    const functions = customFunctions(source);
    const names = functions.map(({ name }) => name);
    // A new script must not be answered by the old one's results.
    const version = createHash("sha1").update(source).digest("base64");
    addCustomFunctions(book, names, (name, args, cell) =>
      book.results.resultOf(cell, [version, name, args], () => runner.calculate(name, args, cell)),
    );

    const run: Table["run"] = async (name, args = [], user = OWNER) => {
      const { value, error, stack } = await runner.run({ name, args, user, mode: "command" }, NO_SCREEN);
      if (error !== undefined) throw new Error(`${name} failed: ${error}`, { cause: stack });
      return value;
    };
    if (!saved && example) await run("loadExampleCampaign_");
    await book.settle();

    const room = new Room(book, runner, { file: basename(file), functions });
    const server = await listen(port, source, (socket, query) => room.join(socket, query));
    let timer: NodeJS.Timeout | undefined;
    const save = (): void => {
      clearTimeout(timer);
      timer = undefined;
      writeCampaign(file, book.save());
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
    cleanUps.push(async () => {
      server.close();
      await runner.close();
      book.onChange = () => {};
      save();
    });
    if (!saved) save();
    return { url: server.url, book, run, close };
  } catch (error) {
    await close();
    throw error;
  }
}
