import { remember } from "./lists.ts";

/** Fast path: printable ASCII with no extra spaces needs no cleaning, and names are compared very often. */
const PLAIN = /^(?! )(?!.* (?: |$))[ -~]*$/;

/** Text as it looks on screen: no invisible characters, and one plain space for any run of spaces. */
export function tidy(text: string): string {
  if (PLAIN.test(text)) return text;
  return text
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

const MOST_REMEMBERED = 2_000;

/** Memoizes a function of a text, in bounded memory. A turn asks about the same few names again and again. */
export function oncePerText<T>(make: (text: string) => T): (text: string) => T {
  const made = new Map<string, T>();
  return (text) => {
    const cached = made.get(text);
    if (cached !== undefined) return cached;
    if (made.size >= MOST_REMEMBERED) made.clear();
    return remember(made, text, () => make(text));
  };
}

/** The key under which two spellings count as the same name. */
export const nameKey = oncePerText((text) => {
  if (PLAIN.test(text)) return text.toLowerCase();
  return tidy(text)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[‐-―−]/g, "-");
});

export function withoutAccents(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "");
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function possessive(name: string): string {
  return name.endsWith("s") ? `${name}'` : `${name}'s`;
}

export function quote(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

export function signed(value: number): string {
  return value < 0 ? String(value) : `+${value}`;
}

/** With thousands separators: `1,280`. */
export function grouped(value: number): string {
  return String(value).replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export function listed(items: readonly string[], joiner: "and" | "or" = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${joiner} ${items[items.length - 1]}`;
}

/** `Ash, Oak and 3 more`. It never says `1 more`, which would take as much room as the item. */
export function listedFew(items: readonly string[], most: number): string {
  return listed(items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items);
}

/** Joins the non-empty parts, adding a full stop to any that lacks one. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts
    .filter((part): part is string => Boolean(part))
    .map((part) => (/[.!?…]["”)]?$/.test(part) ? part : `${part}.`))
    .join(" ");
}

/** Never rounds a possible outcome to 0%, or an uncertain one to 100%. */
export function percent(chance: number): string {
  if (chance > 1e-12 && chance < 0.0005) return "<0.1%";
  if (chance >= 0.9995 && chance < 1 - 1e-12) return ">99.9%";
  return `${Math.round(chance * 1000) / 10}%`;
}

/** Removes floating-point error, so that 0.1 + 0.2 gold is 0.3. */
export function rounded(value: number, places = 6): number {
  return (Number.isInteger(value) ? value : Number(value.toFixed(places))) + 0;
}
