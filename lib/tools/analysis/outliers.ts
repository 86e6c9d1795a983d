import { quoteName } from "@/lib/engines/sql-text";
import type { Measure } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { type Field, requireNumber } from "@/lib/query/scope/field";
import { bindScope, positionSql } from "@/lib/query/scope/scope";
import { PAGE_ROWS } from "@/lib/results/result";
import { preparePlan } from "../query";
import { defineTool, type Run } from "../tool";
import { binsOf, distribution } from "./profile-column";
import { ownFields } from "./study/columns";
import { fieldColumn, figure } from "./study/present";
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

/** The rows, the values, and their two quartiles. As a plan, they get its shortcuts on a large file. */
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
  const beyond = `(${field.sql} < ${low} or ${field.sql} > ${high})`;
  const listed = [field, ...others];
  const ties = positionSql(scope) ?? listed.map((_, at) => at + 1).join(", ");
  const sql = `select ${listed.map(({ sql, name }) => `${sql} as ${quoteName(name)}`).join(", ")}
${population.source(beyond)}
order by abs(${asDouble(field)} - (${(low + high) / 2})) desc, ${ties}`;
  const [[count = 0, below = 0], page] = await Promise.all([
    figuresOf(study, ["count(*)", `count(*) filter (where ${field.sql} < ${low})`], beyond),
    context.engine.run(`${sql}\nlimit ${PAGE_ROWS}`, context.signal),
  ]);
  const value = (amount: number): ReturnType<typeof figure> => figure(amount, { ...field, type: "number" });
  const farthest = page.rows[0]?.[0];
  return {
    columns: listed.map(fieldColumn),
    rows: page.rows,
    rowCount: count,
    sql,
    summary: [
      msg("outliers-found", {
        column: field.name,
        below,
        above: count - below,
        low: value(low),
        high: value(high),
        rows: population.wording(rows),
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
  input: scopeInput.extend({ column: columnName }),
  prepare({ column, ...args }, schema) {
    const scope = bindScope(schema, args, [column]);
    const field = ownField(scope, requireNumber(scope.field(column), "outliers"), "outliers");
    const others = ownFields(scope).filter(({ sql }) => sql !== field.sql);
    const rows = { ...args, table: scope.table.name };
    const quartiles = preparePlan({ ...rows, measures: quartileMeasures(field.name) }, schema);
    return studyRun(scope, async (study) => {
      const [findings, drawing] = await Promise.all([
        findOutliers(study, field, others, quartiles),
        distribution(rows, binsOf(field), schema, study.context),
      ]);
      return { ...findings, ...drawing, notes: [...findings.notes, ...drawing.notes] };
    });
  },
});
