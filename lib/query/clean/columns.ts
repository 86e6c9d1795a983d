import { badInput } from "@/lib/base/errors";
import { freeName } from "@/lib/base/free-name";
import type { CleanStep } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { asText, type Column, call, choose, columnsIn, type Expr, literal, notBlank, onlyIf } from "@/lib/tree/expr";
import { type Def, define, derive } from "@/lib/tree/rel";
import { bindCalculated } from "../bind/formula";
import { withWindows } from "../resolve/rows";
import { added, columnNamed, needed, type Operation, type Stage, scopeOf, subjectOf, swapped } from "./stage";
import { numberIn } from "./values";

// The cleaning steps that add, rename or hide columns. A new column is never named after a cell.

function newColumn({ columns }: Stage, expr: Expr, asked: string | undefined, usual: string): Def {
  const taken = columns.map(({ name }) => name);
  return define(expr, asked ?? freeName(usual, taken));
}

const tidied = (text: Expr): Expr => call("nullif", call("trim", text), literal(""));

export const split: Operation = (stage, step) => {
  const subject = subjectOf(stage, step);
  const [text, separator] = [asText(subject), needed(step, "separator")];
  const names = Array.from({ length: Math.max(2, step.as?.length ?? 0) }, (_, at) => step.as?.[at]);
  const leading = names.slice(1).map((_, at) => call("split_part", text, literal(separator), at + 1));
  // The last part takes all the rest, so that nothing is lost.
  const start = leading.reduce<Expr>(
    (sum, part) => call("add", sum, call("length", part)),
    literal(leading.length * [...separator].length + 1),
  );
  const parts = [...leading, call("substr", text, start)];
  const defs = parts.map((part, at) => newColumn(stage, tidied(part), names[at], `${subject.name} ${at + 1}`));
  return added(stage, defs, subject);
};

function partOf(text: Expr, step: CleanStep): Expr {
  const given = (): Expr => literal(step.separator ?? String(needed(step, "value")));
  const after = (mark: Expr): Expr => {
    const place = call("strpos", text, mark);
    return tidied(onlyIf(call("gt", place, 0), call("substr", text, call("add", place, call("length", mark)))));
  };
  const part = needed(step, "part");
  switch (part) {
    case "domain": {
      const host = "^(?:[a-z]+://)?(?:[^@/]*@)?(?:www[.])?([^/:?#@> ]+[.][^/:?#@> .0-9][^/:?#@> .]*)(?:[/:?#>].*)?$";
      return call("regexp_extract", call("lower", call("trim", text)), literal(host), 1);
    }
    case "before":
      return tidied(call("split_part", text, given(), 1));
    case "after":
      return after(given());
    case "first":
    case "last": {
      const length = Number(needed(step, "value"));
      if (Number.isInteger(length) && length > 0 && length <= 2000)
        return tidied(call(part === "first" ? "left" : "right", text, length));
      throw badInput(msg("clean-needs-length"));
    }
    case "number": {
      // In "A-12" the dash is no minus sign.
      const number = "(?:(?:^| )-)?[0-9]+(?:,[0-9]{3})*(?:[.][0-9]+)?";
      return numberIn(call("regexp_extract", text, literal(number)));
    }
    case "pattern":
      return call("regexp_extract", text, given(), /(?<!\\)\((?!\?)/.test(String(step.value)) ? 1 : 0);
  }
}

export const extract: Operation = (stage, step) => {
  const subject = subjectOf(stage, step);
  const usual = `${subject.name} ${step.part === "domain" || step.part === "number" ? step.part : "part"}`;
  return added(stage, [newColumn(stage, partOf(asText(subject), step), step.as?.[0], usual)], subject);
};

export const bucket: Operation = (stage, step) => {
  const subject = subjectOf(stage, step);
  if (!isNumeric(subject))
    throw badInput(msg("needs-number-column", { use: step.op, column: subject.name, type: subject.type }));
  const branches = needed(step, "buckets").map(({ name, under, upTo }): [Expr, Expr] => {
    const bound = under ?? upTo;
    return [
      bound === undefined ? notBlank(subject) : call(under === undefined ? "lte" : "lt", subject, bound),
      literal(name),
    ];
  });
  const bounds = needed(step, "buckets").map(({ under, upTo }) => under ?? upTo ?? Number.POSITIVE_INFINITY);
  if (bounds.some((bound, at) => bound < (bounds[at - 1] ?? bound))) throw badInput(msg("clean-buckets-unordered"));
  return added(stage, [newColumn(stage, choose(branches), step.as?.[0], `${subject.name} bucket`)], subject);
};

export const formula: Operation = (stage, step) => {
  const name = String(needed(step, "as")[0]);
  const def = define(bindCalculated(scopeOf(stage), { name, formula: needed(step, "formula") }), name);
  const windows = columnsIn(def.expr).filter(({ window }) => window);
  return { ...added(stage, [def]), rows: (input) => derive(withWindows(input, windows), [def]) };
};

export const rename: Operation = (stage, step) => {
  const subject = subjectOf(stage, step);
  const def = define(subject, needed(step, "as")[0]);
  return { columns: swapped(stage, subject, def.column), rows: (input) => derive(input, [def]) };
};

export const hide: Operation = (stage, step) => {
  const hidden: Column[] = step.columns?.length
    ? step.columns.map((name) => columnNamed(stage, name))
    : [subjectOf(stage, step)];
  const columns = stage.columns.filter((one) => !hidden.includes(one));
  if (columns.length === 0) throw badInput(msg("clean-no-columns"));
  return { columns };
};
