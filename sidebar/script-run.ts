type Runner = Record<"sidebarRequest" | "pageRequest", (request: unknown) => void> & {
  withSuccessHandler(handler: (reply: never) => void): Runner;
  withFailureHandler(handler: (error: Error) => void): Runner;
};

declare const google: { script: { run: Runner; host: { close(): void } } };

export function runOnServer<Reply>(name: "sidebarRequest" | "pageRequest", request: object): Promise<Reply> {
  // Only plain JSON can be sent, so strip `undefined`.
  const plain = JSON.parse(JSON.stringify(request));
  return new Promise((resolve, reject) =>
    google.script.run.withSuccessHandler(resolve).withFailureHandler(reject)[name](plain),
  );
}

export function closeDialog(): void {
  google.script.host.close();
}

export function newRequestId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}
