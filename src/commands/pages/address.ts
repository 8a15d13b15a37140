import { refuse } from "../../common/refusal.ts";

/** Google's addresses may have a Workspace domain or an account number before `/s/`. The other host is the local table. */
const WEB_APP =
  /^(https:\/\/script\.google\.com|http:\/\/(?:127\.0\.0\.1|localhost):\d+)(\/[\w./-]*s\/[\w-]+)\/(exec|dev)\/?(?:[?#].*)?$/;
const WHERE_IT_IS = "Choose Deploy > Manage deployments, and copy the URL under Web app, which ends in /exec.";

/** The address without any query, or a refusal that says where to find the right one. */
export function webAppAddress(typed: string): string {
  const text = typed.trim();
  const [, host, path = "", ending] = WEB_APP.exec(text) ?? [];
  // An account number means nothing in a player's browser.
  if (ending === "exec") return `${host}${path.replace(/\/u\/\d+(?=\/)/, "")}/exec`;
  if (ending === "dev") refuse(`That is the address of a test deployment, which only you can open. ${WHERE_IT_IS}`);
  if (/\/(home\/projects|d)\//.test(text))
    refuse(`That is the address of the editor, not of the web app. ${WHERE_IT_IS}`);
  return refuse(`That is not a web app's address. ${WHERE_IT_IS}`);
}
