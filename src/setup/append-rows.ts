export { appendRows } from "../store/append-rows.ts";
