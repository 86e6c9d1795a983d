import { once } from "node:events";
import { Worker } from "node:worker_threads";
import PQueue from "p-queue";
import { packagePath } from "@/lib/base/paths";
import { processState } from "@/lib/base/process-state";
import type { CleanStep, Spellings } from "@/lib/plan/plan";
import type { RunContext } from "@/lib/query/context";
import { rowsOf } from "@/lib/query/run";
import { type Column, call, countRows } from "@/lib/tree/expr";
import { define, limit, type Rel, sort, summarise, where } from "@/lib/tree/rel";
import { type Cluster, clusterNames, type Member, type Names } from "./cluster";

/** Of a column with more, the commonest are clustered. */
const MOST_NAMES = 200_000;
const LONGEST_NAME = 200;
/** Starting a thread takes longer than clustering so few. */
const FEW_NAMES = 500;

function inWorker(names: Names, signal?: AbortSignal): Promise<Cluster[]> {
  return processState("clustering", () => new PQueue({ concurrency: 1 })).add(async () => {
    signal?.throwIfAborted();
    const worker = new Worker(/* turbopackIgnore: true */ packagePath("dist", "cluster-names.js"), {
      workerData: names,
    });
    try {
      return (await once(worker, "message", { signal }))[0];
    } finally {
      await worker.terminate();
    }
  });
}

/** The groups of spellings in a column, with those that the user has decided on in `step`. */
export async function findSpellings(
  rows: Rel,
  subject: Column,
  { spellings, apart }: Pick<CleanStep, "spellings" | "apart">,
  context: RunContext,
): Promise<Cluster[]> {
  const [name, count] = [define(subject), define(countRows())];
  const counted = summarise(where(rows, call("lte", call("length", subject), LONGEST_NAME)), [name], [count]);
  const ranked = limit(sort(counted, [{ by: count.column, desc: true }, { by: name.column }]), MOST_NAMES);
  const values = (await rowsOf(ranked, context)).map(([value, count]) => ({
    value: String(value),
    count: Number(count),
  }));
  const names = { column: subject.name, values, spellings, apart };
  const size = values.length + (spellings?.length ?? 0);
  return size <= FEW_NAMES ? clusterNames(names) : inWorker(names, context.signal);
}

/** What merging would do, with only the members that pass a test. */
export function toSpellings(clusters: Cluster[], takes: (member: Member) => boolean): Spellings {
  return clusters
    .map(({ name, members }) => ({
      name,
      values: members.flatMap((member) => (takes(member) && member.value !== name ? member.value : [])),
    }))
    .filter(({ values }) => values.length > 0);
}
