import { Document, Packer, Paragraph } from "docx";
import { ChartRun, type ChartRunOptions } from "docx/charts";
import { strFromU8, strToU8, type Unzipped, unzipSync } from "fflate";
import { retouchCharts } from "../charts/retouch";

type ChartFiles = { chart: string; workbook: string; relation: string };

/** The paths of a package's charts and their workbooks, in the order in which they were added. */
function chartsIn(files: Unzipped, root: string): ChartFiles[] {
  const names = Object.keys(files).flatMap((path) => path.match(/\/charts\/(chart\d+\.xml)$/)?.[1] ?? []);
  return names
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((name) => {
      const relations = strFromU8(files[`${root}/charts/_rels/${name}.rels`] ?? new Uint8Array());
      const workbook = `${root}/${relations.match(/Target="\.\.\/([^"]+)"/)?.[1]}`;
      return { chart: `${root}/charts/${name}`, workbook, relation: relations.match(/Id="([^"]+)"/)?.[1] ?? "" };
    });
}

/**
 * Puts these charts in the places of a deck's stand-ins. A chart is the same file in Word and in PowerPoint, and Word's
 * library writes what PowerPoint's can't: gaps, a style for each series, and a label for each point.
 */
export async function putCharts(files: Unzipped, charts: ChartRunOptions[]): Promise<void> {
  const children = charts.map((chart) => new Paragraph({ children: [new ChartRun(chart)] }));
  const source = unzipSync(await Packer.toBuffer(new Document({ sections: [{ children }] })));
  const made = chartsIn(source, "word");
  for (const [at, { chart, workbook, relation }] of chartsIn(files, "ppt").entries()) {
    const [xml, data] = [source[made[at]?.chart ?? ""], source[made[at]?.workbook ?? ""]];
    if (!xml || !data) throw new Error("A slide's chart was not written");
    files[chart] = strToU8(strFromU8(xml).replace(/(<c:externalData r:id=")[^"]+/, `$1${relation}`));
    files[workbook] = data;
  }
  retouchCharts(files);
}
