import { appError } from "@/lib/base/errors";
import { freeName } from "@/lib/base/free-name";
import { msg } from "@/lib/present/messages";
import {
  allOf,
  asText,
  call,
  column,
  countRows,
  type Expr,
  isBlank,
  literal,
  notBlank,
  windowed,
} from "@/lib/tree/expr";
import { splitIntoRows } from "@/lib/tree/items";
import { columnsOf, define, derive, join, summarise, where } from "@/lib/tree/rel";
import { matches } from "../bind/links";
import { findTable } from "../bind/names";
import { reach } from "../bind/tables";
import { repeatsKey } from "../resolve/rows";
import { carried, columnNamed, needed, type Operation, type Stage, subjectOf, swapped, testOf } from "./stage";

// The cleaning steps that take rows away, or read another table's.

/** One of each row, in the place of its first copy. Grouping is several times faster than numbering the copies. */
function distinctRows({ columns, order }: Stage): ReturnType<Operation> {
  const keys = columns.map(carried);
  const places = order.map((one) => define(call("min", one), one.name));
  return { columns: columnsOf(keys), order: columnsOf(places), rows: (input) => summarise(input, keys, places) };
}

export const dedupe: Operation = (stage, { columns: names = [], column: orderedBy, keep = "first" }) => {
  const { columns, order } = stage;
  if (names.length === 0 && keep !== "repeated") return distinctRows(stage);
  const partition = names.length > 0 ? names.map((name) => columnNamed(stage, name)) : columns;
  // With no file to give an order, the other columns do, so that the same row is kept each time.
  const ties = order.length > 0 ? order : columns.filter((one) => !partition.includes(one));
  const terms = [...(orderedBy ? [columnNamed(stage, orderedBy)] : []), ...ties].map((by) => ({
    by,
    desc: keep === "last",
  }));
  const copy = define(
    keep === "repeated"
      ? windowed(countRows(), { partition })
      : windowed(call("row_number"), { partition, order: terms }),
    "copy",
  );
  // Rows that lack a key are not copies of each other.
  const keyless = names.length > 0 ? (allOf(partition.map(isBlank)) as Expr) : false;
  const kept =
    keep === "repeated"
      ? call("and", call("gt", copy.column, 1), call("not", keyless))
      : call("or", call("eq", copy.column, 1), keyless);
  return { columns, rows: (input) => where(derive(input, [copy]), kept) };
};

export const drop: Operation = (stage, step) => {
  const test = testOf(stage, needed(step, "filters"));
  return {
    columns: stage.columns,
    rows: async (input, context) => where(input, call("not", call("coalesce", await test(input, context), false))),
  };
};

export const unlist: Operation = (stage, step) => {
  const subject = subjectOf(stage, step);
  const separator = needed(step, "separator");
  const made = column(subject.name, { type: "text" });
  const place = column("place", { type: "integer" });
  return {
    columns: swapped(stage, subject, made),
    order: stage.order.length > 0 ? [...stage.order, place] : [],
    rows(input) {
      const list = asText(subject);
      const split = splitIntoRows(input, list, separator);
      // A row with no items stays, once.
      const bare = call("trim", call("replace", call("coalesce", list, literal("")), literal(separator), literal("")));
      const alone = call("and", call("eq", split.place, 1), call("eq", bare, literal("")));
      return derive(where(split.rel, call("or", notBlank(split.item), alone)), [
        { column: made, expr: split.item },
        { column: place, expr: split.place },
      ]);
    },
  };
};

export const lookup: Operation = (stage, step) => {
  const pointer = subjectOf(stage, step);
  const other = reach(findTable(stage.schema, needed(step, "from")));
  const there = { ...stage, table: other.name, columns: other.columns.filter((one) => one.kind === "column") };
  const key = columnNamed(there, step.match ?? pointer.name);
  const wanted = needed(step, "columns").map((name) => columnNamed(there, name));
  const taken = stage.columns.map(({ name }) => name);
  const match = define(key);
  // One row for each key, so that no later change to the other table can multiply this one's rows.
  const values = wanted.map((one, at) => ({
    column: column(step.as?.[at] ?? freeName(one.name, taken), one, { origin: one.origin }),
    expr: call("min", one),
  }));
  return {
    columns: [...stage.columns, ...columnsOf(values)],
    async rows(input, context) {
      const { rel } = await other.open(context);
      const entries = summarise(rel, [key, ...wanted], []);
      if (await repeatsKey(context, entries, entries.columns.slice(0, 1)))
        throw appError(422, msg("clean-lookup-repeats", { table: other.name, column: key.name }));
      return join(input, "left", summarise(rel, [match], values), matches([pointer, match.column]));
    },
  };
};
