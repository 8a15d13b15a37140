import { createHash, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DeploymentInfo } from "../protocol.ts";

export interface Deployment {
  id: string;
  version: number;
  /** The hash of the script that it runs, which names that script's file. */
  script: string;
  /** The port in the address that was last given out. */
  port: number;
}

/** The campaign's web app deployments. Their scripts are kept in a folder beside it, so that its saves stay small. */
export class Deployments {
  /** Told when there is something new to save. */
  onChange: () => void = () => {};
  private readonly folder: string;
  private readonly hash: string;

  constructor(
    campaignFile: string,
    /** Today's script. */
    private readonly source: string,
    private readonly port: number,
    private readonly all: Deployment[] = [],
  ) {
    this.folder = `${campaignFile}.versions`;
    this.hash = createHash("sha256").update(source).digest("hex");
  }

  save(): Deployment[] {
    return this.all;
  }

  /** The newest first. */
  list(): DeploymentInfo[] {
    return this.all.map((deployment) => this.describe(deployment)).reverse();
  }

  find(id: string): Deployment | undefined {
    return this.all.find((each) => each.id === id);
  }

  /** A new address, on today's script. */
  create(): DeploymentInfo {
    const deployment = { id: randomBytes(24).toString("base64url"), ...this.newVersion() };
    this.all.push(deployment);
    this.onChange();
    return this.describe(deployment);
  }

  /** Moves a deployment to today's script, and keeps its ID. */
  update(id: string): DeploymentInfo {
    const deployment = this.find(id);
    if (!deployment) throw new Error("There is no such deployment.");
    Object.assign(deployment, this.newVersion());
    this.onChange();
    return this.describe(deployment);
  }

  /** The newest deployment, which is made if there is none. */
  newest(): DeploymentInfo {
    return this.list()[0] ?? this.create();
  }

  /** The newest deployment, updated only if it is behind. */
  upToDate(): DeploymentInfo {
    const newest = this.newest();
    const { script, port } = this.find(newest.id) as Deployment;
    return script === this.hash && port === this.port && existsSync(this.pathOf(script))
      ? newest
      : this.update(newest.id);
  }

  sourceOf({ script, version }: Deployment): string {
    if (existsSync(this.pathOf(script))) return readFileSync(this.pathOf(script), "utf8");
    throw new Error(`The script of version ${version} is no longer beside the campaign. Deploy a new version.`);
  }

  private newVersion(): Omit<Deployment, "id"> {
    const path = this.pathOf(this.hash);
    if (!existsSync(path)) {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(`${path}.tmp`, this.source, { flush: true });
      renameSync(`${path}.tmp`, path);
    }
    return { version: Math.max(0, ...this.all.map(({ version }) => version)) + 1, script: this.hash, port: this.port };
  }

  private pathOf(script: string): string {
    return join(this.folder, `${script}.js`);
  }

  private describe({ id, version }: Deployment): DeploymentInfo {
    return { id, version, address: `http://127.0.0.1:${this.port}/macros/s/${id}/exec` };
  }
}
