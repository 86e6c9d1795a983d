import { unlessRefused } from "@/lib/base/errors";
import { fold } from "@/lib/base/text-match";
import type { DatasetSchema, StoredDataset, TableSchema } from "@/lib/datasets/dataset";
import { type ColumnRef, keyColumns } from "@/lib/datasets/meanings";
import type { Join, Plan } from "@/lib/plan/plan";
import type { Reach, ReachedColumn } from "@/lib/plan/reach";
import { namesIdentifier } from "@/lib/present/column-kind";
import { bindScope } from "./bind/bind-scope";
import { type Field, profileOf } from "./bind/field";
import { fullName } from "./bind/names";
import { bindPlan } from "./bind/plan";
import { fieldOf, hasField, type Scope, tablesOf } from "./bind/scope";
import { reach } from "./bind/tables";
import { SIDE } from "./side-by-side";

// What editors and menus offer. It is read off the binder's own scope, so they offer what it will take.

function reached(dataset: StoredDataset, field: Field): ReachedColumn {
  const { name, type, format, origin, style: { grain, fiscalStart, binWidth, fn } = {} } = field;
  return {
    name,
    type,
    format,
    origin,
    grain,
    fiscalStart,
    binWidth,
    fn,
    distinct: profileOf(dataset, field)?.distinct,
  };
}

/** A table's or a step's own columns. */
export function ownColumns(dataset: StoredDataset, table: TableSchema): ReachedColumn[] {
  return reach(table).columns.map((field) => reached(dataset, field));
}

function fieldsOf(scope: Scope): Field[] {
  const names = tablesOf(scope).flatMap((table) =>
    table.columns.flatMap((column) => {
      if (scope.joins.some(({ merged }) => merged.some(({ name }) => name === column.name)))
        return table === scope.base ? column.name : [];
      return table === scope.base ? column.name : fullName({ table, column });
    }),
  );
  const computed = scope.computed.map(({ name }) => name).toReversed();
  const fields = [...names, ...computed]
    .filter((name) => name !== SIDE)
    .flatMap((name) => unlessRefused(() => fieldOf(scope, name)));
  return [...new Map(fields.map((field) => [field.name, field])).values()];
}

/** By a confirmed key, else by a column that both have; an identifier is the likeliest of those. */
function likelyJoin({ meanings }: DatasetSchema, ours: ReachedColumn[], table: string, theirs: ReachedColumn[]): Join {
  const holding = (columns: ReachedColumn[], { table, column }: ColumnRef): string | undefined =>
    columns.find(({ origin, fn }) => !fn && origin?.table === table && origin.column === column)?.name;
  const keys = meanings.relations
    .map(keyColumns)
    .flatMap((pairs) => [pairs, pairs.map(([from, to]) => [to, from] as const)]);
  const confirmed = keys
    .map((pairs) =>
      pairs.flatMap(([here, there]) => {
        const [left, right] = [holding(ours, here), holding(theirs, there)];
        return left && right ? { left, right } : [];
      }),
    )
    .find((on, at) => on.length === keys[at]?.length);
  if (confirmed) return { table, on: confirmed };
  const named = new Map(theirs.map(({ name }) => [fold(name), name]));
  const shared = ours.filter(({ name, type }) => type !== "number" && named.has(fold(name)));
  const left = (shared.find(({ name }) => namesIdentifier(name)) ?? shared[0] ?? ours[0])?.name ?? "";
  return { table, on: [{ left, right: named.get(fold(left)) ?? theirs[0]?.name ?? "" }] };
}

export function reachOf(dataset: StoredDataset, scope: Scope): Reach {
  const {
    schema,
    table: { name: table },
  } = scope;
  const { metrics, defaultFilters, fiscalYearStart } = schema.meanings;
  const columns = fieldsOf(scope).map((field) => reached(dataset, field));
  const others = schema.tables.filter(({ name }) => name !== table);
  return {
    datasetId: dataset.id,
    table,
    columns,
    metrics: metrics.filter((metric) => metric.table === table).map(({ name }) => name),
    defaultFilters: defaultFilters.flatMap((one) => (one.table === table ? one.filters : [])),
    fiscal: fiscalYearStart > 1,
    joins: others.map((other) => likelyJoin(schema, columns, other.name, ownColumns(dataset, other))),
  };
}

/** A plan's scope or, where it no longer fits the data, as much of it as does, so that it can be mended. */
export function scopeOf(schema: DatasetSchema, plan: Plan): Scope {
  const { table, join, calculated } = plan;
  const attempts = [
    () => {
      const { scope, beside } = bindPlan(schema, plan);
      if (!beside) return scope;
      const own = bindScope(schema, { table: scope.table.name });
      return {
        ...own,
        computed: fieldsOf(scope)
          .filter(({ name }) => !hasField(own, name))
          .toReversed(),
      };
    },
    ...[{ table, join, calculated }, { table, join }, { table }].map((part) => () => bindScope(schema, part)),
  ];
  for (const attempt of attempts) {
    const [scope] = unlessRefused(attempt);
    if (scope) return scope;
  }
  return bindScope(schema, {});
}
