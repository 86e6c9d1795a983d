import { uniqueNamer } from "@/lib/base/free-name";
import { type Column, type Expr, isWindowCall, literal, nodesOf, type Term } from "@/lib/tree/expr";
import { type Def, demandOf, type JoinKind, type Rel } from "@/lib/tree/rel";
import type { Dialect } from "./dialects";
import { emulate } from "./emulate";
import { type Printed, printExpr, printTerm, type Surroundings } from "./print-expr";
import { type Stored, storedSql } from "./stored";

// Relations fold into one SELECT for as long as SQL's order of clauses allows. It then becomes a named step of WITH.

type Source = {
  from: string | Stored;
  name: string;
  bare: boolean;
  columns: Map<number, string>;
  sampled?: boolean;
  how?: JoinKind;
  on?: Expr;
  /** It is the numbers from 1 to this, for each row of the sources before it. */
  times?: Expr;
};
type Block = {
  sources: Source[];
  defs: Map<number, Expr>;
  where: Expr[];
  keys?: Def[];
  windowed?: boolean;
  order: Term[];
  limit?: { count: number; offset?: number };
};

const LONGEST_LINE = 100;

function indented(sql: string): string {
  return `(\n${sql}\n)`;
}

function reading(source: Source): Block {
  return { sources: [source], defs: new Map(), where: [], order: [] };
}

function conjuncts(test: Expr): Expr[] {
  return test.kind === "call" && test.fn === "and" ? test.args.flatMap(conjuncts) : [test];
}

class Printer {
  private readonly steps: string[] = [];
  private readonly sealed = new Map<Rel, Source>();
  private readonly demand: Map<Rel, Set<number>>;
  private readonly stepName: (wanted: string) => string;

  constructor(
    private readonly root: Rel,
    private readonly dialect: Dialect,
    tables: string[],
  ) {
    this.demand = demandOf(root).columns;
    this.stepName = uniqueNamer(tables);
  }

  statement(): string {
    const { root } = this;
    let body = root.kind === "sql" ? this.statementSql(root) : this.select(root, root.columns);
    if (root.kind === "sql" && this.steps.length > 0) body = `select * from ${indented(body)} as statement`;
    return this.steps.length > 0 ? `with ${this.steps.join(",\n")}\n${body}` : body;
  }

  private names(columns: Column[]): string[] {
    const unique = uniqueNamer();
    return columns.map(({ name }) => unique(name));
  }

  private step(wanted: string, body: string, columns: Column[], listed = false): Source {
    const [name, names] = [this.stepName(wanted), this.names(columns)];
    const sql = this.dialect.name(name);
    this.steps.push(`${sql}${listed ? `(${names.map(this.dialect.name).join(", ")})` : ""} as ${indented(body)}`);
    return { from: sql, name, bare: true, columns: new Map(columns.map(({ id }, at) => [id, String(names[at])])) };
  }

  private statementSql({ text, tables }: Extract<Rel, { kind: "sql" }>): string {
    if (tables.length === 0) return text;
    const shadows = tables.map(({ name, rel }) => {
      const { from } = this.step(`${name} rows`, this.select(rel, rel.columns), rel.columns);
      return `${this.dialect.name(name)} as (select * from ${from})`;
    });
    return `with ${shadows.join(", ")}\nselect * from ${indented(text)} as statement`;
  }

  private valuesSql({ rows, columns }: Extract<Rel, { kind: "values" }>): string {
    const around = this.surroundings({ sources: [], defs: new Map(), where: [], order: [] }, false);
    const cells = (row: (typeof rows)[number]): string =>
      columns.map(({ type }, at) => printExpr(literal(row[at] ?? null, type), around).sql).join(", ");
    return `values ${rows.map((row) => this.dialect.row(cells(row))).join(", ")}`;
  }

  /** The relation as a step of its own, with the columns that are read of it. */
  private seal(rel: Rel, name?: string): Source {
    const known = this.sealed.get(rel);
    if (known) return known;
    let source: Source;
    if (rel.kind === "sql") source = this.step(name ?? "statement", this.statementSql(rel), rel.columns, true);
    else if (rel.kind === "values") source = this.step(name ?? "listed", this.valuesSql(rel), rel.columns, true);
    else if (rel.kind === "union") {
      const parts = rel.inputs.map((input) => this.select(input, input.columns, (block) => !block.limit));
      source = this.step(name ?? "combined", parts.join("\nunion all\n"), rel.columns, true);
    } else if (rel.kind === "named") source = this.seal(rel.input, rel.name);
    else {
      const block = this.block(rel);
      const wanted = this.demand.get(rel) ?? new Set();
      const positions = [...this.demand.keys()].flatMap((one) => (one.kind === "scan" && one.position) || []);
      const held = ({ id }: Column): boolean => holds(block, id);
      const columns = [...rel.columns, ...new Set(block.keys ? [] : positions.filter(held))].filter(({ id }) =>
        wanted.has(id),
      );
      const role = block.keys ? "grouped" : block.windowed ? "windowed" : "selected";
      source = this.step(name ?? role, this.blockSql(block.limit ? block : { ...block, order: [] }, columns), columns);
    }
    this.sealed.set(rel, source);
    return source;
  }

  /** The relation's block if more can be folded into it, else one that reads it. */
  private open(rel: Rel, fits: (block: Block) => boolean): Block {
    const block = this.block(rel);
    return fits(block) ? block : reading(this.seal(rel));
  }

  private rows(rel: Rel): Block {
    return { ...this.open(rel, ({ keys, windowed, limit }) => !keys && !windowed && !limit), order: [] };
  }

  /** The relation as one item of a FROM clause. */
  private source(rel: Rel): Source {
    const block = this.block(rel);
    const { sources, defs, where, keys, limit } = block;
    const [only] = sources;
    const renames = [...defs.values()].every(({ kind }) => kind === "column");
    if (!only || sources.length > 1 || where.length > 0 || keys || limit || !renames) return this.seal(rel);
    return { ...only, columns: new Map(rel.columns.map(({ id }) => [id, String(nameIn(only, block, id))])) };
  }

  private block(rel: Rel): Block {
    const withDefs = (block: Block, defs: Def[]): Block["defs"] =>
      new Map([...block.defs, ...defs.map(({ column, expr }) => [column.id, expr] as const)]);
    switch (rel.kind) {
      case "scan": {
        const { table, columns, position, sampled } = rel;
        const names = new Map([...columns, ...(position ? [position] : [])].map(({ id, name }) => [id, name]));
        const read = new Set(columns.flatMap(({ id, name }) => (this.demand.get(rel)?.has(id) ? name : [])));
        return reading({ from: { table, read }, name: table.name, bare: !table.path, columns: names, sampled });
      }
      case "filter": {
        const block = this.rows(rel.input);
        return { ...block, where: [...block.where, ...conjuncts(rel.test)] };
      }
      case "derive": {
        const defs = rel.defs.filter(({ column }) => this.demand.get(rel)?.has(column.id));
        const computes = defs.some(({ expr }) => expr.kind !== "column");
        const windowed = nodesOf(...defs.map(({ expr }) => expr)).some(isWindowCall);
        const block = this.open(
          rel.input,
          (one) => !(computes && one.keys) && !(windowed && (one.windowed || one.limit)),
        );
        return { ...block, defs: withDefs(block, defs), windowed: block.windowed || windowed };
      }
      case "aggregate": {
        const block = this.rows(rel.input);
        return { ...block, defs: withDefs(block, [...rel.keys, ...rel.values]), keys: rel.keys };
      }
      case "join": {
        let block = this.rows(rel.left);
        const isPlain = block.where.length + block.defs.size === 0 && !block.sources.some(isTest);
        // The left side may have read, and left behind, columns that the right side gives.
        const clashes = rel.right.columns.some(({ id }) => block.defs.has(id) || holds(block, id));
        if (clashes || (rel.how === "full" && !isPlain)) block = reading(this.source(rel.left));
        return { ...block, sources: [...block.sources, { ...this.source(rel.right), how: rel.how, on: rel.on }] };
      }
      case "repeat": {
        const block = this.rows(rel.input);
        const columns = new Map([[rel.place.id, "place"]]);
        const copies = { from: "", name: "copies", bare: false, columns, times: rel.times };
        return { ...block, sources: [...block.sources, copies] };
      }
      case "sort": {
        const computes = rel.order.some(({ by }) => by.kind !== "column");
        return { ...this.open(rel.input, ({ limit, keys }) => !limit && !(keys && computes)), order: rel.order };
      }
      case "limit":
        return { ...this.open(rel.input, ({ limit }) => !limit), limit: rel };
      default:
        return reading(this.seal(rel));
    }
  }

  private aliases({ sources }: Block): string[] {
    const unique = uniqueNamer();
    return sources.map(({ name }) => this.dialect.name(unique(name)));
  }

  private surroundings(block: Block, qualified: boolean): Surroundings {
    const aliases = this.aliases(block);
    const around: Surroundings = {
      dialect: this.dialect,
      // MySQL takes no limit in a subquery of `in`.
      subquery: (rel) => this.select(rel, rel.columns, ({ limit }) => !limit),
      column: ({ id }): Printed => {
        const def = block.defs.get(id);
        if (def) return printExpr(def, around);
        const at = block.sources.findIndex(({ columns }) => columns.has(id));
        const name = block.sources[at]?.columns.get(id);
        if (name === undefined) throw new Error("A column is used outside the relation that has it");
        return { sql: `${qualified ? `${aliases[at]}.` : ""}${this.dialect.name(name)}` };
      },
    };
    return around;
  }

  private select(rel: Rel, columns: Column[], fits = (_: Block): boolean => true): string {
    return this.blockSql(this.open(rel, fits), columns);
  }

  private blockSql(block: Block, columns: Column[]): string {
    const { dialect } = this;
    const around = this.surroundings(block, block.sources.length > 1);
    const names = this.names(columns).map(dialect.name);
    const printed = columns.map((one) => around.column(one).sql);
    const items = printed.map((sql, at) => (sql === names[at] ? sql : `${sql} as ${names[at]}`));
    if (items.length === 0) items.push(block.keys ? "count(*) as n" : "1 as one");

    const aliases = this.aliases(block);
    const [from, tests] = [[] as string[], [] as string[]];
    block.sources.forEach((source, at) => {
      const sql =
        typeof source.from === "string"
          ? source.from
          : storedSql(source.from, dialect, block.where, ({ id }) => nameIn(source, block, id));
      const named = source.bare && sql === aliases[at] ? sql : `${sql} as ${aliases[at]}`;
      const table = source.sampled ? `${named} tablesample system (2%)` : named;
      const on = source.on ? printExpr(source.on, around).sql : "true";
      if (source.times)
        from.push(`cross join ${dialect.series(printExpr(source.times, around).sql, String(aliases[at]))}`);
      else if (isTest(source))
        tests.push(`${source.how === "anti" ? "not " : ""}exists (select 1 from ${table} where ${on})`);
      else from.push(source.how ? `${source.how} join ${table} on ${on}` : `from ${table}`);
    });
    for (const test of block.where) {
      const { sql, binds } = printExpr(test, around);
      tests.push(binds === 1 ? `(${sql})` : sql);
    }
    const keys = (block.keys ?? []).map(({ column }) => {
      const { sql } = around.column(column);
      if (printed.includes(sql)) return printed.indexOf(sql) + 1;
      // A bare constant would be read as a place in the select list.
      return /^(-?[\d.]+|'[^']*'|true|false|null)$/i.test(sql) ? `coalesce(${sql}, ${sql})` : sql;
    });
    // A bare name in ORDER BY means the output of that name, so any other column is qualified.
    const sorting = this.surroundings(block, true);
    const order = block.order.map((term) => {
      const at = printed.indexOf(printExpr(term.by, around).sql);
      const plain = dialect.sortsByName && (term.by.type !== "text" || !dialect.functions.sortable);
      return at >= 0 && plain
        ? dialect.term(String(names[at]), term.desc ?? false, term.by.type)
        : printTerm(term, sorting);
    });
    const line = items.join(", ");
    return [
      line.length < LONGEST_LINE ? `select ${line}` : `select\n  ${items.join(",\n  ")}`,
      ...from,
      tests.length > 0 && `where ${tests.join("\n  and ")}`,
      keys.length > 0 && `group by ${keys.join(", ")}`,
      order.length > 0 && `order by ${order.join(", ")}`,
      block.limit && dialect.limit(block.limit.count, block.limit.offset),
    ]
      .filter(Boolean)
      .join("\n");
  }
}

/** A column's name in the source, if it is one of the source's or merely another name for one. */
function nameIn(source: Source, block: Block, id: number): string | undefined {
  const def = block.defs.get(id);
  return def?.kind === "column" ? nameIn(source, block, def.id) : source.columns.get(id);
}

function holds({ sources }: Block, id: number): boolean {
  return sources.some(({ columns }) => columns.has(id));
}

function isTest({ how }: Source): boolean {
  return how === "semi" || how === "anti";
}

/** `tables` are the dataset's, whose names no step of the statement may take. */
export function printSql(rel: Rel, dialect: Dialect, tables: { name: string }[]): string {
  return new Printer(
    emulate(rel, dialect.lacks),
    dialect,
    tables.map(({ name }) => name),
  ).statement();
}
