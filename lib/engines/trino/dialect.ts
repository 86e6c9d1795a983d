import type { Dialect } from "../dialect";

const real = (number: string): string => `cast(${number} as double)`;

export const trinoDialect: Dialect = {
  real,
  exactSum: (number, scale) => `sum(cast(${number} as decimal(38, ${scale})))`,
  // An exact one would gather every value of a group on one worker.
  percentile: (number, fraction) => `approx_percentile(${real(number)}, ${fraction})`,
  approximatePercentile: true,
  weekday: (time) => `day_of_week(${time})`,
  daysBetween: (from, to) => `date_diff('day', cast(${from} as date), cast(${to} as date))`,
  sortable: (text) => text,
};
