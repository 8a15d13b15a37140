import { sentences } from "../common/text.ts";

/** Something that set-up tells the GM. */
export interface Report {
  message: string;
  /** Some cells could not be restored, and the GM has to type them again. */
  hasLostValues?: boolean;
}

export function joinReports(...items: (Report | string | false)[]): Report {
  const reports = items.flatMap((item) => (typeof item === "string" ? { message: item } : item || []));
  return {
    message: sentences(...reports.map(({ message }) => message)),
    hasLostValues: reports.some(({ hasLostValues }: Report) => hasLostValues),
  };
}
