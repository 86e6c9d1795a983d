// Times Askframe through HTTP beside pandas, Polars and Danfo.js in process, and checks that their answers agree.
// Usage: npm run peers -- [--shapes narrow,wide] [--rows 1000,1000000] [--runs 3]
import { parseArgs } from "node:util";
import { z } from "zod";
import type { Client } from "../e2e/helpers/client";
import { measureDanfo } from "./peers/danfo";
import { runPython } from "./python";
import { assertAgree, FILTERED_QUESTIONS, type Measured, QUESTIONS, type Reply } from "./questions";
import { withServer } from "./server";
import { SHAPES, type Shape, tableFile } from "./tables";
import { geometricMean, hardware, median, medianTime, peakMegabytes, printTable, timed } from "./timing";

// A wide table of ten million rows is past the upload limit, and a sheet holds about a million.
const SIZES: Record<Shape, number[]> = {
  narrow: [10_000, 1_000_000, 10_000_000],
  distinct: [10_000, 1_000_000, 10_000_000],
  wide: [10_000, 1_000_000],
  messy: [10_000, 1_000_000, 10_000_000],
  xlsx: [10_000, 100_000],
};
const MOST_DANFO_ROWS = 1_000_000;

const list = { type: "string" } as const;
const { values } = parseArgs({ options: { shapes: list, rows: list, runs: list } });
const shapes = z.array(z.enum(SHAPES)).parse(values.shapes?.split(",") ?? SHAPES);
const sizes = z.array(z.coerce.number().int().positive()).optional().parse(values.rows?.split(","));
const runs = z.coerce.number().int().positive().default(3).parse(values.runs);

async function askAll(client: Client, path: string): Promise<Measured & { repeated: number }> {
  const [importTime, { id }] = await timed(() => client.uploadFile(path));
  const measured: Measured = { times: { import: importTime }, answers: {} };
  const repeats = [];
  for (const [name, { tool, args, answer }] of Object.entries({ ...QUESTIONS, ...FILTERED_QUESTIONS })) {
    const [time, reply] = await timed<Reply>(() => client.tool(id, tool, args));
    measured.times[name] = time;
    measured.answers[name] = answer?.(reply) ?? reply.rows;
    repeats.push(await medianTime(5, () => client.tool(id, tool, args)));
  }
  return { ...measured, repeated: Math.max(...repeats) };
}

/** A new server and a new upload, so that no question can be a cache hit. A small other table loads the code first. */
async function measureAskframe(path: string): ReturnType<typeof askAll> {
  return withServer(async (client, app) => {
    await askAll(client, await tableFile("narrow", 1001));
    return { ...(await askAll(client, path)), peakMegabytes: peakMegabytes(app.pid) };
  });
}

async function compare(shape: Shape, rows: number): Promise<void> {
  const path = await tableFile(shape, rows);
  const ours: Awaited<ReturnType<typeof askAll>>[] = [];
  for (let run = 0; run < runs; run++) ours.push(await measureAskframe(path));
  const python = (library: string): Measured => JSON.parse(runPython("frames.py", library, shape, path, String(runs)));
  const [pandas, polars] = [python("pandas"), python("polars")];
  const danfo = shape === "narrow" && rows <= MOST_DANFO_ROWS ? await measureDanfo(path) : undefined;

  for (const [name, answer] of [pandas, polars, danfo].flatMap((peer) => Object.entries(peer?.answers ?? {}))) {
    for (const run of ours) assertAgree(run.answers[name] ?? [], answer, `${name} on ${path}`);
  }

  const ourTime = (name: string): number => median(ours.map((run) => Number(run.times[name])));
  const ratio = (name: string, ...peers: Measured[]): number =>
    Math.min(...peers.map((peer) => Number(peer.times[name]))) / ourTime(name);
  const line = (name: string, ...peers: Measured[]): (string | number | undefined)[] => [
    name,
    ourTime(name),
    ...[pandas, polars, danfo].map((peer) => peer?.times[name]),
    `${ratio(name, ...peers).toFixed(2)}x`,
  ];
  const linesOf = (names: string[]): ReturnType<typeof line>[] => [
    ...names.map((name) => line(name, pandas, polars)),
    [
      "geometric mean",
      "",
      "",
      "",
      "",
      `${geometricMean(names.map((name) => ratio(name, pandas, polars))).toFixed(2)}x`,
    ],
  ];
  const peak = median(ours.map((run) => Number(run.peakMegabytes)));
  printTable(
    `${shape}, ${rows.toLocaleString("en")} rows`,
    ["ms", "Askframe", "pandas", "Polars", "Danfo.js", "ratio"],
    [
      line("import", pandas),
      ...linesOf(Object.keys(QUESTIONS)),
      ...linesOf(Object.keys(FILTERED_QUESTIONS)),
      ["slowest repeated question", median(ours.map((run) => run.repeated)), "", "", "", ""],
      [
        "peak MB",
        peak,
        pandas.peakMegabytes,
        polars.peakMegabytes,
        "",
        (peak / Number(pandas.peakMegabytes)).toFixed(2),
      ],
    ],
  );
}

console.log(hardware(), runPython("versions.py"));
console.log("Import and memory are against pandas; questions against the faster of pandas and Polars.");
for (const shape of shapes) for (const rows of sizes ?? SIZES[shape]) await compare(shape, rows);
