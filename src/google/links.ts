import { Links } from "../store/links.ts";
import { logErrors } from "./log-errors.ts";
import { GoogleProperties } from "./properties.ts";

/** Defined by the build: the version, and a hash of the rest of the script. */
declare function build_(): string;

export function readLinks(properties = new GoogleProperties()): Links {
  return new Links(properties, build_());
}

/** For a run of the code that is in the file, which a web app's may not be. It closes the pages of any other code. */
export function linksOfPastedScript(properties?: GoogleProperties): Links {
  const links = readLinks(properties);
  logErrors(() => links.notePasted());
  return links;
}
