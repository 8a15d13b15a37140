import { describe, expect, it } from "vitest";
import { setUp } from "../../support/campaign.ts";
import { rolled } from "../../support/result.ts";
import { lotus, swing } from "../../support/table.ts";

const USE = { Action: "Use Power", Amount: 5 };
const ADVANCE = { Action: "Advance" };
const many = (count, cells) => Array.from({ length: count }, (_, n) => ({ Name: `M${n}`, ...cells(n) }));

describe("bad input", () => {
  it.each([
    [[{ Organization: "Lotos" }], ADVANCE, /^Members!B2 .*did you mean "Lotus"/],
    [[{ Role: "Leader" }, { Name: "Fox", Role: "Leader" }], ADVANCE, /^Members!K2 and Members!K3 both lead/],
    [[{ Serves: "Fox" }, { Name: "Fox", Serves: "Mei" }], USE, /serve each other, in Members!L2 and Members!L3/],
    [[{ Serves: "Mei" }], USE, /^Members!L2 .*serve themselves/],
    [[{ Serves: "Gao" }], USE, /^Members!L2 .*no member of Lotus/],
    [[{ Role: "Subordinate" }], USE, /^Members!L2 is empty/],
    [[{ Role: "Leader", Serves: "Gao" }], USE, /^Members!L2 .*Members!K2 says Leader/],
    [[{}, {}], ADVANCE, /fits Members!A2 and Members!A3/],
    [[{ Power: 0 }], ADVANCE, /^Members!H2 holds 0/],
    [[{ Power: "" }], ADVANCE, /^Members!H2 is empty/],
    [[{ "Attribute rating": "" }], ADVANCE, /^Members!Q2 is empty/],
    [[{ Action: "Advanse" }], {}, /^Members!C2 .*did you mean "Advance"/],
  ])("%j names the cells, and blocks no other organization", (members, order, message) => {
    const table = lotus([...members, { Name: "Gao", Organization: "Crane" }], {}, [
      { Name: "Crane", "Final Power": 20 },
    ]);
    expect(table.refusal(order)).toMatch(message);
    expect(table.roll(ADVANCE, swing(0), "Gao").moved).toEqual({ Power: 1 });
  });

  it("in a subordinate's row does not block the master", () => {
    const table = lotus([{}, { Name: "Wren", Serves: "Mei", Power: "high" }]);
    expect(table.roll(ADVANCE, swing(-6)).moved).toEqual({ Power: -3 });
  });
});

describe("the limits", () => {
  it.each([
    ["partners", 20, (n) => lotus([{ Partnership: "K" }, ...many(n - 1, () => ({ Partnership: "K" }))])],
    ["subordinates", 50, (n) => lotus([{}, ...many(n, () => ({ Serves: "Mei" }))])],
    ["subordinates", 50, (n) => lotus([{}, ...many(n, (m) => ({ Serves: m < 2 ? "Mei" : `M${m % 2}` }))])],
    ["helpers", 20, (n) => lotus([{}, ...many(n, () => ({ Serves: "Mei", Action: "Help" }))])],
    [
      "organizations",
      20,
      (n) =>
        lotus(
          [{}, ...many(n - 1, (m) => ({ Name: "Mei", Organization: `M${m}` }))],
          {},
          many(n, () => ({ "Final Power": 9 })),
        ),
    ],
  ])("allow %s up to %i, and refuse more before the dice", (what, most, table) => {
    expect(table(most).roll(ADVANCE, () => 1).outcome).toBe("Success");
    expect(table(most + 1).refusal(ADVANCE)).toContain(`more than ${most} ${what}`);
  });

  it("leave room in one Log entry for the worst that the dice can do", () => {
    const ratings = { Organization: "The Iron Crane School", "Skill rating": 1, "Attribute rating": 1 };
    const name = (n) => `Sister of the Mountain ${n}`;
    const campaign = setUp(["Power"]);
    campaign.powerOrgs.add({ Name: ratings.Organization });
    campaign.members.add(
      ...many(20, (n) => ({ ...ratings, Name: name(n), Power: 13, Role: "Leader", Partnership: "K" })),
      ...many(50, (n) => ({
        ...ratings,
        Name: name(20 + n),
        Power: 12,
        Serves: name(0),
        Action: n < 20 ? "Help" : "",
      })),
    );
    expect(campaign.members.roll(2, { ...ADVANCE, Modifier: -500 })).toMatch(rolled("Setback"));
    expect(campaign.members.get(name(69), "Power")).toBe(9);
  });

  it("allow a chain of 10 masters", () => {
    const table = lotus(many(12, (n) => ({ Serves: n ? `M${n - 1}` : "" })));
    expect(table.roll(USE, swing(0), "M10").check?.total).toBe(1);
    expect(table.refusal(USE, "M11")).toContain("more than 10 masters");
  });
});
