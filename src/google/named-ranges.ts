import { groupBy, last, once } from "../common/lists.ts";

type Range = GoogleAppsScript.Spreadsheet.Range;
type NamedRange = GoogleAppsScript.Spreadsheet.NamedRange;

/** The suffix of a name that stands in for one that was taken. */
const SPARE = /__again\d+$/;
const MOST_SPARES = 20;

/** A named range whose cells were deleted reads #REF! or throws. Retry once: the error may be transient. */
function liveRange(named: NamedRange, tries = 2): Range | undefined {
  try {
    const range = named.getRange();
    return range && !range.getA1Notation().includes("#REF") ? range : undefined;
  } catch {
    return tries > 1 ? liveRange(named, tries - 1) : undefined;
  }
}

/** A range name. It has no handles if this run created it. Duplicating a tab may give one name several ranges. */
interface Name {
  handles?: NamedRange[];
  ranges(): Range[];
}

/**
 * The file's named ranges, listed once and cached. Google may or may not list a name whose cells were deleted, so
 * nothing may depend on such a name.
 */
export class NamedRanges {
  private cache: Map<string, Name> | undefined;

  constructor(
    private readonly file: GoogleAppsScript.Spreadsheet.Spreadsheet,
    private readonly onChange: () => void,
  ) {}

  all(): string[] {
    return [...this.byName().keys()];
  }

  has(name: string): boolean {
    return this.byName().has(name);
  }

  /** The name's ranges whose cells still exist. */
  ranges(name: string): Range[] {
    return this.byName().get(name)?.ranges() ?? [];
  }

  set(name: string, range: Range): void {
    // setNamedRange is not documented for a name that exists, so move the existing range.
    const named = last(this.handles(name));
    if (named) named.setRange(range);
    else this.create(name, range);
    this.byName().set(name, { handles: named && [named], ranges: () => [range] });
    this.onChange();
  }

  remove(isUnwanted: (name: string) => boolean): void {
    for (const name of this.all().filter(isUnwanted)) {
      for (const named of this.handles(name)) named.remove();
      this.byName().delete(name);
      this.onChange();
    }
  }

  forget(): void {
    this.cache = undefined;
  }

  /** An unlisted name whose cells were deleted may still be taken, so fall back to a numbered spare. */
  private create(name: string, range: Range, spare = 0): void {
    try {
      this.file.setNamedRange(spare > 0 ? `${name}__again${spare}` : name, range);
    } catch (error) {
      if (spare === MOST_SPARES) throw error;
      this.create(name, range, spare + 1);
    }
  }

  private byName(): Map<string, Name> {
    this.cache ??= new Map(
      [...groupBy(this.file.getNamedRanges(), (named) => named.getName().replace(SPARE, ""))].map(([name, handles]) => [
        name,
        { handles, ranges: once(() => handles.flatMap((named) => liveRange(named) ?? [])) },
      ]),
    );
    return this.cache;
  }

  private handles(name: string): NamedRange[] {
    if (this.has(name) && !this.byName().get(name)?.handles) this.forget();
    return this.byName().get(name)?.handles ?? [];
  }
}
