import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { toResult } from "@/lib/results/view";
import { runTool } from "@/lib/tools/run-tool";
import { datasetFromFile, datasetFromText } from "./datasets";

/** The statistics of `visits()`, by SciPy and statsmodels. */
export const reference = JSON.parse(readFileSync("test/fixtures/analysis/reference.json", "utf8"));

export function visits() {
  return datasetFromFile("test/fixtures/analysis/visits.csv");
}

export function tableOf(header: string, rows: unknown[][]) {
  return datasetFromText("rows.csv", [header, ...rows.map((row) => row.join(","))].join("\n"));
}

/** Runs a tool, checks that both languages have whole sentences, and gives the English result. */
export async function analyse(dataset, tool: string, args: object) {
  const stored = await runTool(dataset, { tool, args }, { user: LOCAL_USER });
  const kept = JSON.parse(JSON.stringify(stored));
  const [english, chinese] = (["en", "zh"] as const).map((locale) => toResult(kept, dataset.version, locale));
  for (const { summary, notes, columns } of [english, chinese]) {
    const words = [summary, ...notes.map(({ message }) => message), ...columns.map(({ label = "" }) => label)];
    expect(words.join(" ")).not.toMatch(/undefined|NaN|\[object|Infinity/);
  }
  expect(chinese.summary).toMatch(/\p{Script=Han}/u);
  return { ...english, stored, codes: english.notes.map(({ code }) => code) };
}

/** Equal to seven significant digits, so that a tiny p is checked as closely as a large mean. */
export function expectClose(actual: unknown[], expected: number[]) {
  expect(actual).toHaveLength(expected.length);
  expected.forEach((value, at) => {
    expect(Math.abs(Number(actual[at]) - value), `${actual[at]} for ${value}`).toBeLessThanOrEqual(
      1e-7 * Math.abs(value),
    );
  });
}

export function refusal(code: string, status = 422) {
  return { status, detail: { code } };
}

/** Draws from the standard normal distribution, the same for each seed. */
export function normals(seed) {
  let state = seed;
  const uniform = () => {
    state = (state * 16807) % 2147483647;
    return state / 2147483647;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
