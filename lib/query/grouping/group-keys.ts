import type { Dialect } from "@/lib/engines/dialect";
import { isTimeGrain } from "@/lib/plan/periods";
import type { Cut, Grain } from "@/lib/plan/plan";
import type { CellStyle } from "@/lib/present/format";
import { type Field, requireNumber, requireTime } from "../scope/field";

/** What the cells are once the field is cut. */
export function keyStyle(field: Field, { grain, binWidth, tails }: Cut): CellStyle {
  const { name, type, format } = field;
  if (grain) {
    requireTime(field, grain);
    if (!isTimeGrain(grain)) return { name, type: "integer", grain };
    return { name, type: grain === "hour" ? "datetime" : "date", grain };
  }
  if (!binWidth) return { name, type, format };
  requireNumber(field, "binWidth");
  return {
    name,
    format,
    binWidth,
    tails,
    type: Number.isInteger(binWidth) ? type : "number",
  };
}

/** A period's first moment, or the number of a part of the day, week or year. */
export function grainSql(time: string, grain: Grain, dialect: Dialect): string {
  if (grain === "weekday") return `cast(${dialect.weekday(time)} as bigint)`;
  if (grain === "hour_of_day") return `cast(extract(hour from ${time}) as bigint)`;
  if (grain === "month_of_year") return `cast(extract(month from ${time}) as bigint)`;
  if (grain === "hour") return `date_trunc('hour', ${time})`;
  return grain === "day" ? `cast(${time} as date)` : `cast(date_trunc('${grain}', ${time}) as date)`;
}

/** A bin's lower edge. */
function binSql({ sql, type }: Field, width: number, dialect: Dialect): string {
  if (type === "integer" && Number.isInteger(width)) {
    return `cast(floor(${dialect.real(sql)} / ${width}) as bigint) * ${width}`;
  }
  // In binary 0.3 / 0.1 is just under 3, and 3 * 0.1 just over 0.3.
  const index = `floor(${dialect.real(sql)} / ${width} + 1e-9)`;
  const [mantissa = "", exponent = "0"] = width.toExponential().split("e");
  const decimals = (mantissa.split(".")[1]?.length ?? 0) - Number(exponent);
  return decimals > 0 ? `${index} * ${mantissa.replace(".", "")} / 1e${decimals}` : `${index} * ${width}`;
}

/** The field with each value of a tail moved to the middle of that tail's bin. */
function withinTails(field: Field, { under, from }: NonNullable<Cut["tails"]>, width: number): Field {
  const cases = [
    under !== undefined && `when ${field.sql} < ${under} then ${under - width / 2}`,
    from !== undefined && `when ${field.sql} >= ${from} then ${from + width / 2}`,
  ].filter(Boolean);
  return cases.length > 0 ? { ...field, sql: `case ${cases.join(" ")} else ${field.sql} end` } : field;
}

/** A key for a GROUP BY. Where there are `parts`, rows are grouped by those, and `sql` is made from them. */
export function groupKey(field: Field, cut: Cut, dialect: Dialect): { sql: string; parts?: string[] } {
  const { grain } = cut;
  const date = field.type === "date" ? field.sql : `cast(${field.sql} as date)`;
  const byParts = (grain === "month" || grain === "quarter" || grain === "year") && dialect.periodParts?.(date, grain);
  return byParts || { sql: keySql(field, cut, dialect) };
}

/** What rows are grouped by: the column itself, its period or its bin. */
export function keySql(field: Field, { grain, binWidth, tails }: Cut, dialect: Dialect): string {
  if (grain) return grainSql(field.sql, grain, dialect);
  if (!binWidth) return field.sql;
  return binSql(tails ? withinTails(field, tails, binWidth) : field, binWidth, dialect);
}
