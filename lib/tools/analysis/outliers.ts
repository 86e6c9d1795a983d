import type { Measure } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { type Field, requireNumber } from "@/lib/query/bind/field";
import { fieldOf } from "@/lib/query/bind/scope";
import { compile, rowsOf } from "@/lib/query/run";
import { PAGE_ROWS } from "@/lib/results/result";
import { anyOf, call, countRows, isSame } from "@/lib/tree/expr";
import { limit, select, sort } from "@/lib/tree/rel";
import { preparePlan } from "../query";
import { defineTool, type Run } from "../tool";
import { binsOf, distribution } from "./profile-column";
import { ownFields } from "./study/columns";
import { fieldColumn, figure } from "./study/present";
import { countingOnce, ownerOf, sameOnAllLines } from "./study/row-facts";
import { figuresOf } from "./study/select";
import {
  asDouble,
  cannotTell,
  columnName,
  type Findings,
  ownField,
  type Study,
  scopeInput,
  studyRun,
} from "./study/study";

/** Tukey's fences lie this many interquartile ranges outside the quartiles. */
const REACH = 1.5;

/** The rows, the values, and their two quartiles. */
function quartileMeasures(column: string): Measure[] {
  return [{ fn: "count" }, { fn: "count", column }, ...[25, 75].map((p): Measure => ({ fn: "percentile", column, p }))];
}

async function findOutliers(
  study: Study,
  field: Field,
  others: Field[],
  quartiles: Run,
): Promise<Omit<Findings, "chart">> {
  const { scope, population, context } = study;
  const measured = await quartiles(context);
  const [rows = 0, filled = 0, q1 = 0, q3 = 0] = measured.rows.flat().map(Number);
  if (filled < 4) throw cannotTell(msg("outliers-too-few", { column: field.name, filled }));
  // Rounded, so that binary noise can't put a value that lies on a fence outside it.
  const [low = 0, high = 0] = [q1 - REACH * (q3 - q1), q3 + REACH * (q3 - q1)].map((fence) =>
    Number(fence.toPrecision(14)),
  );
  const beyond = anyOf([call("lt", field, low), call("gt", field, high)]);
  const listed = [field, ...others];
  const distance = call("abs", call("subtract", asDouble(field), (low + high) / 2));
  const ties = (scope.base.position ? [scope.base.position] : listed).map((by) => ({ by }));
  const found = select(sort(population.rows(beyond), [{ by: distance, desc: true }, ...ties]), listed);
  const [[count = 0, below = 0], page] = await Promise.all([
    figuresOf(study, [countRows(), countRows(call("lt", field, low))], beyond),
    rowsOf(limit(found, PAGE_ROWS), context),
  ]);
  const value = (amount: number): ReturnType<typeof figure> => figure(amount, { ...field, type: "number" });
  const farthest = page[0]?.[0];
  return {
    columns: listed.map(fieldColumn),
    rows: page,
    rowCount: count,
    ...compile(found, context),
    population: population.wording(rows),
    summary: [
      msg("outliers-found", {
        column: field.name,
        below,
        above: count - below,
        low: value(low),
        high: value(high),
      }),
      ...(farthest === undefined ? [] : [msg("outliers-farthest", { value: figure(farthest, field) })]),
      msg("outliers-rule", { q1: value(q1), q3: value(q3) }),
    ],
    notes: [...measured.notes, ...(q1 === q3 && count > 0 ? [msg("outliers-no-spread")] : [])],
  };
}

export const outliers = defineTool({
  name: "outliers",
  description: "Rows with an unusual value in a number column.",
  arguments: [{ name: "column", type: "numberColumn", label: { en: "Column", zh: "列" } }],
  input: scopeInput.extend({ column: columnName }),
  async prepare({ column, ...args }, schema) {
    const scope = bindScope(schema, args, [column]);
    const field = ownField(scope, requireNumber(fieldOf(scope, column), "outliers"), "outliers");
    const others = ownFields(scope).filter((other) => !isSame(other, field));
    const rows = { ...args, table: scope.table.name };
    const quartiles = await preparePlan({ ...rows, measures: quartileMeasures(field.name) }, schema);
    return studyRun(scope, [field, ...others], async (lines) => {
      // An order is listed once, with what all its lines share.
      const [study, shown] = [countingOnce(lines, field), await sameOnAllLines(lines, ownerOf(field), others)];
      const [findings, drawing] = await Promise.all([
        findOutliers(study, field, shown, quartiles),
        distribution(rows, field, binsOf(field), schema, study.context),
      ]);
      return { ...findings, ...drawing, notes: [...findings.notes, ...drawing.notes] };
    });
  },
});
