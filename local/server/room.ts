import type { WebSocket } from "ws";
import { PROTECTED, passes } from "../book/rights.ts";
import { type Edit, QUEUED_EDITS, type Request } from "../google/desk.ts";
import { isCallable } from "../google/plain.ts";
import { type Ask, type FunctionHelp, type Mutation, type OwnerAsk, SET_CELLS, type ToTable } from "../protocol.ts";
import { sheetNumber } from "../univer/places.ts";
import { reshapes } from "../univer/shifts.ts";
import type { UniverBook } from "../univer/univer-book.ts";
import { decodeCsv, openCsv } from "./csv.ts";
import { protectionsMet, watchEdit } from "./edits.ts";
import { playerLink } from "./player-link.ts";
import type { Runner } from "./runner.ts";
import { Seat } from "./seat.ts";
import { requireSound } from "./soundness.ts";
import type { WebApp } from "./web-app.ts";

const CROSSED = "Someone moved rows or columns just as you made that change, so it was not made. Please try again.";
const WARNING = "You're trying to edit part of this sheet that shouldn't be changed accidentally. Edit anyway?";

export const playerName = (number: number): string => `Player ${number}`;

/** The people at the table: it seats them, takes their changes and commands, and keeps their pages in step. */
export class Room {
  private readonly seats = new Set<Seat>();
  private readonly editEvents = new Map<Seat, Edit[]>();
  private readonly openTabs = new WeakMap<Seat, number>();
  private author?: Seat;

  constructor(
    private readonly book: UniverBook,
    private readonly runner: Runner,
    private readonly webApp: WebApp,
    private readonly about: { file: string; functions: FunctionHelp[] },
  ) {}

  /** `user` in the query is always granted, and `last` if nobody else has taken that name since. */
  join(socket: WebSocket, query: URLSearchParams): void {
    const { owner, editors } = this.book.facts();
    const names = [query.get("last"), owner, ...Array.from(this.seats, (_, index) => playerName(index + 2))];
    const free = names.find((name) => name && ![...this.seats].some((seat) => seat.user === name));
    const user = query.get("user")?.trim().slice(0, 40) || (free as string);
    if (!editors.includes(user)) this.book.setFacts({ editors: [...editors, user] });

    const seat = new Seat(user, socket, this.book);
    this.seats.add(seat);
    socket.on("close", () => this.seats.delete(seat));
    socket.on("error", () => socket.terminate());
    socket.on("message", (data) => this.receive(seat, String(data)).catch(() => socket.terminate()));
    seat.send({ type: "welcome", user, owner: user === owner, ...this.about });
    seat.sendWorkbook();
    void this.trigger(seat, { name: "onOpen", mode: "open", user });
  }

  /** The page that made a change has it already, but not what formulas derive from it. */
  broadcast(mutation: Mutation, derived?: boolean): void {
    for (const seat of this.seats) if (derived || seat !== this.author) seat.sendChange(mutation);
  }

  /** Whether people are at the table, and none of them has this tab open. */
  isOutOfSight(sheet: number): boolean {
    return this.seats.size > 0 && ![...this.seats].some((seat) => this.openTabs.get(seat) === sheet);
  }

  announce(title: string, message: string): void {
    console.error(`${title}: ${message}`);
    for (const seat of this.seats) seat.show({ toast: { title, message, seconds: -1 } });
  }

  private async receive(seat: Seat, text: string): Promise<void> {
    const message: ToTable = JSON.parse(text);
    if (message.type === "answer") return seat.answer(message.id, message.button);
    try {
      seat.send({ type: "reply", id: message.id, value: await this.serve(seat, message) });
    } catch (error) {
      if (message.type === "changes") seat.sendWorkbook();
      seat.send({ type: "reply", id: message.id, error: (error as Error).message });
    }
  }

  private async serve(seat: Seat, ask: Ask): Promise<unknown> {
    if (ask.type === "csv") {
      const text = await decodeCsv(Buffer.from(ask.base64, "base64"));
      return seat.select(openCsv(this.book, seat.user, ask.name, text));
    }
    if (ask.type === "openTab") return void this.openTabs.set(seat, sheetNumber(ask.sheet));
    if (ask.type === "changes") return this.change(seat, ask.seen, ask.mutations);
    if (ask.type !== "run") return this.serveOwner(seat, ask);
    if (!ask.isFromMenu && !isCallable(ask.name)) throw new Error(`Script function not found: ${ask.name}`);
    seat.noteSelection(ask.selection);
    const request: Request = { name: ask.name, args: ask.args, mode: "command", user: seat.user };
    const { value, error } = await this.runner.run(request, seat);
    if (error !== undefined) throw new Error(error);
    return value;
  }

  private serveOwner(seat: Seat, ask: OwnerAsk): unknown {
    if (seat.user !== this.book.facts().owner) throw new Error("Only the owner can deploy the script.");
    const { deployments } = this.webApp;
    switch (ask.type) {
      case "deployments":
        return deployments.list();
      case "deploy":
        return deployments.create();
      case "redeploy":
        return deployments.update(ask.deployment);
      case "playerLink":
        return playerLink(this.runner, this.webApp);
    }
  }

  private async change(seat: Seat, seen: number, mutations: Mutation[]): Promise<void> {
    requireSound(mutations, this.book.sheets());
    const met = mutations.flatMap((mutation) => protectionsMet(this.book, mutation));
    if (!met.every((protection) => passes(this.book.facts(), protection, seat.user))) throw new Error(PROTECTED);
    if (met.some(({ warningOnly }) => warningOnly)) {
      const answer = await seat.alert({ title: "Heads up!", prompt: WARNING, buttons: ["OK", "CANCEL"] });
      if (answer !== "OK") return seat.sendWorkbook();
    }
    const missed = seat.missed(seen, mutations);
    if (missed === "reshape") throw new Error(CROSSED);

    const edit = watchEdit(this.book, mutations, () => {
      this.author = seat;
      try {
        for (const { id, params } of mutations) {
          if (!this.book.engine.api.syncExecuteCommand(id, params)) throw new Error("That change could not be made.");
        }
      } finally {
        this.author = undefined;
      }
      // The page applied what it missed after its own change, and the table before it: put them in the same order.
      if (missed === "change" && mutations.every(({ id }) => id === SET_CELLS)) {
        for (const mutation of mutations) seat.sendChange(mutation);
      } else if (missed === "workbook" || (missed && mutations.some(reshapes))) seat.sendWorkbook();
    });
    if (edit) void this.fire(seat, edit);
  }

  private async fire(seat: Seat, edit: Edit): Promise<void> {
    const waiting = this.editEvents.get(seat);
    if (waiting) return void (waiting.length < QUEUED_EDITS && waiting.push(edit));
    const queue = [edit];
    this.editEvents.set(seat, queue);
    for (let next = queue.shift(); next; next = queue.shift()) {
      await this.trigger(seat, { name: "onEdit", edit: next, mode: "edit", user: seat.user });
    }
    this.editEvents.delete(seat);
  }

  /** As on Google, a trigger that fails tells nobody at the sheet. */
  private async trigger(seat: Seat, request: Request): Promise<void> {
    const { error, stack } = await this.runner.run(request, seat);
    if (error !== undefined) console.error(`${request.name} failed: ${stack ?? error}`);
  }
}
