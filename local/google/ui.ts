import type { Button, Html, Menu } from "./desk.ts";
import type { Execution } from "./execution.ts";
import { oneOf, service, unwrap } from "./service.ts";

const BUTTON_SETS = { OK: ["OK"], YES_NO: ["YES", "NO"] } satisfies Record<string, Button[]>;

const named = (...names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, name]));

function menuHandle(run: Execution, title: string): object {
  const menu: Menu = { label: title, items: [] };
  const add = (item: Menu["items"][number]): void => void menu.items.push(item);
  return service(
    run,
    "Menu",
    {
      addItem: ["menu", (label: string, name: string) => add({ label, run: name })],
      addSeparator: ["menu", () => add("separator")],
      addSubMenu: ["menu", (inner: object) => add(unwrap<Menu>(inner, "Menu"))],
      addToUi: ["menu", () => run.desk.show({ menu })],
    },
    { data: menu },
  );
}

export function uiHandle(run: Execution): object {
  const { desk } = run;
  const alert = (title: string, prompt: string, set: unknown): Button => {
    const buttons = BUTTON_SETS[oneOf(set, "OK", "YES_NO")];
    // Google suspends the script while the alert is up, and a lock does not survive that.
    desk.releaseLock();
    return desk.alert({ title: String(title), prompt: String(prompt), buttons });
  };
  const page = (output: object): Html => ({ ...unwrap<Html>(output, "HtmlOutput") });
  return service(
    run,
    "Ui",
    {
      createMenu: ["menu", (title: string) => menuHandle(run, title)],
      alert: ["dialog", alert],
      showSidebar: ["dialog", (output: object) => desk.show({ sidebar: page(output) })],
      showModalDialog: ["dialog", (output: object, title: string) => desk.show({ dialog: { ...page(output), title } })],
    },
    {
      constants: { ButtonSet: named(...Object.keys(BUTTON_SETS)), Button: named("YES", "NO") },
    },
  );
}

export function htmlService(run: Execution): object {
  const createHtmlOutput = (html: string): object => {
    const page: Html = { html, title: "", width: 500, height: 300 };
    const set = (change: Partial<Html>): void => void Object.assign(page, change);
    return service(
      run,
      "HtmlOutput",
      {
        setTitle: ["handle", (title: string) => set({ title })],
        addMetaTag: [
          "handle",
          (name: string, content: string) => set({ meta: { ...page.meta, [oneOf(name, "viewport")]: content } }),
        ],
        setWidth: ["handle", (width: number) => set({ width })],
        setHeight: ["handle", (height: number) => set({ height })],
      },
      { data: page },
    );
  };
  return service(run, "HtmlService", { createHtmlOutput: ["handle", createHtmlOutput] });
}
