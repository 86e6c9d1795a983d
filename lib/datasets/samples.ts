/** Each sample's tables. A table is `NAME.csv` in `data/`, and the first one's `NAME.meanings.json` goes with it. */
export const SAMPLES = {
  employees: ["employees"],
  sales: ["sales"],
  staff: ["staff"],
  "sales-and-targets": ["sales", "targets"],
} satisfies Record<string, [string, ...string[]]>;

export const SAMPLE_IDS = Object.keys(SAMPLES);
