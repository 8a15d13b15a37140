import type { Campaign } from "./campaign.ts";
import type { VisitOptions } from "./sheet.ts";

export const ADDRESS = "https://script.google.com/macros/s/AKfy-test_1/exec";

const keyIn = (link: string) => new URL(link).searchParams.get("key");

/** The reply that a page is served with, or nothing for the page of a dead link. */
export function replyIn(html: string) {
  const [, reply] = /<body [^>]*data-reply="([^"]*)"/.exec(html) ?? [];
  return reply && JSON.parse(decodeURIComponent(reply));
}

/** Someone who has a link. It sends what the page would, and keeps all that comes back. */
export class Visitor {
  private static requests = 0;
  readonly received: string[] = [];

  constructor(
    readonly campaign: Campaign,
    readonly key: string,
  ) {}

  /** The same link, on a clone of the campaign. */
  in(campaign: Campaign) {
    return new Visitor(campaign, this.key);
  }

  load(options?: VisitOptions) {
    const run = this.campaign.sheet.visit({ key: this.key }, options);
    const html = (run.value as { html: string } | undefined)?.html ?? "";
    const reply = replyIn(html);
    this.received.push(JSON.stringify(reply));
    return { ...run, html, reply };
  }

  run(command: Record<string, unknown>, options?: VisitOptions) {
    // Time passes, so that the rate limit is met only by the test of it.
    this.campaign.sheet.now += 1_500;
    const run = this.campaign.sheet.callAsVisitor("pageRequest", [{ key: this.key, command }], options);
    this.received.push(JSON.stringify(run.value));
    return run;
  }

  // biome-ignore lint/suspicious/noExplicitAny: the reply is whatever JSON the built script sent
  ask(command: Record<string, unknown>, options?: VisitOptions): any {
    return this.run(command, options).value;
  }

  get page() {
    return this.ask({ type: "open" }).page;
  }

  actor(row?: string) {
    return this.ask({ type: "open", row }).page.actors.find(({ label }) => !row || label === row);
  }

  offer(action: string, row?: string) {
    return this.actor(row).offers.find((offer) => offer.action === action);
  }

  odds(order: Record<string, unknown>, row = this.actor().label) {
    return this.ask({ type: "odds", row, order }).prospect;
  }

  /** A command that changes something, for the current turn. */
  command(type: string, more: Record<string, unknown> = {}) {
    const { turn, actors } = this.page;
    return { type, id: `p${Visitor.requests++}`, turn, row: actors[0].label, ...more };
  }

  orderCommand(order: Record<string, unknown>, row = this.actor().label) {
    const { isAtOnce, odds } = this.odds(order, row);
    return this.command("order", { order, row, atOnce: isAtOnce && { success: odds?.success } });
  }

  order(order: Record<string, unknown>, row?: string) {
    return this.ask(this.orderCommand(order, row));
  }

  /** All the news, as one text. */
  get news() {
    const { news } = this.ask({ type: "open", turnsOfNews: 1000 }).page;
    const paragraphs = news.flatMap(({ organizations, clocks, rumours }) => [
      ...[...organizations, ...clocks].map(({ label, told, net }) => `${label}: ${told} ${net}`),
      ...rumours,
    ]);
    return paragraphs.join("\n");
  }
}

/** Gives the dialog the address, and returns the visitor who has its test link. */
export function testVisitor(campaign: Campaign) {
  return new Visitor(campaign, keyIn(campaign.ask({ type: "pagesAddress", address: ADDRESS }).pages.testLink));
}

/** Makes a row's link, as the GM would, passing the test first if need be. */
export function linkFor(campaign: Campaign, name: string) {
  if (campaign.ask({ type: "pages" }).pages.test !== "passed") {
    const tester = testVisitor(campaign);
    tester.load();
    tester.ask({ type: "test" });
  }
  const rowIn = (reply) => reply.pages.rows.find((each) => each.name === name);
  const { row } = rowIn(campaign.ask({ type: "pages" }));
  return new Visitor(campaign, keyIn(rowIn(campaign.ask({ type: "makeLink", row })).link));
}

export function rollAtOnce({ settings }: Campaign) {
  settings.type("Players roll", "Value", "At once");
}
