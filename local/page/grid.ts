import { CommandType, ICommandService, type IRange, type IWorkbookData, ObjectMatrix } from "@univerjs/core";
import { ICalculateFormulaService, SetTriggerFormulaCalculationStartMutation } from "@univerjs/engine-formula";
import { UniverSheetsConditionalFormattingPreset } from "@univerjs/preset-sheets-conditional-formatting";
import conditionalText from "@univerjs/preset-sheets-conditional-formatting/locales/en-US";
import { UniverSheetsCorePreset } from "@univerjs/preset-sheets-core";
import coreText from "@univerjs/preset-sheets-core/locales/en-US";
import { UniverSheetsDataValidationPreset } from "@univerjs/preset-sheets-data-validation";
import validationText from "@univerjs/preset-sheets-data-validation/locales/en-US";
import { UniverSheetsSortPreset } from "@univerjs/preset-sheets-sort";
import sortText from "@univerjs/preset-sheets-sort/locales/en-US";
import { createUniver, LocaleType, mergeLocales } from "@univerjs/presets";
import { SheetsSelectionsService } from "@univerjs/sheets";
import { isShared, type Mutation, portable, SET_CELLS, type Selection, UNIT } from "../protocol.ts";

/** Univer's own protection knows nothing of the table's users. */
const HIDDEN_MENUS = [
  "sheet.contextMenu.permission",
  "sheet.command.add-range-protection-from-toolbar",
  "sheet.command.add-range-protection-from-sheet-bar",
  "sheet.command.change-sheet-protection-from-sheet-bar",
  "sheet.command.delete-worksheet-protection-from-sheet-bar",
  "sheet.command.view-sheet-permission-from-sheet-bar",
];

const COPY_SHEET = "sheet.command.copy-sheet";

const core = UniverSheetsCorePreset({
  container: "grid",
  ribbonType: "simple",
  footer: { zoomSlider: false },
  menu: Object.fromEntries(HIDDEN_MENUS.map((id) => [id, { hidden: true }])),
  sheets: { disableForceStringAlert: true, disableForceStringMark: true },
  disableTextFormatAlert: true,
  disableTextFormatMark: true,
});

const { univer, univerAPI: api } = createUniver({
  locale: LocaleType.EN_US,
  locales: { [LocaleType.EN_US]: mergeLocales(coreText, validationText, conditionalText, sortText) },
  presets: [
    core,
    // A list's search box would take the keys that are meant for the cell.
    UniverSheetsDataValidationPreset({ showEditOnDropdown: false, showSearchOnDropdown: false }),
    UniverSheetsConditionalFormattingPreset(),
    UniverSheetsSortPreset(),
  ],
});
const injector = univer.__getInjector();

export { api, injector };

export function selection(): Selection | undefined {
  const sheet = api.getActiveWorkbook()?.getActiveSheet();
  if (!sheet) return undefined;
  // Univer's own getActiveRange throws once a selected column has lost a row.
  const selected = injector.get(SheetsSelectionsService).getCurrentSelections();
  const { range } = selected.find(({ primary }) => primary) ?? selected.at(-1) ?? {};
  const row = (at = 0): number => Math.min(at, sheet.getMaxRows() - 1);
  const column = (at = 0): number => Math.min(at, sheet.getMaxColumns() - 1);
  const rows = { startRow: row(range?.startRow), endRow: row(range?.endRow) };
  const columns = { startColumn: column(range?.startColumn), endColumn: column(range?.endColumn) };
  return { sheet: sheet.getSheetId(), range: { ...rows, ...columns } };
}

export function select({ sheet: id, range }: Selection): void {
  const sheet = api.getActiveWorkbook()?.getSheetBySheetId(id);
  sheet?.activate().getRange(range).activate();
  if (sheet) void api.executeCommand("sheet.command.scroll-to-cell", { range });
}

/** Only a page can measure text, so each one fits its own rows. */
function fitRows(sheet: string, range: IRange): void {
  api.syncExecuteCommand("sheet.operation.mark-dirty-row-auto-height", {
    unitId: UNIT,
    subUnitId: sheet,
    ranges: [range],
    id: "fit",
  });
}

function fitActiveSheet(): void {
  const sheet = api.getActiveWorkbook()?.getActiveSheet();
  if (sheet) fitRows(sheet.getSheetId(), sheet.getDataRange().getRange());
}

api.addEvent(api.Event.LifeCycleChanged, ({ stage }) => {
  if (stage !== api.Enum.LifecycleStages.Rendered) return;
  fitActiveSheet();
  api.addEvent(api.Event.ActiveSheetChanged, () => setTimeout(fitActiveSheet));
});

// Univer would leave a list open over the cells below after the keyboard has finished with its cell.
window.addEventListener(
  "keydown",
  ({ key }) => {
    if (/^(Enter|Tab|Escape|Arrow)/.test(key) && document.querySelector("[data-u-comp=sheets-dropdown-list]")) {
      api.syncExecuteCommand("sheet.operation.hide-data-validation-dropdown", {});
    }
  },
  true,
);

export function applyChange({ id, params }: Mutation): void {
  api.syncExecuteCommand(id, params, { onlyLocal: true, fromCollab: true });
  if (id !== SET_CELLS) return;
  const [sheetId, range] = [String(params.subUnitId), new ObjectMatrix(params.cellValue as never).getDataRange()];
  fitRows(sheetId, range);
  // Univer recalculates a colour rule's formula only for changes made in this page.
  const dirtyRanges = [{ unitId: UNIT, sheetId, range }];
  api.syncExecuteCommand(SetTriggerFormulaCalculationStartMutation.id, { dirtyRanges }, { onlyLocal: true });
}

/** The table calculates the cells. The page's engine is left only the formulas of dropdowns and colour rules. */
export function leaveCellsToTheTable(): void {
  const engine = injector.get(ICalculateFormulaService);
  const execute = engine.execute.bind(engine);
  engine.execute = (work) => execute({ ...work, formulaData: {} });
}

export function loadWorkbook(workbook: IWorkbookData, spills: Mutation): void {
  const selected = selection();
  if (selected) api.disposeUnit(UNIT);
  api.createWorkbook(workbook);
  applyChange(spills);
  if (!selected) return;
  select(selected);
  fitActiveSheet();
}

/** Reports all the mutations of one action of the user's together. */
export function onLocalChanges(report: (mutations: Mutation[]) => void): void {
  const batch: Mutation[] = [];
  const commands = injector.get(ICommandService);
  // The table copies a duplicated tab's named ranges, and the mutation does not say where the tab came from.
  let copyOf: string | undefined;
  commands.beforeCommandExecuted(({ id, params }) => {
    if (id === COPY_SHEET) copyOf = (params as { subUnitId?: string } | undefined)?.subUnitId ?? selection()?.sheet;
  });
  commands.onCommandExecuted(({ id, type, params: given }, options) => {
    if (id === COPY_SHEET) copyOf = undefined;
    if (type !== CommandType.MUTATION || options?.onlyLocal || !isShared(id)) return;
    const params = id.endsWith("insert-sheet") ? { ...given, copyOf } : given;
    const styles = api.getActiveWorkbook()?.getWorkbook().getStyles();
    if (batch.push(portable(id, params, (style) => styles?.get(style))) === 1) {
      queueMicrotask(() => report(batch.splice(0)));
    }
  });
}
