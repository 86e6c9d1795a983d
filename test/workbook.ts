import { strToU8, zipSync } from "fflate";

/** A cell is a plain value, or a number with a number format, or a formula with or without its stored value. */
export type BookCell = string | number | boolean | null | { value?: number; format?: string; formula?: string };
export type BookSheet = { rows: BookCell[][]; merges?: string[]; hidden?: boolean };

const escaped = (text) => String(text).replace(/[<&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const letters = (column) =>
  (column >= 26 ? letters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** The bytes of an xlsx file. */
export function workbook(sheets: Record<string, BookSheet | BookCell[][]>, { date1904 = false } = {}) {
  const strings: string[] = [];
  const formats: string[] = [];
  function cellXml(cell, place) {
    if (cell === null) return "";
    if (typeof cell === "string") return `<c r="${place}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    if (typeof cell === "boolean") return `<c r="${place}" t="b"><v>${Number(cell)}</v></c>`;
    const { value, format, formula } = typeof cell === "number" ? { value: cell } : cell;
    const style = format ? ` s="${formats.push(format)}"` : "";
    return `<c r="${place}"${style}>${formula ? `<f>${formula}</f>` : ""}${value === undefined ? "" : `<v>${value}</v>`}</c>`;
  }
  const parts = {};
  const names = Object.keys(sheets);
  for (const [index, sheet] of Object.values(sheets).entries()) {
    const { rows, merges = [] } = Array.isArray(sheet) ? { rows: sheet } : sheet;
    const body = rows.map(
      (row, at) =>
        `<row r="${at + 1}">${row.map((cell, column) => cellXml(cell, letters(column) + (at + 1))).join("")}</row>`,
    );
    const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join("");
    parts[`xl/worksheets/s${index}.xml`] =
      `<worksheet><sheetData>${body.join("")}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
  }
  const each = (items, write) => items.map(write).join("");
  parts["xl/workbook.xml"] =
    `<workbook xmlns:r="${RELATIONS}"><workbookPr date1904="${Number(date1904)}"/><sheets>${each(names, (name, at) => `<sheet name="${escaped(name)}" state="${Object(sheets[name]).hidden ? "hidden" : "visible"}" r:id="r${at}"/>`)}</sheets></workbook>`;
  parts["xl/_rels/workbook.xml.rels"] =
    `<Relationships>${each(names, (_, at) => `<Relationship Id="r${at}" Type="${RELATIONS}/worksheet" Target="worksheets/s${at}.xml"/>`)}</Relationships>`;
  parts["xl/sharedStrings.xml"] = `<sst>${each(strings, (text) => `<si><t>${escaped(text)}</t></si>`)}</sst>`;
  parts["xl/styles.xml"] =
    `<styleSheet><numFmts>${each(formats, (code, at) => `<numFmt numFmtId="${200 + at}" formatCode="${escaped(code)}"/>`)}</numFmts><cellXfs><xf numFmtId="0"/>${each(formats, (_, at) => `<xf numFmtId="${200 + at}"/>`)}</cellXfs></styleSheet>`;
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}

/** A report as Chinese offices keep it: a sheet for each branch, months across, 合计 in both directions, and a summary. */
export function branchReport(title: string, branches: Record<string, number[][]>) {
  const sum = (numbers) => Number(numbers.reduce((a, b) => a + b, 0).toFixed(6));
  const down = (rows) => rows[0].map((_, month) => sum(rows.map((row) => row[month])));
  const sheet = (figures) => ({
    rows: [
      [title],
      [null, null, null, null, "单位：万元"],
      ["产品", "1月", "2月", "3月", "合计"],
      ...figures.map((row, at) => [["空调", "冰箱"][at], ...row, sum(row)]),
      ["合计", ...down(figures), sum(figures.flat())],
      ["制表人：王芳"],
    ],
    merges: ["A1:E1"],
  });
  const all = Object.values(branches);
  const summary = [0, 1].map((product) => down(all.map((figures) => figures[product])));
  return workbook(
    Object.fromEntries([
      ["汇总", sheet(summary)],
      ...Object.entries(branches).map(([name, figures]) => [name, sheet(figures)]),
    ]),
  );
}
