import { withServer } from "../server";
import { tableFile } from "../tables";
import { median, peakMegabytes, percentile, printTable, timed } from "../timing";

const ANALYSTS = 50;
const QUESTIONS_EACH = 10;
const GROUPS = [{ column: "Department" }, { column: "Age" }, { column: "HireDate", grain: "month" }];

/** Fifty analysts ask without a pause. Every question has its own filter, so none is a cache hit. */
export async function timeLoad(): Promise<void> {
  await withServer(async (client, app) => {
    const { id } = await client.uploadFile(await tableFile("narrow", 1_000_000));
    const times: number[] = [];
    async function analyst(seat: number): Promise<void> {
      for (let turn = 0; turn < QUESTIONS_EACH; turn++) {
        const filters = [{ column: "Salary", op: "gt", value: 40_000 + seat * 1000 + turn }];
        const plan = {
          filters,
          groupBy: [GROUPS[(seat + turn) % GROUPS.length]],
          measures: [{ fn: "avg", column: "Salary" }],
        };
        times.push((await timed(() => client.tool(id, "query", plan)))[0]);
      }
    }
    const [total] = await timed(() => Promise.all(Array.from({ length: ANALYSTS }, (_, seat) => analyst(seat))));
    printTable(
      `${ANALYSTS} analysts at once on a million rows`,
      ["median ms", "95% within ms", "slowest ms", "questions a second", "peak MB"],
      [
        [
          median(times),
          percentile(times, 0.95),
          Math.max(...times),
          (times.length / total) * 1000,
          peakMegabytes(app.pid),
        ],
      ],
    );
  });
}
