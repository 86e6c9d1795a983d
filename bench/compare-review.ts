// Times a monthly review's work through HTTP beside pandas and Polars in process, and checks that the figures agree.
// Usage: npm run review -- [--rows 1000000,10000000] [--runs 3]
import assert from "node:assert/strict";
import { createReadStream } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import type { Client } from "../e2e/helpers/client";
import { runPython } from "./python";
import { ANALYSES, BOARD, type Call, EDITS, FIRST } from "./review/questions";
import { reviewFiles, type TableName } from "./review/tables";
import { withServer } from "./server";
import { geometricMean, hardware, median, peakMegabytes, printTable, timed } from "./timing";

type Measured = { times: Record<string, number>; figures: Record<string, number[]>; peakMegabytes: number };
type Reply = { id: string; rows: unknown[][] };

const { values } = parseArgs({ options: { rows: { type: "string" }, runs: { type: "string" } } });
const count = z.coerce.number().int().positive();
const sizes = z.array(count).parse(values.rows?.split(",") ?? [1_000_000, 10_000_000]);
const runs = count.default(3).parse(values.runs);

const TILES = "A board of twelve tiles, filtered";

/** Gives what filters the board and then reads all its tiles at once, as the page does. */
async function boardOn(client: Client, id: string): Promise<() => Promise<Reply[]>> {
  const board = `/api/boards/${(await client.post("/api/boards", { title: "Review" })).id}`;
  const tiles: string[] = [];
  for (const call of BOARD.tiles)
    tiles.push(
      (await client.post(`${board}/tiles`, { title: "Tile", resultId: (await client.tool(id, ...call)).id })).id,
    );
  return async () => {
    await client.json("PATCH", board, JSON.stringify({ filter: BOARD.filter }));
    return Promise.all(tiles.map(async (tile) => (await client.get(`${board}/tiles/${tile}`)).result));
  };
}

async function review(client: Client, files: Record<TableName, string>, pid: number): Promise<Measured> {
  const measured: Measured = { times: {}, figures: {}, peakMegabytes: 0 };
  const time = async (name: string, work: () => Promise<Reply | Reply[]>): Promise<void> => {
    const [milliseconds, replies] = await timed(work);
    measured.times[name] = milliseconds;
    measured.figures[name] = [replies]
      .flat()
      .flatMap(({ rows }) => rows.flat().filter((cell) => typeof cell === "number"));
  };
  const [upload, { id }] = await timed(() => client.uploadFile(files.orders));
  measured.times.Upload = upload;
  const ask = (dataset: string, name: string, call: Call): Promise<void> =>
    time(name, () => client.tool(dataset, ...call));
  for (const [name, call] of Object.entries({ ...FIRST, ...EDITS })) await ask(id, name, call);
  await time(TILES, await boardOn(client, id));
  measured.peakMegabytes = peakMegabytes(pid);

  const datasets = new Map<string, string>();
  for (const [name, { tables, call }] of Object.entries(ANALYSES)) {
    const [first = "orders", ...others] = tables;
    if (!datasets.has(first)) {
      datasets.set(first, first === "orders" ? id : (await client.uploadFile(files[first])).id);
      for (const table of others)
        await client.json(
          "POST",
          `/api/datasets/${datasets.get(first)}/tables?name=${table}.csv`,
          createReadStream(files[table]),
        );
    }
    await ask(String(datasets.get(first)), name, call);
  }
  return measured;
}

/** A new server and a new upload, so that no first question is a cache hit. Small other tables load the code first. */
function measureAskframe(files: Record<TableName, string>): Promise<Measured> {
  return withServer(async (client, { pid }) => {
    await review(client, await reviewFiles(20_000), pid);
    return review(client, files, pid);
  });
}

function assertHolds(ours: Measured, peer: Measured): void {
  for (const [name, figures] of Object.entries(peer.figures)) {
    assert.ok(figures.length > 0, `${name}: the peer has no figure`);
    for (const figure of figures) {
      const isNear = (own: number): boolean => Math.abs(own - figure) <= Math.abs(figure) * 1e-7;
      assert.ok(ours.figures[name]?.some(isNear), `${name}: the peer has ${figure}, and Askframe does not`);
    }
  }
}

async function compare(rows: number): Promise<void> {
  const files = await reviewFiles(rows);
  const ours: Measured[] = [];
  for (let run = 0; run < runs; run++) ours.push(await measureAskframe(files));
  const python = (library: string): Measured =>
    JSON.parse(runPython("review.py", library, dirname(files.orders), String(runs)));
  const [pandas, polars] = [python("pandas"), python("polars")];
  for (const run of ours) for (const peer of [pandas, polars]) assertHolds(run, peer);

  const ourTime = (name: string): number => median(ours.map(({ times }) => Number(times[name])));
  const ratio = (name: string): number =>
    Math.min(...(name === "Upload" ? [pandas] : [pandas, polars]).map(({ times }) => Number(times[name]))) /
    ourTime(name);
  const line = (name: string): (string | number | undefined)[] => [
    name,
    ourTime(name),
    pandas.times[name],
    polars.times[name],
    ratio(name).toFixed(2),
  ];
  const section = (names: string[]): ReturnType<typeof line>[] => [
    ...names.map(line),
    ["**Geometric mean**", "", "", "", geometricMean(names.map(ratio)).toFixed(2)],
  ];
  const peak = median(ours.map((run) => run.peakMegabytes));
  printTable(
    `${rows.toLocaleString("en")} rows`,
    ["ms", "Askframe", "pandas", "Polars", "Ratio"],
    [
      line("Upload"),
      ...[FIRST, ANALYSES, EDITS].flatMap((calls) => section(Object.keys(calls))),
      line(TILES),
      [
        "Peak MB",
        peak,
        pandas.peakMegabytes,
        polars.peakMegabytes,
        `${(peak / pandas.peakMegabytes).toFixed(2)} of pandas'`,
      ],
    ],
  );
}

console.log(hardware(), runPython("versions.py"));
for (const rows of sizes) await compare(rows);
