/** Each has `ID.csv` and `ID.meanings.json` in `data/`. */
export const SAMPLE_IDS = ["employees", "sales"];
