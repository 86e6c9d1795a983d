import { count, groupBy, unique } from "@/lib/base/lists";
import type { Cell, RunSql } from "@/lib/engines/engine";
import { isNumeric, isTemporal, namesIdentifier, namesMoney, namesYear, spacedName } from "@/lib/present/column-kind";
import { quoteName } from "@/lib/sql/quote";
import type { Column, Table } from "./dataset";
import { inNaturalOrder } from "./label-order";
import type { RowFacts } from "./row-facts";
import { scenariosIn } from "./scenarios";

const SAMPLE_ROWS = 2000;
const SAMPLED_COLUMNS = 100;
/** No figure rests on a key, so a large table's is checked on its first rows only. */
const KEY_ROWS = 200_000;
const KEY_PARTS = 6;
const MOST_ITEMS = 100;
/** So many documents with one amount on all their lines are no coincidence, whatever the amount is called. */
const CONVINCING_DOCUMENTS = 20;

const DOCUMENT =
  /\b(order|invoice|receipt|bill|transaction|shipment|booking|contract|claim|po)\b|订单|发票|合同|单据|单号/;
const LINE = /\b(line|item|detail)\b|行号|明细/;
const OF_WHOLE = /\b(total|shipping|freight|postage|budget)\b|总|合计|运费|预算/;
const START =
  /\b(hire[ds]?|start(ed)?|join(ed|ing)?|begin|open(ed)?|created|from|sign ?up|subscribed|admi(tted|ssion)|check ?in)\b|入职|入司|开始|起始|创建|生效|开通|入住|入院/;
const END =
  /\b(term(inat\w+)?|end(ed)?|leav(e|ing)|left|exit|separation|resign\w*|last day|closed?|resolved|cancel\w*|churn\w*|expir\w+|to|until|discharged?|check ?out)\b|离职|离司|结束|终止|关闭|解决|取消|到期|失效|退订|退房|出院/;
const BIRTH = /birth|born|dob|出生|生日/;

type Sampled = Column & { cells: Cell[] };

const says = (pattern: RegExp, { name }: Column): boolean => pattern.test(spacedName(name));
const identifies = (column: Column): boolean => namesIdentifier(column.name) || says(/(号|#)$/, column);

/** "Order ID" identifies an order, and 订单号 a 订单. */
function thingOf({ name }: Column): string {
  return spacedName(name).replace(
    /^id\b ?| ?(\b(id|uuid|key|code|no|number)|#|编号|编码|代码|序号|号码|(?<=..)号|id)$/,
    "",
  );
}

function isUnique(columns: Sampled[]): boolean {
  const rows = columns[0]?.cells.map((_, row) => JSON.stringify(columns.map(({ cells }) => cells[row]))) ?? [];
  return new Set(rows).size === rows.length;
}

/** One identifier, an identifier with what tells its lines apart, or the sides of a grid such as months by regions. */
function keyOf(columns: Sampled[], rowCount: number): Sampled[] | undefined {
  const labels = (column: Sampled): boolean =>
    identifies(column) || !isNumeric(column) || namesYear(column.name) || says(/^(line|month)$|^[行月]/, column);
  const counts = ({ type, profile, name }: Sampled): boolean =>
    type === "integer" && Number(profile.max) - Number(profile.min) === rowCount - 1 && !namesMoney(name);
  const parts = columns
    .filter((one, at) => one.profile.blanks === 0 && one.profile.distinct > 1 && (labels(one) || (!at && counts(one))))
    .sort((a, b) => Number(identifies(b)) - Number(identifies(a)))
    .slice(0, KEY_PARTS);
  const pairs = parts.flatMap((a, at) => parts.slice(at + 1).map((b) => [a, b]));
  const triples = pairs.flatMap((pair) => parts.slice(parts.indexOf(pair[1] as Sampled) + 1).map((c) => [...pair, c]));
  const isGrid = (key: Sampled[]): boolean =>
    key.reduce((all, { profile }) => all * profile.distinct, 1) <= rowCount * 2;
  return [
    ...parts.filter((one) => identifies(one) || one === columns[0]).map((one) => [one]),
    ...pairs.filter((pair) => isGrid(pair) || pair.some(identifies)),
    ...triples.filter(isGrid),
  ].find(isUnique);
}

/**
 * A price is the same on each line of a product and a wage in each month of a worker, yet both are paid every time. So
 * an amount repeats only on the lines of a document, or where its name says that it is the thing's total.
 */
function repeatsOf(columns: Sampled[]): RowFacts["repeats"] {
  const amounts = columns.filter(
    (one) => isNumeric(one) && !identifies(one) && (namesMoney(one.name) || says(OF_WHOLE, one) || says(/value$/, one)),
  );
  const owners = columns.filter((one) => identifies(one) || DOCUMENT.exec(spacedName(one.name))?.[0] === thingOf(one));
  const numbersEntries = (one: Sampled): boolean => identifies(one) && !says(LINE, one) && isUnique([one]);
  const details = columns.filter((one) => !isTemporal(one) && !numbersEntries(one));
  const found = owners.slice(0, KEY_PARTS).flatMap((per) => {
    const filled = [...per.cells.keys()].filter((row) => per.cells[row] !== null);
    const varies = ({ cells }: Sampled, rows: number[]): boolean =>
      rows.some((row) => cells[row] !== cells[rows[0] ?? 0]);
    // Copies of one row are duplicates, not lines. So is a document that was booked twice, on two days or as two entries.
    const telling = says(DOCUMENT, per) ? details : columns;
    const lines = groupBy(filled, (row) => per.cells[row]).filter((rows) => telling.some((one) => varies(one, rows)));
    const isOwn = (amount: Sampled): boolean => {
      const [named, whole] = [
        thingOf(per) !== "" && spacedName(amount.name).includes(thingOf(per)),
        says(OF_WHOLE, amount),
      ];
      return says(DOCUMENT, per) ? named || whole || lines.length >= CONVINCING_DOCUMENTS : named && whole;
    };
    return amounts
      .filter(
        (one) => lines.length > 0 && one.profile.distinct > 1 && isOwn(one) && !says(/\b(line|unit|item)\b|单价/, one),
      )
      .filter((one) => !lines.some((rows) => varies(one, rows)))
      .map(({ name }) => ({ column: name, per: per.name }));
  });
  return found.filter(({ column }, at) => found.findIndex((other) => other.column === column) === at);
}

function spansOf(columns: Sampled[]): RowFacts["spans"] {
  const dates = columns.filter((one) => isTemporal(one) && !says(BIRTH, one));
  const starts = dates.filter((one) => !says(END, one) && (says(START, one) || dates.length === 2));
  return starts.flatMap((start) => {
    const follows = ({ cells }: Sampled): boolean =>
      count(
        cells,
        (cell, row) => cell !== null && String(cell).slice(0, 10) < String(start.cells[row] ?? "").slice(0, 10),
      ) <=
      0.02 * count(cells, (cell) => cell !== null);
    const end = dates.find((one) => one !== start && says(END, one) && follows(one));
    return end ? { start: start.name, end: end.name } : [];
  });
}

/** The items of a list turn up in any company and place, whereas "Austin, TX" always has its state second. */
function separatorOf({ cells }: Sampled): string | undefined {
  const texts = unique(cells.filter((cell) => typeof cell === "string"));
  return [";", "；", "|", "、", "┋", ",", "，"].find((separator) => {
    if (count(texts, (text) => text.includes(separator)) < texts.length / 4) return false;
    const uses = texts.flatMap((text) =>
      text.split(separator).map((item, at, all) => ({ item: item.trim(), place: all.length > 1 ? at : -1 })),
    );
    const items = groupBy(uses, ({ item }) => item);
    const moving = count(items, (same) => same.some(({ place }) => place !== same[0]?.place));
    // Parts of a code are as many in each cell, and items are not.
    const varies = texts.some((text) => !text.includes(separator));
    const least = /[,，]/.test(separator) ? Math.max(3, items.length * 0.6) : varies ? 1 : items.length / 3;
    return items.length > 1 && items.length <= MOST_ITEMS && moving >= least;
  });
}

/** What a table's profile and its first rows suggest. `rows` hold a cell for each of its first columns. */
export function guessRowFacts({ columns, rowCount }: Table, rows: Cell[][]): RowFacts {
  const sampled = columns
    .slice(0, Math.min(rows[0]?.length ?? 0, SAMPLED_COLUMNS))
    .map((column, at) => ({ ...column, cells: rows.slice(0, SAMPLE_ROWS).map((row) => row[at] ?? null) }));
  const isLabel = (column: Column): boolean => column.type === "text" && !identifies(column);
  const key = keyOf(sampled, rowCount);
  const [only, second] = key ?? [];
  return {
    noun: (only && !second && (identifies(only) || isNumeric(only)) && thingOf(only)) || undefined,
    key: key?.map(({ name }) => name),
    repeats: repeatsOf(sampled),
    spans: spansOf(sampled),
    lists: sampled.filter(isLabel).flatMap((column) => {
      const separator = separatorOf(column);
      return separator ? { column: column.name, separator } : [];
    }),
    orders: columns.filter(isLabel).flatMap(({ name, profile }) => {
      const labels =
        (profile.complete || profile.sampled) && inNaturalOrder(profile.values.map(({ value }) => String(value)));
      return labels ? { column: name, labels } : [];
    }),
    scenarios: columns.filter(({ type }) => type === "text").flatMap(scenariosIn),
  };
}

/** Guesses from a sample of a DuckDB table, and keeps what one query of the rest confirms. */
export async function findRowFacts(run: RunSql, table: Table): Promise<RowFacts> {
  const from = quoteName(table.name);
  const names = table.columns.slice(0, SAMPLED_COLUMNS).map(({ name }) => quoteName(name));
  const facts = guessRowFacts(table, (await run(`select ${names} from ${from} limit ${SAMPLE_ROWS}`)).rows);
  const { key, repeats } = facts;
  if (table.rowCount <= SAMPLE_ROWS || !(key || repeats[0])) return facts;
  const keyHolds = key
    ? `(select count(distinct hash(${key.map(quoteName)})) = count(*) from (from ${from} limit ${KEY_ROWS}))`
    : "false";
  const constant = repeats.map(({ column, per }) => {
    const [amount, owner] = [column, per].map(quoteName);
    return `not exists (select 1 from ${from} where ${owner} is not null group by ${owner} having min(${amount}) < max(${amount}))`;
  });
  const [isKey, ...holds] = (await run(`select ${[keyHolds, ...constant]}`)).rows[0] ?? [];
  return {
    ...facts,
    ...(!isKey && { key: undefined, noun: undefined }),
    repeats: repeats.filter((_, at) => holds[at]),
  };
}
