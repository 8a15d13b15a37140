import { parse, type Token, tokTypes } from "acorn";

/** Acorn's types leave out a token's value. */
type Literal<Value> = Token & { value: Value };

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A Windows pipe or clipboard may garble all but ASCII, and esbuild does not escape regular expressions or comments. */
export function inAscii(code: string): string {
  return code.replace(/[\u007f-\uffff]/g, unicodeEscape);
}

function safeString(text: string): string {
  return inAscii(JSON.stringify(text)).replace(/[/<`]/g, unicodeEscape);
}

function safeLiteral(token: Token): string | undefined {
  if (token.type === tokTypes.string) return safeString((token as Literal<string>).value);
  if (token.type !== tokTypes.regexp) return undefined;
  const { pattern, flags } = (token as Literal<{ pattern: string; flags: string }>).value;
  // The space is for minified code such as `return/x/`.
  return ` new RegExp(${safeString(pattern)},"${flags}")`;
}

/**
 * Makes minified code safe to put in a page. HtmlService strips what looks like a comment even from strings and regular
 * expressions, and `<?`, `<!--`, `</script` and backticks also upset it or the browser.
 *
 * Regular expressions become `new RegExp` calls, and strings have `/`, `<` and backticks escaped. That leaves `/` and `<`
 * only as operators, where they cannot form those sequences. The code must have no comments or template literals.
 */
export function safeForHtmlService(code: string): string {
  const tokens: Token[] = [];
  // Only a full parse can always tell a regular expression from a division.
  parse(code, { ecmaVersion: 2019, onToken: tokens });
  let [safe, copied] = ["", 0];
  for (const token of tokens) {
    const literal = safeLiteral(token);
    if (literal === undefined) continue;
    safe += code.slice(copied, token.start) + literal;
    copied = token.end;
  }
  return safe + code.slice(copied);
}
