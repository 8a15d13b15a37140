/**
 * The script's own properties. Every editor and every deployment shares them, a visitor cannot read them, and a copy of
 * the file starts without them.
 */
export interface ScriptProperties {
  get(name: string): string | undefined;
  names(): string[];
  set(name: string, value: string): void;
  remove(name: string): void;
}

/** The web app's address. It is set once the GM starts giving players pages, and is never removed. */
export const ADDRESS_PROPERTY = "Guildsheet_address";
