import { sumOf } from "@/lib/base/lists";
import { type Message, msg } from "@/lib/present/messages";
import { both } from "@/lib/present/messages/query/words";
import { cellWording } from "@/lib/present/result-roles";
import { findTable } from "@/lib/query/bind/names";
import type { Chart, Computed } from "@/lib/results/result";
import { type AnalysisContext, defineAnalysis, withHeadings } from "../analysis";
import { dateOf } from "../columns";
import { basedOn, figuresOf } from "../figures";
import { reconcileAsking } from "./asking";
import { lookForKey, type Pairing, pairsIn, reconcileInput, rightFilters, STATUSES, settlePairing } from "./pairing";
import { reconcilePlan, STATUS, statusesShown, statusText, summaryPlan } from "./plan";

const HEADINGS = ["entries", "left_amount", "right_amount", "difference", "left_rows", "right_rows"] as const;

async function present(computed: Computed, settled: Pairing, context: AnalysisContext): Promise<Partial<Computed>> {
  const { ask, schema } = context;
  const { table: left, right, amount, show, filters } = settled;
  const list = settled.view === "entries";
  const tallied = list ? await ask({ ...summaryPlan(settled, schema), totals: false }) : computed;
  const { lines, named } = figuresOf(tallied);
  const parts = statusesShown(settled).flatMap((status) => {
    const line = lines.find(({ keys }) => keys[0] === statusText(settled, status));
    return line ? { status, line } : [];
  });
  const total = (measure: string): number => sumOf(lines, (line) => line.number(measure));
  const column = tallied.columns.find(({ name }) => name === named("difference"));
  const worded = (value: number): Message | undefined => column && cellWording(Number(value.toFixed(6)), column);
  const said = parts.map(({ status, line }, at) => {
    const sum = status === "different" ? "difference" : status.endsWith("right") ? "right_amount" : "left_amount";
    return msg("reconcile-part", {
      status,
      left,
      right,
      count: line.number("entries"),
      first: at === 0,
      amount: amount && status !== "matched" ? line.said(sum) : undefined,
    });
  });
  const gap = Number(total("difference").toFixed(6));
  const agreed = parts.every(({ status }) => status === "matched");
  const sums = {
    by: worded(Math.abs(gap)),
    sign: Math.sign(gap),
    ours: worded(total("left_amount")),
    theirs: worded(total("right_amount")),
  };
  const opening = show === "all" && parts[0] ? [msg("reconcile-whole", { left, right, agreed, ...sums })] : [];
  const summary = [...opening, msg("reconcile-parts", { parts: said })];
  const apart =
    show === "all" && parts[1] && parts.every(({ status }) => status !== "matched" && status !== "different");
  const notes = apart ? [msg("reconcile-no-common-key", { key: settled.keys, rightKeys: settled.rightKeys })] : [];
  const ours = await basedOn({ table: left, filters }, context);
  const theirs = await basedOn({ table: right, filters: rightFilters(settled, schema) }, context);
  const population = msg("reconcile-sides", { ours, theirs });
  if (!computed.plan?.measures) return { summary, population, chart: null, chartData: undefined };

  const heading = (name: (typeof HEADINGS)[number] | "status"): Message =>
    msg("reconcile-heading", { name, left, right, amount, rightAmount: settled.rightAmount });
  const chart: Chart = { kind: "bar", x: STATUS, y: [named(amount ? "difference" : "entries")] };
  const words = Object.fromEntries(
    STATUSES.map((status) => [statusText(settled, status), both(msg("reconcile-status", { status, left, right }))]),
  );
  const columns = computed.columns.map((one) => (one.name === STATUS ? { ...one, words } : one));
  const shown = figuresOf({ ...computed, columns }).shown(
    Object.fromEntries(HEADINGS.map((name) => [name, heading(name)])),
    list || !parts[1] ? null : chart,
  );
  const placeOf = ([text]: Computed["rows"][number]): number =>
    STATUSES.findIndex((status) => statusText(settled, status) === text);
  return {
    ...shown,
    summary,
    population,
    columns: withHeadings(shown.columns, { [STATUS]: heading("status") }),
    rows: list ? computed.rows : computed.rows.toSorted((a, b) => placeOf(a) - placeOf(b)),
    notes: [...shown.notes.filter(({ code }) => !code.includes("blank")), ...notes],
  };
}

export const reconcile = defineAnalysis({
  name: "reconcile",
  description: "Match table with right by keys: matched, different, one-sided, duplicated.",
  guide:
    "table is the left one. Keys and amounts are found if left out, and may be named differently in the two. view totals: a row per status with entries, both amounts and the difference. view entries: the entries of status show. A row that repeats both key and amount is duplicated, and its first counts as usual. Example: {table:'ledger',right:'bank',keys:['Ref'],rightKeys:['Txn'],show:'only_left',view:'entries'}",
  input: reconcileInput,
  arguments: [
    { name: "table", type: "table", label: { en: "Table", zh: "左表" } },
    { name: "right", type: "table", label: { en: "Against", zh: "右表" } },
    { name: "keys", type: "columns", label: { en: "Key", zh: "左表关键列" } },
    { name: "rightKeys", type: "columns", in: "right", label: { en: "Its key", zh: "右表关键列" } },
    { name: "amount", type: "numberColumn", optional: true, label: { en: "Amount", zh: "左表金额" } },
    {
      name: "rightAmount",
      type: "numberColumn",
      in: "right",
      optional: true,
      label: { en: "Its amount", zh: "右表金额" },
    },
    { name: "tolerance", type: "number", label: { en: "Tolerance", zh: "容差" } },
    {
      name: "show",
      type: "choice",
      label: { en: "Show", zh: "显示" },
      options: {
        all: { en: "all", zh: "全部" },
        unmatched: { en: "all that don't match", zh: "所有对不上的" },
        matched: { en: "matched", zh: "一致" },
        different: { en: "different", zh: "不一致" },
        only_left: { en: "only in the first", zh: "仅左表有" },
        only_right: { en: "only in the second", zh: "仅右表有" },
        duplicated: { en: "duplicated", zh: "重复" },
        duplicated_left: { en: "duplicated in the first", zh: "左表重复" },
        duplicated_right: { en: "duplicated in the second", zh: "右表重复" },
      },
    },
    {
      name: "view",
      type: "choice",
      label: { en: "As", zh: "形式" },
      options: { totals: { en: "totals", zh: "汇总" }, entries: { en: "entries", zh: "明细" } },
    },
  ],
  fits: (schema) => pairsIn(schema).length > 0,
  settle: settlePairing,
  look: lookForKey,
  plan: reconcilePlan,
  follows(settled, schema, column) {
    const tables = [settled.table, settled.right].map((name) => findTable(schema, name));
    return tables.every((table) => (column ? table.columns.some(({ name }) => name === column) : dateOf(table)));
  },
  present,
  asking: reconcileAsking,
});
