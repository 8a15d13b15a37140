import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { openTable } from "../support/browser-table.ts";
import { webAppScript } from "./fixture.ts";
import { sit } from "./seat.ts";

async function send(url, { body = undefined, headers = {} } = {}) {
  const sent = request(url, { method: body === undefined ? "GET" : "POST", headers, agent: false }).end(body);
  const [response] = await once(sent, "response");
  return { status: response.statusCode, body: await text(response) };
}

const callback = (address) => address.replace(/exec$/, "callback");
const call = async (address, name, ...args) =>
  JSON.parse((await send(callback(address), { body: JSON.stringify({ name, args }) })).body);
const keep = (table, key, value) =>
  table.run("script", [`PropertiesService.getScriptProperties().setProperty("${key}", "${value}")`]);

it("keeps a deployment's address and script across a restart with another script, until it is updated", async () => {
  const first = await openTable({ script: webAppScript() });
  const address = first.deploy();
  expect(address).toMatch(new RegExp(`^${first.url}macros/s/[\\w-]{32}/exec$`));
  expect([first.deploy(), first.redeploy()]).toEqual([address, address]);
  await first.close();
  expect(readFileSync(first.file, "utf8")).not.toMatch("doGet");
  expect(readdirSync(`${first.file}.versions`)).toHaveLength(1);

  const second = await openTable({ script: webAppScript("second"), file: first.file });
  expect([await second.run("edition"), await call(address, "edition")]).toEqual(["second", { value: "first" }]);
  expect((await second.visit()).html).toMatch("first edition");
  expect(second.redeploy()).toBe(address);
  expect((await send(address)).body).toMatch("second edition");
  expect(await second.callAsVisitor("edition")).toBe("second");
});

it("moves off the port of its links when that is busy, says so, and goes back afterwards", async () => {
  const script = webAppScript();
  const { file, url, deploy, close } = await openTable({ script });
  deploy();
  await close();
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { port } = new URL(url);
  const other = await openTable({ script, port: Number(port) });
  const moved = await openTable({ script, file });
  expect(await call(moved.deploy(), "edition")).toEqual({ value: "first" });
  expect(warn.mock.calls).toEqual([[expect.stringContaining(`links name port ${port}`)]]);
  await Promise.all([other.close(), moved.close()]);
  expect((await openTable({ script, file })).url).toBe(url);
});

it("says so when a version's script is lost, and takes a path in its place for damage", async () => {
  const script = webAppScript();
  const table = await openTable({ script });
  const address = table.deploy();
  rmSync(`${table.file}.versions`, { recursive: true });
  expect((await send(address)).body).toMatch("Deploy a new version");
  expect((await send(table.redeploy())).body).toMatch("first edition");
  await table.close();
  writeFileSync(table.file, readFileSync(table.file, "utf8").replace('"script":"', '"script":"../'));
  await expect(openTable({ script, file: table.file })).rejects.toThrow("damaged");
});

it("answers /dev, a wrong address, a script that throws and other sites with an error", async () => {
  const address = (await openTable({ script: webAppScript() })).deploy();
  const body = JSON.stringify({ name: "edition", args: [] });
  for (const [url, options, status, said] of [
    [address.replace(/exec$/, "dev"), {}, 403, "You need access"],
    [address.replace("/s/", "/s/x"), {}, 404, "unable to open"],
    [callback(address).replace("/s/", "/s/x"), { body }, 404, "unable to open"],
    [`${address}?sid=1`, {}, 405, "unable to open"],
    [`${address}?fail=It+<b>broke`, {}, 500, "It &#60;b&#62;broke"],
    [address, { headers: { host: "other.test" } }, 403, "only its own page"],
    [callback(address), { body, headers: { origin: "null" } }, 403, "only its own page"],
    [callback(address), { body: "{" }, 400, "not a call"],
    [callback(address), { body: '{"name":"edition"}' }, 400, "not a call"],
    [callback(address), { body: "", headers: { "content-length": 2 ** 20 + 1 } }, 413, "too large"],
    [callback(address), { body, headers: { "transfer-encoding": "chunked" } }, 413, "too large"],
  ]) {
    expect(await send(url, options), url).toEqual({ status, body: expect.stringContaining(said) });
  }
});

it("lets a visitor call public functions alone, with plain JSON and no UI", async () => {
  const address = (await openTable({ script: webAppScript() })).deploy();
  expect(await call(address, "script", "return input", { a: [1, null] })).toEqual({ value: { a: [1, null] } });
  expect(await call(address, "script", "")).toEqual({ value: null });
  for (const name of ["hidden_", "eval", "constructor", "absent"]) {
    expect(await call(address, name, "hidden_()")).toEqual({ error: `Script function not found: ${name}` });
  }
  expect((await call(address, "script", "return new Date()")).error).toMatch("not plain JSON");
  expect((await call(address, "openSidebar")).error).toMatch("permission");
});

it("runs ten visitors side by side, under the same lock as the menu, and saves what they write", async () => {
  const table = await openTable({ script: webAppScript() });
  // Nobody gets past the loop until all have arrived, and none of their properties may be lost.
  const add = `const kept = PropertiesService.getScriptProperties(), until = Date.now() + 30000;
    kept.setProperty(input, "here");
    while (Object.keys(kept.getProperties()).length < 12 && Date.now() < until) Utilities.sleep(20);
    for (let n = 0; n < 5; n++) kept.setProperty(input + " " + n, "here");
    if (Date.now() >= until || !LockService.getScriptLock().tryLock(30000)) throw new Error("Alone");
    const cell = sheet.getRange("B2"), before = cell.getValue();
    Utilities.sleep(50);
    cell.setValue(before + 1)`;
  const visits = Array.from({ length: 10 }, (_, n) => call(table.deploy(), "script", add, `visitor ${n}`));
  await Promise.all([...visits, table.run("script", [add, "GM"]), table.run("script", [add, "GM again"])]);
  const saved = () => JSON.parse(readFileSync(table.file, "utf8"));
  await expect.poll(() => saved().workbook.sheets[0].cellData[1][1].v).toBe(15);
  expect(Object.keys(saved().facts.scriptProperties)).toHaveLength(72);
});

it("refuses the thirty-first visit at once, and takes visits again afterwards", async () => {
  const table = await openTable({ script: webAppScript() });
  const visits = await Promise.allSettled(Array.from({ length: 31 }, () => table.callAsVisitor("edition")));
  expect(visits.map(({ value, reason }) => value ?? reason.message)).toEqual([
    ...Array(30).fill("first"),
    expect.stringContaining("Too many"),
  ]);
  expect(await table.callAsVisitor("edition")).toBe("first");
});

it("lets only the owner deploy", async () => {
  const table = await openTable({ script: webAppScript() });
  const player = await sit(`${table.url}?user=Ana`);
  for (const type of ["deployments", "deploy", "redeploy", "playerLink"]) {
    expect((await player.ask({ type })).error).toMatch("Only the owner");
  }
});

it("makes one player's link, prefers a row that has one, and updates a deployment that is behind", async () => {
  const first = await openTable({ script: webAppScript() });
  const gm = await sit(first.url);
  const { value: link } = await gm.ask({ type: "playerLink" });
  expect(link).toMatch(`${first.deploy()}?key=Cedar-`);
  expect((await gm.ask({ type: "playerLink" })).value).toBe(link);
  expect((await gm.ask({ type: "deployments" })).value).toMatchObject([{ version: 1 }]);
  await keep(first, "key 0", "");
  await keep(first, "key 1", "Alder");
  await first.close();

  const second = await openTable({ script: webAppScript("second"), file: first.file });
  expect((await (await sit(second.url)).ask({ type: "playerLink" })).value).toBe(link.replace(/Cedar.*/, "Alder"));
  expect(await second.callAsVisitor("edition")).toBe("second");
});

it("passes on a refusal from any step towards a player's link", async () => {
  const table = await openTable({ script: webAppScript() });
  const gm = await sit(table.url);
  for (const step of ["dialog", "pagesAddress", "test", "makeLink"]) {
    await keep(table, "refuse", step);
    expect((await gm.ask({ type: "playerLink" })).error).toBe(`No ${step}.`);
  }
  await keep(table, "refuse", "rows");
  expect((await gm.ask({ type: "playerLink" })).error).toMatch("no row to play");
});
