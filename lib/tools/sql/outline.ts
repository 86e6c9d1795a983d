import type { DatasetSchema, NumberFormat } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import type { Rows } from "@/lib/engines/engine";
import { AGGREGATES, isAggregate } from "@/lib/plan/functions";
import { isTimeGrain } from "@/lib/plan/periods";
import type { StatedColumn } from "@/lib/plan/plan";
import { isNumeric, isTemporal, spacedName } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { NAMES_SHARE } from "@/lib/query/bind/formula";
import { columnsNamed } from "@/lib/query/bind/names";
import { type DerivedTable, isDerived, type Outline } from "@/lib/query/bind/tables";
import type { Output } from "./meaning";
import { isNamed } from "./names";
import { isLimited, isSteady, ordersOf, placeOf } from "./outer-query";
import type { Statement } from "./statement";
import { descendants } from "./tree";

type Column = DerivedTable["columns"][number];
type Found = Partial<Output>;

/** As a plan names its measures. Such a name stays behind when the SQL is edited to another aggregate. */
const PLANNED_NAME = new RegExp(`^(${AGGREGATES.join("|")})(_|$)`);

export function columnAt({ tables }: DatasetSchema, ref?: ColumnRef): Column | undefined {
  return tables.find(({ name }) => name === ref?.table)?.columns.find(({ name }) => name === ref?.column);
}

/** The column of a stored table behind one that the statement names, which may be a step's. */
export function storedOrigin(schema: DatasetSchema, ref: ColumnRef): ColumnRef | undefined {
  const table = schema.tables.find(({ name }) => name === ref.table);
  return table && isDerived(table) ? columnAt(schema, ref)?.origin : ref;
}

/** `count_star()`, `avg(Salary)` and `total_sales` are no headings for people. */
function labelOf(
  column: Column,
  { origin, fn = "", qualified, truncated }: Found,
  stated?: string,
): Message | undefined {
  const { name } = column;
  const unnamed = /^\w+\(.*\)$/.test(name);
  const planned = PLANNED_NAME.test(name) && [origin?.column, ""].includes(name.replace(PLANNED_NAME, ""));
  if (isAggregate(fn) && !qualified && (unnamed || planned))
    return msg("measure-label", { fn, column: origin?.column, time: isTemporal(column) });
  const spaced = name !== origin?.column && /^[\p{L}\d]+(_[\p{L}\d]+)*$/u.test(name) && /^\p{Ll}|_/u.test(name);
  const text =
    stated ??
    (unnamed && truncated
      ? truncated.column
      : spaced
        ? name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase())
        : undefined);
  return text === undefined ? undefined : msg("verbatim", { text });
}

function formatOf(
  column: Column,
  found: Found,
  stated: Partial<StatedColumn>,
  source?: Column,
): NumberFormat | undefined {
  if (!isNumeric(column) || stated.format === "plain") return undefined;
  const namesShare = !found.format && NAMES_SHARE.test(spacedName(column.name));
  if (found.plain && namesShare) return { style: "hundredths" };
  const isShare = found.fn === "ratio" && namesShare;
  if (!found.plain && (stated.format === "percent" || isShare)) return { style: "percent" };
  return found.format ?? (found.plain || found.fn?.startsWith("count") ? undefined : source?.format);
}

/** What the statement tells comes first, since what was stated may be left over from before an edit. */
function describeColumn(column: Column, found: Found, stated: Partial<StatedColumn>, schema: DatasetSchema): Column {
  const { origin, truncated, fn } = found;
  const [source] = stated.source ? columnsNamed(schema, schema.tables, stated.source) : [];
  const drawnFrom = fn ? undefined : (origin ?? (found.written ? undefined : truncated));
  const grain = found.grain ?? stated.grain;
  const fits = isTimeGrain(grain) ? isTemporal(column) || found.written : column.type === "integer";
  const own = {
    grain: fits ? grain : undefined,
    fiscalStart: fits ? stated.fiscalStart : undefined,
    ...(isNumeric(column) && { binWidth: stated.binWidth, tails: stated.tails }),
    fn,
    source: (origin ?? truncated)?.column ?? source?.column.name,
    label: labelOf(column, found, stated.label),
  };
  const inherited = fn ? undefined : columnAt(schema, origin)?.style;
  return {
    name: column.name,
    type: column.type,
    format: formatOf(column, found, stated, source?.column),
    origin: drawnFrom && storedOrigin(schema, drawnFrom),
    style: { ...inherited, ...Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined)) },
  };
}

function sortedOf({ tree }: Statement, columns: Rows["columns"]): Outline["sorted"] {
  const [first] = ordersOf(tree);
  const by =
    first && (columns[placeOf(first.expression, tree)] ?? columns.find(isNamed(first.expression.column_names?.at(-1))));
  return by && { by: by.name, desc: first.type === "DESCENDING", cut: isLimited(tree) };
}

/** A statement's columns and rows, as far as its tree and its call tell. */
export function describeStatement(
  statement: Statement & { outputs: Output[] | undefined },
  typed: Rows["columns"],
  schema: DatasetSchema,
  stated: StatedColumn[] = [],
): { columns: Column[]; outline: Outline } {
  const found: Found[] = statement.outputs?.length === typed.length ? statement.outputs : [];
  const said = typed.map(({ name }) => stated.find(isNamed(name)));
  const columns = typed.map((column, at) => describeColumn(column, found[at] ?? {}, said[at] ?? {}, schema));
  const roles = columns.flatMap(({ name, style }, at) => {
    const role = said[at]?.role ?? (found[at]?.key ? "group" : style?.fn && "measure");
    return role ? [[name, role] as const] : [];
  });
  const nodes = descendants(statement.tree);
  const [periods] = columns.flatMap(({ name, origin, style }, at) => {
    const { truncated } = found[at] ?? {};
    const of = origin ?? (truncated && storedOrigin(schema, truncated));
    return of && isTimeGrain(style?.grain) ? { name, of } : [];
  });
  const outline = {
    roles: new Map(roles),
    partial: nodes.some((node) => node.having || node.qualify || isLimited(node)),
    subtotals: nodes.some(({ group_sets = [] }) => group_sets.length > 1),
    sorted: sortedOf(statement, typed),
    steady: isSteady(statement),
    periods,
  };
  return { columns, outline };
}
