import { render } from "preact";
import { AdoptDialog } from "./adopt/dialog.tsx";
import { App } from "./app.tsx";
import { LinksDialog } from "./links/dialog.tsx";
import { pageData } from "./page-data.ts";

const [tracker, pages] = [pageData("tracker"), pageData("pages")];
const root = document.body.appendChild(document.createElement("div"));
if (tracker) render(<AdoptDialog tracker={JSON.parse(tracker)} />, root);
else if (pages) render(<LinksDialog first={JSON.parse(pages)} />, root);
else render(<App />, root);
