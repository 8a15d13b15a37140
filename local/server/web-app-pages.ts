import type { Html } from "../google/desk.ts";

const STYLE = `
html, body { height: 100%; margin: 0 }
body { display: flex; flex-direction: column; color: #1f1f1f; font: 16px/1.5 Arial, sans-serif }
header { padding: 4px 8px; background: #e8f0fe; font-size: 12px; text-align: center }
main { flex: 1; min-height: 0 }
iframe { display: block; width: 100%; height: 100%; border: 0 }
.unseen { position: absolute; margin: 0; clip-path: inset(50%) }
.error { padding: 24px; overflow-wrap: anywhere; white-space: pre-wrap }
.error h1 { font-size: 22px; font-weight: normal }`;

const escaped = (text: string): string => String(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function outerPage({ title, meta = {} }: Pick<Html, "title" | "meta">, body: string): string {
  const tags = Object.entries(meta).map(([name, content]) => `<meta name="${name}" content="${escaped(content)}">`);
  return `<!doctype html><html lang="en"><head><meta charset="utf-8">${tags.join("")}
<title>${escaped(title)}</title><link rel="icon" href="data:,"><style>${STYLE}</style></head><body>${body}</body></html>`;
}

/** The banner, and the script's page as data for visitor.js to put in a frame. Only the title and `meta` get out of it. */
export function wrapperPage(page: Html): string {
  const title = page.title || "Web app";
  const framed = JSON.stringify({ html: page.html, title }).replaceAll("<", "\\u003c");
  return outerPage(
    { title, meta: page.meta },
    `<header>This application was created by a Google Apps Script user</header>
<main id="app"><h1 class="unseen">${escaped(title)}</h1></main>
<script id="page" type="application/json">${framed}</script><script type="module" src="/visitor.js"></script>`,
  );
}

export function errorPage(title: string, message: string): string {
  return outerPage(
    { title, meta: { viewport: "width=device-width, initial-scale=1" } },
    `<header>Apps Script, as the local table imitates it</header>
<main class="error"><h1>${escaped(title)}</h1><p>${escaped(message)}</p></main>`,
  );
}
