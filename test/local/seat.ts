import { expect } from "vitest";
import { WebSocket } from "ws";
import { SET_CELLS, UNIT } from "../../local/protocol.ts";

/** A page, reduced to its messages. */
export async function sit(url: string) {
  const socket = new WebSocket(url.replace("http", "ws"));
  const heard = [];
  socket.on("message", (data) => heard.push(JSON.parse(data)));
  await expect.poll(() => heard.some(({ type }) => type === "workbook")).toBe(true);
  const ask = async (message) => {
    const id = heard.length;
    const reply = () => heard.find((each) => each.type === "reply" && each.id === id);
    socket.send(JSON.stringify({ ...message, id }));
    await expect.poll(reply).toBeDefined();
    return reply();
  };
  const type = (text) => {
    const params = { unitId: UNIT, subUnitId: "0", cellValue: { 1: { 0: { v: text } } } };
    return ask({ type: "changes", seen: 1, mutations: [{ id: SET_CELLS, params }] });
  };
  return { ask, type };
}
