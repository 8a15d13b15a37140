// A web app's visitor can call the function that answers the sidebar. The secret is what the sidebar has and they lack.

import type { ScriptProperties } from "./properties.ts";

export const SECRET_PROPERTY = "Guildsheet_secret";

/** The file's secret, made on first use. Give it only to a page that the menu shows. */
export function issueSecret(properties: ScriptProperties, uuid: () => string): string {
  const secret = properties.get(SECRET_PROPERTY) || uuid();
  properties.set(SECRET_PROPERTY, secret);
  return secret;
}

/** False for every request until a secret has been issued. */
export function carriesSecret(properties: ScriptProperties, request: unknown): boolean {
  const secret = properties.get(SECRET_PROPERTY);
  return Boolean(secret) && (request as { secret?: unknown } | null | undefined)?.secret === secret;
}
