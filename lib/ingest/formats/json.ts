import { stat } from "node:fs/promises";
import { range } from "@/lib/base/lists";
import { quoteText } from "@/lib/engines/sql-text";
import { msg } from "@/lib/present/messages";
import { checkWidth, MOST_ROW_BYTES } from "../limits";
import { tempTable, type Workshop } from "../workshop";
import { cellName, headLength, onlyGrid, type Sheet } from "./sheet";

/** A single document has to be parsed whole. */
const MOST_DOCUMENT_BYTES = 256 * 2 ** 20;
const MOST_DEPTH = 4;

const pointer = (path: string[]): string =>
  path.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** The records that a lone object holds: its longest list of them, or its members as columns or as records. */
async function unwrap(shop: Workshop, document: string): Promise<{ sql: string; member?: string } | undefined> {
  const [member, path] = await shop.row(`select t.key, t.fullkey from ${document}, json_tree(json) t
    where t.type = 'ARRAY' and json_type(t.value, '$[0]') in ('OBJECT', 'ARRAY') and not contains(t.fullkey, '[')
    order by json_array_length(t.value) desc limit 1`);
  if (path)
    return {
      sql: `select unnest(json_extract(json, ${quoteText(`${path}[*]`)})) as json from ${document}`,
      member: String(member),
    };
  const members = `from ${document}, json_each(json) m`;
  const [keyed, columnwise] = await shop.row(`select count(*) > 1 and bool_and(m.type = 'OBJECT'),
    bool_and(m.type = 'ARRAY' or (m.type = 'OBJECT' and json_keys(m.value)[1] = '0')) ${members}`);
  // As pandas writes a table: each member is a column.
  if (columnwise) {
    const record = "to_json(map(list(m.key order by m.id), list(c.value order by m.id)))";
    return {
      sql: `select ${record} as json ${members}, json_each(m.value) c group by c.key order by try_cast(c.key as bigint), c.key`,
    };
  }
  // Keys such as people's names are data, and must not become column names.
  return keyed
    ? { sql: `select json_merge_patch(json_object('key', m.key), m.value) as json ${members} order by m.id` }
    : undefined;
}

/** The path of each plain value, in the order in which the records first have it. */
async function fieldsOf(shop: Workshop, records: string, parent: string[] = []): Promise<string[][]> {
  const object = parent.length > 0 ? `json_extract(json, ${quoteText(pointer(parent))})` : "json";
  const { rows } = await shop.run(`select key, bool_and(type in ('OBJECT', 'NULL')) and bool_or(type = 'OBJECT') from (
      select rowid as record, unnest(json_keys(o)) as key, unnest(json_type(o, '$.*')) as type, generate_subscripts(json_keys(o), 1) as place
      from (select rowid, ${object} as o from ${records}))
    group by key order by min(record * 1000000 + place) limit 100000`);
  checkWidth(rows.length);
  const fields: string[][] = [];
  for (const [key, nested] of rows) {
    const path = [...parent, String(key)];
    const inner = nested && path.length < MOST_DEPTH ? await fieldsOf(shop, records, path) : [];
    fields.push(...(inner.length > 0 ? inner : [path]));
  }
  return fields;
}

/** JSON or JSON Lines in UTF-8. Values are typed from their text, so that long identifiers keep every digit. */
export async function openJson(shop: Workshop, path: string): Promise<Sheet> {
  const most = Math.max(MOST_ROW_BYTES, Math.min((await stat(path)).size, MOST_DOCUMENT_BYTES));
  const read = (bytes: number): string =>
    `from read_json_objects(${quoteText(path)}, format = 'auto', compression = 'uncompressed', maximum_object_size = ${bytes})`;
  let records = tempTable();
  await shop.run(`create temp table ${records} as ${read(MOST_ROW_BYTES)}`).catch((error: Error) => {
    if (!error.message.includes("maximum_object_size")) throw error;
    return shop.run(`create temp table ${records} as ${read(most)}`);
  });
  const [length] = await shop.row(`select count(*) from ${records}`);
  const inner = length === 1 ? await unwrap(shop, records) : undefined;
  if (inner) {
    records = tempTable();
    await shop.run(`create temp table ${records} as ${inner.sql}`);
  }
  const [objects, longest] = await shop.row(
    `select bool_or(json_type(json) = 'OBJECT'), max(json_array_length(json)) from ${records}`,
  );
  const fields = objects ? await fieldsOf(shop, records) : range(Number(longest)).map((index) => [String(index)]);
  checkWidth(fields.length);
  const pointers = fields.length > 0 ? fields.map(pointer) : ["$"];
  const cells = pointers.map((_, index) => `r[${index + 1}] as ${cellName(index)}`);
  const sql = (skip: number): string =>
    `(select ${cells} from (select json_extract_string(json, [${pointers.map(quoteText)}]) as r from ${records} where rowid >= ${skip}))`;
  const { rows } = await shop.run(`select coalesce(columns(*), '') from ${sql(0)} limit ${headLength(cells.length)}`);
  return {
    name: "",
    head: objects && fields.length === 0 ? [] : (rows as string[][]),
    names: objects ? fields.map((field) => field.join(".")) : undefined,
    habits: { decimal: "." },
    notes: inner?.member ? [msg("json-member", { member: inner.member })] : [],
    grids: onlyGrid((skip) => ({ sql: sql(skip), width: cells.length })),
  };
}
