import { read, utils } from "@e965/xlsx";
import { strFromU8, unzipSync } from "fflate";
import { SaxesParser } from "saxes";

/** The text in each element of these names. It throws on XML that is not well formed. */
function textsIn(xml: string, ...names: string[]) {
  const found: string[] = [];
  const parser = new SaxesParser();
  let inside = 0;
  parser.on("opentag", ({ name }) => names.includes(name) && inside++ === 0 && found.push(""));
  parser.on("closetag", ({ name }) => names.includes(name) && inside--);
  parser.on("text", (text) => inside > 0 && found.push(found.pop() + text));
  parser.write(xml).close();
  return found;
}

export function sheetsOf(bytes: Uint8Array) {
  const { Sheets, SheetNames } = read(bytes);
  return Object.fromEntries(SheetNames.map((name) => [name, utils.sheet_to_json(Sheets[name], { header: 1 })]));
}

/** A deck or a document: the paragraphs of each slide or of the body, and each chart as it is drawn and as it is edited. */
export function openOffice(bytes: Uint8Array) {
  const files = unzipSync(bytes);
  const paths = (pattern: RegExp) =>
    Object.keys(files)
      .filter((path) => pattern.test(path))
      .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const xml = (path: string) => strFromU8(files[path]);
  for (const path of paths(/\.(xml|rels)$/)) textsIn(xml(path));
  const charts = paths(/charts\/chart\d+\.xml$/).map((path) => {
    const relation = xml(path).match(/externalData r:id="([^"]+)"/)[1];
    const relations = xml(path.replace(/(chart\d+\.xml)/, "_rels/$1.rels"));
    const workbook = relations.match(new RegExp(`Id="${relation}"[^>]*Target="\\.\\./([^"]+)"`))[1];
    const series = xml(path).match(/<c:ser>.*?<\/c:ser>/gs);
    return {
      kinds: [...new Set(xml(path).match(/(?<=<c:)\w+Chart\b/g))],
      series: series.map((one) => textsIn(one.match(/<c:(val|yVal)>.*?<\/c:\1>/s)[0], "c:v").map(Number)),
      data: Object.values(sheetsOf(files[`${path.split("/")[0]}/${workbook}`]))[0],
    };
  });
  const pages = paths(/slides\/slide\d+\.xml$|word\/document\.xml$/).map((path) => textsIn(xml(path), "a:p", "w:p"));
  return { pages, charts };
}
