import type { Menu } from "../google/desk.ts";
import { element } from "./dom.ts";

/** Opens the menus on the way to an element and closes all others. */
function openPathTo(target: Node | null): void {
  for (const branch of document.querySelectorAll(".menus .branch")) {
    const [button, list] = branch.children as unknown as [HTMLElement, HTMLElement];
    list.hidden = !branch.contains(target);
    button.ariaExpanded = String(!list.hidden);
  }
}

function branch(menu: Menu, choose: (name: string) => void, nested: boolean): HTMLElement {
  const items = menu.items.map((item) => {
    if (item === "separator") return element("hr");
    if ("items" in item) return branch(item, choose, true);
    const onclick = (): void => {
      openPathTo(null);
      choose(item.run);
    };
    return element("button", { role: "menuitem", onclick }, item.label);
  });
  const list = element("div", { role: "menu", ariaLabel: menu.label, hidden: true }, ...items);
  const button = element("button", { role: nested ? "menuitem" : null, ariaHasPopup: "menu" }, menu.label);
  button.onclick = () => openPathTo(nested || list.hidden ? button : null);
  list.onpointerover = ({ target }) => target !== list && openPathTo(target as Node);
  return element("div", { className: "branch" }, button, list);
}

export function showMenu(bar: HTMLElement, menu: Menu, choose: (name: string) => void): void {
  [...bar.children].find((each) => each.firstChild?.textContent === menu.label)?.remove();
  bar.append(branch(menu, choose, false));
}

function moveByKey(bar: HTMLElement, event: KeyboardEvent): void {
  event.stopPropagation();
  const shown = [...bar.querySelectorAll("button")].filter((button) => button.offsetParent);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) shown.at((shown.indexOf(event.target as HTMLButtonElement) + step) % shown.length)?.focus();
  if (event.key !== "Escape") return;
  openPathTo(null);
  shown[0]?.focus();
}

const bars = [...document.querySelectorAll<HTMLElement>(".menus")];
const isInBar = (target: EventTarget | null): boolean => bars.some((bar) => bar.contains(target as Node));

document.addEventListener("pointerdown", ({ target }) => isInBar(target) || openPathTo(null), true);
window.addEventListener("blur", () => openPathTo(null));
for (const bar of bars) bar.addEventListener("keydown", (event) => moveByKey(bar, event));
