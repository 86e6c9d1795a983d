import { stat } from "node:fs/promises";
import { z } from "zod";
import { range } from "@/lib/base/lists";
import { msg } from "@/lib/present/messages";
import { quoteText } from "@/lib/sql/quote";
import { checkWidth, MOST_ROW_BYTES } from "../limits";
import { tempTable, type Workshop } from "../workshop";
import { cellName, headLength, onlyGrid, type Sheet } from "./sheet";

/** A single document has to be parsed whole. */
const MOST_DOCUMENT_BYTES = 256 * 2 ** 20;
const MOST_DEPTH = 4;

const pointer = (path: string[]): string =>
  path.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** `names` are the columns' own, where the records are lists. */
type Unwrapped = { sql: string; member?: string; names?: string[] };

/** With more keys than this, an object's keys are rows and not fields. */
const MOST_FIELDS = 200;

/** A row for each member of each `value`. DuckDB's `json_each` would copy the whole object into every one. */
function membersSql(objects: string): string {
  return `(select id as parent, key as owner, unnest(keys) as member, unnest(items) as item, unnest(range(len(items))) as place from (
    select id, key, json_keys(value) as keys, json_extract(value, '$.*') || json_extract(value, '$[*]') as items from ${objects}))`;
}

async function membersOf(shop: Workshop, objects: string): Promise<string> {
  const table = tempTable();
  await shop.run(`create temp table ${table} as select member as key, item as value, row_number() over () as id
    from ${membersSql(objects)}`);
  return table;
}

/** The longest list of records in an object, at any depth. A name that many members share is a field of theirs. */
async function longestList(shop: Workshop, top: string): Promise<Unwrapped | undefined> {
  let found: (Unwrapped & { length: number }) | undefined;
  for (let [members, depth] = [top, 0]; depth < MOST_DEPTH; depth++) {
    if (depth > 0) members = await membersOf(shop, `${members} where value ^@ '{'`);
    const [id, member, length] = await shop.row(`select min(id), key, max(json_array_length(value)) as length
      from ${members} where value ^@ '[{' or value ^@ '[[' group by key having count(*) = 1 order by length desc, 1 limit 1`);
    const sql = `select unnest(json_extract(value, '$[*]')) as json from ${members} where id = ${id}`;
    if (Number(length) > (found?.length ?? 0)) found = { sql, member: String(member), length: Number(length) };
  }
  return found;
}

/** The records that a lone object holds: its longest list of them, or its members as columns or as records. */
async function unwrap(shop: Workshop, document: string): Promise<Unwrapped | undefined> {
  const members = await membersOf(
    shop,
    `(select 0 as id, '' as key, json as value from ${document} where json_type(json) = 'OBJECT')`,
  );
  const list = await longestList(shop, members);
  if (list) {
    // As pandas writes with orient="split".
    const [names] = await shop.row(`select value::varchar from ${members} where key = 'columns'`);
    const named = z.array(z.string()).safeParse(JSON.parse(String(names ?? null)));
    return { ...list, names: list.member === "data" ? named.data : undefined };
  }
  const [count, objects, numbered, longest] = await shop.row(`select count(*), bool_and(value ^@ '{'),
    bool_and(value ^@ '[' or value ^@ '{"0":'), max(len(json_keys(value))) from ${members}`);
  // As pandas writes a table: each member is a column, and the keys within are the rows' numbers or labels.
  if (numbered || (objects && Number(longest) > Math.max(MOST_FIELDS, Number(count)))) {
    checkWidth(Number(count));
    const record = "to_json(map(list(owner order by parent), list(item order by parent)))";
    const labelled = numbered ? record : `json_merge_patch(json_object('key', label), ${record})`;
    return {
      sql: `select ${labelled} as json from (select *, coalesce(member, place::varchar) as label from ${membersSql(members)})
        group by label order by min(place), label`,
    };
  }
  // Keys such as people's names are data, and must not become column names.
  return objects && Number(count) > 1
    ? { sql: `select json_merge_patch(json_object('key', key), value) as json from ${members} order by id` }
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
    names: objects ? fields.map((field) => field.join(".")) : inner?.names,
    habits: { decimal: "." },
    notes: inner?.member ? [msg("json-member", { member: inner.member })] : [],
    grids: onlyGrid((skip) => ({ sql: sql(skip), width: cells.length })),
  };
}
