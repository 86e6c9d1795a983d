import { readFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";

export function hardware(): string {
  return `${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`;
}

export async function timed<T>(work: () => Promise<T>): Promise<[milliseconds: number, value: T]> {
  const start = performance.now();
  const value = await work();
  return [performance.now() - start, value];
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? Number.NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

export async function medianTime(runs: number, work: () => Promise<unknown>): Promise<number> {
  const times = [];
  for (let run = 0; run < runs; run++) times.push((await timed(work))[0]);
  return median(times);
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** The peaks of a process and its live children, added up. Linux only. */
export function peakMegabytes(pid: number): number {
  const own = Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1]) / 1024;
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  return children.reduce((sum, child) => sum + peakMegabytes(Number(child)), own);
}

function shown(cell: string | number | undefined): string {
  if (typeof cell !== "number") return cell ?? "";
  return cell.toLocaleString("en", { maximumFractionDigits: cell < 10 ? 1 : 0 });
}

/** As Markdown, ready for the docs. */
export function printTable(title: string, head: string[], rows: (string | number | undefined)[][]): void {
  const lines = [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(shown).join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}
