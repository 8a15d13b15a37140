import type { Html } from "../google/desk.ts";
import { isCallable, isPlain } from "../google/plain.ts";
import { element } from "./dom.ts";

export type RunScript = (name: string, args: unknown[]) => Promise<unknown>;

/** Defines google.script inside a frame. It is sent as text, so it may use only its arguments. */
function bridge(plain: typeof isPlain, callable: typeof isCallable): void {
  type Handler = (result: unknown) => void;
  const runner = (success?: Handler, failure: Handler = console.error): object => {
    const call = (name: string, args: unknown[]): void => {
      if (!plain(args)) throw new TypeError(`Failed due to illegal value in the arguments of ${name}`);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => ("error" in data ? failure(new Error(data.error)) : success?.(data.value));
      parent.postMessage({ name, args }, "*", [port2]);
    };
    const get = (_: object, name: string): unknown => {
      if (name === "withSuccessHandler") return (handler: Handler) => runner(handler, failure);
      if (name === "withFailureHandler") return (handler: Handler) => runner(success, handler);
      return callable(name) ? (...args: unknown[]) => call(name, args) : undefined;
    };
    return new Proxy({}, { get });
  };
  const host = { close: () => parent.postMessage("close", "*") };
  Object.assign(window, { google: { script: { run: runner(), host } } });
}

const hosted = new WeakMap<object, { run: RunScript; close(): void }>();

window.addEventListener("message", ({ source, data, ports: [reply] }) => {
  const frame = [...document.querySelectorAll("iframe")].find((each) => each.contentWindow === source);
  const host = frame && hosted.get(frame);
  if (data === "close") return host?.close();
  host?.run(data.name, data.args).then(
    (value) => reply?.postMessage({ value: value ?? null }),
    (error: Error) => reply?.postMessage({ error: error.message }),
  );
});

/** As on Google, the frame is of another origin than the page around it, and reaches it only through the bridge. */
export function sandboxed(
  { html, title }: Pick<Html, "html" | "title">,
  run: RunScript,
  close: () => void,
): HTMLIFrameElement {
  const frame = element("iframe", { title, allow: "clipboard-write *" });
  frame.sandbox.add("allow-scripts", "allow-forms", "allow-modals", "allow-popups", "allow-downloads");
  // Otherwise a link would open in the sandbox too, where a web app's calls are refused.
  frame.sandbox.add("allow-popups-to-escape-sandbox");
  frame.srcdoc = `<!doctype html><script>(${bridge})(${isPlain}, ${isCallable})</script>${html}`;
  hosted.set(frame, { run, close });
  return frame;
}
