import { columnLetters } from "../book/area.ts";
import { type Group, groupsOf } from "../book/groups.ts";
import { columnLooks } from "../univer/column-looks.ts";
import { byId, element } from "./dom.ts";
import { api } from "./grid.ts";

/** Commands after which the open tab may have other groups, or have them elsewhere. */
const CHANGES_GROUPS = /set-worksheet-active|mutation\.(set-col-|(insert|remove|move)-col)/;

/** Univer draws no groups of columns, so each of the open tab's gets a button above the grid that opens and closes it. */
export function showGroups(): void {
  const sheet = api.getActiveWorkbook()?.getActiveSheet();
  if (!sheet) return;
  const looks = columnLooks(sheet);
  const button = ({ column, columns }: Group): HTMLElement => {
    const isClosed = looks.slice(column - 1, column - 1 + columns).some(({ hidden }) => hidden);
    const letters = `${columnLetters(column)}:${columnLetters(column + columns - 1)}`;
    const onclick = (): void => void sheet[isClosed ? "showColumns" : "hideColumns"](column - 1, columns);
    const properties = { type: "button" as const, className: "plain", ariaExpanded: String(!isClosed), onclick };
    return element("button", properties, `${isClosed ? "+" : "−"} Columns ${letters}`);
  };
  byId("groups").replaceChildren(...groupsOf(looks).map(button));
}

api.addEvent(api.Event.CommandExecuted, ({ id }) => {
  if (CHANGES_GROUPS.test(id)) showGroups();
});
