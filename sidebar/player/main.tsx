import { render } from "preact";
import type { PageReply } from "../../src/commands/pages/contract.ts";
import { pageData } from "../page-data.ts";
import { PlayerApp } from "./app.tsx";
import { TestLink } from "./test-link.tsx";

const first: PageReply = JSON.parse(String(pageData("reply")));
const root = document.body.appendChild(document.createElement("div"));
render(first.isTest ? <TestLink first={first} /> : <PlayerApp first={first} />, root);
