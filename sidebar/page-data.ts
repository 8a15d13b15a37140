/** A value that the server put on the page's body, as `data-name`. */
export function pageData(name: string): string | undefined {
  const value = document.body.dataset[name];
  return value && decodeURIComponent(value);
}
