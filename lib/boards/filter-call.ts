import { z } from "zod";
import { isAppError } from "@/lib/base/errors";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import type { Filter, Plan } from "@/lib/plan/plan";
import { isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { columnsNamed } from "@/lib/query/scope/names";
import { findTool } from "@/lib/tools/registry";
import type { ToolCall } from "@/lib/tools/tool";
import type { BoardFilter, TileRecipe } from "./board";
import { namedIn, tableOf } from "./recipe";

type Filterable = { tool: string; args: Pick<Plan, "table" | "filters" | "measures"> & { time?: string } };

/** Whether a call can run on a schema. No row is read. */
export async function fits({ tool, args }: ToolCall, schema: DatasetSchema): Promise<boolean> {
  try {
    await findTool(tool).prepare(args, schema);
    return true;
  } catch (error) {
    if (isAppError(error)) return false;
    throw error;
  }
}

function filterable({ call, plan }: TileRecipe): Filterable | undefined {
  const { input } = findTool(call.tool);
  if (input instanceof z.ZodObject && "filters" in input.shape) return call as Filterable;
  return plan && { tool: "query", args: plan };
}

/** A tile that is about a period of its own keeps it: under another, its title would no longer be true. */
function periodFilter(
  { args }: Filterable,
  schema: DatasetSchema,
  table: TableSchema | undefined,
  period: string,
): Filter | Message {
  const datesIn = (part: unknown): string[] =>
    namedIn(part, "column").filter((name) =>
      columnsNamed(schema, schema.tables, name).some(({ column }) => isTemporal(column)),
    );
  const ownFilters = [args.filters, args.measures?.map(({ filters }) => filters)];
  if (args.time !== undefined || datesIn(ownFilters).length > 0) return msg("tile-keeps-period");
  const column = datesIn(args)[0] ?? table?.columns.find(isTemporal)?.name;
  return column === undefined ? msg("tile-has-no-dates") : { column, op: "period", value: period };
}

/** A tile's call under the board's filter, with a note for each part of the filter that can't apply. */
export async function filterCall(
  recipe: TileRecipe,
  { period, categories }: BoardFilter,
  schema: DatasetSchema,
): Promise<{ call: ToolCall; notes: Message[] }> {
  if (period === undefined && categories.length === 0) return { call: recipe.call, notes: [] };
  const base = filterable(recipe);
  if (!base) return { call: recipe.call, notes: [msg("tile-takes-no-filter")] };

  const table = tableOf(recipe, schema.tables);
  const added: Filter[] = [];
  const notes: Message[] = [];
  const withFilters = (filters: Filter[]): ToolCall => ({
    tool: base.tool,
    args: { ...base.args, table: table?.name, filters: [...(base.args.filters ?? []), ...filters] },
  });
  if (period !== undefined) {
    const outcome = periodFilter(base, schema, table, period);
    if ("op" in outcome) added.push(outcome);
    else notes.push(outcome);
  }
  for (const { column, values } of categories) {
    const filter: Filter = { column, op: "in", values };
    const exists = columnsNamed(schema, schema.tables, column).length > 0;
    if (exists && (await fits(withFilters([filter]), schema))) added.push(filter);
    else notes.push(msg("tile-lacks-column", { column }));
  }
  return { call: added.length > 0 ? withFilters(added) : recipe.call, notes };
}
