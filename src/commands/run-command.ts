import { refreshNameLists } from "../setup/column-formats.ts";
import { transact } from "../store/write-path.ts";

/** `transact`, and then the dropdowns of names, if the work has added or removed a row. */
export const runCommand: typeof transact = (book, work, options) =>
  transact(
    book,
    (transaction) => {
      const result = work(transaction);
      for (const game of transaction.withNewNames) refreshNameLists(transaction, game);
      return result;
    },
    options,
  );
