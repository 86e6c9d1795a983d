import { atomsOf, root } from "@/lib/language/text";
import { describeFilters } from "@/lib/plan/describe";
import { mergeFilters } from "@/lib/plan/merge-filters";
import { namesIdentifier, spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { Asking, ColumnPhrase, Heard, Phrase, Proposal } from "../../asking/asking";
import { cuesOf, earlierCall, filtersOf, isAmount, wordsOf } from "../../asking/heard";
import { pairsIn, type ReconcileArgs } from "./pairing";

type Show = NonNullable<ReconcileArgs["show"]>;
type Mention = { phrase: Phrase; table: string };

const isKey = ({ role, column }: ColumnPhrase): boolean => role === "key" || namesIdentifier(column);

/** The words that stand for one of the two tables: its name, or a part of it that the other's lacks. */
function mentionsOf(heard: Heard, pair: string[]): Mention[] {
  const holds = (table: string, text: string): boolean => {
    const roots = (name: string): string =>
      ` ${atomsOf(spacedName(name))
        .map(({ key }) => root(key))
        .join(" ")} `;
    return text.length > 1 && roots(table).includes(roots(text));
  };
  const phrases = [...heard.tables, ...heard.columns, ...heard.measures, ...wordsOf(heard, "unknown|count|setting")];
  return phrases
    .flatMap((phrase) => {
      const [table, another] = pair.filter((name) => holds(name, phrase.text));
      return table && !another ? { phrase, table } : [];
    })
    .sort((a, b) => a.phrase.start - b.phrase.start);
}

/** The table that has the entries which the other lacks. What lacks them follows "not in", but stands before 没有. */
function holderOf(heard: Heard, mentions: Mention[], pair: string[]): string | undefined {
  const [lacks] = [...cuesOf(heard, "absent"), ...wordsOf(heard, "not")];
  const [only] = cuesOf(heard, "only");
  const after = ({ start }: Phrase): string | undefined => mentions.find(({ phrase }) => phrase.start > start)?.table;
  const before = ({ start }: Phrase): string | undefined =>
    mentions.findLast(({ phrase }) => phrase.start < start)?.table;
  if (!lacks) return only && (after(only) ?? before(only));
  const lacking = /^(没有?|无|缺少?|漏记?)$/.test(lacks.text) ? before(lacks) : after(lacks);
  return lacking && pair.find((name) => name !== lacking);
}

/** What the question may ask to see, the likeliest first. */
function showsOf(heard: Heard, mentions: Mention[], pair: string[]): Show[] {
  const has = (cue: string): boolean => cuesOf(heard, cue).length > 0;
  const negated = wordsOf(heard, "not").length > 0;
  const differs = has("differs") || (has("agrees") && negated);
  const oneSided = has("absent") || has("only") || (negated && !has("agrees"));
  const kinds = [differs, oneSided, has("repeated"), has("agrees") && !negated].filter(Boolean).length;
  if (kinds > 1 || cuesOf(heard, "only")[1]) return ["all"];
  if (differs || has("unmatched"))
    return heard.columns.some(isAmount) || has("amount") || wordsOf(heard, "both|same")[0]
      ? ["different"]
      : ["unmatched"];
  const side = (table?: string): "left" | "right" => (table === pair[0] ? "left" : "right");
  if (has("repeated"))
    return [
      mentions[0] && mentions.every(({ table }) => table === mentions[0]?.table)
        ? `duplicated_${side(mentions[0].table)}`
        : "duplicated",
    ];
  if (!oneSided)
    return has("agrees") && !has("reconcile") && !wordsOf(heard, "whether")[0] ? ["matched", "all"] : ["all"];
  const holder = holderOf(heard, mentions, pair);
  return holder ? [`only_${side(holder)}`] : ["only_left", "only_right"];
}

function propose(heard: Heard): Proposal[] {
  const earlier = cuesOf(heard, "reconcile")[0] ? undefined : earlierCall<ReconcileArgs>(heard, "reconcile");
  const pairs = earlier?.table && earlier.right ? [[earlier.table, earlier.right]] : pairsIn(heard.schema);
  const named = (names: string[]): number => new Set(mentionsOf(heard, names).map(({ table }) => table)).size;
  const [pair] = pairs.toSorted((a, b) => named(b) - named(a));
  if (pair?.[0] !== heard.table || !heard.cues[0]) return [];
  const [left = "", right = ""] = pair;
  const mentions = mentionsOf(heard, pair);
  // Most of its words are common ones, which mean reconciling only beside a table's name.
  const clear =
    cuesOf(heard, "reconcile")[0] ??
    cuesOf(heard, "unmatched")[0] ??
    cuesOf(heard, "differs")[0] ??
    cuesOf(heard, "agrees")[0] ??
    earlier;
  const compares = heard.cues.every(({ cue }) => cue === "compare");
  if (
    compares
      ? named(pair) < 2 || heard.columns.some(({ grouped }) => grouped)
      : !clear && !mentions[0] && !cuesOf(heard, "absent").some(({ text }) => text.length > 3)
  )
    return [];
  const shows = showsOf(heard, mentions, pair);
  const where = filtersOf(heard);
  const filters = mergeFilters(earlier?.filters, where.value);
  const columns = heard.columns.filter(
    (one) => pair.includes(one.table) && !mentions.some(({ phrase }) => phrase === one),
  );
  const of = (table: string, fits: (one: (typeof columns)[number]) => boolean): typeof columns =>
    columns.filter((one) => one.table === table && fits(one));
  const [key, amount, rightAmount] = [
    of(left, (one) => isKey(one) && one.grouped)[0],
    of(left, isAmount)[0],
    of(right, isAmount)[0],
  ];
  const totals = heard.measures.filter(({ measure }) => measure.fn === "sum" || measure.fn.startsWith("count"));
  const tallies =
    totals.some((one) => !mentions.some(({ phrase }) => phrase === one)) ||
    cuesOf(heard, "tally")[0] ||
    wordsOf(heard, "fn:sum|much")[0];
  const used = [
    ...heard.cues,
    ...mentions.map(({ phrase }) => phrase),
    ...columns.filter(isKey),
    amount,
    rightAmount,
    ...totals,
    ...where.used,
    ...heard.numbers.filter(({ value, op }) => value === 2 && !op),
  ];
  // With no word of reconciling and one table unnamed, the question may be about that table alone.
  const vague =
    !earlier &&
    !cuesOf(heard, "reconcile")[0] &&
    named(pair) < 2 &&
    !cuesOf(heard, "only")[0] &&
    !(shows[0] === "different" && heard.columns.some(isKey));
  return shows.map((show) => {
    const list = show !== "all" && !tallies;
    const given = {
      ...(key && { keys: [key.column] }),
      ...(amount && { amount: amount.column }),
      ...(rightAmount && { rightAmount: rightAmount.column }),
    };
    const label = msg("reconcile-reading", { show, list, left, right, where: describeFilters(filters) });
    return {
      args: { ...earlier, table: left, right, ...given, show, view: list ? "entries" : "totals", filters },
      label,
      used,
      guessed: vague || shows.length > 1,
    };
  });
}

export const reconcileAsking: Omit<Asking, "tool"> = {
  triggers: {
    reconcile: "reconcile reconciliation tie_out tie_up cross-check 对账 对帐 核对 对一下 对一对 比对 勾稽",
    absent:
      "no_matching no_match missing missing_from absent absent_from not_in not_on aren't_in isn't_in never no without 没有 缺少 缺 漏记 不在 找不到于 未入账",
    only: "only_in only_on 只在 仅在 独有 只有",
    differs: "mismatch mismatched differ different difference discrepancy disagree 不一致 不符 不同 不相等 不一样 差异",
    agrees: "match matched agree 一致 相符 匹配 对得上",
    unmatched: "unmatched unreconciled 对不上 未达账项 未匹配",
    compare: "compare 对比 比较",
    repeated: "duplicate duplicated twice 重复 重复入账",
  },
  cues: {
    tally: "how_many",
    amount: "amount quantity qty 金额 数量",
    filler: "ones show_up file table list item entry transaction 表 账 入账",
  },
  implies: "they|vs|not|both|same|between|by:by|fn:sum|much|whether|setting|or|respectively|count",
  propose,
  starter(schema) {
    const [[left, right] = []] = pairsIn(schema);
    return left && right ? msg("reconcile-starter", { left, right }) : undefined;
  },
};
