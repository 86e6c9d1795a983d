import { z } from "zod";
import type { User } from "@/lib/accounts/access";
import { record } from "@/lib/audit/record";
import { groupBy, sumOf } from "@/lib/base/lists";
import { download } from "../download";
import type { Report } from "./report";
import { reportWorkbook } from "./workbook";

/** `json` is the report itself. The page makes its HTML file and its print from that, and says which in `for`. */
export const reportQuery = z.object({
  format: z.enum(["pptx", "docx", "xlsx", "json"]).default("pptx"),
  for: z.enum(["html", "pdf"]).optional(),
});

const OFFICE = "application/vnd.openxmlformats-officedocument";
const WRITERS = {
  pptx: { type: `${OFFICE}.presentationml.presentation`, load: () => import("./slides/deck") },
  docx: { type: `${OFFICE}.wordprocessingml.document`, load: () => import("./word") },
};

/** XML has no way to write control characters, which a cell may hold. */
function writable(report: Report): Report {
  const clean = (text: string): string =>
    text
      .toWellFormed()
      .replace(/\r\n/g, "\n")
      .replace(/[^\P{Cc}\n]|[\ufffe\uffff]/gu, " ");
  return JSON.parse(JSON.stringify(report), (_, value) => (typeof value === "string" ? clean(value) : value));
}

type Sending = z.infer<typeof reportQuery> & {
  user: User;
  signal: AbortSignal;
  of: { board: string } | { chat: string };
};

async function fileOf(report: Report, { format, user, signal }: Sending): Promise<Response> {
  if (format === "json") return Response.json(report);
  if (format === "xlsx") return reportWorkbook(report, user, signal);
  const { type, load } = WRITERS[format];
  async function* bytes(): AsyncGenerator<Uint8Array> {
    yield await (await load()).write(writable(report));
  }
  return download({ name: report.title, extension: format, type }, bytes());
}

/** Sends a report as a file, and records that under each dataset whose figures it holds. */
export async function sendReport(report: Report, sending: Sending): Promise<Response> {
  const file = await fileOf(report, sending);
  const { user, format, of } = sending;
  const results = report.parts.flatMap((part) => ("result" in part ? part.result : []));
  const groups = groupBy(results, ({ datasetId }) => datasetId);
  for (const same of groups.length > 0 ? groups : [[]]) {
    const text = JSON.stringify({ ...of, results: same.length, rows: sumOf(same, ({ rowCount }) => rowCount) });
    const scope = { user, datasetId: same[0]?.datasetId ?? "", chatId: "chat" in of ? of.chat : undefined };
    record(scope, {
      kind: "export",
      author: "user",
      name: (format === "json" && sending.for) || format,
      text,
      outcome: "ok",
    });
  }
  return file;
}
