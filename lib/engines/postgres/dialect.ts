import type { Dialect } from "../dialect";

const real = (number: string): string => `cast(${number} as double precision)`;

export const postgresDialect: Dialect = {
  real,
  exactSum: (number, scale) => `round(sum(cast(${number} as numeric)), ${scale})`,
  percentile: (number, fraction) => `percentile_cont(${fraction}) within group (order by ${real(number)})`,
  weekday: (time) => `extract(isodow from ${time})`,
  daysBetween: (from, to) => `(cast(${to} as date) - cast(${from} as date))`,
  sortable: (text) => `(${text} collate "C")`,
};
