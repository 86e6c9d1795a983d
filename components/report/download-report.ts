import { api } from "@/components/ui/api";
import type { Report } from "@/lib/export/report/report";
import { chartSvg } from "../chart/picture";
import { isCharted } from "../result/cells";
import { reportHtml } from "./report-html";
import { saveFile } from "./save-file";

/** From a frame, so that the workspace around the report is not printed. The frame stays until the next print. */
function print(page: string): void {
  document.querySelector("iframe[data-print]")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { srcdoc: page, inert: true });
  frame.dataset.print = "";
  frame.style.cssText = "position: fixed; left: -9999px";
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}

/** Saves a chat or board as one HTML file, or prints it. It brings the chart library with it, so import it lazily. */
export async function sendPage(path: string, format: "html" | "pdf"): Promise<void> {
  const report = await api<Report>(`${path}/export?format=json&for=${format}`);
  const charts = report.parts.map(async (part) => {
    const drawn = part.kind === "result" && isCharted(part.result);
    return [part, drawn ? await chartSvg(part.result, report.locale) : undefined] as const;
  });
  const page = reportHtml(report, new Map(await Promise.all(charts)));
  if (format === "pdf") print(page);
  else saveFile(new Blob([page], { type: "text/html" }), `${report.title.slice(0, 80).trim() || "report"}.html`);
}
