import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import open from "open";
import { startTable, type Table } from "../table.ts";
import { DEFAULT_PORT, type Options } from "./arguments.ts";

async function start(file: string, example: boolean, port: string | undefined): Promise<Table> {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65_535)) {
    throw new Error(`--port takes a number from 0 to 65535, not "${port}".`);
  }
  if (port === undefined) return startTable({ file, example, usualPort: DEFAULT_PORT });
  return startTable({ file, example, port: Number(port) }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "EACCES" && error.syscall === "listen") {
      throw new Error(`This computer does not let you use port ${port}. Choose another with --port.`);
    }
    if (error.code === "EADDRINUSE") throw new Error(`Port ${port} is in use. Choose another, or leave out --port.`);
    throw error;
  });
}

/** Runs the local table until it is told to stop. */
export async function serve(options: Options): Promise<void> {
  const file = resolve(options.file ?? ".guildsheet/campaign.json");
  if (options.empty && existsSync(file) && statSync(file).isFile()) {
    throw new Error(`${file} already holds a campaign. Leave out --empty to open it, or name a new one with --file.`);
  }

  const table = await start(file, !options.empty, options.port);
  // npm passes Ctrl+C on, so the signal can arrive twice: the listeners stay, and only the first one counts.
  const stopped = new Promise((stop) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  });
  console.log(`Guildsheet is at ${table.url}\nThe campaign is saved in ${file}. Press Ctrl+C to stop.`);
  const byHand = (): void => console.log("Open that address in your browser.");
  if (!options["no-open"]) await open(table.url).then((opener) => opener.on("error", byHand), byHand);
  await stopped;
  await table.close();
  process.exit(0);
}
