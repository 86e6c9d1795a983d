import fc from "fast-check";

// Few distinct values and many blanks, so that ties, gaps and empty groups are common.
const orBlank = (values) => fc.option(values, { freq: 5 });
const TEAMS = ["Red", "Blue", "it's", "研发"];
const team = fc.constantFrom(...TEAMS);
const units = fc.integer({ min: -3, max: 12 });
const price = fc.integer({ min: -500, max: 3000 }).map((cents) => cents / 100);
const day = fc
  .tuple(fc.constantFrom(2023, 2024), fc.constantFrom("01", "02", "03", "04", "12"), fc.constantFrom("01", "15", "28"))
  .map((parts) => parts.join("-"));
const moment = fc.tuple(day, fc.constantFrom("00:00:00", "09:30:00", "23:59:59")).map((parts) => parts.join("T"));

const row = fc.record({
  team: orBlank(team),
  units: orBlank(units),
  price: orBlank(price),
  paid: orBlank(fc.boolean()),
  day: orBlank(day),
  at: orBlank(moment),
});
// These make every column's type certain and every team a known value.
const anchors = TEAMS.map((name) => ({
  team: name,
  units: 7,
  price: 0.25,
  paid: true,
  day: "2024-02-29",
  at: "2024-02-29T12:00:00",
}));

export const tables = fc
  .array(row, { maxLength: 60, size: "max" })
  .map((rows) =>
    [...rows, ...anchors].map((cells, line) => ({ line, ...cells, year: cells.day && Number(cells.day.slice(0, 4)) })),
  );

export const toCsv = (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(",")).join("\n");

export const of = (...options) => fc.constantFrom(...options);
export const record = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const comparison = of("eq", "ne", "gt", "gte", "lt", "lte");
const period = fc.oneof(
  day,
  day.map((date) => date.slice(0, 7)),
  of("2023", "2024"),
);
const time = of("day", "at");
const number = of("units", "price", "amount");
const typedTeam = fc.tuple(team, fc.boolean()).map(([name, shout]) => (shout ? ` ${name.toUpperCase()}` : name));

const partOfDate = fc.oneof(
  record({ column: of("day"), part: of("weekday"), op: of("gte", "lt", "eq"), value: of(1, 4, 6) }),
  record({ column: of("at"), part: of("month_of_year", "hour_of_day"), op: of("gte", "eq"), value: of(2, 9, 12) }),
);
const filter = fc
  .tuple(
    fc.oneof(
      record({ column: of("team"), op: of("eq", "ne"), value: typedTeam }),
      record({
        column: of("team"),
        op: of("in", "not_in"),
        values: fc.array(typedTeam, { minLength: 1, maxLength: 3 }),
      }),
      record({
        column: of("team"),
        op: of("contains", "not_contains", "starts_with", "ends_with"),
        value: of("e", "R", "'", "%", "发"),
      }),
      record({ column: of("units"), op: comparison, value: units }),
      record({ column: of("price"), op: comparison, value: price }),
      record({
        column: of("units"),
        op: of("between"),
        values: fc.tuple(units, units).map((pair) => pair.sort((a, b) => a - b)),
      }),
      record({ column: of("units"), op: comparison, otherColumn: of("price") }),
      partOfDate,
      record({ column: of("paid"), op: of("eq", "ne"), value: fc.boolean() }),
      record({ column: time, op: comparison, value: period }),
      record({ column: time, op: of("between"), values: fc.tuple(day, day).map((pair) => pair.sort()) }),
      record({ column: of("team", "units", "price", "day"), op: of("blank", "not_blank") }),
    ),
    of(undefined, undefined, 1),
  )
  .map(([one, or]) => ({ ...one, or }));
export const filters = fc.array(filter, { maxLength: 2 });

const group = fc.oneof(
  record({ column: of("team", "paid", "units") }),
  record({ column: time, grain: of("day", "week", "month", "quarter", "year", "weekday", "month_of_year") }),
  record({ column: of("units", "price"), binWidth: of(0.1, 2, 5) }),
);
const additive = fc.oneof(
  record({ fn: of("count") }, { filters }),
  record({ fn: of("sum"), column: number }, { filters }),
);
const measure = fc.oneof(
  additive,
  record({ fn: of("avg", "median", "min", "max", "range", "stddev"), column: number }, { filters }),
  record({ fn: of("count", "count_distinct"), column: of("team", "units", "day") }, { filters }),
  record({ fn: of("percentile"), column: number, p: of(0, 25, 90, 100) }),
  record({ fn: of("rate"), filters: fc.array(filter, { minLength: 1, maxLength: 2 }) }),
  record({ fn: of("sum"), column: of("price"), per: of("units") }),
);
const withShow = (measures, ...shows) => fc.tuple(measures, of(...shows)).map(([one, show]) => ({ ...one, show }));

const calculated = of([{ name: "amount", formula: "units * price - 1.5" }]);
const limit = fc.integer({ min: 1, max: 5 });
const desc = fc.boolean();
const groupBy = (minLength) => fc.uniqueArray(group, { minLength, maxLength: 2, selector: ({ column }) => column });
const alone = (one) => one.map((item) => [item]);
// Ranks need figures that are exactly equal when they tie.
const ranking = { measures: alone(additive), sort: alone(record({ measure: of(0), desc })), limit };

export const plans = fc.oneof(
  // A change looks past a filter on its periods, however that is put, but not past one on the weekday.
  record({
    filters: fc
      .tuple(
        record({ column: of("year", "day"), op: of("eq", "gte"), value: of("2024") }),
        fc.oneof(partOfDate, record({ column: of("units"), op: comparison, value: units })),
      )
      .chain((both) => fc.subarray(both, { minLength: 1 })),
    groupBy: alone(record({ column: of("day"), grain: of("month", "quarter", "year") })),
    measures: alone(withShow(record({ fn: of("sum", "count"), column: of("units") }), "change", "yoy", "yoy_pct")),
  }),
  record(
    { calculated, filters, select: of(["line", "team", "units", "price"]) },
    { sort: alone(record({ column: of("units", "price", "team"), desc })), limit },
  ),
  record({
    calculated,
    filters,
    select: of(["line", "team", "units"]),
    sort: alone(record({ column: of("units"), desc })),
    limit,
    limitPer: of("team"),
  }),
  record({ calculated, filters, groupBy: groupBy(0), measures: fc.array(measure, { minLength: 1, maxLength: 3 }) }),
  record(
    { calculated, filters, groupBy: groupBy(1), ...ranking },
    { having: alone(record({ op: comparison, value: units })) },
  ),
  record({
    calculated,
    filters,
    groupBy: of([{ column: "team" }, { column: "units" }]),
    ...ranking,
    limitPer: of("team"),
  }),
  record({ calculated, filters, groupBy: groupBy(1), measures: alone(withShow(additive, "share")) }),
  record({
    calculated,
    // A filter on the dates makes the earlier period be read anew; this one lets every date through.
    filters: fc.array(
      fc.oneof(
        filter.filter(({ column }) => column !== "day"),
        of({ column: "day", op: "gte", value: "2000" }),
      ),
      { maxLength: 1 },
    ),
    groupBy: fc
      .tuple(of("month", "quarter", "year"), desc)
      .map(([grain, split]) => [{ column: "day", grain }, ...(split ? [{ column: "team" }] : [])]),
    measures: alone(
      fc.oneof(
        withShow(measure, "change", "change_pct", "yoy", "yoy_pct", "moving_avg"),
        withShow(additive, "running_total"),
      ),
    ),
  }),
);
