import type { Protection } from "../book/book.ts";
import { domainEdits, editorsOf, passes } from "../book/rights.ts";
import type { Execution } from "./execution.ts";
import { service, unwrap } from "./service.ts";

function find(run: Execution, sheet: number): Protection | undefined {
  return run.book.facts().protections.find((each) => each.sheet === sheet && !each.area);
}

function protectionHandle(run: Execution, sheet: number): object {
  const { book } = run;
  const { user } = run.request;

  const current = (): Protection => {
    const protection = find(run, sheet);
    if (!protection) throw new Error("The protection was removed.");
    return protection;
  };
  const own = (): Protection => {
    if (!passes(book.facts(), current(), user)) throw new Error("You do not have permission to perform that action.");
    return current();
  };
  const change = (decide: (protection: Protection) => Partial<Protection>): void =>
    run.later(() => {
      const changed = decide(own());
      const protections = book.facts().protections;
      book.setFacts({
        protections: protections.map((each) => (each.sheet === sheet && !each.area ? { ...each, ...changed } : each)),
      });
    });
  const removeEditors = (handles: object[]): void => {
    const users = handles.map((handle) => unwrap<string>(handle, "User"));
    change((protection) => {
      if (protection.warningOnly) throw new Error("A warning-only protection has no editors to remove.");
      const facts = book.facts();
      if (facts.inGroup?.includes(user)) throw new Error("You can't remove yourself as an editor.");
      const before = editorsOf(facts, protection);
      const editors = before.filter((each) => each === facts.owner || each === user || !users.includes(each));
      return editors.length < before.length ? { editors } : {};
    });
  };
  const setDomainEdit = (domainEdit: boolean): void =>
    change((protection) => {
      const facts = book.facts();
      if (!facts.domain) throw new Error("The spreadsheet does not belong to a Google Workspace domain.");
      return domainEdit === domainEdits(facts, protection) ? {} : { domainEdit, editors: editorsOf(facts, protection) };
    });

  return service(run, "Protection", {
    getDescription: ["handle", () => current().description],
    isWarningOnly: ["handle", () => current().warningOnly],
    canEdit: ["read", () => passes(book.facts(), current(), user)],
    canDomainEdit: ["read", () => domainEdits(book.facts(), own())],
    getEditors: ["read", () => editorsOf(book.facts(), own()).map((data) => service(run, "User", {}, { data }))],
    setDescription: ["write", (description: string) => change(() => ({ description }))],
    setWarningOnly: ["write", (warningOnly: boolean) => change(() => ({ warningOnly }))],
    removeEditors: ["write", removeEditors],
    setDomainEdit: ["write", setDomainEdit],
  });
}

export function sheetProtections(run: Execution, sheet: number): object[] {
  return find(run, sheet) ? [protectionHandle(run, sheet)] : [];
}

export function protect(run: Execution, sheet: number): object {
  run.flush();
  if (!find(run, sheet)) {
    const added = { sheet, description: "", warningOnly: false };
    run.book.setFacts({ protections: [...run.book.facts().protections, added] });
  }
  return protectionHandle(run, sheet);
}
