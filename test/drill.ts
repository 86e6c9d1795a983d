import { LOCAL_USER } from "@/lib/accounts/access";
import { resultsById } from "@/lib/results/repository";
import { drillsOf } from "@/lib/tools/drill/drills";
import { call } from "./query/ask";

/** What a click on a figure offers. Its column is given by its place or its name. */
export async function drill(dataset, result, row, column, more = {}, locale = "en") {
  const [stored] = await resultsById([result.id]);
  const at = typeof column === "string" ? result.columns.findIndex(({ name }) => name === column) : column;
  return drillsOf(dataset, stored, { row, column: at, ...more }, { user: LOCAL_USER, locale });
}

/** Runs an offered call, as it comes back from the browser. */
export const follow = (dataset, offered) => call(dataset, offered.tool, JSON.parse(JSON.stringify(offered.args)));

export function total({ rows, columns }, name) {
  const at = columns.findIndex((column) => column.name === name);
  if (at < 0) throw new Error(`No ${name} among ${columns.map((column) => column.name)}`);
  return rows.reduce((sum, row) => sum + (row[at] ?? 0), 0);
}
