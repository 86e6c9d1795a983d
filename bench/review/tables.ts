import { draw, generated, oneOf } from "../tables";

const REGIONS = "East West North South Central Nordic Pacific Alpine Coast Delta Plains Lakes".split(" ");
const ORDER = "(range // 3)";

/** Three lines an order, in no order of time, from a customer for every 25 lines. */
function orders(rows: number): string {
  return `select 100000 + ${ORDER} as "Order ID", date '2021-01-01' + ${draw("day", 1461, ORDER)}::integer as Day,
    'C' || ${draw("customer", Math.ceil(rows / 25), ORDER)} as Customer, 'Product ' || ${draw("product", 900)} as Product,
    ${oneOf("region", REGIONS, ORDER)} as Region, 1 + ${draw("units", 9)} as Units, (100 + ${draw("amount", 50_000)}) / 100 as Amount
    from range(${rows})`;
}

/** One in a hundred entries is missing from each side, and one has another amount. */
function entries(rows: number, side: number): string {
  const fault = draw("fault", 100);
  return `select 'R' || range as Reference, (100 + ${draw("amount", 50_000)} + if(${fault} = 2, ${side}, 0)) / 100 as Amount
    from range(${Math.ceil(rows / 2)}) where ${fault} <> ${side}`;
}

const TABLES = {
  orders,
  targets: (rows: number) => `select date '2021-01-01' + to_months(range // 12) as Month,
    ['${REGIONS.join("','")}'][1 + range % 12] as Region, round(${rows} * 0.43 * (0.9 + ${draw("target", 20)} / 100)) as Target from range(576)`,
  ledger: (rows: number) => entries(rows, 0),
  bank: (rows: number) => entries(rows, 1),
  staff: (rows: number) => `select range as "Employee ID", ${oneOf("region", REGIONS)} as Region,
    date '2015-01-01' + ${draw("hired", 3650)}::integer as "Hire Date",
    case when "Hire Date" + ${draw("stay", 4000)}::integer < date '2025-01-01' then "Hire Date" + ${draw("stay", 4000)}::integer end as "Leave Date"
    from range(${rows})`,
};
export type TableName = keyof typeof TABLES;

/** The path of each table, in one folder and named as the table. */
export async function reviewFiles(rows: number): Promise<Record<TableName, string>> {
  const paths = [];
  for (const [name, select] of Object.entries(TABLES))
    paths.push([
      name,
      await generated(`review-${rows}/${name}.csv`, (draft) => `copy (${select(rows)}) to '${draft}'`),
    ]);
  return Object.fromEntries(paths);
}
