// Actions that a GM has written, which read the order's Detail or Amount.

import { describe, expect, it } from "vitest";
import { NOT_ON_OFFER } from "../../src/knowledge/page/sentences.ts";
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

  it("is the order's when it is rolled at once, and has stakes only against an open row", () => {
    const { campaign, orgs, player } = withAction({ Score: "", Success: "Detail's Treasury -5" });
    rollAtOnce(campaign);
    const effects = [OAK, RATS].map((detail) => player.odds({ action: "Plot", detail }).odds.outcomes[0].effects);
    expect(effects).toEqual([["Oak's Treasury -5"], ["More that is not known"]]);
    player.order({ action: "Plot", detail: OAK });
    expect(orgs.get(OAK, "Treasury")).toBe(45);
  });

  it("follows a rename", () => {
    const { orgs, player } = withAction({ Success: 'Detail\'s Might -1; "They curse {Detail}"' });
    player.order({ action: "Plot", detail: OAK });
    orgs.type(OAK, "Name", "Elm");
    expect(player.actor().order.text).toBe("Plot (Elm), tier 2");
  });
});
