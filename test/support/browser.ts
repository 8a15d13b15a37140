import type { Frame, Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { openPage, scriptFrame } from "./browser-page.ts";
import type { Afterwards } from "./browser-table.ts";

export { openPhone, type Phone } from "./browser-phone.ts";
export { buildLocal, openTable, tempFile } from "./browser-table.ts";

/** What the page keeps on `window`. */
declare const univerAPI: import("@univerjs/presets").FUniver;

/**
 * Opens a browser tab on the table, which closes after the test. The first is the GM and the second is Player 2.
 *
 *     const gm = await openPlayer(await openTable());
 *     await gm.type("A9", "Sons of Ash");
 *     await expect.poll(() => gm.value("A9")).toBe("Sons of Ash");
 */
export async function openPlayer(
  table: { url: string },
  { user = "", width = 1440, height = 800 } = {},
  afterwards?: Afterwards,
): Promise<Player> {
  const page = await openPage({ width, height }, afterwards);
  await page.goto(user ? `${table.url}?user=${encodeURIComponent(user)}` : table.url);
  return new Player(page).ready();
}

/** Someone at the table, using the real mouse and keyboard. An address is "B2" on the open tab, or "Log!B2". */
export class Player {
  readonly toast: Locator;
  /** The alert or dialog that is up. */
  readonly dialog: Locator;

  constructor(readonly page: Page) {
    this.toast = page.locator("#toast");
    this.dialog = page.locator("dialog.box");
  }

  async ready(): Promise<this> {
    await this.page.locator("#menus button").first().waitFor();
    await this.idle();
    return this;
  }

  /** Waits until the grid is drawn and no menu command is running. */
  async idle(): Promise<void> {
    await this.page.locator("#status:empty").waitFor({ state: "attached" });
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  /** The cells as this page shows them now: poll, since a script's changes arrive later. A ticked box is true. */
  values(address: string): Promise<unknown[][]> {
    return this.page.evaluate((a1) => {
      const cells = univerAPI.getActiveWorkbook().getActiveSheet().getRange(a1);
      const { startRow, startColumn } = cells.getRange();
      const sheet = univerAPI.getActiveWorkbook().getSheetBySheetId(cells.getSheetId()).getSheet();
      return cells.getValues().map((row, down) =>
        row.map((shown, across) => {
          const raw = sheet.getCellRaw(startRow + down, startColumn + across);
          return raw?.t === 3 ? Boolean(raw.v) : (raw?.v ?? shown ?? "");
        }),
      );
    }, address);
  }

  async value(address: string): Promise<unknown> {
    return (await this.values(address))[0][0];
  }

  formula(address: string): Promise<string> {
    return this.page.evaluate(
      (a1) => univerAPI.getActiveWorkbook().getActiveSheet().getRange(a1).getFormula(),
      address,
    );
  }

  activeTab(): Promise<string> {
    return this.page.evaluate(() => univerAPI.getActiveWorkbook().getActiveSheet().getSheetName());
  }

  async openTab(name: string): Promise<void> {
    if ((await this.activeTab()) === name) return;
    await this.page.locator("#grid").getByRole("tab", { name, exact: true }).click();
    await expect.poll(() => this.activeTab()).toBe(name);
  }

  /** Opens the closed group of columns on the open tab. */
  async openGroup(): Promise<void> {
    await this.page.getByRole("button", { name: /^\+ Columns/ }).click();
  }

  /** Where a cell is on the screen, after opening its tab and scrolling to it. */
  async locate(address: string): Promise<{ x: number; y: number; width: number; height: number }> {
    const [cell, tab] = address.split("!").reverse();
    if (tab) await this.openTab(tab.replace(/^'|'$/g, ""));
    return this.page.evaluate(async (a1) => {
      const sheet = univerAPI.getActiveWorkbook().getActiveSheet();
      const range = sheet.getRange(a1);
      await univerAPI.executeCommand("sheet.command.scroll-to-cell", { range: range.getRange() });
      // Rows are fitted to their text when the page is idle.
      await new Promise((resolve) => requestAnimationFrame(() => requestIdleCallback(resolve)));
      const { x, y, width, height } = range.getCellRect();
      const { sheetViewStartRow, sheetViewStartColumn, offsetX, offsetY } = sheet.getScrollState();
      const { xSplit, ySplit } = sheet.getFreeze();
      const first = sheet.getRange(ySplit, xSplit).getCellRect();
      const shown = sheet.getRange(ySplit + sheetViewStartRow, xSplit + sheetViewStartColumn).getCellRect();
      const canvas = document.querySelector("#grid canvas[id^=univer-sheet-main-canvas]").getBoundingClientRect();
      return {
        x: canvas.x + x - (range.getColumn() < xSplit ? 0 : shown.x - first.x + offsetX),
        y: canvas.y + y - (range.getRow() < ySplit ? 0 : shown.y - first.y + offsetY),
        width,
        height,
      };
    }, cell);
  }

  /** Selects a cell by clicking near its left edge, clear of any checkbox or dropdown arrow. */
  async click(address: string, button: "left" | "right" = "left"): Promise<void> {
    const { x, y, height } = await this.locate(address);
    await this.page.mouse.click(x + 5, y + height / 2, { button });
  }

  /** Clicks until the cell is selected: on a page that has just loaded, rows can still move under the mouse. */
  async select(address: string): Promise<void> {
    const clicked = async () => {
      await this.click(address);
      return this.page.evaluate(() => univerAPI.getActiveWorkbook().getActiveRange()?.getA1Notation());
    };
    await expect.poll(clicked).toBe(address.split("!").at(-1));
  }

  async tick(address: string): Promise<void> {
    const { x, y, width, height } = await this.locate(address);
    await this.page.mouse.click(x + width / 2, y + height / 2);
  }

  async type(address: string, text: string): Promise<void> {
    await this.click(address);
    // All but the first character in one go, or autocomplete could open midway and take the Enter.
    await this.page.keyboard.type(text.slice(0, 1));
    if (text.length > 1) await this.page.keyboard.insertText(text.slice(1));
    await this.page.keyboard.press("Enter");
  }

  /** Picks from a cell's dropdown. */
  async choose(address: string, option: string): Promise<void> {
    const { x, y, width, height } = await this.locate(address);
    await this.page.mouse.click(x + width - 10, y + height / 2);
    await this.page.getByText(option, { exact: true }).click();
  }

  /** The note or error text that appears on pointing at a cell. */
  async remark(address: string): Promise<string> {
    const { x, y, width, height } = await this.locate(address);
    await this.page.mouse.move(1, 1);
    await this.page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
    await this.page.locator("#remark").waitFor();
    return this.page.locator("#remark").innerText();
  }

  /** Clicks through the add-on's menu: any submenus, then the item. It does not wait for the command: see `idle`. */
  async menu(...labels: string[]): Promise<void> {
    await this.page.locator("#menus button").first().click();
    for (const name of labels) await this.page.locator("#menus").getByRole("menuitem", { name, exact: true }).click();
  }

  /** Makes a new web app deployment by the clicks of the Deploy menu, and gives its address. */
  async deploy(): Promise<string> {
    await this.deployMenu("New deployment");
    await this.press("Select type");
    await this.press("Web app");
    await this.dialog.getByLabel("Who has access").selectOption("Anyone");
    return this.finishDeploying();
  }

  /** Gives the only deployment a new version by the clicks of the Deploy menu, and gives its address. */
  async redeploy(): Promise<string> {
    await this.deployMenu("Manage deployments");
    await this.press("Edit");
    await this.dialog.getByLabel("Version").selectOption("New version");
    return this.finishDeploying();
  }

  async deployMenu(name: "New deployment" | "Manage deployments"): Promise<void> {
    await this.page.locator("#deploy").getByRole("button", { name: "Deploy" }).click();
    await this.page.getByRole("menuitem", { name }).click();
  }

  /** Clicks Open as a player, and gives the window that opens and the script's frame in it. */
  async openAsPlayer(): Promise<{ page: Page; frame: Frame }> {
    const opened = this.page.waitForEvent("popup");
    await this.page.getByRole("button", { name: "Open as a player" }).click();
    const page = await opened;
    return { page, frame: await scriptFrame(page) };
  }

  /** Presses a button of the dialog that is up. */
  async press(name: string): Promise<void> {
    await this.dialog.getByRole("button", { name, exact: true }).click();
  }

  /** Presses a button of the alert that is up, and gives the alert's text. */
  async answer(button: string): Promise<string> {
    const text = await this.dialog.locator("p").innerText();
    await this.press(button);
    return text;
  }

  sidebar(): Promise<Frame> {
    return scriptFrame(this.page, "#sidebar iframe");
  }

  dialogFrame(): Promise<Frame> {
    return scriptFrame(this.page, "dialog.box iframe");
  }

  async screenshot(path: string): Promise<void> {
    await this.page.screenshot({ path });
  }

  private async finishDeploying(): Promise<string> {
    await this.press("Deploy");
    const done = this.dialog.filter({ hasText: "successfully" });
    const address = await done.getByLabel("Web app address").inputValue();
    await this.press("Done");
    await done.waitFor({ state: "detached" });
    return address;
  }
}
