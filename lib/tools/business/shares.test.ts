import { describe, expect, test } from "vitest";
import { count, groupBy, range, sumOf, unique } from "@/lib/base/lists";
import { asked, csv, onBoard, rounded } from "@/test/business";
import { datasetFromText } from "@/test/datasets";
import { drill, follow } from "@/test/drill";
import { call, noteCodes } from "@/test/query/ask";

// Pareto, baskets, funnels and gaps, each against a count by hand.

const lines = range(400).map((at) => ({
  order: `O${Math.floor(at / 3)}`,
  region: Math.floor(at / 3) % 2 ? "East" : "West",
  product: ["Apple", "Bread", "Cheese", "Dates", "Eggs", "Figs", "Gin"][(at * at + (at >> 3)) % 7],
  sales: 1 + ((at * 37) % 50),
}));
const shop = await datasetFromText(
  "shop.csv",
  csv(
    "Order ID,Region,Product,Sales",
    lines.map((one) => Object.values(one)),
  ),
);
const amount = (rows) => sumOf(rows, ({ sales }) => sales);

describe("pareto", () => {
  function ranked(rows) {
    let soFar = 0;
    return groupBy(rows, ({ product }) => product)
      .sort((a, b) => amount(b) - amount(a))
      .map((own) => {
        const [before, share] = [soFar, amount(own) / amount(rows)];
        soFar += share;
        return [own[0].product, amount(own), share, soFar, before < 0.8 ? "A" : before < 0.95 ? "B" : "C"];
      });
  }
  const by = ["Product"];

  test("shares, classes and the fewest that reach 80%", async () => {
    const expected = ranked(lines);
    const few = expected.filter((row) => row[4] === "A");
    expect(rounded((await call(shop, "pareto", { by })).rows)).toEqual(rounded(expected));
    expect(rounded((await call(shop, "pareto", { by, view: "top" })).rows)).toEqual(rounded(few));
    const { rows, summary } = await call(shop, "pareto", { by, view: "count" });
    expect(rounded(rows)).toEqual(rounded([[few.length, few.length / 7, sumOf(few, (row) => row[1]), few.at(-1)[3]]]));
    expect(summary).toMatch(new RegExp(`^${few.length} of 7 products`));
  });

  test("a share that is reached exactly takes no more", async () => {
    const even = await datasetFromText("even.csv", "Item,Sales\na,0.7\nb,0.1\nc,0.1\nd,0.1\n,5");
    expect((await call(even, "pareto", { by: ["Item"], view: "count" })).rows[0][0]).toBe(2);
  });

  test("refuses an average, and a total that is a loss", async () => {
    await expect(call(shop, "pareto", { by, measure: { fn: "avg", column: "Sales" } })).rejects.toMatchObject({
      status: 400,
    });
    const loss = await datasetFromText("loss.csv", "Item,Profit\na,5\nb,-9");
    await expect(call(loss, "pareto", { by: ["Item"] })).rejects.toMatchObject({ detail: { code: "pareto-no-total" } });
  });

  test("follows a board, and drills down", async () => {
    const { rows } = await onBoard(shop, "pareto", { by }, { categories: [{ column: "Region", values: ["East"] }] });
    expect(rounded(rows)).toEqual(rounded(ranked(lines.filter(({ region }) => region === "East"))));
    const result = await call(shop, "pareto", { by });
    const ways = await drill(shop, result, result.rows[0], 1);
    expect((await follow(shop, ways.rows[0].call)).rowCount).toBe(
      count(lines, ({ product }) => product === result.rows[0][0]),
    );
  });
});

describe("baskets", () => {
  const baskets = groupBy(lines, ({ order }) => order).map((own) => own.map(({ product }) => product));
  const holding = (...items) => count(baskets, (basket) => items.every((item) => basket.includes(item)));
  const products = unique(baskets.flat()).sort();
  const pair = (a, b) => [
    a,
    b,
    holding(a, b),
    holding(a, b) / baskets.length,
    holding(a, b) / holding(a),
    (holding(a, b) * baskets.length) / holding(a) / holding(b),
  ];

  test("each pair once, and an item once in a basket", async () => {
    const expected = products.flatMap((a) => products.filter((b) => a < b && holding(a, b)).map((b) => pair(a, b)));
    const result = await call(shop, "baskets", { item: "Product", limit: 100 });
    expect(rounded(result.rows).sort()).toEqual(rounded(expected).sort());
    expect(result.summary).toContain(`in ${Math.max(...expected.map((row) => row[2]))} orders`);
    expect((await drill(shop, result, result.rows[0], 2)).rows).not.toEqual([]);
  });

  test("what goes with one item", async () => {
    const expected = products.filter((b) => b !== "Eggs" && holding("Eggs", b)).map((b) => pair("Eggs", b));
    expect(rounded((await call(shop, "baskets", { item: "Product", with: "eggs" })).rows).sort()).toEqual(
      rounded(expected).sort(),
    );
  });
});

const STAGES = ["visit", "cart", "buy"];
const events = range(500).map((at) => ({
  time: new Date(Date.UTC(2024, 0, 1, (at * 131) % 997)).toISOString().slice(0, 19),
  user: `u${(at * 7) % 90}`,
  device: at % 7 < 3 ? "Phone" : "Desk",
  event: ["visit", "cart", "visit", "buy", "cart", "visit", "help"][(at * at + (at >> 2)) % 7],
}));
const site = await datasetFromText(
  "site.csv",
  csv(
    "Time,User ID,Device,Event",
    events.map((one) => Object.values(one)),
  ),
);

describe("funnel", () => {
  const journeys = groupBy(
    events.toSorted((a, b) => a.time.localeCompare(b.time)),
    ({ user }) => user,
  );
  const depth = (journey) => journey.reduce((far, { event }) => far + Number(event === STAGES[far]), 0);
  function funnel(depths) {
    const reached = STAGES.map((_, at) => count(depths, (far) => far > at));
    return STAGES.map((stage, at) => [
      at + 1,
      stage,
      reached[at],
      at ? reached[at] / reached[at - 1] : null,
      reached[at] / reached[0],
    ]);
  }
  const args = { column: "Event", stages: STAGES };

  test("counts those who took each step after the one before", async () => {
    const result = await call(site, "funnel", args);
    expect(rounded(result.rows)).toEqual(rounded(funnel(journeys.map(depth))));
    const ways = await drill(site, result, result.rows[2], 2);
    const { rows } = await follow(site, ways.rows[0].call);
    expect(unique(rows.map(([, user]) => user))).toHaveLength(result.rows[2][2]);
  });

  test("or in any order", async () => {
    const depths = journeys.map((journey) =>
      [...STAGES, ""].findIndex((stage) => !journey.map(({ event }) => event).includes(stage)),
    );
    expect(depths).not.toEqual(journeys.map(depth));
    expect(rounded((await call(site, "funnel", { ...args, counting: "any_order" })).rows)).toEqual(
      rounded(funnel(depths)),
    );
  });

  test("each stays in the group in which they began", async () => {
    const began = (journey) => journey.find(({ event }) => event === "visit")?.device;
    const expected = ["Desk", "Phone"].flatMap((device) =>
      funnel(journeys.filter((one) => began(one) === device).map(depth)).map((row) => [device, ...row]),
    );
    expect(rounded((await call(site, "funnel", { ...args, groupBy: [{ column: "Device" }] })).rows)).toEqual(
      rounded(expected),
    );
  });

  test("a deal at one stage has passed those before, whose order must be said", async () => {
    const deals = await datasetFromText("deals.csv", "Deal ID,Stage\nd1,Won\nd2,Lead\nd3,Demo\nd4,Won\nd5,Lead");
    const { args } = await asked(deals, "Funnel from Lead to Demo to Won");
    expect((await call(deals, "funnel", args)).rows.map((row) => row[2])).toEqual([5, 3, 2]);
    await expect(call(deals, "funnel", { column: "Stage" })).rejects.toMatchObject({
      detail: { code: "funnel-needs-stages" },
    });
  });

  test("a table that has done the counting", async () => {
    const counted = await datasetFromText("counted.csv", "Step,Users\nSeen,200\nTried,50\nPaid,10");
    expect((await call(counted, "funnel", { column: "Step" })).summary).toMatch(
      /^5% get from Seen to Paid: 10 of 200\./,
    );
  });
});

const people = range(90).map((at) => ({
  id: at,
  gender: at % 3 ? "M" : "F",
  level: at % 40 ? `L${at % 2}` : "L9",
  salary: 500 + ((at * 37) % 200) + (at % 3 ? 0 : 60),
}));
const staff = await datasetFromText(
  "staff.csv",
  csv(
    "Staff ID,Gender,Level,Salary",
    people.map((one) => Object.values(one)),
  ),
);

test("a pay gap is a share of men's pay, also where women earn more", async () => {
  function gap(rows) {
    const [women, men] = ["F", "M"].map((one) => rows.filter(({ gender }) => gender === one));
    const [a, b] = [women, men].map((own) => sumOf(own, ({ salary }) => salary) / own.length);
    return [a, b, b - a, (b - a) / b, women.length, men.length];
  }
  const result = await call(staff, "group_gap", {
    measure: { fn: "avg", column: "Salary" },
    column: "Gender",
    groupBy: [{ column: "Level" }],
  });
  expect(rounded(result.rows).sort()).toEqual(
    rounded(groupBy(people, ({ level }) => level).map((own) => [own[0].level, ...gap(own)])).sort(),
  );
  expect(rounded([result.totals])).toEqual(rounded([[null, ...gap(people)]]));
  expect(result.summary).toMatch(/^The average Salary for F is [\d.]+% higher than for M/);
  expect(noteCodes(result)).toContain("small-groups");
});

test.each(
  [
    [shop, ["How many products make up 90% of sales?"], "pareto", { by: ["Product"], share: 0.9, view: "count" }],
    [shop, ["哪些产品贡献了一半的销售额"], "pareto", { share: 0.5, view: "top" }],
    [shop, ["ABC analysis of products", "only East"], "pareto", { view: "classes", filters: [{ value: "East" }] }],
    [shop, ["Which products are bought together?"], "baskets", { item: "Product", basket: "Order ID" }],
    [shop, ["和Eggs一起买的产品"], "baskets", { with: "Eggs" }],
    [
      site,
      ["conversion from cart to buy", "by device"],
      "funnel",
      { stages: ["cart", "buy"], groupBy: [{ column: "Device" }] },
    ],
    [site, ["从visit到buy的转化率"], "funnel", { stages: ["visit", "buy"] }],
    [
      staff,
      ["Gender pay gap by level", "median instead"],
      "group_gap",
      { measure: { fn: "median" }, groupBy: [{ column: "Level" }] },
    ],
    [staff, ["男女工资差距"], "group_gap", { column: "Gender", measure: { fn: "avg", column: "Salary" } }],
    [staff, ["Gender pay gap controlling for level"], "compare_groups", { by: "Gender", control: ["Level"] }],
  ].map(([dataset, ...rest]) => [...rest, dataset]),
)("%j", async (questions, tool, args, dataset) => {
  expect(await asked(dataset, ...questions)).toMatchObject({ tool, args });
});
