export const LINES_IN_A_DIALOG = 15;

export function bullets(lines: readonly string[]): string {
  const more = lines.length - LINES_IN_A_DIALOG;
  return [...lines.slice(0, LINES_IN_A_DIALOG), ...(more > 0 ? [`and ${more} more`] : [])]
    .map((line) => `• ${line}`)
    .join("\n");
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
