import { audit } from "../../commands/audit.ts";
import { groupBy } from "../../common/lists.ts";
import { counted } from "../../common/text.ts";
import { transact } from "../../store/write-path.ts";
import { tell } from "../ui.ts";
import type { GoogleWorkbook } from "../workbook.ts";

import { bullets, paragraphs } from "./text.ts";
export function showAudit(book: GoogleWorkbook): void {
  book.showProgress("Reading the whole Log…");
  const { entries, findings } = transact(book, audit);
  const sections = [...groupBy(findings, ({ kind }) => kind)].map(
    ([kind, some]) => `${kind}:\n${bullets(some.map(({ text }) => text))}`,
  );
  const clean = "Nothing is missing or edited, no dice were typed, and no logged value was changed by hand.";
  tell(
    "Audit the log",
    paragraphs(`Checked ${counted(entries, "entry", "entries")}.`, ...(sections.length > 0 ? sections : [clean])),
  );
}
