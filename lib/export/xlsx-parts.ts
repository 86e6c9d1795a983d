const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA = "application/vnd.openxmlformats";
export const XML_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';
export const SPREADSHEET = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
export const XLSX_TYPE = `${MEDIA}-officedocument.spreadsheetml.sheet`;

/** Style 0 is plain. After these come the number formats, each plain and then bold. */
export const STYLES = { heading: 1, numberHeading: 2, title: 3, quiet: 4, link: 5 };
export const FIRST_FORMAT_STYLE = 6;
const FIRST_CUSTOM_FORMAT = 164;

// biome-ignore lint/suspicious/noControlCharactersInRegex: XML can't hold these, so Excel has an escape for them
const UNWRITABLE = /[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\da-f]{4}_)/gi;

export function escapeXml(text: string): string {
  return text
    .replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`)
    .replace(UNWRITABLE, (letter) => `_x${letter.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`);
}

function relations(targets: [type: string, target: string][]): string {
  const items = targets.map(
    ([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATION}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join("")}</Relationships>`;
}

function styles(formats: string[]): string {
  const codes = formats.map(
    (code, at) => `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + at}" formatCode="${escapeXml(code)}"/>`,
  );
  const style = (format: number, font: number, inner = ""): string =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyAlignment="1">${inner}</xf>`;
  const cellStyles = [
    style(0, 0),
    style(0, 1),
    style(0, 1, '<alignment horizontal="right"/>'),
    ...[2, 3, 4].map((font) => style(0, font)),
    ...formats.flatMap((_, at) => [0, 1].map((font) => style(FIRST_CUSTOM_FORMAT + at, font))),
  ];
  const fonts = [
    '<sz val="11"/>',
    '<b/><sz val="11"/>',
    '<b/><sz val="14"/>',
    '<sz val="10"/><color rgb="FF5D6269"/>',
    '<u/><sz val="11"/><color rgb="FF1C5FB8"/>',
  ].map((font) => `<font>${font}<name val="Calibri"/></font>`);
  return `<styleSheet ${SPREADSHEET}>
<numFmts count="${codes.length}">${codes.join("")}</numFmts>
<fonts count="${fonts.length}">${fonts.join("")}</fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="${cellStyles.length}">${cellStyles.join("")}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;
}

export function sheetPath(index: number): string {
  return `worksheets/sheet${index + 1}.xml`;
}

/** Every file of a workbook but its sheets, by path. */
export function workbookParts(names: string[], formats: string[]): Record<string, string> {
  const sheets = names.map((name, at) => `<sheet name="${escapeXml(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`);
  const part = (path: string, type: string): string =>
    `<Override PartName="/${path}" ContentType="${MEDIA}-officedocument.spreadsheetml.${type}+xml"/>`;
  return {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="${MEDIA}-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
${part("xl/workbook.xml", "sheet.main")}${names.map((_, at) => part(`xl/${sheetPath(at)}`, "worksheet")).join("")}${part("xl/styles.xml", "styles")}
</Types>`,
    "_rels/.rels": relations([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook ${SPREADSHEET} xmlns:r="${RELATION}"><sheets>${sheets.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations([
      ...names.map((_, at): [string, string] => ["worksheet", sheetPath(at)]),
      ["styles", "styles.xml"],
    ]),
    "xl/styles.xml": styles(formats),
  };
}
