import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { type WebSocket, WebSocketServer } from "ws";
import { PAGE } from "../paths.ts";

const TYPES: Record<string, string> = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

export interface Reply {
  status: number;
  type: string;
  body: string | Buffer;
}

export interface Routes {
  script: string;
  /** Answers for the web app, whose addresses start with /macros/. */
  visit(request: IncomingMessage): Promise<Reply>;
  connect(socket: WebSocket, query: URLSearchParams): void;
}

const text = (status: number, body: string): Reply => ({ status, type: "text/plain", body });

/**
 * Any site can aim a request at 127.0.0.1, or point a name of its own there. Only the table's pages are served, and
 * not the frames in them, whose origin is "null".
 */
function isOwn({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  return hosts.includes(host ?? "") && (origin === undefined || origin === `http://${host}`);
}

/** Listens on the first of these ports that can be had, or fails as the last one did. */
export async function listen([wanted, ...others]: number[]): Promise<{ server: Server; port: number }> {
  const server = createServer();
  try {
    await once(server.listen(wanted, "127.0.0.1"), "listening");
    return { server, port: (server.address() as AddressInfo).port };
  } catch (error) {
    if (others.length === 0) throw error;
    return listen(others);
  }
}

/** Answers requests until the function that it returns is called, which hangs up on everyone. */
export function route(server: Server, { script, visit, connect }: Routes): () => void {
  const files = new Map(readdirSync(PAGE).map((name) => [`/${name}`, join(PAGE, name)]));
  files.set("/", join(PAGE, "index.html"));

  const answer = async (request: IncomingMessage): Promise<Reply> => {
    const [path = ""] = (request.url ?? "").split("?");
    const file = files.get(path);
    if (!isOwn(request)) return text(403, "This table answers only its own page.");
    if (path === "/script") return text(200, script);
    if (path.startsWith("/macros/")) return visit(request);
    if (file) return { status: 200, type: TYPES[extname(file)] ?? "text/plain", body: readFileSync(file) };
    return text(404, "Not found.");
  };
  server.on("request", async (request, response) => {
    const { status, type, body } = await answer(request).catch((error: Error) => text(500, error.message));
    response.writeHead(status, {
      "content-type": `${type}; charset=utf-8`,
      "content-security-policy": "frame-ancestors 'none'",
      "cross-origin-resource-policy": "same-origin",
      "x-content-type-options": "nosniff",
      "cache-control": "no-cache",
    });
    response.end(body);
  });

  const sockets = new WebSocketServer({ server, verifyClient: ({ req }, admit) => admit(isOwn(req), 403) });
  sockets.on("connection", (socket, request) => connect(socket, new URLSearchParams(request.url?.split("?")[1])));
  return () => {
    for (const socket of sockets.clients) socket.terminate();
    server.close();
    server.closeAllConnections();
  };
}
