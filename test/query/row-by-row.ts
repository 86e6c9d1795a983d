// A plan evaluated in the plainest way, sharing no code with the compiler.

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const tidy = (value) => Number(value.toFixed(9));
export const compare = (a, op, b) => ({ eq: a === b, ne: a !== b, gt: a > b, gte: a >= b, lt: a < b, lte: a <= b })[op];
export const groupBy = (items, keyOf) => [
  ...items.reduce((map, item) => map.set(keyOf(item), [...(map.get(keyOf(item)) ?? []), item]), new Map()).values(),
];

function passes(row, { column, op, value, values, otherColumn, part }) {
  const cell = part ? keyOf(row, { column, grain: part }) : row[column];
  if (op === "blank" || op === "not_blank") return (cell === null) === (op === "blank");
  if (otherColumn)
    return op === "ne"
      ? cell !== row[otherColumn]
      : cell !== null && row[otherColumn] !== null && compare(cell, op, row[otherColumn]);
  if (cell === null) return ["ne", "not_in", "not_contains"].includes(op);
  if (column === "team") {
    const [text, typed] = [cell.toLowerCase(), (values ?? [value]).map((one) => one.trim().toLowerCase())];
    if (op === "starts_with" || op === "ends_with")
      return text[op === "starts_with" ? "startsWith" : "endsWith"](typed[0]);
    if (op.endsWith("contains")) return text.includes(typed[0]) === (op === "contains");
    return typed.includes(text) === (op === "eq" || op === "in");
  }
  // A time is in a period if it starts with the period's text.
  const at = (bound) => (typeof cell === "string" ? cell.slice(0, bound.length) : cell);
  return op === "between"
    ? at(values[0]) >= values[0] && at(values[1]) <= values[1]
    : compare(at(value), op, column === "year" ? Number(value) : value);
}

export function filtered(rows, filters = []) {
  const clauses = groupBy(filters, (filter) => filter.or ?? filter);
  return rows.filter((row) => clauses.every((clause) => clause.some((filter) => passes(row, filter))));
}

function keyOf(row, { column, grain, binWidth }) {
  const cell = row[column];
  if (cell === null || !(grain || binWidth)) return cell;
  if (binWidth) return tidy(Math.floor(Math.round(cell * 100) / Math.round(binWidth * 100)) * binWidth);
  if (grain === "hour_of_day") return Number(cell.slice(11, 13));
  const date = new Date(cell.slice(0, 10));
  const [weekday, month] = [date.getUTCDay() || 7, date.getUTCMonth()];
  if (grain === "weekday" || grain === "month_of_year") return grain === "weekday" ? weekday : month + 1;
  if (grain === "week") date.setUTCDate(date.getUTCDate() - weekday + 1);
  else if (grain !== "day") date.setUTCMonth({ month, quarter: month - (month % 3), year: 0 }[grain], 1);
  return date.toISOString().slice(0, 10);
}

export function aggregate(all, { fn, column, filters, p = 50, per }) {
  const rows = filtered(all, filters);
  if (fn === "rate") return all.length ? rows.length / all.length : null;
  const values = rows.map((row) => row[column ?? "line"]).filter((value) => value !== null);
  if (fn === "count" || fn === "count_distinct") return (fn === "count" ? values : [...new Set(values)]).length;
  if (values.length < (fn === "stddev" ? 2 : 1)) return null;
  if (per) {
    const divisor = aggregate(rows, { fn: "sum", column: per });
    return divisor ? tidy(sum(values)) / divisor : null;
  }
  values.sort((a, b) => a - b);
  const mean = sum(values) / values.length;
  const rank = (p / 100) * (values.length - 1);
  const percentile = values[Math.floor(rank)] + (rank % 1) * (values[Math.ceil(rank)] - values[Math.floor(rank)]);
  const stddev = Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1));
  const [min, max] = [values[0], values.at(-1)];
  return {
    sum: tidy(sum(values)),
    avg: mean,
    median: percentile,
    percentile,
    min,
    max,
    range: tidy(max - min),
    stddev,
  }[fn];
}

const monthOf = (date) => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7));

function monthsLater(day, months) {
  const [year, month, date] = day.slice(0, 10).split("-").map(Number);
  const last = new Date(Date.UTC(year, month + months, 0)).getUTCDate();
  return new Date(Date.UTC(year, month - 1 + months, Math.min(date, last))).toISOString().slice(0, 10);
}

/** `groups` are { keys, value }, and time is the first key. `history` are those of all periods, shown or not. */
function shown(groups, history, { keys, value }, show, grain, through) {
  const known = (some) => some.map((group) => group.value).filter((figure) => figure !== null);
  if (show === "share") return value === null || !tidy(sum(known(groups))) ? null : value / sum(known(groups));
  const series = groups.filter((group) => group.keys[1] === keys[1]);
  if (show === "running_total") {
    const before = known(
      series.filter((group) => keys[0] === null || (group.keys[0] !== null && group.keys[0] <= keys[0])),
    );
    return before.length ? sum(before) : null;
  }
  if (keys[0] === null) return null;
  const step = { month: 1, quarter: 3, year: 12 }[grain];
  const dated = series.filter((group) => group.keys[0] !== null);
  const back = (group) => monthOf(keys[0]) - monthOf(group.keys[0]);
  if (show === "moving_avg") {
    const window = known(dated.filter((group) => back(group) >= 0 && back(group) <= 2 * step));
    return window.length && dated.some((group) => back(group) >= 2 * step) ? sum(window) / window.length : null;
  }
  const months = show.startsWith("yoy") ? 12 : step;
  const reached = (day) => !through || monthsLater(day, months) <= through;
  const isEarlier = (group) => group.keys[0] !== null && group.keys[1] === keys[1] && back(group) === months;
  const earlier = history.find(isEarlier)?.valueWhere(reached) ?? null;
  if (earlier === null || value === null) return null;
  if (!show.endsWith("pct")) return value - earlier;
  return earlier ? (value - earlier) / Math.abs(earlier) : null;
}

function ranked(rows, at, { sort: [{ desc }], limit, limitPer }, perAt) {
  const before = (a, b) => a[at] !== null && (b[at] === null || (desc ? a[at] > b[at] : a[at] < b[at]));
  const sorted = rows.toSorted((a, b) => Number(before(b, a)) - Number(before(a, b)));
  if (!limit) return sorted;
  const rivals = (row) => rows.filter((other) => !limitPer || other[perAt] === row[perAt]);
  return sorted.filter((row) => row[at] !== null && rivals(row).filter((other) => before(other, row)).length < limit);
}

/** `through` is the last day of a period that is unfinished. */
export function evaluate(table, plan, through) {
  const withAmount = table.map((row) => ({
    ...row,
    amount: row.units === null || row.price === null ? null : tidy(row.units * row.price - 1.5),
  }));
  const rows = filtered(withAmount, plan.filters);
  if (plan.select) {
    const listed = rows.map((row) => plan.select.map((name) => row[name]));
    return plan.sort ? ranked(listed, plan.select.indexOf(plan.sort[0].column), plan, 1) : listed.slice(0, plan.limit);
  }
  const keysOf = (row) => plan.groupBy.map((group) => keyOf(row, group));
  const parts = plan.groupBy.length ? groupBy(rows, (row) => JSON.stringify(keysOf(row))) : [rows];
  const timeless = plan.filters.filter(({ column, part }) => part || !["day", "year"].includes(column));
  const everParts = groupBy(filtered(withAmount, timeless), (row) => JSON.stringify(keysOf(row)));
  let result = parts.map((part) => {
    const figures = plan.measures.flatMap((measure) => {
      const value = aggregate(part, measure);
      if (!measure.show) return [value];
      const groupsOf = (some) =>
        some.map((other) => ({
          keys: keysOf(other[0]),
          value: aggregate(other, measure),
          valueWhere(reached) {
            const some = other.filter((row) => reached(row[plan.groupBy[0].column]));
            return some.length > 0 ? aggregate(some, measure) : null;
          },
        }));
      const own = { keys: keysOf(part[0]), value };
      return [value, shown(groupsOf(parts), groupsOf(everParts), own, measure.show, plan.groupBy[0].grain, through)];
    });
    const counts = plan.measures.flatMap(({ fn, filters }) =>
      fn === "rate" ? [filtered(part, filters).length, part.length] : [],
    );
    return [...keysOf(part[0]), ...figures, ...counts];
  });
  const at = plan.groupBy.length;
  for (const { op, value } of plan.having ?? [])
    result = result.filter((row) => (row[at] === null ? op === "ne" : compare(row[at], op, value)));
  return plan.sort ? ranked(result, at, plan, 0) : result;
}
