import type { User } from "@/lib/accounts/access";
import { type AuditEntry, type AuditSearch, searchAudit } from "@/lib/audit/search";
import type { Cell, ColumnType } from "@/lib/engines/engine";
import { csvResponse } from "./csv";

const BATCH_ENTRIES = 2000;

const COLUMNS: { name: string; type: ColumnType; cell(entry: AuditEntry): Cell }[] = [
  { name: "time", type: "text", cell: ({ at }) => new Date(at).toISOString() },
  { name: "user", type: "text", cell: ({ userName }) => userName },
  { name: "dataset", type: "text", cell: ({ datasetName }) => datasetName },
  { name: "dataset_id", type: "text", cell: ({ datasetId }) => datasetId },
  { name: "chat_id", type: "text", cell: ({ chatId }) => chatId },
  { name: "kind", type: "text", cell: ({ kind }) => kind },
  { name: "author", type: "text", cell: ({ author }) => author },
  { name: "name", type: "text", cell: ({ name }) => name },
  { name: "text", type: "text", cell: ({ text }) => text },
  { name: "outcome", type: "text", cell: ({ outcome }) => outcome },
  { name: "milliseconds", type: "integer", cell: ({ milliseconds }) => milliseconds },
  { name: "input_tokens", type: "integer", cell: ({ inputTokens }) => inputTokens },
  { name: "output_tokens", type: "integer", cell: ({ outputTokens }) => outputTokens },
];

async function* batches(user: User, search: AuditSearch): AsyncGenerator<Cell[][]> {
  let { before } = search;
  do {
    const { entries, next } = await searchAudit(user, { ...search, before }, BATCH_ENTRIES);
    yield entries.map((entry) => COLUMNS.map(({ cell }) => cell(entry)));
    before = next;
  } while (before !== undefined);
}

export function exportAudit(user: User, search: AuditSearch): Promise<Response> {
  return csvResponse("audit", COLUMNS, batches(user, search));
}
