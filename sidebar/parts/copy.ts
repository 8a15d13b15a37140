/** Copies a field's text, and says whether it could. Google's iframe does not always allow the Clipboard API. */
export function copyFrom(field: HTMLInputElement | HTMLTextAreaElement | null): boolean {
  field?.select();
  return document.execCommand("copy");
}
