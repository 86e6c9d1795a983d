import type { User } from "@/lib/accounts/access";
import { brokenFilters, brokenTiles } from "@/lib/boards/broken-tiles";
import { fits } from "@/lib/boards/following";
import { type DatasetSchema, type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { type ColumnRef, keyColumns, type Meanings } from "@/lib/datasets/meanings";
import type { ColumnType } from "@/lib/engines/engine";
import type { Plan } from "@/lib/plan/plan";
import { supposeSaved } from "@/lib/tools/saved/bind";
import { withSaved } from "@/lib/tools/saved/open";
import { familyOf } from "../reshape/combine";

/** Something besides a tile that works now, and would not. */
type Broken = {
  kind: "savedColumn" | "savedTable" | "defaultFilter" | "metric" | "relation" | "role" | "verified" | "boardFilter";
  name: string;
};
export type Breakage = { brokenTiles: { board: string; tile: string }[]; broken: Broken[] };
type Dependent = Broken & { holds(schema: DatasetSchema): boolean | Promise<boolean> };

function familyIn({ tables }: DatasetSchema, { table, column }: ColumnRef): ColumnType | undefined {
  const type = tables.find(({ name }) => name === table)?.columns.find(({ name }) => name === column)?.type;
  return type && familyOf(type);
}

/** What a change itself removes is not among the `kept`, and so is no casualty of it. */
function dependents(meanings: Meanings, kept: Meanings, now: DatasetSchema): Dependent[] {
  const runs = (plan: Plan) => (schema: DatasetSchema) =>
    fits({ tool: "query", args: { ...plan, allRows: true } }, schema);
  return [
    ...kept.columns.map(
      ({ table, name }): Dependent => ({
        kind: "savedColumn",
        name,
        holds: ({ tables }) =>
          tables.some(
            (one) => one.name === table && one.columns.some((column) => column.saved && column.name === name),
          ),
      }),
    ),
    ...kept.tables.map(
      ({ name }): Dependent => ({
        kind: "savedTable",
        name,
        holds: ({ tables }) => tables.some((table) => table.saved && table.name === name),
      }),
    ),
    ...meanings.defaultFilters.map(
      ({ table, filters }): Dependent => ({
        kind: "defaultFilter",
        name: `${table} (${filters.map(({ column }) => column).join(", ")})`,
        holds: runs({ table, filters, measures: [{ fn: "count" }] }),
      }),
    ),
    ...meanings.metrics.map(
      ({ name, table, measure, calculated }): Dependent => ({
        kind: "metric",
        name,
        holds: runs({ table, calculated, measures: [measure] }),
      }),
    ),
    ...meanings.relations.map(
      (relation): Dependent => ({
        kind: "relation",
        name: `${relation.from.table}.${relation.from.column} → ${relation.to.table}.${relation.to.column}`,
        holds: (schema) =>
          keyColumns(relation).every(
            ([from, to]) => familyIn(schema, from) !== undefined && familyIn(schema, from) === familyIn(schema, to),
          ),
      }),
    ),
    ...meanings.roles.map(
      (role): Dependent => ({
        kind: "role",
        name: role.column,
        holds: (schema) => familyIn(schema, role) === familyIn(now, role),
      }),
    ),
    ...meanings.verified.map(
      ({ question, calls }): Dependent => ({
        kind: "verified",
        name: question,
        holds: async (schema) => (await Promise.all(calls.map((call) => fits(call, schema)))).every(Boolean),
      }),
    ),
  ];
}

/** What would stop working if the dataset had these stored tables and meanings. Tiles that are broken already count, unless `onlyNew`. */
export async function breakage(
  user: User,
  dataset: StoredDataset,
  stored: DatasetSchema,
  { onlyNew = false } = {},
): Promise<Breakage> {
  const now = schemaOf(await withSaved(dataset));
  const { schema } = await supposeSaved(stored, now);
  const broken: Broken[] = [];
  for (const { holds, ...named } of dependents(dataset.meanings, stored.meanings, now))
    if (!(await holds(schema)) && (await holds(now))) broken.push(named);
  for (const name of await brokenFilters(user, dataset.id, now, schema)) broken.push({ kind: "boardFilter", name });
  return { brokenTiles: await brokenTiles(user, dataset.id, schema, onlyNew ? now : undefined), broken };
}
