import { unique } from "../common/lists.ts";
import { sentences } from "../common/text.ts";
import type { Report } from "../restore/report.ts";

export type { Report };

export function joinReports(...items: (Report | string | false)[]): Report {
  const reports = items.flatMap((item) => (typeof item === "string" ? { message: item } : item || []));
  return {
    message: sentences(...unique(reports.map(({ message }) => message))),
    hasLostValues: reports.some(({ hasLostValues }: Report) => hasLostValues),
  };
}
