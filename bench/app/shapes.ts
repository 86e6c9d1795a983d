import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { range } from "../../lib/base/lists";
import { workbook } from "../../test/workbook";
import { withServer } from "../server";
import { peakMegabytes, printTable, timed } from "../timing";

const record = (at: number) => ({ Shop: `Shop ${at % 50}`, Units: at % 97, Sales: (at * 37) % 1000 });
const keyed = (rows: number, value: (at: number) => unknown, prefix = ""): object =>
  Object.fromEntries(range(rows).map((at) => [prefix + at, value(at)]));
const sheet = [Object.keys(record(0)), ...range(20).map((at) => Object.values(record(at)))];

/** Each shape at the smaller of its two sizes, and how to write it. */
const SHAPES: Record<string, [size: number, write: (size: number) => string | Buffer]> = {
  "pandas' to_json(), rows": [
    10_000,
    (rows) => {
      const names = ["Shop", "Units", "Sales"] as const;
      return JSON.stringify(Object.fromEntries(names.map((name) => [name, keyed(rows, (at) => record(at)[name])])));
    },
  ],
  "keyed records, rows": [10_000, (rows) => JSON.stringify(keyed(rows, record, "order "))],
  "{ meta, data }, rows": [12_000, (rows) => JSON.stringify({ meta: { rows }, data: range(rows).map(record) })],
  "workbook, sheets": [
    20,
    (sheets) => workbook(Object.fromEntries(range(sheets).map((at) => [`Branch ${at}`, sheet]))),
  ],
  "one row, KB": [1700, (size) => `Shop,Sales\nNorth,1\n${"x".repeat(size * 1024)},2\nSouth,3\n`],
};

function databaseMegabytes(folder: string): number {
  const files = readdirSync(folder).filter((file) => file.endsWith(".duckdb"));
  return files.reduce((bytes, file) => bytes + statSync(join(folder, file)).size, 0) / 2 ** 20;
}

/** Files whose cost could grow faster than their size, each at two sizes ten times apart and on a server of its own. */
export async function timeShapes(): Promise<void> {
  const rows = [];
  for (const [shape, [small, write]] of Object.entries(SHAPES)) {
    for (const size of [small, small * 10]) {
      const file = Buffer.from(write(size));
      const figures = await withServer(async (client, app) => {
        await client.ask((await client.upload("warm.csv", "Shop,Sales\nNorth,1\n")).id, "total sales");
        const [upload, { id, code }] = await timed(() =>
          client.upload("file", Readable.from([file])).catch((refusal) => refusal),
        );
        if (!id) return [upload, peakMegabytes(app.pid), code, undefined];
        const [question] = await timed(() => client.ask(id, "total sales"));
        return [upload, peakMegabytes(app.pid), databaseMegabytes(join(app.dataDir, "datasets", id)), question];
      });
      rows.push([shape, size, file.length / 2 ** 20, ...figures]);
    }
  }
  printTable(
    "Awkward shapes",
    ["shape", "size", "file MB", "import ms", "peak MB", "stored MB", "first question ms"],
    rows,
  );
}
