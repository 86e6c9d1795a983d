import { chartSvg } from "../chart/picture";
import { type Report, reportHtml } from "./report-html";
import { saveFile } from "./save-file";

/** Saves a chat or board as one HTML file. It brings the chart library with it, so import it lazily. */
export async function downloadReport(report: Report): Promise<void> {
  const items = await Promise.all(
    report.items.map(async (item) => ({ ...item, svg: item.result && (await chartSvg(item.result, report.locale)) })),
  );
  const page = reportHtml({ ...report, items }, new Date());
  saveFile(new Blob([page], { type: "text/html" }), `${report.title.slice(0, 80).trim() || "report"}.html`);
}
