/**
 * Puts data on a page's body, as `data-` attributes whose keys must be in lower case. Spaces and the punctuation of JSON
 * are harmless there, and leaving them unescaped keeps the page small.
 */
export function pageWith(html: string, data: Readonly<Record<string, string>> = {}): GoogleAppsScript.HTML.HtmlOutput {
  const escaped = (text: string): string =>
    encodeURIComponent(text).replace(/%(20|2C|3A|5B|5D|7B|7D)/g, (code) => decodeURIComponent(code));
  const attributes = Object.entries(data).map(([key, value]) => `data-${key}="${escaped(value)}"`);
  return HtmlService.createHtmlOutput(html.replace("<body>", () => `<body ${attributes.join(" ")}>`));
}
