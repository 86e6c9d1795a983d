import type { Cell } from "@/lib/engines/engine";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { exactProfileOf, type Field } from "@/lib/query/bind/field";
import { countedOnce } from "@/lib/query/bind/row-facts";
import { fieldOf } from "@/lib/query/bind/scope";
import { PAGE_ROWS } from "@/lib/results/result";
import { call, countRows, type Expr, isBlank } from "@/lib/tree/expr";
import { defineTool } from "../tool";
import { profileColumn } from "./profile-column";
import { INTEGER, limitNotes, statColumn, TEXT } from "./study/present";
import { onceNotes } from "./study/row-facts";
import { aggregateRow, newSelect, type Select } from "./study/select";
import { asDouble, columnName, type Findings, type Study, scopeInput, studyRun } from "./study/study";

/** In a larger table, counting a column's distinct values takes seconds, and the import's estimate is shown. */
const MOST_CELLS_COUNTED = 20_000_000;

type Line = { field: Field; estimated: boolean; read(row: Cell[]): Cell[] };

function lineOf({ scope, population, context }: Study, select: Select, field: Field): Line {
  const known = population.where ? undefined : exactProfileOf(context.dataset, field);
  const isLarge = scope.table.rowCount * scope.table.columns.length > MOST_CELLS_COUNTED;
  const cell = (stored: Cell | undefined, aggregate: () => Expr): ((row: Cell[]) => Cell) =>
    stored === undefined ? select.cell(aggregate()) : () => stored;
  const hasOrder = isNumeric(field) || isTemporal(field);
  const blanks = cell(known?.blanks, () => countRows(isBlank(field)));
  const distinct = cell(known?.complete || isLarge ? known?.distinct : undefined, () => call("count_distinct", field));
  const ends = (["min", "max"] as const).map((end) => cell(hasOrder ? known?.[end] : null, () => call(end, field)));
  const mean = cell(isNumeric(field) ? undefined : null, () => call("avg", asDouble(countedOnce("avg", field))));
  return {
    field,
    estimated: isLarge && known?.complete === false,
    read: (row) => [
      field.name,
      field.type,
      blanks(row),
      distinct(row),
      ...ends.map((end) => end(row)?.toString() ?? null),
      mean(row),
    ],
  };
}

async function profileTable(study: Study, fields: Field[]): Promise<Findings> {
  const select = newSelect();
  const count = select.number(countRows());
  const lines = fields.slice(0, PAGE_ROWS).map((field) => lineOf(study, select, field));
  const row = await aggregateRow(study, select, study.population.rows());
  const rows = lines.map(({ read }) => read(row));
  const gappy = rows
    .map(([name, , blanks]) => ({ name: String(name), blanks: Number(blanks) }))
    .filter(({ blanks }) => blanks > 0);
  gappy.sort((a, b) => b.blanks - a.blanks);
  const estimated = lines.filter((line) => line.estimated).length;
  return {
    columns: [
      ...(["column", "type"] as const).map((name) => statColumn(name, TEXT)),
      ...(["blanks", "distinct"] as const).map((name) => statColumn(name, INTEGER)),
      ...(["min", "max"] as const).map((name) => statColumn(name, TEXT)),
      statColumn("mean"),
    ],
    rows,
    summary: [
      msg("profile-table", {
        rows: study.population.wording(count(row)),
        columns: fields.length,
        numbers: fields.filter(isNumeric).length,
        dates: fields.filter(isTemporal).length,
      }),
      msg("profile-blanks", { columns: gappy.length, most: gappy[0] }),
    ],
    notes: [
      ...fields.flatMap(onceNotes),
      ...limitNotes(PAGE_ROWS, fields.length),
      ...(estimated > 0 ? [msg("profile-estimated")] : []),
    ],
    chart: null,
  };
}

export const profile = defineTool({
  name: "profile",
  description: "Describe a table's columns, or one column's distribution.",
  arguments: [{ name: "column", type: "column", label: { en: "Column", zh: "列" }, optional: true }],
  input: scopeInput.extend({ column: columnName.optional() }),
  prepare({ column, ...args }, schema) {
    const scope = bindScope(schema, args, [column]);
    if (column) return profileColumn(scope, args, fieldOf(scope, column));
    const fields = scope.table.columns.map(({ name }) => fieldOf(scope, name));
    return studyRun(scope, fields, (study) => profileTable(study, fields));
  },
});
