import { describe, expect, it } from "vitest";
import * as meanings from "@/app/api/datasets/[id]/meanings/route";
import * as relations from "@/app/api/datasets/[id]/relations/route";
import * as verified from "@/app/api/datasets/[id]/verified/route";
import { getDataset, updateMeanings } from "@/lib/datasets/repository";
import { verifiedEntry } from "@/lib/datasets/verified";
import { analyse, refusal, tableOf } from "@/test/analysis";
import { callRoute } from "@/test/call-route";
import { shopDataset } from "@/test/query/shop";

const shop = await shopDataset();
const send = async (handler, { id }, body = undefined, path = "/") => {
  const reply = await callRoute(handler, { params: { id }, body, path });
  return { status: reply.status, ...(await reply.json()) };
};
const ref = (table, column) => ({ table, column });
const amount = ref("orders", "Amount");
const metric = (measure, name = "m") => ({ name, table: "orders", measure });

describe("PATCH meanings", () => {
  it("changes only what is sent", async () => {
    const descriptions = [{ ...amount, text: "Before tax" }];
    await send(meanings.PATCH, shop, { descriptions, shareResults: true });
    const reply = await send(meanings.PATCH, shop, { synonyms: [{ ...amount, word: "takings" }] });
    expect(reply.meanings).toMatchObject({ descriptions, shareResults: true, relations: shop.meanings.relations });
    const measures = [{ fn: "sum", column: "takings" }];
    expect((await analyse(await getDataset(shop.id), "query", { measures })).rows).toEqual([[36.5]]);
  });

  it.each([
    [{ descriptions: [{ ...ref("orders", "Nope"), text: "x" }] }, "meaning-no-column"],
    [{ sharedLabels: [ref("nope", "Name")] }, "meaning-no-column"],
    [
      {
        synonyms: [
          { ...amount, word: "Sum" },
          { ...ref("orders", "Units"), word: "sum" },
        ],
      },
      "meaning-twice",
    ],
    [{ synonyms: [{ ...amount, word: "units" }] }, "meaning-is-column"],
    [
      { defaultFilters: [{ table: "orders", filters: [{ column: "Name", op: "ne", value: "Nobody" }] }] },
      "meaning-no-value",
    ],
    [
      { metrics: [metric({ fn: "rate", filters: [{ column: "Name", op: "eq", value: "Nobody" }] })] },
      "meaning-no-value",
    ],
    [{ roles: [{ ...ref("orders", "Name"), role: "salary" }] }, "meaning-role-type"],
    [{ metrics: [metric({ fn: "sum", column: "Name" })] }, "needs-number-column"],
    [{ metrics: [metric({ fn: "metric", column: "m" })] }, "meaning-nested-metric"],
    [{ metrics: [metric({ fn: "count" }), metric({ fn: "count" }, "M")] }, "meaning-twice"],
    [
      { defaultFilters: [{ table: "orders", filters: [{ column: "Units", op: "gt", value: "many" }] }] },
      "value-of-wrong-type",
    ],
    [
      { defaultFilters: [{ table: "orders", filters: [{ column: "Name", op: "in", result: "r1" }] }] },
      "meaning-earlier-result",
    ],
    [{ defaultFilters: [{ table: "ORDERS", filters: [] }] }, "no-such-table"],
    [{ relations: [{ from: ref("countries", "Code"), to: ref("customers", "Country") }] }, "meaning-key-repeats"],
    [{ relations: [{ from: ref("orders", "Day"), to: ref("customers", "Id") }] }, "meaning-key-types"],
    [{ relations: [{ from: ref("orders", "Units"), to: ref("orders", "Customer") }] }, "meaning-key-repeats"],
    [{ verified: [] }, "bad-arguments"],
  ])("refuses %j and keeps what was stored", async (change, code) => {
    const before = (await getDataset(shop.id)).meanings;
    expect(await send(meanings.PATCH, shop, change)).toMatchObject({ status: 400, error: { code } });
    expect((await getDataset(shop.id)).meanings).toEqual(before);
  });

  it("lets an entry for a column that has gone stay beside a new one", async () => {
    const stale = { ...ref("orders", "Gone"), text: "old" };
    await updateMeanings(shop.id, () => ({ descriptions: [stale] }));
    expect((await send(meanings.PATCH, shop, { descriptions: [stale, { ...amount, text: "new" }] })).status).toBe(200);
  });
});

it("proposes keys from names and values, and none by chance or once confirmed", async () => {
  const { id } = await shopDataset();
  const unrelated = await updateMeanings(id, () => ({ relations: [] }));
  const { proposed } = await send(relations.GET, unrelated);
  expect(proposed).toEqual([
    { ...shop.meanings.relations[0], overlap: 2 / 3 },
    { ...shop.meanings.relations[1], overlap: 1 },
  ]);
  await send(meanings.PATCH, unrelated, { relations: proposed });
  expect((await send(relations.GET, unrelated)).proposed).toEqual([]);
});

it("lets the statistical tools use related tables and the default filter, and never count a row twice", async () => {
  const defaultFilters = [{ table: "orders", filters: [{ column: "Paid", op: "eq" as const, value: true }] }];
  const paid = await updateMeanings((await shopDataset()).id, () => ({ defaultFilters }));
  const change = { measure: { fn: "sum", column: "Amount" }, time: "Day", from: "2023", to: "2024", by: "Continent" };
  const { rows, codes } = await analyse(paid, "explain_change", change);
  expect(rows).toEqual([["Europe", 10.5, 5, -5.5]]);
  expect(codes).toContain("default-filter-applied");
  expect((await analyse(paid, "highlights", {})).summary).toContain("Paid is Yes");
  await expect(analyse(paid, "compare_groups", { column: "Credit", by: "Paid" })).rejects.toMatchObject(
    refusal("join-counts-twice", 400),
  );
});

it("keeps a verified answer's calls for the same question, until it is removed", async () => {
  const { id, call } = await analyse(shop, "query", { measures: [{ fn: "count" }] });
  await send(verified.POST, shop, { question: "Orders over 1.5?", resultIds: [id] });
  const stored = (await send(verified.POST, shop, { question: "orders  over 1.5", resultIds: [id] })).meanings;
  expect(stored.verified).toHaveLength(1);
  expect(verifiedEntry(stored, " ORDERS over 1.5？").calls).toEqual([call]);
  expect(verifiedEntry(stored, "orders over 15")).toBeUndefined();
  const other = await tableOf("a,b", [["x", 1]]);
  expect((await send(verified.POST, other, { question: "q", resultIds: [id] })).status).toBe(404);
  expect((await send(verified.DELETE, shop, undefined, "/?question=Orders+over+1.5")).meanings.verified).toEqual([]);
});
