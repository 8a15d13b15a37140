import type { Shown } from "../google/desk.ts";
import type { ToPage } from "../protocol.ts";
import { connect } from "./connection.ts";
import { showDeployMenu } from "./deploy.ts";
import { showAlert, showInstallSteps, showProblem, showToast } from "./dialogs.ts";
import { byId } from "./dom.ts";
import { describeFunction } from "./formula-help.ts";
import { showDialog, showSidebar } from "./frames.ts";
import { api, applyChange, leaveCellsToTheTable, loadWorkbook, onLocalChanges, select, selection } from "./grid.ts";
import { showGroups } from "./groups.ts";
import { showMenu } from "./menu.ts";
import { roundNumbersToFit } from "./numbers.ts";
import { showOpenAsPlayer } from "./open-as-player.ts";
import { showRemarks } from "./remarks.ts";
import { keepFrozenRowsOutOfSorts } from "./sorting.ts";

const status = byId("status");
let seen = 0;
let running = 0;
let finishWelcome: (() => void) | undefined;

const table = connect(receive, (reason) => {
  status.textContent = reason;
  document.querySelector("main")?.setAttribute("inert", "");
});

function run(name: string, args: unknown[] = []): Promise<unknown> {
  return table.ask({ type: "run", name, args, selection: selection() });
}

async function runFromMenu(name: string): Promise<void> {
  const workbook = api.getActiveWorkbook();
  if (workbook?.isCellEditing()) await workbook.endEditingAsync(true);
  running++;
  status.textContent = "Running script…";
  await table.ask({ type: "run", name, args: [], selection: selection(), isFromMenu: true }).catch(showProblem);
  if (--running === 0) status.textContent = "";
}

function show(shown: Shown): void {
  if ("menu" in shown) showMenu(byId("menus"), shown.menu, runFromMenu);
  else if ("toast" in shown) showToast(shown.toast);
  else if ("sidebar" in shown) showSidebar(shown.sidebar, run);
  else showDialog(shown.dialog, run);
}

function receive(message: ToPage): void {
  if ("version" in message) seen = message.version;
  switch (message.type) {
    case "welcome":
      document.title = `${message.user} · Guildsheet`;
      byId("user").textContent = message.owner ? `${message.user} (owner)` : message.user;
      byId("file").textContent = message.file;
      if (message.owner) {
        showDeployMenu(table.ask);
        showOpenAsPlayer(table.ask);
      }
      // Univer starts its sheet services with the first workbook.
      finishWelcome = () => {
        message.functions.forEach(describeFunction);
        leaveCellsToTheTable();
        keepFrozenRowsOutOfSorts();
        roundNumbersToFit();
        showRemarks();
      };
      break;
    case "workbook":
      loadWorkbook(message.workbook, message.spills);
      showGroups();
      reportOpenTab();
      finishWelcome?.();
      finishWelcome = undefined;
      break;
    case "change":
      applyChange(message.mutation);
      break;
    case "select":
      select(message.selection);
      break;
    case "show":
      show(message.shown);
      break;
    case "alert":
      void showAlert(message.alert).then((button) => table.send({ type: "answer", id: message.id, button }));
  }
}

onLocalChanges((mutations) => table.ask({ type: "changes", seen, mutations }).catch(showProblem));
api.addEvent(api.Event.LifeCycleChanged, ({ stage }) => {
  if (stage !== api.Enum.LifecycleStages.Rendered) return;
  status.textContent = "";
  api.addEvent(api.Event.ActiveSheetChanged, () => setTimeout(reportOpenTab));
});

function reportOpenTab(): void {
  const sheet = api.getActiveWorkbook()?.getActiveSheet().getSheetId();
  // A lost connection is reported elsewhere.
  if (sheet) table.ask({ type: "openTab", sheet }).catch(() => {});
}

async function sendCsv(file: File): Promise<void> {
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  await table.ask({ type: "csv", name: file.name, base64: btoa(bytes.join("")) });
}

const picker = byId<HTMLInputElement>("csv");
byId("open-csv").onclick = () => picker.click();
picker.onchange = async () => {
  const [file] = picker.files ?? [];
  if (file) await sendCsv(file).catch(showProblem);
  picker.value = "";
};
byId("install").onclick = showInstallSteps;

// The grid is a canvas, so browser tests ask Univer where a cell is and what it shows.
Object.assign(window, { univerAPI: api });
