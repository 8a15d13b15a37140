import { nameKey } from "../../common/text.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row, Table } from "../../tables/table.ts";
import { renamedInTurnRecord } from "../language/acted.ts";
import { renamedInConditions } from "../language/conditions.ts";
import { CLOCKS, ORGANIZATIONS, OWNER, PLAN, TEMPLATES, TRIGGERS } from "../language/known-names.ts";
import { NameList, WITH_BARS, WITH_COMMAS } from "../language/name-list.ts";
import { meansAnyone, type OrderSyntax, type Phrase, parsePlan, splitExceptions } from "../language/plans.ts";
import { looksLikeTest } from "../language/tests.ts";
import { type CellKind, cellKindOf } from "./cell-kinds.ts";
import { COLUMN, type Rename, TEMPLATE_COLUMN, TURN } from "./rename.ts";
import {
  optionRenamedInRule,
  plansRewrittenInRule,
  rowRenamedInRule,
  templateColumnRenamedInRule,
  templateRenamedInRule,
} from "./rule-rows.ts";
import { columnRenamedInRule, outcomeRenamedInRule, subjectRenamedInRule, turnRenamedInText } from "./rule-text.ts";
import { SheetNames } from "./sheet-names.ts";
import { type Replacement, replaced, spelledName } from "./spelling.ts";

const RULE_TEXT: readonly (CellKind | undefined)[] = ["rule", "dice", "effect"];

/**
 * What one rename does to the text of a cell. The same code rewrites the sheet and the values in older entries, so the
 * two still match when an entry is undone.
 */
export class Rewriter {
  private readonly names: SheetNames;
  private readonly words = {
    isColumn: (text: string) => this.names.isColumn(text),
    isRow: (text: string) => this.names.isRow(text),
  };

  constructor(
    private readonly draft: Draft,
    private readonly rename: Rename,
    /** For an older entry: all the renames since, whose names its cells may hold. */
    others: readonly Rename[] = [rename],
  ) {
    this.names = new SheetNames(draft, rename, others);
  }

  /** `action` is what the row's Target is for. */
  cell(row: Row, column: string, text: string, action: string = row.text("Action")): string {
    const listed = cellKindOf(row, column, (header) => this.names.isName("Outcomes", header));
    const kind = listed === "who" ? this.kindOfWho(text) : listed;
    // A player's words stay as typed, or a rename would show them that they had guessed a hidden name.
    if (
      kind === "detail" &&
      this.draft.manifest.playerLinks &&
      this.names.isDetailOnlyWords(action, row.text("Target") !== "")
    )
      return text;
    const renamed = this.inKind(row, column, kind, text, action);
    if (!RULE_TEXT.includes(kind)) return renamed;
    return plansRewrittenInRule(renamed, (plan) => this.inKind(row, PLAN, "plan", plan, action));
  }

  private kindOfWho(text: string): CellKind | undefined {
    const isRow = (name: string): boolean => this.names.isRow(name);
    return looksLikeTest(text) && !NameList.parse(text, WITH_COMMAS, isRow).names.every(isRow) ? "rule" : undefined;
  }

  private inKind(row: Row, column: string, kind: CellKind | undefined, text: string, action: string): string {
    const { of } = this.rename;
    if (of === TEMPLATES || of === TEMPLATE_COLUMN) return this.withTemplate(kind, text, action);
    if (of === TURN)
      return kind === "conditions" || RULE_TEXT.includes(kind) ? turnRenamedInText(text, this.rename) : text;
    if (of === COLUMN) return this.withColumn(kind, text);
    if (of === "Actions") return this.withAction(kind, text);
    if (of === "Outcomes") return this.withOutcome(kind, text);
    if (of === TRIGGERS) return kind === "triggered" ? this.inList(text, WITH_BARS, [TRIGGERS]) : text;
    return this.withRow(row, column, kind, text, action);
  }

  /** The name of an action or a plain check, as an order or an entry has it. */
  action(text: string): string {
    const { of, to } = this.rename;
    if (of === "Actions") return this.whole(text);
    const [, column = text, check = ""] = /^(.*)( (?:check|roll))$/i.exec(text) ?? [];
    if (of !== COLUMN || this.names.isName("Actions", text)) return text;
    return this.names.isOld(column) ? to + check : this.whole(text);
  }

  /** For a text that is one name. */
  whole(text: string): string {
    return this.names.isOld(text) ? this.rename.to : text;
  }

  private withColumn(kind: CellKind | undefined, text: string): string {
    const inRule = (rule: string): string =>
      columnRenamedInRule(rule, this.rename, { ...this.words, valuesFirst: kind === "dice" });
    if (kind === "score") return this.names.isOld(text) ? this.rename.to : inRule(text);
    if (RULE_TEXT.includes(kind)) return inRule(text);
    if (kind === "conditions") return this.inConditions(text);
    if (kind === "columns" || kind === "subjects") return this.inHeaders(text);
    if (kind === "order") return this.action(text);
    if (kind === "detail") return this.whole(text);
    if (kind !== "plan") return text;
    const inPath = (path: string): string =>
      this.names.isOld(path)
        ? this.rename.to
        : path
            .split(/(['’]s )/i)
            .map((part) => this.whole(part))
            .join("");
    const list = (aim: string): string =>
      this.names.isRow(aim) ? aim : aim.replace(/^(one of )?(.+)$/i, (_, of = "", path) => of + inPath(path));
    return this.inPlan(text, inRule, ({ action, target, except, preference, detail }) => [
      [action, (name) => this.action(name)],
      [target, list],
      [except, (names) => this.inExceptions(names, list)],
      [
        preference,
        (words) => words.replace(/^(the \w+est )(?!chance$)(.+)$/i, (_, end, name) => end + this.whole(name)),
      ],
      [detail, (name) => this.whole(name)],
    ]);
  }

  private withTemplate(kind: CellKind | undefined, text: string, action: string): string {
    const { rename } = this;
    const isHeader = (header: string): boolean => this.draft.optional(TEMPLATES)?.headed(header) !== undefined;
    const isInDetail = (by: string): boolean => rename.of === TEMPLATES && this.names.readsTemplate(by);
    const inRule = (rule: string, by: readonly string[]): string => {
      if (rename.of !== TEMPLATES) return templateColumnRenamedInRule(rule, rename, isHeader);
      return templateRenamedInRule(by.some(isInDetail) ? optionRenamedInRule(rule, rename) : rule, rename);
    };
    const inDetail = (detail: string, by: string): string => (isInDetail(by) ? this.whole(detail) : detail);
    if (RULE_TEXT.includes(kind) || kind === "score") return inRule(text, [action]);
    if (kind === "detail") return inDetail(text, action);
    if (kind !== "plan") return text;
    return this.inPlan(text, inRule, (order) => [[order.detail, (name) => inDetail(name, order.action.text)]]);
  }

  private withAction(kind: CellKind | undefined, text: string): string {
    if (kind === "order") return this.whole(text);
    if (kind === "acted") return renamedInTurnRecord(text, this.rename.from, this.rename.to);
    if (kind === "plan") return this.inPlan(text, String, ({ action }) => [[action, (name) => this.whole(name)]]);
    // A modifier or a bonus that could be for a score or an action is for the score.
    if (this.names.isColumn(this.rename.from)) return text;
    if (kind === "subjects") return this.inHeaders(text);
    if (kind === "conditions") return this.inConditions(text);
    return RULE_TEXT.includes(kind) ? subjectRenamedInRule(text, this.rename) : text;
  }

  private withOutcome(kind: CellKind | undefined, text: string): string {
    if (kind === "outcome") return this.whole(text);
    return kind === "effect"
      ? outcomeRenamedInRule(text, this.rename, (name) => this.names.isName("Outcomes", name))
      : text;
  }

  private withRow(row: Row, column: string, kind: CellKind | undefined, text: string, action: string): string {
    const { of, from, isShared } = this.rename;
    if (!nameKey(text).includes(nameKey(from))) return text;
    const words = {
      ...this.words,
      namesRows: (header: string) =>
        !(isShared && of === CLOCKS) && this.names.namesRows(header) && (header === OWNER || !this.names.isCondition()),
      isMeantBefore: (header: string) => !isShared || /^(progress|size)$/i.test(header) === (of === CLOCKS),
    };
    const inRule = (rule: string, by: readonly string[] = [action]): string => {
      if (of !== ORGANIZATIONS && of !== CLOCKS) return rule;
      const hasPlaces = of === ORGANIZATIONS && by.some((each) => this.names.storesRowInDetail(each));
      return rowRenamedInRule(hasPlaces ? optionRenamedInRule(rule, this.rename) : rule, this.rename, words);
    };
    const aimed = (aim: string, by: string): string =>
      isShared && this.names.isForClocks(by) !== (of === CLOCKS) ? aim : this.whole(aim);
    if (RULE_TEXT.includes(kind) || kind === "score") return inRule(text);
    if (kind === "plan")
      return this.inPlan(text, inRule, (order) => [
        [order.target, (aim) => (meansAnyone(aim, from) ? aim : aimed(aim, order.action.text))],
        [order.except, (names) => this.inExceptions(names, (name) => aimed(name, order.action.text))],
        [order.detail, (name) => (this.names.isDetailOnlyWords(order.action.text, true) ? name : this.whole(name))],
      ]);
    if (row.table.name === ORGANIZATIONS && (column === "Target" || kind === "detail") && row.table.owns(column))
      return of === ORGANIZATIONS || of === CLOCKS ? aimed(text, action) : text;

    // A template's cell holds what the roster's would.
    const like = row.table.name === TEMPLATES ? this.draft.table(ORGANIZATIONS) : row.table;
    const inLike = like === row.table ? column : (like.headed(row.table.header(column)) ?? "");
    const tables = like.ours(inLike)?.names ?? (this.names.isListOfRows(like, inLike) ? [like.name] : []);
    const labelled = tables.map((name) => this.draft.optional(name)).find((table) => table?.layout.qualifier);
    if (labelled) return this.inLabel(labelled, row, text, tables.includes(of));
    return tables.includes(of) ? this.inList(text, WITH_COMMAS, tables) : text;
  }

  /** For a cell that names one row of a table whose names need not be unique: `Mei Lin` or `Mei Lin (Jade Lotus)`. */
  private inLabel(table: Table, holder: Row, text: string, mayBeBare: boolean): string {
    const { of, from, to, id = "" } = this.rename;
    const qualifier = String(table.layout.qualifier);
    if (of !== table.name) {
      const suffix = ` (${from})`;
      const isQualifier =
        table.ours(qualifier)?.names?.includes(of) && nameKey(text).endsWith(` ${nameKey(`(${from})`)}`);
      return isQualifier ? `${text.slice(0, -suffix.length)} (${to})` : mayBeBare ? this.whole(text) : text;
    }
    const within = table.withId(id)?.text(qualifier) ?? "";
    if (nameKey(text) === nameKey(`${from} (${within})`)) return `${to} (${within})`;
    const isMeant = nameKey(holder.text(qualifier)) === nameKey(within) || table.named(from).length === 0;
    return isMeant ? this.whole(text) : text;
  }

  private inList(text: string, style: typeof WITH_COMMAS, tables: readonly string[]): string {
    const list = NameList.parse(text, style, (name) => tables.some((table) => this.names.isName(table, name)));
    return list.has(this.rename.from) ? list.renamed(this.rename.from, this.rename.to).forCell().text : text;
  }

  private inHeaders(text: string): string {
    const list = NameList.parse(
      text,
      WITH_COMMAS,
      (name) => this.names.isOld(name) || this.names.isColumn(name) || this.names.isName("Actions", name),
    );
    const old = list.names.find((name) => this.names.isOld(name));
    return old ? list.renamed(old, this.rename.to).forCell().text : text;
  }

  private inExceptions(text: string, rewrite: (name: string) => string): string {
    let rest = text;
    const pieces = splitExceptions(text, this.words.isRow).map((name) => {
      const [before = ""] = rest.split(name);
      rest = rest.slice(before.length + name.length);
      return before + rewrite(name);
    });
    return pieces.join("") + rest;
  }

  private inConditions(text: string): string {
    return renamedInConditions(text, this.rename.from, spelledName(this.rename.to));
  }

  private inPlan(
    text: string,
    inTest: (test: string, actions: readonly string[]) => string,
    inOrder: (order: OrderSyntax) => [Phrase | undefined, (text: string) => string][],
  ): string {
    const words = {
      isAction: (name: string) =>
        this.names.isName("Actions", name) || this.names.isColumn(name) || this.names.isOld(name),
      isRow: this.words.isRow,
      isColumn: (name: string) =>
        this.names.isColumn(name) || this.names.isOld(name) || /^(progress|size)$/i.test(name),
      isTemplate: (name: string) => this.names.isName(TEMPLATES, name),
    };
    const replacements = parsePlan(text, words)
      .flatMap(({ orders, test }) => [
        ...orders.flatMap(inOrder),
        [
          test,
          (each: string) =>
            inTest(
              each,
              orders.map(({ action }) => action.text),
            ),
        ] as const,
      ])
      .flatMap(([phrase, rewrite]): Replacement[] => {
        const next = phrase && rewrite(phrase.text);
        return phrase && next !== phrase.text ? [{ ...phrase, text: String(next) }] : [];
      });
    return replaced(
      text,
      replacements.sort((a, b) => a.start - b.start),
    );
  }
}
