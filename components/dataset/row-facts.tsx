import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input, Select } from "@/components/ui/field";
import { type TextCatalogue, useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";
import type { Column } from "@/lib/datasets/dataset";
import { type RowFacts, rowFacts } from "@/lib/datasets/row-facts";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { type Entry, EntryList } from "./entry-list";
import type { TableProps } from "./meanings-tab";
import { saveMeanings, without } from "./save-meanings";

const text = {
  title: { en: "What a row is", zh: "一行代表什么" },
  hint: {
    en: "Found from the data. Counts, totals and axes follow it.",
    zh: "根据数据自动识别，计数、合计和坐标轴顺序都以此为准。",
  },
  empty: { en: "Nothing was found.", zh: "未识别出任何信息。" },
  correct: { en: "Correct", zh: "修正" },
  reset: { en: "Use what was found", zh: "恢复自动识别" },
  kind: { en: "What to say", zh: "要说明的内容" },
  noun: { en: "What a row is called", zh: "一行的叫法" },
  key: { en: "A column of the key", zh: "唯一标识一行的列" },
  repeats: { en: "An amount that repeats on each line", zh: "在每行重复出现的金额" },
  spans: { en: "A start and an end", zh: "开始和结束日期" },
  lists: { en: "A list in each cell", zh: "单元格中的多个选项" },
  orders: { en: "An order of labels", zh: "标签的顺序" },
  scenarios: { en: "A column that tells actuals from budgets", zh: "区分实际与预算的列" },
  actuals: { en: "Values for actuals, separated by |", zh: "表示实际数的值，用 | 分隔" },
  column: { en: "Column", zh: "列" },
  per: { en: "Counts once for each", zh: "按哪一列只计一次" },
  start: { en: "Start", zh: "开始" },
  end: { en: "End", zh: "结束" },
  separator: { en: "Separator", zh: "分隔符" },
  labels: { en: "Labels in order, separated by |", zh: "按顺序填写标签，用 | 分隔" },
  isCalled: (noun: string) => ({ en: `Each row is one ${noun}`, zh: `每行是一个${noun}` }),
  isKey: (key: string[]) => ({ en: `Told apart by ${key.join(" and ")}`, zh: `由${key.join("、")}唯一标识` }),
  isRepeated: (column: string, per: string) => ({
    en: `${column} counts once for each ${per}`,
    zh: `${column}按${per}只计一次`,
  }),
  isSpan: (start: string, end: string) => ({ en: `Lasts from ${start} to ${end}`, zh: `从${start}持续到${end}` }),
  isList: (column: string, mark: string) => ({
    en: `${column} lists items, split at “${mark}”`,
    zh: `${column}含多个选项，以“${mark}”分隔`,
  }),
  isScenario: (column: string, actuals: string[]) => ({
    en: `Figures are of the rows where ${column} is ${actuals.join(" or ")}, unless they use ${column}`,
    zh: `未用到${column}时，只统计${column}为${actuals.join("或")}的行`,
  }),
} satisfies TextCatalogue;

const KINDS = ["noun", "key", "repeats", "spans", "lists", "orders", "scenarios"] as const;
type Kind = (typeof KINDS)[number];
type Save = (change: Partial<RowFacts>) => Promise<void>;

const isText = ({ type }: Column): boolean => type === "text";

/** The facts of one kind, with what a form says in place of anything said of its column before. */
function withFact(facts: RowFacts, kind: Kind, form: FormData): Partial<RowFacts> {
  const [column = "", other = ""] = ["column", "other"].map((name) => String(form.get(name) ?? ""));
  const rest = <T extends { column: string }>(list: T[]): T[] => list.filter((one) => one.column !== column);
  const labels = other.split("|").map((label) => label.trim());
  return {
    noun: { noun: other.trim() },
    key: { key: [...without(facts.key ?? [], column), column] },
    repeats: { repeats: [...rest(facts.repeats), { column, per: other }] },
    spans: { spans: [{ start: column, end: other }, ...facts.spans.filter(({ start }) => start !== column)] },
    lists: { lists: [...rest(facts.lists), { column, separator: other.trim() || other }] },
    orders: { orders: [...rest(facts.orders), { column, labels }] },
    scenarios: { scenarios: [...rest(facts.scenarios ?? []), { column, actuals: labels }] },
  }[kind];
}

type FactDialogProps = { columns: Column[]; facts: RowFacts; save: Save; onClose(): void };

function FactDialog({ columns, facts, save, onClose }: FactDialogProps): ReactNode {
  const t = { ...useText(uiText), ...useText(text) };
  const [kind, setKind] = useState<Kind>("noun");
  const [chosen, setChosen] = useState("");
  const choose = (name: string, label: string, fits: (column: Column) => boolean = () => true): ReactNode => (
    <Field key={kind + name} label={label}>
      <Select
        name={name}
        required
        defaultValue=""
        onChange={({ target }) => name === "column" && setChosen(target.value)}
      >
        <option value="" />
        {columns.filter(fits).map((column) => (
          <option key={column.name} value={column.name}>
            {column.name}
          </option>
        ))}
      </Select>
    </Field>
  );
  const write = (label: string, value?: string): ReactNode => (
    <Field key={kind + chosen} label={label}>
      <Input name="other" required defaultValue={value} />
    </Field>
  );
  const labels =
    facts.orders.find(({ column }) => column === chosen)?.labels ??
    columns.find(({ name }) => name === chosen)?.profile.values.map(({ value }) => value);
  const fields = {
    noun: [write(t.noun, facts.noun)],
    key: [choose("column", t.column)],
    repeats: [choose("column", t.column, isNumeric), choose("other", t.per)],
    spans: [choose("column", t.start, isTemporal), choose("other", t.end, isTemporal)],
    lists: [choose("column", t.column, isText), write(t.separator, ";")],
    orders: [choose("column", t.column, isText), write(t.labels, labels?.join(" | "))],
    scenarios: [choose("column", t.column, isText), write(t.actuals)],
  };
  return (
    <FormDialog
      title={t.title}
      submitLabel={t.add}
      onSubmit={(form) => save(withFact(facts, kind, form))}
      onClose={onClose}
    >
      <Field label={t.kind}>
        <Select value={kind} onChange={({ target }) => setKind(target.value as Kind)}>
          {KINDS.map((one) => (
            <option key={one} value={one}>
              {t[one]}
            </option>
          ))}
        </Select>
      </Field>
      {fields[kind]}
    </FormDialog>
  );
}

export function RowFactsSection({ dataset, table }: TableProps): ReactNode {
  const t = { ...useText(uiText), ...useText(text) };
  const [adding, setAdding] = useState(false);
  const { run, error } = useAction();
  const facts = rowFacts(dataset, table.name);
  const isHere = (said: { table: string }): boolean => said.table === table.name;
  const save = (change?: Partial<RowFacts>): Promise<void> =>
    saveMeanings(dataset.id, ({ rows }) => ({
      rows: [
        ...rows.filter((said) => !isHere(said)),
        ...(change ? [{ ...rows.find(isHere), ...change, table: table.name }] : []),
      ],
    }));
  const entry = (name: string, rest: Partial<RowFacts>): Entry => ({ name, content: name, remove: () => save(rest) });
  const { noun, key, repeats, spans, lists, orders, scenarios } = facts;
  const entries = [
    ...(noun ? [entry(t.isCalled(noun), { noun: "" })] : []),
    ...(key ? [entry(t.isKey(key), { key: [] })] : []),
    ...repeats.map((one) => entry(t.isRepeated(one.column, one.per), { repeats: without(repeats, one) })),
    ...spans.map((one) => entry(t.isSpan(one.start, one.end), { spans: without(spans, one) })),
    ...lists.map((one) => entry(t.isList(one.column, one.separator), { lists: without(lists, one) })),
    ...orders.map((one) => entry(`${one.column}: ${one.labels.join(" → ")}`, { orders: without(orders, one) })),
    ...scenarios.map((one) => entry(t.isScenario(one.column, one.actuals), { scenarios: without(scenarios, one) })),
  ];
  const add = dataset.owned && (
    <Button small icon={Plus} onClick={() => setAdding(true)}>
      {t.correct}
    </Button>
  );
  return (
    <Section title={t.title} hint={t.hint} actions={add}>
      <EntryList entries={entries} editable={dataset.owned} empty={t.empty} />
      {dataset.owned && dataset.meanings.rows.some(isHere) && (
        <Button small className="self-start" onClick={() => run(() => save())}>
          {t.reset}
        </Button>
      )}
      <Notice tone="error">{error}</Notice>
      {adding && <FactDialog columns={table.columns} facts={facts} save={save} onClose={() => setAdding(false)} />}
    </Section>
  );
}
