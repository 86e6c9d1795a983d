import { readFileSync } from "node:fs";
import type { Client } from "../../e2e/helpers/client";
import { withServer } from "../server";
import { printTable, timed } from "../timing";

const SIZES = [100_000, 1_000_000];
const NAMES = 100_000;
const SYLLABLES = "ba co del fin gor hal ix jun kel lum mor nex ol pra quin ros sul tor ul ven".split(" ");
const TRADES = ["Labs", "Freight", "Trading", "Paper", "Steel"];
const WRITINGS = [(name: string) => name, (name: string) => name.toUpperCase(), (name: string) => `${name} Ltd.`];

/** A different name for each number, of which many are a letter or two apart. */
function firm(number: number): string {
  const word = [1, 20, 400, 8000].map((unit) => SYLLABLES[Math.floor(number / unit) % 20]).join("");
  return `${word[0]?.toUpperCase()}${word.slice(1)} ${TRADES[number % 5]}`;
}

/** One row in 50 repeats the one before, and 500 firms are each written in three ways. */
function deals(rows: number): string {
  const lines = Array.from({ length: rows }, (_, row) => {
    const at = row % 50 === 49 ? row - 1 : row;
    const name = WRITINGS[at % 3]?.(firm((at % 500) * 37));
    return `D${at},${name},"City ${at % 300}, S${at % 40}",u${at}@host${at % 90}.com,${at % 97 ? "a;b" : ""},${(at * 7919) % 100_000}`;
  });
  return ["Deal ID,Account,Place,Email,Tags,Amount", ...lines].join("\n");
}

const spellings = Array.from({ length: 500 }, (_, at) => ({
  name: firm(at * 37),
  values: WRITINGS.slice(1).map((write) => write(firm(at * 37))),
}));
const STEPS: Record<string, object> = {
  "remove duplicates": { op: "dedupe" },
  "remove duplicates by key": { op: "dedupe", columns: ["Deal ID"] },
  "merge 1,000 spellings": { op: "merge", column: "Account", spellings },
  "replace values": { op: "replace", column: "Amount", values: [0] },
  "fill from above": { op: "fill", column: "Tags" },
  "split a column": { op: "split", column: "Place", separator: "," },
  "split into rows": { op: "unlist", column: "Tags", separator: ";" },
  "extract a domain": { op: "extract", column: "Email", part: "domain" },
  "name buckets": { op: "bucket", column: "Amount", buckets: [{ name: "low", under: 500 }, { name: "high" }] },
  "drop rows": { op: "drop", filters: [{ column: "Amount", op: "lt", value: 100 }] },
};

/** The processor time that a process has used in all its threads, in ms. Linux only. */
function processorTime(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11, 13) ?? [];
  return (Number(user) + Number(system)) * 10;
}

/** The longest that a trivial request waits while `work` runs. */
async function longestStall(client: Client, work: Promise<unknown>): Promise<number> {
  let [longest, done] = [0, false];
  const end = (): void => {
    done = true;
  };
  work.then(end, end);
  while (!done) {
    longest = Math.max(longest, (await timed(() => client.get("/api/health")))[0]);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return longest;
}

export async function timeCleaning(): Promise<void> {
  await withServer(async (client, app) => {
    async function cost(work: () => Promise<unknown>): Promise<number[]> {
      const before = processorTime(app.pid);
      return [(await timed(work))[0], processorTime(app.pid) - before];
    }
    for (const size of SIZES) {
      const { id } = await client.upload("deals.csv", deals(size));
      const path = `/api/datasets/${id}/tables/deals/cleaning`;
      const rows = [
        ["look for problems", undefined, undefined, ...(await cost(() => client.get(`/api/datasets/${id}/findings`)))],
      ];
      for (const [name, step] of Object.entries(STEPS)) {
        const preview = await cost(() => client.post(`${path}/preview`, { steps: [step], at: 0 }));
        rows.push([
          name,
          ...preview,
          ...(await cost(() => client.json("PUT", path, JSON.stringify({ steps: [step] })))),
        ]);
      }
      printTable(`Cleaning ${size.toLocaleString("en")} rows, in ms`, ["", "Preview", "CPU", "Done", "CPU"], rows);
    }
    const names = Array.from({ length: NAMES }, (_, at) => (at % 10 ? firm(at) : `${firm(at + 1)} Ltd`));
    const { id } = await client.upload("names.csv", ["Account", ...names].join("\n"));
    const steps = [{ op: "merge", column: "Account" }];
    const clustering = cost(() => client.post(`/api/datasets/${id}/tables/names/cleaning/spellings`, { steps }));
    const stall = await longestStall(client, clustering);
    printTable(
      "Clustering 100,000 distinct names, in ms",
      ["Done", "CPU", "Longest wait of another request"],
      [[...(await clustering), stall]],
    );
  });
}
