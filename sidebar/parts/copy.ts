/** Copies a field's text, and says whether it could. Google's frames may be refused the Clipboard API. */
export function copyFrom(field: HTMLInputElement | HTMLTextAreaElement | null): boolean {
  field?.select();
  return document.execCommand("copy");
}
