import { badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { DAY, dateOfTime, timeOf } from "@/lib/plan/periods";
import type { PlanStep } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { call, column, literal } from "@/lib/tree/expr";
import { define, named, type Rel, repeat, select, where } from "@/lib/tree/rel";
import { shifted } from "@/lib/tree/time";
import { bindScope } from "./bind/bind-scope";
import { requireTime } from "./bind/field";
import { fieldOf } from "./bind/scope";
import type { DerivedTable } from "./bind/tables";
import { coverageOf } from "./resolve/coverage";
import { resolvePopulation } from "./resolve/population";

/** Days are counted in blocks, since an engine may refuse one long series. */
const BLOCK = 400;

function daysFrom(first: string, count: number): Rel {
  const start = column("start", { type: "date" });
  const one: Rel = { kind: "values", rows: [[first]], columns: [start] };
  const blocks = repeat(one, literal(Math.max(1, Math.ceil(count / BLOCK))));
  const days = repeat(blocks, literal(BLOCK));
  const offset = call(
    "to_integer",
    call("subtract", call("add", call("multiply", blocks.place, BLOCK), days.place), BLOCK + 1),
  );
  const day = define(shifted(start, { grain: "day", count: offset }), "day");
  return select(where(days, call("lt", offset, count)), [day]);
}

/**
 * Every day that some date columns cover. It stops at today, since a leaving date that lies ahead has not happened.
 * Filters, grains and a board's period then apply to it as to any table.
 */
export function calendarTable(schema: DatasetSchema, step: PlanStep & { calendar: string[] }): DerivedTable {
  const { name, table, calendar, history: _history, allRows: _allRows, ...rest } = step;
  const [part] = Object.entries(rest).find(([, value]) => value !== undefined) ?? [];
  if (part) throw badInput(msg("op-takes-no-such", { op: "calendar", argument: part }));
  const scope = bindScope({ ...schema, within: undefined }, { table, allRows: true }, calendar);
  const fields = calendar.map((one) => requireTime(fieldOf(scope, one), "calendar"));
  return {
    name,
    history: true,
    rowCount: 0,
    columns: [{ name: "day", type: "date" }],
    async open(context) {
      const { rows } = await resolvePopulation(scope, context, fields);
      const covered = await Promise.all(fields.map((field) => coverageOf(field, context, rows)));
      const days = covered
        .flatMap(({ min, max }) => [min, max])
        .flatMap((end) => (end === null ? [] : String(end).slice(0, 10)));
      const today = dateOfTime(Date.now());
      const [first = today, last] = [days.sort()[0], days.at(-1)];
      const count = last ? (Math.min(timeOf(last), timeOf(today)) - timeOf(first)) / DAY + 1 : 0;
      return { rel: named(name, daysFrom(first, count)), notes: [] };
    },
  };
}
