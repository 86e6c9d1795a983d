import { existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, extname } from "node:path";
import { fileURLToPath } from "node:url";
import { DuckDBInstance } from "@duckdb/node-api";
import { runPython } from "./python";

export const OUT = fileURLToPath(new URL("out/", import.meta.url));

/** Every shape has the employee columns, so that each is asked the same questions. */
export const SHAPES = ["narrow", "wide", "distinct", "messy", "xlsx"] as const;
export type Shape = (typeof SHAPES)[number];

// A function of the row number, so that a file is the same on every machine.
export const draw = (salt: string, below: number, of = "range"): string =>
  `(hash(${of} || '${salt}') % ${below})::bigint`;
export const oneOf = (salt: string, words: string[], of?: string): string =>
  `['${words.join("','")}'][1 + ${draw(salt, words.length, of)}]`;
const DEPARTMENTS = ["IT", "HR", "Finance", "Sales", "Marketing", "Legal", "Support", "Research"];

function employees(rows: number, teams: number): string {
  return `select 'Employee ' || range as Name, 22 + ${draw("years", 35)} + ${draw("age", 8)} as Age,
    (3500000 + 180000 * ${draw("years", 35)} + ${draw("pay", 4_000_000)}) / 100 as Salary,
    ${oneOf("department", DEPARTMENTS)} as Department, ${draw("married", 2)} = 1 as IsMarried,
    ${draw("years", 35)} as YearsExperience, date '2015-01-01' + ${draw("hired", 3650)}::integer as HireDate,
    'T' || ${draw("team", teams)} as Team
    from range(${rows})`;
}

function extraColumn(index: number): string {
  const salt = `extra${index}`;
  const kinds = [draw(salt, 1000), `${draw(salt, 100_000)} / 100`, oneOf(salt, ["red", "green", "blue"])];
  return `${kinds[index % 3]?.replaceAll("range", "Name")} as Extra${index}`;
}

/** As a European export: a title, semicolons, grouped money with a decimal comma, dotted dates, a footnote. */
function messy(rows: number, path: string): string {
  const money = "'€' || translate(format('{:,.2f}', Salary), ',.', '.,')";
  const line = `concat_ws(';', Name, Age, ${money}, Department, IsMarried, YearsExperience, strftime(HireDate, '%d.%m.%Y'), Team)`;
  return `copy (
    select unnest(['Staff list', 'Exported for the annual review', 'Name;Age;Salary;Department;IsMarried;YearsExperience;HireDate;Team'])
    union all select ${line} from (${employees(rows, 5000)})
    union all select 'Source: payroll'
  ) to '${path}' (header false, quote '', delimiter '\t')`;
}

function copyStatement(shape: Shape, rows: number, path: string): string {
  if (shape === "messy") return messy(rows, path);
  const base = employees(rows, shape === "distinct" ? Math.ceil(rows / 10) : 5000);
  const extras = shape === "wide" ? Array.from({ length: 292 }, (_, index) => `, ${extraColumn(index)}`).join("") : "";
  return `copy (select * ${extras} from (${base})) to '${path}' (header)`;
}

/** The path of a file in `OUT`, which `write` makes on first use: by itself, or by the statement that it gives. */
export async function generated(name: string, write: (draft: string) => string | Promise<undefined>): Promise<string> {
  const [path, draft] = [OUT + name, `${OUT}draft${extname(name)}`];
  if (existsSync(path)) return path;
  mkdirSync(dirname(path), { recursive: true });
  const statement = await write(draft);
  if (statement) {
    const instance = await DuckDBInstance.create();
    await (await instance.connect()).run(statement);
    instance.closeSync();
  }
  renameSync(draft, path);
  return path;
}

export function tableFile(shape: Shape, rows: number): Promise<string> {
  if (shape !== "xlsx") return generated(`${shape}-${rows}.csv`, (draft) => copyStatement(shape, rows, draft));
  return generated(
    `xlsx-${rows}.xlsx`,
    async (draft) => void runPython("to_xlsx.py", await tableFile("narrow", rows), draft),
  );
}
