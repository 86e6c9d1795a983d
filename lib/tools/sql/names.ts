import { meaningOf, type Output } from "./meaning";
import { foldName, type SqlNode } from "./tree";

/** Without `outputs`, its columns are not known. `merged` are those that USING has joined to an earlier relation's. */
export type Relation = { name: string; outputs?: Output[]; merged?: string[] };
/** What a name can mean, nearest first: a query's relations, then those of the queries around it. */
export type Reach = Relation[][];

export function isNamed(...names: (string | undefined)[]): (item: { name: string }) => boolean {
  return (item) => names.some((name) => foldName(item.name) === foldName(name ?? ""));
}

/** The columns of the relation that has this name or, with no name, of all. */
function columnsIn(scope: Relation[], name?: string): (Output[] | undefined)[] {
  if (name) return scope.filter(isNamed(name)).map(({ outputs }) => outputs);
  return scope.map(({ outputs, merged = [] }) => outputs?.filter((output) => !isNamed(...merged)(output)));
}

function lookUp({ column_names: path = [] }: SqlNode, reach: Reach): Output | undefined {
  for (const scope of reach) {
    const lists = columnsIn(scope, path.at(-2));
    const found = lists.flatMap((outputs = []) => outputs.filter(isNamed(path.at(-1))));
    if (found.length > 0 || lists.includes(undefined)) return found.length === 1 ? found[0] : undefined;
  }
  return undefined;
}

export function outputOf(expression: SqlNode | undefined, reach: Reach): Partial<Output> {
  if (expression?.class === "COLUMN_REF")
    return { name: expression.column_names?.at(-1), ...lookUp(expression, reach) };
  return expression ? meaningOf(expression, (part) => outputOf(part, reach)) : {};
}

/** Lists put end to end, unless one of them is not known. */
export function joined(lists: (Output[] | undefined)[]): Output[] | undefined {
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

function starred(star: SqlNode, scope: Relation[]): Output[] | undefined {
  if (star.columns || "expr" in star || "qualified_exclude_list" in star) return undefined;
  const { exclude_list = [], replace_list = [], rename_list = [] } = star;
  return joined(columnsIn(scope, star.relation_name))
    ?.filter((output) => !isNamed(...exclude_list)(output))
    .map((output) => {
      const name = rename_list.find(({ key }) => isNamed(key.column)(output))?.value ?? output.name;
      return replace_list.some(({ key }) => isNamed(key)(output)) ? { name } : { ...output, name };
    });
}

/** The columns that one item of a select list gives. */
export function selected(item: SqlNode, reach: Reach): Output[] | undefined {
  if (item.class === "STAR") return starred(item, reach[0] ?? []);
  const { name = "", ...rest } = outputOf(item, reach);
  return [{ ...rest, name: item.alias ?? name }];
}
