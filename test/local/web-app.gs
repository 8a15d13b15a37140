// biome-ignore-all lint/correctness/noUnusedVariables: Apps Script calls these functions by name.

// Follows fixture.gs in one script. It has a web app, and the doors that Open as a player goes through.

const EDITION = "first";
const SECRET = "a secret & more";

const kept_ = () => PropertiesService.getScriptProperties();

function edition() {
  return EDITION;
}

function doGet(e) {
  const { fail, key, bare } = e.parameter;
  if (fail) throw new Error(fail);
  if (key === "test") kept_().setProperty("loaded", "yes");
  const output = HtmlService.createHtmlOutput(`<html lang="en"><head><title>Inner</title>
    <meta name="viewport" content="width=500"></head><body><h1>The ${EDITION} edition</h1>
    <pre style="white-space: pre-wrap">${JSON.stringify(e)}</pre><output></output>
    <script>document.querySelector("output").textContent = "It ran"</script></body></html>`);
  return bare ? output : output.setTitle("A </title> page").addMetaTag("viewport", "width=device-width");
}

function showLink(address) {
  const html = `<a target="_blank" href="${address}">Open</a><input value="${address}">
    <button onclick="document.querySelector('input').select(); document.execCommand('copy')">Copy</button>`;
  const ui = SpreadsheetApp.getUi();
  ui.showSidebar(HtmlService.createHtmlOutput(html.replaceAll('exec"', 'exec?from=sidebar"')).setTitle("Side"));
  ui.showModalDialog(HtmlService.createHtmlOutput(html), "Box");
}

function showPlayerPages_() {
  const ui = SpreadsheetApp.getUi();
  if (kept_().getProperty("refuse") === "dialog") return ui.alert("Fixture", "No dialog.", ui.ButtonSet.OK);
  ui.showModalDialog(HtmlService.createHtmlOutput(`<body class="a" data-secret="${encodeURIComponent(SECRET)}">`), "");
}

function sidebarRequest({ secret, command }) {
  const kept = kept_();
  if (secret !== SECRET) return { refusal: "Wrong secret." };
  if (kept.getProperty("refuse") === command.type) return { refusal: `No ${command.type}.` };
  if (command.type === "pagesAddress") kept.setProperty("address", command.address);
  if (command.type === "makeLink") {
    if (!kept.getProperty("tested")) return { refusal: "Test the address first." };
    kept.setProperty(`key ${command.row.id}`, `${command.row.name}-${Utilities.getUuid()}`);
  }
  const linkTo = (key) => (key ? `${kept.getProperty("address")}?key=${key}` : undefined);
  const rows = ["Cedar", "Alder"].map((name, id) => ({
    row: { table: "Data", id, name },
    link: linkTo(kept.getProperty(`key ${id}`)),
  }));
  return { pages: { testLink: linkTo("test"), rows: kept.getProperty("refuse") === "rows" ? [] : rows } };
}

function pageRequest({ key, command }) {
  if (kept_().getProperty("refuse") === "test") return { refusal: "No test." };
  if (key === "test" && command.type === "test" && kept_().getProperty("loaded")) kept_().setProperty("tested", "yes");
  return {};
}
