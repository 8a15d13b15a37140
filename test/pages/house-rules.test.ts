// Actions that a GM has written, which read the order's Detail or Amount.

import { describe, expect, it } from "vitest";
import { NEEDS_MENDING, NOT_ON_OFFER } from "../../src/knowledge/page/sentences.ts";
import { rollAtOnce } from "../support/pages.ts";
import { MOTHS, OAK, OWLS, RATS, withAction } from "./table.ts";

describe("an action that is still to be filled in", () => {
  it.each([
    ['Amount at least 10 "A bribe is ten gold or more"', { amount: 10 }, { amount: 9 }],
    ['Detail is Might or Recon "Only those two"; Amount above 0', { detail: "Recon", amount: 1 }, { amount: 1 }],
    ["Target's Treasury below Amount", { target: OAK, amount: 51 }, { target: OAK, amount: 50 }],
  ])("is on offer although it needs %j", (Needs, allowed, refused) => {
    const { player } = withAction({ Success: "Loyalty +1", Needs });
    const { barred, targets = [OAK], chances } = player.offer("Plot");
    expect([barred, targets[0], chances[1][0]]).toEqual([undefined, OAK, 0.6]);
    expect([refused, allowed].map((parts) => player.order({ action: "Plot", ...parts }).message)).toEqual([
      undefined,
      "The order is given.",
    ]);
  });

  it("has no chance in the list if its check reads Amount", () => {
    const { player } = withAction({ Against: "5 + Amount/10", Success: "Loyalty +1" });
    expect([player.offer("Plot").chances, player.odds({ action: "Plot", amount: 150 }).odds.success]).toEqual([
      [[null]],
      0.2,
    ]);
  });
});

describe("a Detail that names a row", () => {
  it.each([
    "Detail's Might -1",
    "Add Detail to Enemies",
    "Take 5 Treasury from Detail",
    'Detail gets "Cursed"',
    "if Detail's Might above 0 then Might +1",
    'Learn "It has {Detail\'s Treasury} gold"',
  ])("in %j is chosen from the known rows", (Success) => {
    const { player } = withAction({ Success });
    expect(player.offer("Plot")).toMatchObject({ detail: { options: [OWLS, OAK, RATS] } });
    expect([MOTHS, "Wasp Nest", RATS].map((detail) => player.order({ action: "Plot", detail }).refusal)).toEqual([
      NOT_ON_OFFER,
      NOT_ON_OFFER,
      undefined,
    ]);
    expect(player.received.join()).not.toMatch(/7,?331|has to mend/);
  });

  it("is the order's when it is rolled at once, which only an open row allows", () => {
    const { campaign, orgs, player } = withAction({ Score: "", Success: "Detail's Treasury -5" });
    rollAtOnce(campaign);
    expect(player.odds({ action: "Plot", detail: OAK }).odds.outcomes[0].effects).toEqual(["Oak's Treasury -5"]);
    expect(player.odds({ action: "Plot", detail: RATS })).toEqual({});
    player.order({ action: "Plot", detail: OAK });
    expect(orgs.get(OAK, "Treasury")).toBe(45);
  });

  it("is chosen from rows, whatever their names hold, and not from those that have ended", () => {
    const { orgs, player } = withAction({ Success: "Detail's Might -1" });
    orgs.add(
      { Name: "Oak (inner circle)", Visibility: "Secret" },
      { Name: "Heat", Visibility: "Public" },
      { Name: "Ash", Loyalty: -5, Visibility: "Public" },
    );
    expect(player.offer("Plot").detail.options).toEqual([OWLS, OAK, RATS, "Heat"]);
  });

  it("is barred if no such row is known, and is a fault if two share the name", () => {
    expect(withAction({ Success: "Detail's Progress +1" }).player.offer("Plot").barred).toMatch(/nothing to choose/);
    const { orgs, player } = withAction({ Success: "Detail's Might -1" });
    orgs.add({ Name: RATS, Visibility: "Name only" });
    expect(player.order({ action: "Plot", detail: RATS }).refusal).toBe(NEEDS_MENDING);
  });

  it("can be rerolled after that row is renamed", () => {
    const { orgs, player } = withAction({ Success: "Detail's Might -1" });
    orgs.roll(OWLS, { Action: "Plot", Detail: OAK, Die: 2 });
    orgs.type(OAK, "Name", "Elm");
    expect(player.ask(player.command("sacrifice", { rolls: 1 })).message).toBe("Rolled again.");
  });

  it("follows a rename", () => {
    const { orgs, player } = withAction({ Success: 'Detail\'s Might -1; "They curse {Detail}"' });
    player.order({ action: "Plot", detail: OAK });
    orgs.type(OAK, "Name", "Elm");
    expect(player.actor().order.text).toBe("Plot (Elm), tier 2");
  });
});

describe("a Detail that is only words", () => {
  it.each([
    { Action: "Guard Detail", Success: '"They watch {Detail}"' },
    { Success: '"They note every detail of { Detail }"' },
    { Success: "Might +1", "Asks for": "Detail: whom, in some detail" },
  ])("stays as it was typed when a row of that name is renamed: %j", (action) => {
    const { orgs, player } = withAction(action);
    player.order({ action: action.Action ?? "Plot", detail: MOTHS });
    orgs.type(MOTHS, "Name", "Silk Court");
    expect(orgs.get(OWLS, "Detail")).toBe(MOTHS);
  });

  it("is not one that the GM has typed in place of a target", () => {
    const { orgs } = withAction({ Success: `Target's Might -1; "They strike at {Detail}"` });
    orgs.fill(RATS, { Action: "Plot", Detail: OAK });
    orgs.type(OAK, "Name", "Elm");
    expect(orgs.get(RATS, "Detail")).toBe("Elm");
  });
});
