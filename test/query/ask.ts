import { expect } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { toResult } from "@/lib/results/view";
import { runTool } from "@/lib/tools/run-tool";

/** Runs a tool as the local user, and gives its result as the API would. */
export async function call(dataset, tool, args = {}, locale = "en") {
  return toResult(await runTool(dataset, { tool, args }, { user: LOCAL_USER }), dataset.version, locale);
}

export const query = (dataset, plan, locale = "en") => call(dataset, "query", plan, locale);

export const noteCodes = (result) => result.notes.map(({ code }) => code);

export const nearly = (rows) =>
  rows.map((row) => row.map((cell) => (typeof cell === "number" ? expect.closeTo(cell, 7) : cell)));
