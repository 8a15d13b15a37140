import type { Area, Facts } from "../book/book.ts";
import type { Execution } from "./execution.ts";
import { brokenRangeHandle, rangeHandle } from "./range.ts";
import { service, unwrap } from "./service.ts";

type Named = Facts["names"][number];

function replace(run: Execution, old: (named: Named) => boolean, added: Named[]): void {
  run.later(() => run.book.setFacts({ names: [...run.book.facts().names.filter((each) => !old(each)), ...added] }));
}

export function setNamedRange(run: Execution, name: string, range: object): void {
  if (!/^[a-z_]\w{0,249}$/i.test(name) || /^([a-z]{1,3}\d+|r\d+c\d+|true|false)$/i.test(name)) {
    throw new Error("The name given to this range is invalid.");
  }
  const { names, readings } = run.book.facts();
  if (readings?.deletedNames === "taken" && names.some((each) => each.name === name && !each.area)) {
    throw new Error("A named range with this name already exists.");
  }
  replace(run, (each) => each.name === name, [{ name, area: unwrap<Area>(range, "Range") }]);
}

/** It describes the range as it was when listed, so it does not see a later insert. */
function namedRangeHandle(run: Execution, listed: Named, hasTwin: boolean): object {
  const { name } = listed;
  let { area } = listed;
  const change = (next: Area | null): void => {
    // A duplicated sheet can leave two ranges of one name, which only their sheets tell apart.
    const sheet = area?.sheet;
    const isThis = (each: Named): boolean => each.name === name && (!hasTwin || each.area?.sheet === sheet);
    replace(run, isThis, next ? [{ name, area: next }] : []);
    area = next ?? area;
  };
  return service(run, "NamedRange", {
    getName: ["handle", () => name],
    getRange: ["handle", () => (area ? rangeHandle(run, area) : brokenRangeHandle(run))],
    setRange: ["write", (range: object) => change(unwrap<Area>(range, "Range"))],
    remove: ["write", () => change(null)],
  });
}

export function namedRanges(run: Execution): object[] {
  const { names, readings } = run.book.facts();
  const hasTwin = (named: Named): boolean => names.some((each) => each !== named && each.name === named.name);
  return names
    .filter(({ area }) => area || !readings?.deletedNames)
    .map((named) => namedRangeHandle(run, named, hasTwin(named)));
}
