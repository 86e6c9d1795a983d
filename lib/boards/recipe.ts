import type { User } from "@/lib/accounts/access";
import type { TableSchema } from "@/lib/datasets/dataset";
import { named } from "@/lib/query/bind/names";
import { requireResult } from "@/lib/results/repository";
import type { StoredResult } from "@/lib/results/result";
import type { TileRecipe } from "./board";

/** The text under each key of this name, at any depth of a call's arguments. */
export function namedIn(value: unknown, key: string): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    name === key && typeof inner === "string" ? [inner] : namedIn(inner, key),
  );
}

export async function recipeOf(user: User, { call, plan }: StoredResult): Promise<TileRecipe> {
  const sources: TileRecipe["sources"] = {};
  const waiting = namedIn(call.args, "result");
  for (const id of waiting) {
    if (Object.hasOwn(sources, id)) continue;
    const source = (await requireResult(user, id)).result.call;
    sources[id] = source;
    waiting.push(...namedIn(source.args, "result"));
  }
  return { call, plan, sources };
}

export function tableOf<Table extends TableSchema>({ call, plan }: TileRecipe, tables: Table[]): Table | undefined {
  const name = plan?.table ?? namedIn(call.args, "table")[0];
  const [only, another] = tables.filter(({ saved }) => !saved);
  return named(tables, name ?? "", (table) => table.name)[0] ?? (another ? undefined : only);
}
