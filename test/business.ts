import { LOCAL_USER } from "@/lib/accounts/access";
import { toResult } from "@/lib/results/view";
import { runTool } from "@/lib/tools/run-tool";
import { plan } from "./planner";

export const csv = (heading, rows) => [heading, ...rows].join("\n");

/** Rows that match to six decimals. */
export const rounded = (rows) =>
  rows.map((row) => row.map((cell) => (typeof cell === "number" ? Number(cell.toFixed(6)) + 0 : cell)));

/** A call as a tile under a board's filter. */
export async function onBoard(dataset, tool, args, within) {
  const tile = { ownerId: LOCAL_USER.id, sources: {}, within: { categories: [], ...within } };
  return toResult(await runTool(dataset, { tool, args }, { user: LOCAL_USER, tile }), dataset.version, "en");
}

/** The call that the last of some questions makes at once, each following the one before. */
export async function asked(dataset, ...questions) {
  let previous: unknown;
  for (const question of questions) {
    const planned = await plan(dataset, question, { previous });
    if (planned.kind !== "calls") throw new Error(`"${question}" gave a ${planned.kind}`);
    previous = planned.calls.at(-1);
  }
  return previous;
}
