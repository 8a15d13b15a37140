import type { Area, ColorRule, StoredRule } from "../book/book.ts";
import type { Execution } from "./execution.ts";
import { rangeHandle } from "./range.ts";
import { type Methods, service, unwrap } from "./service.ts";

export function colorRuleHandle(run: Execution, data: StoredRule): object {
  const getRanges = (): object[] => data.areas.map((area) => rangeHandle(run, area));
  const rgb = service(run, "RgbColor", { asHexString: ["handle", () => data.background] });
  const color = service(run, "Color", { getColorType: ["handle", () => "RGB"], asRgbColor: ["handle", () => rgb] });
  const condition = service(run, "BooleanCondition", {
    getBackgroundObject: ["handle", () => (data.background ? color : null)],
  });
  const methods: Methods = { getRanges: ["handle", getRanges], getBooleanCondition: ["handle", () => condition] };
  return service(run, "ConditionalFormatRule", methods, { data });
}

export function colorRuleBuilder(run: Execution): object {
  let rule: Partial<ColorRule> = {};
  const set = (change: Partial<ColorRule>): void => {
    rule = { ...rule, ...change };
  };
  const build = (): object => {
    if (!rule.when || !rule.areas?.length) throw new Error("A rule must have a condition and at least one range.");
    return colorRuleHandle(run, rule as ColorRule);
  };
  return service(run, "ConditionalFormatRuleBuilder", {
    whenTextStartsWith: ["handle", (startsWith: string) => set({ when: { startsWith } })],
    whenTextContains: ["handle", (contains: string) => set({ when: { contains } })],
    whenFormulaSatisfied: ["handle", (formula: string) => set({ when: { formula } })],
    whenTextEqualTo: ["handle", (equalTo: string) => set({ when: { equalTo } })],
    whenNumberLessThanOrEqualTo: ["handle", (atMost: number) => set({ when: { atMost } })],
    setBackground: ["handle", (background: string) => set({ background })],
    setFontColor: ["handle", (color: string) => set({ color })],
    setRanges: ["handle", (ranges: object[]) => set({ areas: Array.from(ranges, (at) => unwrap<Area>(at, "Range")) })],
    build: ["handle", build],
  });
}
