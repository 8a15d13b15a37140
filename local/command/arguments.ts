import { parseArgs } from "node:util";

export const DEFAULT_PORT = 4620;

export const HELP = `Usage:
  guildsheet                      open a spreadsheet on this computer; no Google account is needed
  guildsheet script               print the script, to paste into Extensions > Apps Script
  guildsheet install ["address"]  put Guildsheet in Google Sheets, or update it there

Options for guildsheet:
  --file <path>       where the campaign is kept (default: .guildsheet/campaign.json)
  --empty             start a new campaign with no example in it
  --port <number>     the port on 127.0.0.1 (default: the one in players' links, ${DEFAULT_PORT}, or any that is free)
  --no-open           do not open the browser

Options for guildsheet install:
  "address"           the spreadsheet to use (default: the last one, or a new one the first time)
  --new               make another spreadsheet; with an address, add a fresh script to that one
  --script <address>  update a Guildsheet script that was pasted, or installed from another computer
  --replace           replace Guildsheet's file even though it was changed, and keep a copy
  --sign-in           sign in to Google again, to change accounts

  --help              show this text
  --version           show the version`;

const OPTIONS = {
  file: { type: "string", of: "" },
  empty: { type: "boolean", of: "" },
  port: { type: "string", of: "" },
  "no-open": { type: "boolean", of: "" },
  new: { type: "boolean", of: "install" },
  script: { type: "string", of: "install" },
  replace: { type: "boolean", of: "install" },
  "sign-in": { type: "boolean", of: "install" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

type Name = keyof typeof OPTIONS;
export type Options = { [N in Name]?: (typeof OPTIONS)[N]["type"] extends "string" ? string : boolean };

export interface Arguments {
  /** Empty for the local table. */
  command: string;
  address?: string;
  options: Options;
}

function misuse(problem: string): never {
  throw new Error(`${problem} Run guildsheet --help to see what you can type.`);
}

export function readArguments(args: string[]): Arguments {
  // Not strict, because Node's own complaints are written for programmers.
  const { values, positionals, tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  const [command = "", ...rest] = positionals;
  if (values.help || command === "help") return { command: "help", options: {} };
  if (values.version) return { command: "version", options: {} };

  const given = tokens.filter((token) => token.kind === "option");
  for (const { name, rawName, value, inlineValue } of given) {
    if (!Object.hasOwn(OPTIONS, name)) misuse(`There is no option ${rawName}.`);
    const { type } = OPTIONS[name as Name];
    if (type === "boolean" && value !== undefined) misuse(`${rawName} takes no value.`);
    if (type === "string" && (!value || (!inlineValue && value.startsWith("--")))) misuse(`${rawName} needs a value.`);
  }
  if (command.includes("docs.google.com")) misuse('To use that spreadsheet, type "install" before its address.');
  if (!["", "script", "install"].includes(command)) misuse(`There is no command "${command}".`);
  for (const { name, rawName } of given) {
    const option = OPTIONS[name as Name];
    if ("of" in option && option.of !== command)
      misuse(`${rawName} works only with ${option.of ? `guildsheet ${option.of}` : "the local table"}.`);
  }
  const extra = rest[command === "install" ? 1 : 0];
  if (extra !== undefined) misuse(`"${extra}" is one word too many.`);
  return { command, address: rest[0], options: values as Options };
}
