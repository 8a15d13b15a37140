import type { DeploymentInfo } from "../protocol.ts";
import type { Connection } from "./connection.ts";
import { copyButton, openDialog, showAlert, showProblem } from "./dialogs.ts";
import { byId, element } from "./dom.ts";
import { showMenu } from "./menu.ts";

type Ask = Connection["ask"];

const NEW_VERSION = "New version";
const ONLY_IMITATED = "Players' pages need Execute as: Me, and Who has access: Anyone. The local table has no others.";

const choice = (...options: string[]): HTMLSelectElement =>
  element("select", {}, ...options.map((text) => element("option", {}, text)));

function field(name: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = name;
  return element("label", { className: "field" }, name, control);
}

function addressField({ address }: DeploymentInfo): HTMLElement {
  const input = element("input", { value: address, readOnly: true, onfocus: () => input.select() });
  const copy = copyButton("Copy", () => address);
  return element("div", { className: "line" }, field("Web app address", input), copy);
}

/** Makes the change, and replaces the dialog with one that shows the address. */
async function deployFrom(dialog: HTMLDialogElement, change: Promise<unknown>): Promise<void> {
  dialog.close();
  const deployment = (await change) as DeploymentInfo;
  const done = element("button", { className: "primary", autofocus: true, onclick: () => shown.close() }, "Done");
  const shown = openDialog(
    dialog.ariaLabel ?? "",
    element("p", {}, `Deployment successfully updated.\nVersion ${deployment.version}`),
    addressField(deployment),
    element("footer", {}, done),
  );
}

function newDeployment(ask: Ask): void {
  const executeAs = choice("Me", "User accessing the web app");
  // Google's default, which the GM has to change there too.
  const access = choice("Only myself", "Anyone with Google account", "Anyone");
  const problem = element("p", { role: "alert", className: "problem" });
  const settings = element("div", { hidden: true }, field("Execute as", executeAs), field("Who has access", access));
  const deploy = element("button", { className: "primary", disabled: true }, "Deploy");
  const gear = element("button", { className: "plain", ariaLabel: "Select type" }, "Select type ⚙");
  const webApp = element("button", { className: "plain", hidden: true }, "Web app");
  const type = element("div", { className: "line" }, gear, webApp);

  gear.onclick = () => {
    webApp.hidden = false;
    webApp.focus();
  };
  webApp.onclick = () => {
    type.replaceWith(element("h3", {}, "Web app"));
    settings.hidden = deploy.disabled = false;
    executeAs.focus();
  };
  deploy.onclick = () => {
    if (executeAs.value !== "Me" || access.value !== "Anyone") problem.textContent = ONLY_IMITATED;
    else deployFrom(dialog, ask({ type: "deploy" })).catch(showProblem);
  };
  const dialog = openDialog("New deployment", type, settings, problem, element("footer", {}, deploy));
}

function editor(deployment: DeploymentInfo, update: () => void): HTMLElement {
  const version = Object.assign(choice(`Version ${deployment.version}`, NEW_VERSION), { disabled: true });
  const edit = element("button", { className: "plain" }, "Edit");
  const deploy = element("button", { className: "primary", disabled: true, onclick: update }, "Deploy");
  edit.onclick = () => {
    version.disabled = false;
    version.focus();
  };
  version.onchange = () => {
    deploy.disabled = version.value !== NEW_VERSION;
  };
  const controls = element("div", { className: "line" }, field("Version", version), edit, deploy);
  return element("section", {}, addressField(deployment), controls);
}

async function manageDeployments(ask: Ask): Promise<void> {
  const title = "Manage deployments";
  const deployments = (await ask({ type: "deployments" })) as DeploymentInfo[];
  if (deployments.length === 0) {
    return void showAlert({ title, prompt: "There are none yet. Choose Deploy > New deployment.", buttons: ["OK"] });
  }
  const update = ({ id }: DeploymentInfo): void =>
    void deployFrom(dialog, ask({ type: "redeploy", deployment: id })).catch(showProblem);
  const dialog = openDialog(title, ...deployments.map((each) => editor(each, () => update(each))));
}

/** Stands in for the script editor's Deploy menu, with the same clicks. */
export function showDeployMenu(ask: Ask): void {
  const items = [
    { label: "New deployment", run: "new" },
    { label: "Manage deployments", run: "manage" },
  ];
  const bar = byId("deploy");
  bar.hidden = false;
  showMenu(bar, { label: "Deploy", items }, (name) =>
    name === "new" ? newDeployment(ask) : void manageDeployments(ask).catch(showProblem),
  );
}
