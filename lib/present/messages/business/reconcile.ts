import { count as counted } from "../../counts";
import { sentence } from "../analysis/sentence";
import type { Message, MessageCatalogue } from "../catalogue";
import { listOf } from "../query/words";
import { among, 其中 } from "./scope";

type Tables = { left: string; right: string };

function status(name: string, { left, right }: Tables): [en: string, zh: string] {
  const table = name.endsWith("left") ? left : right;
  if (name.startsWith("only")) return [`only in ${table}`, `仅${table}有`];
  if (name.startsWith("duplicated_")) return [`duplicated in ${table}`, `${table}重复`];
  const words: Record<string, [string, string]> = {
    matched: ["matched", "一致"],
    different: ["different", "不一致"],
    duplicated: ["duplicated", "重复"],
  };
  return words[name] ?? ["unmatched", "对不上"];
}

export const reconcileMessages = {
  "reconcile-status": (params: Tables & { status: string }) => {
    const [en, zh] = status(params.status, params);
    return { en: en.charAt(0).toUpperCase() + en.slice(1), zh };
  },
  "reconcile-heading": ({
    name,
    left,
    right,
    amount,
    rightAmount,
  }: Tables & { name: string; amount?: string; rightAmount?: string }) => {
    const words: Record<string, [string, string]> = {
      status: ["status", "核对结果"],
      entries: ["entries", "笔数"],
      difference: ["difference", "差额"],
      left_amount: [`${amount} (${left})`, `${amount}（${left}）`],
      right_amount: [`${rightAmount} (${right})`, `${rightAmount}（${right}）`],
      left_rows: [`rows in ${left}`, `${left}行数`],
      right_rows: [`rows in ${right}`, `${right}行数`],
    };
    const [en, zh] = words[name] ?? [name, name];
    return { en, zh };
  },
  "reconcile-whole": sentence<
    Tables & { agreed: boolean; sign: number; by?: Message; ours?: Message; theirs?: Message }
  >(
    ({ left, right, agreed, sign, by, ours, theirs }) => {
      if (sign)
        return `The total of ${left} is ${by} ${sign > 0 ? "higher" : "lower"} than that of ${right}: ${ours} against ${theirs}.`;
      if (agreed) return `${left} and ${right} agree${ours ? `, at ${ours}` : ""}.`;
      return `${left} and ${right} ${ours ? `both total ${ours}, but their entries differ` : "differ"}.`;
    },
    ({ left, right, agreed, sign, by, ours, theirs }) => {
      if (sign) return `${left}比${right}${sign > 0 ? "多" : "少"} ${by}（${ours} 对 ${theirs}）。`;
      if (agreed) return `${left}与${right}完全一致${ours ? `，合计 ${ours}` : ""}。`;
      return `${left}与${right}${ours ? `合计都是 ${ours}，但明细有出入` : "有出入"}。`;
    },
  ),
  "reconcile-part": sentence<Tables & { status: string; count: number; first: boolean; amount?: Message }>(
    (params) =>
      `${counted(params.count)} ${params.first ? (params.count === 1 ? "entry " : "entries ") : ""}${params.count === 1 ? "is" : "are"} ${status(params.status, params)[0]}${params.amount ? ` (${params.status === "different" ? "net " : ""}${params.amount})` : ""}`,
    (params) =>
      `${status(params.status, params)[1]} ${counted(params.count)} 笔${params.amount ? `（${params.status === "different" ? "净差额" : "合计"} ${params.amount}）` : ""}`,
  ),
  "reconcile-parts": sentence<{ parts: Message[] }>(
    ({ parts }) => `${parts[0] ? listOf(parts, "en") : "There are no such entries"}.`,
    ({ parts }) => `${parts.join("，") || "没有这样的记录"}。`,
  ),
  "reconcile-sides": sentence<{ ours: Message; theirs: Message }>(
    ({ ours, theirs }) => `${ours} and ${theirs}`,
    ({ ours, theirs }) => `${ours}，以及${theirs}`,
  ),
  "reconcile-no-common-key": ({ key, rightKeys }: { key: string[]; rightKeys: string[] }) => ({
    en: `${key.join(" + ")} and ${rightKeys.join(" + ")} have no value in common. They may not be the key.`,
    zh: `${key.join(" + ")}与${rightKeys.join(" + ")}没有任何相同的值，关键列可能选错了。`,
  }),
  "reconcile-needs-tables": () => ({
    en: "Name two different tables, as table and right.",
    zh: "请用 table 和 right 指明两张不同的表。",
  }),
  "reconcile-needs-key": ({ left, right }: Tables) => ({
    en: `Name the columns that identify an entry, as many in ${left} (keys) as in ${right} (rightKeys).`,
    zh: `请指明用于匹配的列，${left}（keys）与${right}（rightKeys）的列数须相同。`,
  }),
  "reconcile-reading": sentence<Tables & { show: string; list: boolean; where?: Message }>(
    (params) =>
      `${params.show === "all" ? `Reconcile ${params.left} with ${params.right}` : `${params.list ? "The entries" : "The number and total of the entries"} that are ${status(params.show, params)[0]}`}${among(params.where)}`,
    (params) =>
      `${其中(params.where)}${params.show === "all" ? `核对${params.left}与${params.right}` : `${status(params.show, params)[1]}的${params.list ? "记录" : "笔数与合计"}`}`,
  ),
  "reconcile-starter": ({ left, right }: Tables) => ({
    en: `Reconcile ${left} with ${right}`,
    zh: `核对${left}和${right}`,
  }),
} satisfies MessageCatalogue;
