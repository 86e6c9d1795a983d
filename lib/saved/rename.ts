import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Meanings } from "@/lib/datasets/meanings";
import { inFormula, namesIn } from "@/lib/plan/formula";
import type { Plan } from "@/lib/plan/plan";
import type { ToolCall } from "@/lib/tools/tool";

/** A saved table or, with `column`, a saved column. */
export type Saved = { table: string; column?: string };

/** Under these keys text is a value or a fixed word, whatever it looks like. */
const NOT_NAMES = ["value", "values", "fn", "op", "grain", "kind", "show", "perFn", "format", "part", "result"];
/** Text in quotes, a name in quotes, or a bare word that is no function's name. */
const SQL_TOKEN = /'(?:[^']|'')*'|"(?:[^"]|"")*"|[\p{L}_][\p{L}\p{N}_]*(?![\p{L}\p{N}_]*\s*\()/gu;

function same(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** A call with a saved table or column under a new name, in its formulas and its SQL too. */
export function renamedCall(call: ToolCall, { table, column }: Saved, to: string, schema: DatasetSchema): ToolCall {
  const old = column ?? table;
  const known = new Set(schema.tables.flatMap(({ columns }) => columns.map(({ name }) => name.toLowerCase())));
  const inName = (name: string): string => {
    if (column === undefined)
      return same(name.slice(0, old.length + 1), `${old}.`) ? to + name.slice(old.length) : name;
    if (same(name, old)) return to;
    return same(name.slice(-old.length - 1), `.${old}`) ? name.slice(0, -old.length) + to : name;
  };
  const inCode = (formula: string): string =>
    namesIn(formula, (words) => known.has(words.toLowerCase())).reduceRight(
      (text, { name, at, end }) =>
        inName(name) === name ? text : text.slice(0, at) + inFormula(inName(name)) + text.slice(end),
      formula,
    );
  const inSql = (sql: string): string =>
    sql.replace(SQL_TOKEN, (token) => (same(token, old) || same(token, inFormula(old)) ? inFormula(to) : token));
  const inText = (text: string, key: string): string => {
    if (key === "sql") return inSql(text);
    if (NOT_NAMES.includes(key)) return text;
    if (/table$/i.test(key)) return column === undefined && same(text, old) ? to : text;
    if (key === "formula") return inCode(text);
    if (key !== "left" && key !== "right") return inName(text);
    return inName(text) === text ? inCode(text) : inName(text);
  };
  const change = (part: unknown, key: string): unknown => {
    if (Array.isArray(part)) return part.map((item) => change(item, key));
    if (typeof part === "object" && part)
      return Object.fromEntries(Object.entries(part).map(([name, inner]) => [name, change(inner, name)]));
    return typeof part === "string" ? inText(part, key) : part;
  };
  return { ...call, args: change(call.args, "") };
}

/** The meanings with a saved table or column under a new name. `follow` rewrites a call if it uses the old one. */
export async function renamedMeanings(
  meanings: Meanings,
  saved: Saved,
  to: string,
  follow: (call: ToolCall) => Promise<ToolCall>,
): Promise<Meanings> {
  const tableOf = (name: string): string => (saved.column === undefined && name === saved.table ? to : name);
  const columnOf = (table: string, name: string): string =>
    table === saved.table && name === saved.column ? to : name;
  const ref = <T extends Required<Saved>>(one: T): T => ({
    ...one,
    table: tableOf(one.table),
    column: columnOf(one.table, one.column),
  });
  const plan = async (args: Plan): Promise<Plan> => (await follow({ tool: "query", args })).args as Plan;
  const each = <T>(items: T[], change: (item: T) => Promise<T>): Promise<T[]> => Promise.all(items.map(change));
  return {
    ...meanings,
    descriptions: meanings.descriptions.map(ref),
    synonyms: meanings.synonyms.map(ref),
    sharedLabels: meanings.sharedLabels.map(ref),
    roles: meanings.roles.map(ref),
    rows: meanings.rows.map((one) => ({ ...one, table: tableOf(one.table) })),
    relations: meanings.relations.map(({ from, to: key, also }) => ({
      from: ref(from),
      to: ref(key),
      also: also?.map((pair) => ({ from: columnOf(from.table, pair.from), to: columnOf(key.table, pair.to) })),
    })),
    sideBySide: meanings.sideBySide.map(({ left, right, on }) => ({
      left: tableOf(left),
      right: tableOf(right),
      on: on.map((pair) => ({ ...pair, left: columnOf(left, pair.left), right: columnOf(right, pair.right) })),
    })),
    columns: await each(meanings.columns, async (one) => {
      const { calculated } = await plan({
        table: one.table,
        calculated: [{ name: "saved column", formula: one.formula }],
      });
      const formula = calculated?.[0]?.formula ?? one.formula;
      return { ...one, table: tableOf(one.table), name: columnOf(one.table, one.name), formula };
    }),
    tables: await each(meanings.tables, async ({ name, call, sources }) => ({
      name: tableOf(name),
      call: await follow(call),
      sources:
        sources &&
        Object.fromEntries(await each(Object.entries(sources), async ([id, source]) => [id, await follow(source)])),
    })),
    metrics: await each(meanings.metrics, async ({ name, table, measure, calculated }) => {
      const now = await plan({ table, calculated, measures: [measure] });
      return { name, table: tableOf(table), measure: now.measures?.[0] ?? measure, calculated: now.calculated };
    }),
    defaultFilters: await each(meanings.defaultFilters, async ({ table, filters }) => ({
      table: tableOf(table),
      filters: (await plan({ table, filters })).filters ?? filters,
    })),
    verified: await each(meanings.verified, async (one) => ({
      ...one,
      calls: await each(one.calls, follow),
      after: one.after && (await follow(one.after)),
    })),
  };
}
