import { appError, badInput } from "@/lib/base/errors";
import { parsePeriod } from "@/lib/plan/periods";
import type { CleanStep, Filter, Spellings } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import {
  asNumber,
  asText,
  type Column,
  call,
  choose,
  column,
  type Expr,
  literal,
  type Origin,
  windowed,
} from "@/lib/tree/expr";
import { define, derive, join, type Rel } from "@/lib/tree/rel";
import { cellOf } from "../bind/condition";
import { needed, type Operation, rewritten, subjectOf, swapped, testOf } from "./stage";

// The cleaning steps that change a column's values in place.

const GROUPED_NUMBER = "^[-+]?[0-9]{1,3}(,[0-9]{3})+([.][0-9]*)?$";

function respelled({ origin, type }: Column, spellings: Spellings): Origin | undefined {
  return origin && type === "text" ? { ...origin, respelled: [...(origin.respelled ?? []), ...spellings] } : undefined;
}

/** A step's `value` as a cell of the column. */
function valueFor(subject: Column, { value }: CleanStep): Expr {
  if (value === undefined || value === "") return literal(null, subject.type);
  if (isTemporal(subject) && !(/^\d{4}-\d\d-\d\d$/.test(String(value)) && parsePeriod(String(value))))
    throw badInput(msg("value-of-wrong-type", { value: String(value), column: subject.name, type: subject.type }));
  const cell = cellOf(value, subject);
  if (typeof cell !== "number") return literal(cell, subject.type);
  const scale = [0, 1, 2, 3, 4, 5, 6].find((digits) => Number(cell.toFixed(digits)) === cell);
  return { ...literal(cell), scale };
}

const newValue = ({ value }: CleanStep): Spellings => (value ? [{ name: String(value), values: [] }] : []);

export const merge: Operation = (stage, step) => {
  const subject = subjectOf(stage, step);
  if (subject.type !== "text") throw badInput(msg("meaning-wrong-type", { column: subject.name, needs: "text" }));
  const { spellings = [] } = step;
  // A spelling that is listed twice must not double its rows.
  const names = new Map(spellings.flatMap(({ name, values }) => values.map((value) => [value, name] as const)));
  if (!step.spellings)
    return {
      columns: stage.columns,
      rows: () => Promise.reject(appError(422, msg("clean-unreviewed", { column: subject.name }))),
    };
  if (names.size === 0) return { columns: stage.columns };
  const [from, to] = [column("spelling", subject), column("merged", subject)];
  const pairs: Rel = { kind: "values", rows: [...names].map((pair) => [...pair]), columns: [from, to] };
  const made = column(subject.name, subject, { origin: respelled(subject, spellings) });
  return {
    columns: swapped(stage, subject, made),
    rows: (input) =>
      derive(join(input, "left", pairs, call("eq", subject, from)), [
        { column: made, expr: call("coalesce", to, subject) },
      ]),
  };
};

export const replace: Operation = (stage, step) => {
  const subject = subjectOf(stage, step);
  const listed: Filter[] =
    step.filters?.length && !step.values?.length
      ? []
      : [{ column: subject.name, op: "in", values: needed(step, "values") }];
  const test = testOf(stage, [...listed, ...(step.filters ?? [])]);
  const outcome = (when: Expr): Expr => choose([[when, valueFor(subject, step)]], subject);
  const made = column(subject.name, outcome(literal(true)), { origin: respelled(subject, newValue(step)) });
  return {
    columns: swapped(stage, subject, made),
    rows: async (input, context) => derive(input, [{ column: made, expr: outcome(await test(input, context)) }]),
  };
};

export const fill: Operation = (stage, step) => {
  const subject = subjectOf(stage, step);
  const filled = subject.type === "text" ? call("nullif", subject, literal("")) : subject;
  if (step.value !== undefined)
    return rewritten(
      stage,
      subject,
      call("coalesce", filled, valueFor(subject, step)),
      respelled(subject, newValue(step)),
    );
  if (stage.order.length === 0) throw badInput(msg("clean-no-order"));
  // Each value starts a run, which the blanks under it belong to.
  const run = define(windowed(call("count", filled), { order: stage.order.map((by) => ({ by })) }), "run");
  const made = column(subject.name, subject, { origin: subject.origin });
  const expr = windowed(call("max", filled), { partition: [run.column] });
  return {
    columns: swapped(stage, subject, made),
    rows: (input) => derive(derive(input, [run]), [{ column: made, expr }]),
  };
};

/** Text as a number, but for a currency sign and commas between thousands. Any other text gives a blank. */
export function numberIn(text: Expr): Expr {
  const bare = call("regexp_replace", text, literal("[$€£¥￥元 ]"), literal(""));
  const grouped = call("regexp_matches", bare, literal(GROUPED_NUMBER));
  const number = call("read_number", choose([[grouped, call("replace", bare, literal(","), literal(""))]], bare));
  // Some engines read "nan" and "inf" as numbers.
  return choose([[call("regexp_matches", text, literal("[0-9]")), number]]);
}

/** Only dates that begin with the year are read, since no others can be told apart. */
function timeIn(text: Expr): Expr {
  const parts = "^([0-9]{4})(?:[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,2})日?|([0-9]{2})([0-9]{2})$)";
  const dashed = call("regexp_replace", text, literal(parts), literal("\\1-\\2\\4-\\3\\5"));
  return choose([[call("regexp_matches", text, literal(parts)), call("read_datetime", dashed)]]);
}

function converted(subject: Column, type: NonNullable<CleanStep["type"]>): Expr {
  if (type === "text") return asText(subject);
  if (type === "date" || type === "datetime") {
    const time = isTemporal(subject) ? subject : timeIn(asText(subject));
    return call(type === "date" ? "to_date" : "to_datetime", time);
  }
  if (isTemporal(subject)) throw badInput(msg("meaning-wrong-type", { column: subject.name, needs: "numbers" }));
  const number = isNumeric(asNumber(subject)) ? asNumber(subject) : numberIn(subject);
  return { ...call(type === "integer" ? "to_integer" : "to_double", number), format: subject.format };
}

export const retype: Operation = (stage, step) => {
  const [subject, type] = [subjectOf(stage, step), needed(step, "type")];
  return subject.type === type ? { columns: stage.columns } : rewritten(stage, subject, converted(subject, type));
};
