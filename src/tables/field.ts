import { LIMITS } from "../common/limits.ts";
import { suggestion } from "../common/nearest.ts";
import { type Place, type RefusalCode, refuse, unlessRefused } from "../common/refusal.ts";
import { grouped, listed, nameKey, quote, rounded, tidy } from "../common/text.ts";
import { type Cell, cellText, isBlank, isSameText, shown } from "./cell.ts";
import { type DecimalMark, parseNumber } from "./numbers.ts";

const TICKS = ["true", "x", "yes", "y", "1", "✓", "✔", "☑", "✅", "wahr", "vrai", "verdadero", "ja", "oui", "sí"];
const NO_TICKS = ["false", "no", "n", "0", "☐", "falsch", "faux", "falso", "nein", "non"];
const SHEET_ERROR = /^#(?:[A-Z/0]+[!?]|N\/A)$/;

/** Set-up writes this where it could not restore a deleted value, so that the cell is not read as blank. */
export const LOST = "(lost)";

/** Where a value came from, for messages. */
export interface Source {
  /** What the value is for, such as `Recon`. */
  label: string;
  where(): string;
  place?: Place;
  decimalMark(): DecimalMark | undefined;
}

/** A value that a person typed: in a cell, a formula's argument or the sidebar. Its readers refuse a faulty value. */
export class Field {
  constructor(
    readonly raw: Cell,
    private readonly source: Source,
  ) {}

  /** Such as `Organizations!C4`. */
  get where(): string {
    return this.source.where();
  }

  get blank(): boolean {
    return isBlank(this.raw);
  }

  /** A field for part of this one's text, whose refusals name the same cell. */
  holding(raw: Cell): Field {
    return new Field(raw, this.source);
  }

  /** The same cell, with another label for what its value is, as for the Tier within a Plan. */
  labelled(label: string): Field {
    const { place, decimalMark } = this.source;
    return new Field(this.raw, { label, place, decimalMark, where: () => this.where });
  }

  text(): string {
    return tidy(this.lines());
  }

  /** As typed, with its line breaks. */
  lines(limit: number = LIMITS.textLength): string {
    if (this.blank) return "";
    const { raw } = this;
    const cure = "type it again with an apostrophe (') in front";
    if (typeof raw === "object") this.refuse(`was turned into a date by Sheets: ${cure}.`);
    if (raw === LOST)
      this.refuse(`lost its value when ${this.source.label} was deleted: type it again, or clear the cell.`);
    const text = cellText(raw);
    if (SHEET_ERROR.test(text)) this.refuse(`shows the error ${text}: mend its formula or, if it is text, ${cure}.`);
    if (text.length > limit) {
      this.refuse(`holds ${grouped(text.length)} characters: shorten it to ${limit} or fewer.`);
    }
    return text;
  }

  number(): number | undefined {
    return this.read("a number");
  }

  whole(least: number = -LIMITS.number, most: number = LIMITS.number): number | undefined {
    const { raw } = this;
    if (raw === "") return undefined;
    if (typeof raw === "number" && Number.isInteger(raw) && raw >= least && raw <= most) return raw;
    const from = least > -LIMITS.number ? ` from ${least}` : "";
    const wanted = `a whole number${from}${most < LIMITS.number ? ` to ${most}` : from && " up"}`;
    const read = this.read(wanted);
    if (read === undefined) return undefined;
    // A formula such as =0.1*30 shows 3, but its value is 3.0000000000000004.
    const value = Number.isInteger(read) ? read : rounded(read, 9);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    return this.reject(`but ${this.source.label} must be ${wanted}: change it.`);
  }

  ticked(): boolean {
    if (typeof this.raw === "boolean") return this.raw;
    const word = nameKey(this.text()).replace(/\ufe0f$/, "");
    if (TICKS.includes(word)) return true;
    if (word === "" || NO_TICKS.includes(word)) return false;
    return this.reject("which is neither yes nor no: tick the box or clear it.");
  }

  oneOf<T extends string>(options: readonly T[]): T | undefined {
    const text = this.text();
    if (!text) return undefined;
    return (
      options.find((option) => option === text) ??
      options.find((option) => isSameText(option, text)) ??
      this.reject(`which is not a choice here: ${suggestion(text, options, `choose ${listed(options, "or")}`)}`)
    );
  }

  /** Refuses with a sentence that starts with `where`. */
  refuse(rest: string, code?: RefusalCode): never {
    const { label, place } = this.source;
    return refuse(`${this.where} ${rest}`, code, { where: this.where, label, problem: rest, place });
  }

  /** Refuses with "<where> holds <value>, <rest>". */
  reject(rest: string): never {
    return this.refuse(`holds ${shown(this.raw)}, ${rest}`);
  }

  /** `refuse` as a callback, for parsers that know nothing of cells. */
  get fail(): (problem: string) => never {
    return (problem) => this.refuse(problem);
  }

  private read(wanted: string): number | undefined {
    if (this.blank) return undefined;
    const { raw, source } = this;
    if (typeof raw === "object") {
      this.refuse(`was turned into a date by Sheets: choose Format > Number > Number, and type ${wanted} again.`);
    }
    const value = typeof raw === "number" ? raw : parseNumber(this.text(), source.decimalMark);
    if (value === undefined) this.reject(`which is not a number: type ${wanted} for ${source.label}.`);
    if (value === "ambiguous") {
      const digits = quote(nameKey(this.text()).replace(/[^\d-]/g, ""));
      this.reject(`which could be thousands or a fraction in this file's locale: type it plainly, such as ${digits}.`);
    }
    if (!(Math.abs(value) <= LIMITS.number))
      this.reject(`which is too large: keep it within ${grouped(LIMITS.number)}.`);
    return value;
  }
}

/** A value from outside any table: a formula's argument or a box in the sidebar. */
export function looseField(
  raw: Cell | undefined,
  label: string,
  where: string,
  decimalMark: Source["decimalMark"] = () => undefined,
): Field {
  return new Field(raw ?? "", { label, where: () => where, decimalMark });
}

/** A cell's number, if it has one. It never refuses, so use it only for guessing and comparing. */
export function numberIn(cell: Cell | undefined): number | undefined {
  return unlessRefused(() => looseField(cell, "", "").number());
}
