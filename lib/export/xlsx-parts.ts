const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA = "application/vnd.openxmlformats";
export const XML_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';
export const SPREADSHEET = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
export const SHEET_PATH = "xl/worksheets/sheet1.xml";
export const XLSX_TYPE = `${MEDIA}-officedocument.spreadsheetml.sheet`;

/** Style 0 is plain and style 1 bold; the number formats follow. */
export const HEADING_STYLE = 1;
export const FIRST_FORMAT_STYLE = 2;
const FIRST_CUSTOM_FORMAT = 164;

// biome-ignore lint/suspicious/noControlCharactersInRegex: XML can't hold these, so Excel has an escape for them
const UNWRITABLE = /[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\da-f]{4}_)/gi;

export function escapeXml(text: string): string {
  return text
    .replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`)
    .replace(UNWRITABLE, (letter) => `_x${letter.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`);
}

function relations(targets: Record<string, string>): string {
  const items = Object.entries(targets).map(
    ([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATION}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join("")}</Relationships>`;
}

function styles(formats: string[]): string {
  const codes = formats.map(
    (code, at) => `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + at}" formatCode="${escapeXml(code)}"/>`,
  );
  const style = (format: number, font: number): string =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
  const cellStyles = [style(0, 0), style(0, 1), ...formats.map((_, at) => style(FIRST_CUSTOM_FORMAT + at, 0))];
  const font = '<sz val="11"/><name val="Calibri"/>';
  return `<styleSheet ${SPREADSHEET}>
<numFmts count="${codes.length}">${codes.join("")}</numFmts>
<fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="${cellStyles.length}">${cellStyles.join("")}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;
}

/** Every file of a one-sheet workbook but the sheet, by path. */
export function workbookParts(formats: string[]): Record<string, string> {
  const part = (path: string, type: string): string =>
    `<Override PartName="/${path}" ContentType="${MEDIA}-officedocument.spreadsheetml.${type}+xml"/>`;
  return {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="${MEDIA}-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
${part("xl/workbook.xml", "sheet.main")}${part(SHEET_PATH, "worksheet")}${part("xl/styles.xml", "styles")}
</Types>`,
    "_rels/.rels": relations({ officeDocument: "xl/workbook.xml" }),
    "xl/workbook.xml": `<workbook ${SPREADSHEET} xmlns:r="${RELATION}"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations({ worksheet: "worksheets/sheet1.xml", styles: "styles.xml" }),
    "xl/styles.xml": styles(formats),
  };
}
