import { badInput } from "@/lib/base/errors";
import type { Filter } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import type { CellStyle } from "@/lib/present/format";
import { msg } from "@/lib/present/messages";
import { type Field, literal } from "../scope/field";
import { type Condition, compareSql, inSql, isComparison, type Scalar, signed, valuesWording } from "./condition";
import { booleanOf } from "./value-words";

const NUMBER = /^[-+]?(\d{1,3}(,\d{3})+|\d*)(\.\d+)?(e[-+]?\d+)?$/i;

function numberOf(value: Scalar, field: Field): Scalar | undefined {
  if (typeof value !== "string") return typeof value === "number" ? value : undefined;
  const symbol = field.format?.style === "currency" ? field.format.symbol : "";
  const text = value.normalize("NFKC").replace(symbol, "").trim();
  const digits = text.replace(/%$/, "");
  const number = Number(digits.replaceAll(",", ""));
  if (!/\d/.test(digits) || !NUMBER.test(digits) || !Number.isFinite(number)) return undefined;
  if (digits !== text) return field.format?.style === "percent" ? Number((number / 100).toPrecision(15)) : undefined;
  // A long identifier would lose its last digits as a double.
  return field.type === "integer" && /^-?\d{16,38}$/.test(text) ? text : number;
}

/** A value as a cell of the field's type. */
function cellOf(value: Scalar, field: Field): Scalar {
  let cell: Scalar | undefined = String(value);
  if (field.type === "boolean") cell = booleanOf(String(value));
  else if (isNumeric(field)) cell = numberOf(value, field);
  if (cell !== undefined) return cell;
  throw badInput(msg("value-of-wrong-type", { value: String(value), column: field.name, type: field.type }));
}

/** Compares with values that need no look at the data. */
export function plainCondition(field: Field, op: Filter["op"], values: Scalar[], style?: CellStyle): Condition {
  const cells = values.map((value) => cellOf(value, field));
  if (op === "between" && isNumeric(field)) cells.sort((a, b) => Number(a) - Number(b));
  const literals = cells.map((cell) => literal(cell, field.type));
  return {
    wording: valuesWording(field, op, cells, style),
    sql(subject) {
      if (op === "between") return `${subject} between ${literals.join(" and ")}`;
      return isComparison(op)
        ? compareSql(subject, op, literals.join())
        : signed(op, subject, inSql(subject, literals));
    },
  };
}
