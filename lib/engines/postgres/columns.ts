import pg from "pg";
import { quoteName } from "@/lib/sql/quote";
import { toCell } from "../to-cell";
import { type Batch, duration, type Reading, type SourceColumn, widenedSql } from "../warehouse/driver";

const { builtins: Type } = pg.types;

/** A numeric's declared decimals are packed into its modifier, as a signed 11-bit number. */
function declaredScale(modifier: number): number | undefined {
  return modifier < 0 ? undefined : (((modifier - 4) & 0x7ff) ^ 0x400) - 0x400;
}

function typeOf({ name, dataTypeID, dataTypeModifier }: pg.FieldDef, whole: () => boolean): Reading {
  const column = quoteName(name);
  // The difference is NaN for NaN and for either infinity.
  const finite = `${column} - ${column} = 0`;
  switch (dataTypeID) {
    case Type.INT2:
    case Type.INT4:
    case Type.INT8:
      return { type: "integer" };
    case Type.NUMERIC: {
      const scale = declaredScale(dataTypeModifier);
      // A sum of integers is a numeric with no declared scale, and may be past 2^53.
      const isWhole = scale === undefined ? whole() : scale <= 0;
      return isWhole ? { type: "integer", keepIf: finite } : { type: "number", scale, keepIf: finite };
    }
    case Type.FLOAT8:
      return { type: "number", keepIf: finite };
    case Type.FLOAT4:
      return { type: "number", readAs: widenedSql(column), keepIf: finite };
    case Type.MONEY:
      return { type: "number", readAs: `cast(${column} as numeric)` };
    case Type.BOOL:
      return { type: "boolean" };
    case Type.DATE:
      return { type: "date", keepIf: `isfinite(${column})` };
    case Type.TIMESTAMP:
    case Type.TIMESTAMPTZ:
      return { type: "datetime", keepIf: `isfinite(${column})` };
    case Type.INTERVAL:
      return { ...duration(`cast(extract(epoch from ${column}) as double precision)`), keepIf: `isfinite(${column})` };
    case Type.TEXT:
    case Type.VARCHAR:
      return { type: "text" };
    case Type.BYTEA:
      return { type: "text", readAs: null };
    default:
      return { type: "text", readAs: `cast(${column} as varchar)` };
  }
}

export function toBatch({ fields, rows }: pg.QueryArrayResult<(string | null)[]>): Batch {
  const columns = fields.map((field, at): SourceColumn => {
    const whole = (): boolean => rows.length > 0 && rows.every((row) => /^-?\d*$/.test(row[at] ?? ""));
    return { name: field.name, ...typeOf(field, whole) };
  });
  return { columns, rows: rows.map((row) => columns.map(({ type }, at) => toCell(row[at], type))) };
}
