import { attempt, orRefuse, Refusal, refuse } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import type { Example } from "../engine/game/setup.ts";
import { draftOf, gamesIn, layoutsOfFile } from "../games/index.ts";
import { LOG } from "../log/layout.ts";
import { checkFormat, Reader } from "../store/reader.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { holdingLock } from "../store/write-path.ts";
import { addMissing } from "./add-missing.ts";
import type { Wanted } from "./missing.ts";
import { refreshFormulas } from "./refresh-formulas.ts";
import type { Report } from "./report.ts";
import { watchSharing } from "./rights.ts";
import { ensureStart } from "./start.ts";
import { reconcileAndCommit, syncWithRules } from "./sync-rules.ts";

export function checkMaySetUp(book: Workbook): void {
  const reader = new Reader(book);
  checkFormat(draftOf(reader));
  if (!reader.isGm()) refuse("Only the GM can set up: ask whoever may edit the Settings tab.");
}

/** What `whileSettingUp` passes to a set-up command. */
export interface SettingUp {
  /** An earlier run was interrupted, so tabs may be half built. */
  isResuming: boolean;
  /** Runs `addMissing`, and also adds the game's guide to Start and the columns that its edited rules need. */
  add(game: Game, wanted?: Wanted, example?: Example): Report[];
}

/**
 * Runs a set-up command under the lock. The manifest is flagged until it finishes, which blocks rolls on half-built
 * tabs. After an interruption the flag stays, and running the command again resumes it.
 */
export function whileSettingUp<T>(book: Workbook, work: (settingUp: SettingUp) => T): T {
  return holdingLock(book, () => {
    checkMaySetUp(book);
    const isResuming = book.manifest().settingUp;
    const flagUnfinished = (sheet: Sheet | undefined): void => {
      if (sheet && !book.manifest().settingUp) book.addToManifest({ settingUp: true }, [sheet]);
    };
    flagUnfinished(
      layoutsOfFile(book)
        .map(({ name }) => book.tab(name)?.sheet)
        .find(Boolean),
    );
    const games = new Set<Game>();
    const add: SettingUp["add"] = (game, wanted, example) => {
      const joinsCampaign = book.has(LOG.name) && !gamesIn(book).includes(game);
      games.add(game);
      const flag = (sheet: Sheet): void => {
        flagUnfinished(sheet);
        if (example && !book.manifest().loadingExample) book.addToManifest({ loadingExample: true }, [sheet]);
      };
      ensureStart(book, game, example?.tour, isResuming, flag);
      const reports = addMissing(book, game, wanted, flag);
      const mayHaveOwnRules =
        joinsCampaign ||
        isResuming ||
        book.manifest().rivals ||
        layoutsOfFile(book).some(({ reshapesGame }) => reshapesGame);
      return [...reports, ...(mayHaveOwnRules ? syncWithRules(book, game) : [])];
    };
    const result = attempt(() => work({ isResuming, add }));
    // Before the flag is cleared, since the example cannot be run again after that.
    if (!(result instanceof Refusal)) refreshFormulas(book);
    // A refusal clears the flag only if this run set it: an earlier run's work is still unfinished.
    if (!(result instanceof Refusal && isResuming)) book.removeFromManifest({ settingUp: true, loadingExample: true });
    const done = orRefuse(result);
    for (const game of games) reconcileAndCommit(book, game);
    watchSharing(book);
    return done;
  });
}
