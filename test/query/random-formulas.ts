import fc from "fast-check";
import { of } from "./random-plans";
import { compare, tidy } from "./row-by-row";

// A formula is its text, and its value for a row as SQL defines it.

const column = (name) => ({ text: name, value: (row) => row[name] });
const constant = (value) => ({
  text: typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : `(${value})`,
  value: () => value,
});
const applied = (write, compute, ...parts) =>
  fc.tuple(...parts).map((args) => ({
    text: write(...args.map(({ text }) => text)),
    value: (row) => compute(...args.map(({ value }) => value(row))),
  }));
/** Blank where any argument is. */
const strict = (write, compute, ...parts) =>
  applied(write, (...values) => (values.includes(null) ? null : compute(...values)), ...parts);
const named =
  (name) =>
  (...args) =>
    `${name}(${args.join(", ")})`;
const infix = (sign) => (a, b) => `(${a} ${sign} ${b})`;

const SIGNS = { eq: "=", ne: "<>", gt: ">", gte: ">=", lt: "<", lte: "<=" };
const days = (day) => Date.parse(day.slice(0, 10)) / 86_400_000;
const date = of(column("day"), column("at"));
const depth = { maxDepth: 3, depthIdentifier: "formula" };
const choice = (test, value) =>
  applied(
    (when, a, b) => `case when ${when} then ${a} else ${b} end`,
    (when, a, b) => (when ? a : b),
    test,
    value,
    value,
  );

export const formulas = fc.letrec((tie) => {
  const [number, text, test] = [tie("number"), tie("text"), tie("test")];
  return {
    number: fc.oneof(
      depth,
      of(column("units"), column("price"), column("units"), constant(2), constant(-0.5)),
      strict(infix("+"), (a, b) => tidy(a + b), number, number),
      strict(infix("-"), (a, b) => tidy(a - b), number, number),
      strict(infix("*"), (a, b) => tidy(a * b), number, of(column("units"), constant(1.5))),
      strict(named("abs"), Math.abs, number),
      strict(named("floor"), Math.floor, number),
      strict(named("length"), (value) => [...value].length, text),
      strict(named("month"), (day) => Number(day.slice(5, 7)), date),
      strict(
        (a, b) => `date_diff('day', ${a}, ${b})`,
        (a, b) => days(b) - days(a),
        date,
        date,
      ),
      applied(named("coalesce"), (a, b) => a ?? b, number, number),
      applied(named("nullif"), (a, b) => (a === b ? null : a), number, number),
      applied(named("greatest"), (a, b) => (a === null || b === null ? (a ?? b) : Math.max(a, b)), number, number),
      choice(test, number),
    ),
    text: fc.oneof(
      depth,
      of(column("team"), constant("it's"), constant("e")),
      strict(named("upper"), (value) => value.toUpperCase(), text),
      strict(
        (value) => `left(${value}, 2)`,
        (value) => value.slice(0, 2),
        text,
      ),
      strict(
        (value) => `replace(${value}, 'e', '%')`,
        (value) => value.replaceAll("e", "%"),
        text,
      ),
      applied(named("concat"), (a, b) => `${a ?? ""}${b ?? ""}`, text, text),
      choice(test, text),
    ),
    test: fc.oneof(
      depth,
      of(column("paid")),
      ...Object.entries(SIGNS).map(([op, sign]) => strict(infix(sign), (a, b) => compare(a, op, b), number, number)),
      strict(
        (value) => `${value} like '%e%'`,
        (value) => value.includes("e"),
        text,
      ),
      strict(
        (value) => `${value} in (1, 2, 7)`,
        (value) => [1, 2, 7].includes(value),
        number,
      ),
      strict(
        (value) => `not (${value})`,
        (value) => !value,
        test,
      ),
      applied(
        (value) => `${value} is null`,
        (value) => value === null,
        number,
      ),
      applied(infix("and"), (a, b) => (a === false || b === false ? false : a && b), test, test),
      applied(infix("or"), (a, b) => (a || b ? true : a === null || b === null ? null : false), test, test),
    ),
  };
});
