import { render } from "preact";
import { AdoptDialog } from "./adopt/dialog.tsx";
import { App } from "./app.tsx";
import { pageData } from "./page-data.ts";

const tracker = pageData("tracker");
const root = document.body.appendChild(document.createElement("div"));
render(tracker ? <AdoptDialog tracker={JSON.parse(tracker)} /> : <App />, root);
