import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { JOIN_KINDS } from "@/lib/plan/plan";
import { datasetFromText } from "@/test/datasets";
import { nearly, query } from "@/test/query/ask";
import { formulas } from "@/test/query/random-formulas";
import { filters, of, record, tables, toCsv } from "@/test/query/random-plans";
import { aggregate, compare, filtered, groupBy, sum, tidy } from "@/test/query/row-by-row";

const SEED = Number(process.env.SEED ?? 1);
const TABLES = Number(process.env.TABLES ?? 2);

const byText = (rows) => {
  const text = (row) => JSON.stringify(row.map((cell) => (typeof cell === "number" ? tidy(cell).toFixed(5) : cell)));
  return rows.toSorted((a, b) => (text(a) < text(b) ? -1 : 1));
};

/** The rows of a step that groups by `keys`, with its figure under the name `as`. */
function grouped(rows, keys, measure) {
  return groupBy(rows, (row) => JSON.stringify(keys.map((key) => row[key]))).map((part, line) => ({
    line,
    ...Object.fromEntries(keys.map((key) => [key, part[0][key]])),
    [measure.as]: aggregate(part, measure),
  }));
}

function joined(left, right, kind, keys) {
  const meet = (a, b) => keys.every((key) => a[key] !== null && a[key] === b[key]);
  const matches = (row) => right.filter((other) => meet(row, other));
  if (kind === "semi" || kind === "anti") return left.filter((row) => matches(row).length > 0 === (kind === "semi"));
  const pairs = left.flatMap((row) => {
    const found = matches(row);
    return found.length > 0 || kind === "inner" ? found.map((other) => ({ ...other, ...row })) : [row];
  });
  return kind === "full" ? [...pairs, ...right.filter((other) => !left.some((row) => meet(row, other)))] : pairs;
}

const keys = of(["team"], ["units"], ["team", "paid"], ["day"]);
const figure = (as) => record({ fn: of("sum", "count", "max", "count_distinct"), column: of("price"), as: of(as) });
const step = (name, where, by, measure) => ({
  name,
  table: "random",
  filters: where,
  groupBy: by.map((column) => ({ column })),
  measures: [measure],
});

describe.each(fc.sample(tables, { seed: SEED, numRuns: TABLES }).map((table, index) => ({ table, index })))(
  "on random table $index, a row-by-row evaluation agrees with",
  async ({ table, index }) => {
    const dataset = await datasetFromText("random.csv", toCsv(table));
    /** `make` gives a plan and its rows, in any order. */
    const holds = (numRuns, inputs, make) =>
      fc.assert(
        fc.asyncProperty(fc.tuple(...inputs), async (values) => {
          const [plan, expected] = make(...values);
          const { rows } = await query(dataset, plan);
          expect(byText(rows), JSON.stringify(plan)).toEqual(nearly(byText(expected)));
        }),
        { seed: SEED * 1000 + index, numRuns },
      );

    test("formulas on each row", () =>
      holds(60, [fc.oneof(formulas.number, formulas.text, formulas.test)], ({ text, value }) => [
        { calculated: [{ name: "x", formula: text }], select: ["line", "x"] },
        table.map((row) => [row.line, value(row)]),
      ]));

    test("formulas over aggregates", () =>
      holds(25, [formulas.number, formulas.test, filters], (amount, condition, where) => {
        const formula = `sum(${amount.text}) / count(case when ${condition.text} then 1 end)`;
        const expected = groupBy(filtered(table, where), (row) => row.team).map((part) => {
          const amounts = part.map(amount.value).filter((value) => value !== null);
          const count = part.filter(condition.value).length;
          return [part[0].team, amounts.length > 0 && count > 0 ? sum(amounts) / count : null];
        });
        return [{ filters: where, groupBy: [{ column: "team" }], measures: [{ fn: "formula", formula }] }, expected];
      }));

    test("windows, which see the rows that pass the filters", () =>
      holds(15, [filters, of("sum", "lag", "row_number")], (where, fn) => {
        const rows = filtered(table, where);
        const formula = `${fn}(${fn === "row_number" ? "" : "units"}) over (partition by team order by line)`;
        const expected = rows.map((row) => {
          const upTo = rows.filter((other) => other.team === row.team && other.line <= row.line);
          const running = aggregate(upTo, { fn: "sum", column: "units" });
          return [row.line, { sum: running, lag: upTo.at(-2)?.units ?? null, row_number: upTo.length }[fn]];
        });
        return [{ calculated: [{ name: "x", formula }], filters: where, select: ["line", "x"] }, expected];
      }));

    test("an aggregate of a step's figures", () =>
      holds(
        30,
        [filters, keys, figure("a"), of("median", "avg", "count", "sum"), of("gt", "lte")],
        (where, by, inner, fn, op) => {
          const kept = grouped(filtered(table, where), by, inner).filter(({ a }) => a !== null && compare(a, op, 3));
          const outer = { fn, column: "a" };
          const plan = {
            steps: [step("one", where, by, inner)],
            filters: [{ column: "a", op, value: 3 }],
            measures: [outer],
          };
          return [plan, [[aggregate(kept, outer)]]];
        },
      ));

    test("two steps in every kind of join", () =>
      holds(
        50,
        [filters, filters, keys, figure("a"), figure("b"), of(...JOIN_KINDS)],
        (first, second, by, a, b, kind) => {
          const select = [...by, "a", ...(kind === "semi" || kind === "anti" ? [] : ["b"])];
          const plan = {
            steps: [step("one", first, by, a), step("two", second, by, b)],
            table: "one",
            join: [{ table: "two", kind, on: by.map((key) => ({ left: key, right: key })) }],
            select,
          };
          const rows = joined(
            grouped(filtered(table, first), by, a),
            grouped(filtered(table, second), by, b),
            kind,
            by,
          );
          return [plan, rows.map((row) => select.map((name) => row[name] ?? null))];
        },
      ));

    test("a table joined to a step on itself, with no row counted twice", () =>
      holds(25, [filters, keys, figure("b"), of("left", "inner", "semi", "anti")], (where, by, b, kind) => {
        const measures = [{ fn: "count" }, { fn: "sum", column: "price" }];
        const join = [{ table: "two", kind, on: by.map((key) => ({ left: key, right: key })) }];
        const rows = joined(table, grouped(filtered(table, where), by, b), kind, by);
        return [
          { steps: [step("two", where, by, b)], table: "random", join, measures },
          [measures.map((measure) => aggregate(rows, measure))],
        ];
      }));
  },
);
