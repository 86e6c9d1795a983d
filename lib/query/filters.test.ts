import { describe, expect, test } from "vitest";
import { keepSynonym, updateMeanings } from "@/lib/datasets/repository";
import { datasetFromText } from "@/test/datasets";
import { noteCodes, query } from "@/test/query/ask";

const STAFF = `Name,Team,Sex,Active,Pay,Hired,Seen
Ann,IT,F,Yes,10,2023-12-31,2024-03-15 23:59:59
Bo,it,M,Yes,20,2024-01-15,2024-03-15 00:00:00
Cy,ＩＴ,M,No,30,2024-02-29,2024-03-16 00:00:00
Di,Finance,F,No,40,2024-03-01,
Ed,,M,Yes,,2024-03-10,2024-03-14 12:00:00
`;
const staff = await datasetFromText("staff.csv", STAFF);

const names = async (filters, dataset = staff, more = {}) =>
  (await query(dataset, { select: ["Name"], filters, ...more })).rows.join();
const is = (column, value, op = "eq") => ({ column, op, value });

describe("values", () => {
  test("match whatever their case, width and outer spaces, and say so", async () => {
    const result = await query(staff, { select: ["name"], filters: [is("team", " It ")] });
    expect(result.rows.join()).toBe("Ann,Bo,Cy");
    expect(noteCodes(result)).toContain("value-read-as");
  });

  test("a clicked value is taken letter for letter", async () => {
    expect(await names([{ ...is("Team", "it"), key: {} }])).toBe("Bo");
  });

  test("yes/no and gender words work in both languages", async () => {
    expect(await names([is("Sex", "女"), is("Active", "否")])).toBe("Di");
    expect(await names([is("Sex", "men"), is("Active", true)])).toBe("Bo,Ed");
  });

  test("a size is not a gender", async () => {
    const shirts = await datasetFromText("shirts.csv", "Name,Size,Price\na,S,1\nb,M,2\nc,L,3\n");
    await expect(names([is("Size", "male")], shirts)).rejects.toHaveProperty("choice");
  });

  test.each(["eq", "ne"])("an unknown one is asked about under %s, and the pick is kept", async (op) => {
    const own = await datasetFromText("staff.csv", STAFF);
    const { choice } = await names([is("Team", "Finanse", op)], own).catch((error) => error);
    expect(choice.options[0].synonym).toEqual({ table: "staff", column: "Team", word: "Finanse", value: "Finance" });
    const told = await keepSynonym(own.id, choice.options[0].synonym);
    expect(await names([is("Team", "finanse", op)], told)).toBe(op === "eq" ? "Di" : "Ann,Bo,Cy,Ed");
  });

  test("are looked up where the profile can't list them all", async () => {
    const lines = Array.from({ length: 3000 }, (_, at) => `Customer ${at},${at}`);
    const many = await datasetFromText(
      "many.csv",
      ["Name,Pay", ...lines, "CUSTOMER 2999,1", "Ｚoë O'Neil,2"].join("\n"),
    );
    expect(await names([is("Name", "customer 2999")], many)).toBe("Customer 2999,CUSTOMER 2999");
    expect(await names([is("Name", "zoë o'neil")], many)).toBe("Ｚoë O'Neil");
    const { choice } = await names([is("Name", "Custmer 2871")], many).catch((error) => error);
    expect(choice.options[0].synonym.value).toBe("Customer 2871");
  });
});

describe("periods", () => {
  test.each([
    ["latest_month", "Di,Ed"],
    ["previous_month", "Cy"],
    ["last_3_months", "Bo,Cy,Di,Ed"],
    ["year_to_date", "Bo,Cy,Di,Ed"],
    ["previous_year", "Ann"],
    ["2024-Q1", "Bo,Cy,Di,Ed"],
    ["2023-H2", "Ann"],
    ["2024-W09", "Cy,Di"],
    ["2024年2月", "Cy"],
  ])("%s", async (period, expected) => {
    expect(await names([is("Hired", period, "period")])).toBe(expected);
  });

  test("a symbolic one is shown, with a warning when it is unfinished", async () => {
    const days = Array.from(
      { length: 40 },
      (_, at) => `${new Date(Date.UTC(2024, 1, 1 + at)).toISOString().slice(0, 10)},1`,
    );
    const daily = await datasetFromText("daily.csv", ["Day,Sold", ...days].join("\n"));
    const result = await query(daily, {
      filters: [is("Day", "latest_month", "period")],
      measures: [{ fn: "sum", column: "Sold" }],
    });
    expect(result.summary).toBe("Total Sold in Mar 2024 came to 11.");
    expect(noteCodes(result)).toEqual(["period-from-data", "last-period-unfinished"]);
  });

  test("an upper bound takes in its whole day, unless it has a time", async () => {
    expect(await names([is("Seen", "2024-03-15", "lte")])).toBe("Ann,Bo,Ed");
    expect(await names([is("Seen", "2024-03-15 00:00", "lte")])).toBe("Bo,Ed");
  });

  test("an empty one gives the range that is covered", async () => {
    const { notes } = await query(staff, { filters: [is("Hired", 2030)], groupBy: [{ column: "Team" }] });
    expect(notes[0].message).toBe("Hired runs from 2023-12-31 to 2024-03-10 in this data.");
  });

  test("a weekday, and the latest of a column of years", async () => {
    expect(await names([{ column: "Hired", part: "weekday", op: "in", values: [6, 7] }])).toBe("Ann,Ed");
    const yearly = await datasetFromText("yearly.csv", "Name,Year\na,2021\nb,2022\nc,2023\n");
    expect(await names([is("Year", "last_2_years", "period")], yearly)).toBe("b,c");
  });
});

describe("other filters", () => {
  test("an aggregate is taken over the rows that pass the others, but not over clicked ones", async () => {
    const above = { column: "Pay", op: "gte", aggregate: "avg" };
    expect(await names([above, is("Team", "IT")])).toBe("Bo,Cy");
    expect(await names([above, { ...is("Team", "it"), key: {} }])).toBe("");
  });

  test("an earlier result gives its top row, or all that are not in it", async () => {
    const { id } = await query(staff, {
      groupBy: [{ column: "Sex" }],
      measures: [{ fn: "avg", column: "Pay" }],
      filters: [is("Pay", 10, "gt")],
    });
    expect(await names([{ column: "Sex", op: "in", result: id, top: 1 }])).toBe("Ann,Di");
    const rich = await query(staff, { filters: [is("Pay", 20, "gt")] });
    expect(await names([{ column: "Team", op: "not_in", result: rich.id }])).toBe("Ann,Bo,Ed");
    const best = await query(staff, {
      groupBy: [{ column: "Hired", grain: "month" }],
      sort: [{ desc: true }],
      limit: 1,
    });
    expect(await names([{ column: "Hired", op: "eq", result: best.id }])).toBe("Di,Ed");
  });

  test("an earlier result counts past its first page", async () => {
    const lines = Array.from({ length: 1500 }, (_, at) => `c${at},${at}`);
    const many = await datasetFromText("many.csv", ["Name,Pay", ...lines].join("\n"));
    const { id } = await query(many, { filters: [is("Pay", 1498, "lt")] });
    expect(await names([{ column: "Name", op: "not_in", result: id }], many)).toBe("c1498,c1499");
  });

  test("the default filter is applied and shown, and gives way only when asked to", async () => {
    const { id } = await datasetFromText("staff.csv", STAFF);
    const current = await updateMeanings(id, () => ({
      defaultFilters: [{ table: "staff", filters: [is("Sex", "M")] }],
    }));
    const result = await query(current, { measures: [{ fn: "count" }] });
    expect(result.summary).toBe("3 employees.");
    expect(noteCodes(result)).toEqual(["default-filter-applied"]);
    expect(await names([is("Sex", "F")], current)).toBe("Ann,Di");
    expect(await names([{ ...is("Sex", "F"), narrows: true }], current)).toBe("");
    expect(await names([], current, { allRows: true })).toBe("Ann,Bo,Cy,Di,Ed");
  });
});
