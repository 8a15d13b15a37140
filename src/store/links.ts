// What the players' pages keep in the script's properties, so that no cell and no copy of the file has it.

import * as v from "valibot";
import { parseJson } from "../log/schema.ts";
import { ADDRESS_PROPERTY, type ScriptProperties } from "./properties.ts";

const TEST = "Guildsheet_test";
/** The build of the script that the GM has pasted, and the build that last served a page. */
const [PASTED, DEPLOYED] = ["Guildsheet_pasted", "Guildsheet_deployed"];
/** These are followed by a link's key. Each has a property of its own, so that a visit can never bring a revoked link back. */
const [LINK, CALLS, FAULTS] = ["Guildsheet_link_", "Guildsheet_calls_", "Guildsheet_faults_"];

export const MOST_LINKS = 100;
export const CALLS_IN_A_MINUTE = 60;
/** A property holds 9 KB. */
const FAULT_LENGTH = 600;

export const TEST_RESULTS = ["untried", "opened", "passed", "failed"] as const;
/** `opened` means that the test link's page has reached the file, but its call has not yet. */
export type TestResult = (typeof TEST_RESULTS)[number];

/** A link stands for one row, by its ID. */
export interface Link {
  key: string;
  table: string;
  id: string;
  /** Set when the row is cleared or pasted over. The link then works only while the row has this name. */
  awaitsName?: string;
}

/** What a player was doing when a fault stopped them. */
export type Doing = "reading" | "ordering";

export class Links {
  constructor(
    private readonly properties: ScriptProperties,
    /** Tells this code from any other version of the script. */
    private readonly build: string,
  ) {}

  get address(): string | undefined {
    return this.properties.get(ADDRESS_PROPERTY);
  }

  get test(): { key: string; result: TestResult } | undefined {
    return this.read(TEST, v.object({ key: v.string(), result: v.picklist(TEST_RESULTS) }));
  }

  /** A new address has to pass the test again. */
  setAddress(address: string, testKey: string): void {
    if (address === this.address && this.test) return;
    this.properties.set(TEST, JSON.stringify({ key: testKey, result: "untried" }));
    this.properties.set(PASTED, this.build);
    this.properties.set(ADDRESS_PROPERTY, address);
  }

  setTestResult(result: TestResult): void {
    this.properties.set(TEST, JSON.stringify({ ...this.test, result }));
  }

  urlOf(key: string): string {
    return `${this.address}?key=${key}`;
  }

  all(): Link[] {
    return this.properties
      .names()
      .flatMap((name) => (name.startsWith(LINK) && this.withKey(name.slice(LINK.length))) || []);
  }

  withKey(key: string): Link | undefined {
    const row = this.read(
      LINK + key,
      v.object({ table: v.string(), id: v.string(), awaitsName: v.optional(v.string()) }),
    );
    return row && { key, ...row };
  }

  add({ key, ...row }: Link): void {
    this.properties.set(LINK + key, JSON.stringify(row));
  }

  revoke({ key }: Link): void {
    for (const prefix of [LINK, CALLS, FAULTS]) this.properties.remove(prefix + key);
  }

  /** Counts a call, unless the link has had all of its calls for this minute. Calls at the same instant may count as one. */
  admit(key: string, now: number): boolean {
    const minute = Math.floor(now / 60_000);
    const [last, calls = 0] = this.read(CALLS + key, v.array(v.number())) ?? [];
    const count = last === minute ? calls + 1 : 1;
    if (count <= CALLS_IN_A_MINUTE) this.properties.set(CALLS + key, JSON.stringify([minute, count]));
    return count <= CALLS_IN_A_MINUTE;
  }

  faultsOf({ key }: Link): Partial<Record<Doing, string>> {
    return this.read(FAULTS + key, v.record(v.picklist(["reading", "ordering"]), v.string())) ?? {};
  }

  /** A fault is kept for the GM until the player has done the same thing without one. */
  setFault(link: Link, doing: Doing, fault: string | undefined): void {
    const json = JSON.stringify({ ...this.faultsOf(link), [doing]: fault?.slice(0, FAULT_LENGTH) });
    if (json === "{}") this.properties.remove(FAULTS + link.key);
    else this.properties.set(FAULTS + link.key, json);
  }

  /** Called by the code in the file, so that a deployment of other code can tell that it is out of date. */
  notePasted(): void {
    if (this.address) this.properties.set(PASTED, this.build);
  }

  /** Whether the code that is running is the code in the file. */
  get isCurrent(): boolean {
    return this.properties.get(PASTED) === this.build;
  }

  noteDeployed(): void {
    this.properties.set(DEPLOYED, this.build);
  }

  /** Whether the pages have been seen to run, but never with this code. */
  get isDeploymentOld(): boolean {
    return (this.properties.get(DEPLOYED) ?? this.build) !== this.build;
  }

  private read<T>(name: string, schema: v.GenericSchema<T>): T | undefined {
    const json = this.properties.get(name);
    return json === undefined ? undefined : parseJson(schema, json);
  }
}
