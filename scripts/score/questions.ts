import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";

const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const column = z.string().nullish();
const chart = z.object({
  mark: z.string(),
  x: column,
  y: column,
  color: column,
  facet: column,
  aggregate: z.string().nullish(),
  statesMark: z.boolean().default(false),
  statesAggregate: z.boolean().default(false),
});

const common = z.object({
  id: z.string().optional(),
  source: z.string().default("questions"),
  table: z.string(),
  fileName: z.string().optional(),
  question: z.string(),
  tolerance: z.number().default(0),
  ordered: z.boolean().default(false),
});
const questionSchema = z.discriminatedUnion("kind", [
  common.extend({ kind: z.enum(["boolean", "text", "number"]), answer: cell }),
  common.extend({ kind: z.literal("numbers"), answer: z.array(cell) }),
  common.extend({ kind: z.literal("list"), answer: z.array(cell) }),
  common.extend({ kind: z.literal("rows"), answer: z.array(z.array(cell)) }),
  common.extend({ kind: z.literal("chart"), answer: chart }),
]);

export type Question = z.infer<typeof questionSchema>;
export type WantedChart = z.infer<typeof chart>;

/** Reads a JSON Lines file. Each `table` becomes a path: in `tables/` beside the file, or else relative to the file. */
export function readQuestions(file: string): Question[] {
  return readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line, at) => {
      if (!line.trim()) return [];
      const parsed = questionSchema.safeParse(JSON.parse(line));
      if (!parsed.success) throw new Error(`${file}, line ${at + 1}:\n${z.prettifyError(parsed.error)}`);
      const { id = `line ${at + 1}`, table } = parsed.data;
      const inFolder = join(dirname(file), "tables", table);
      return { ...parsed.data, id, table: existsSync(inFolder) ? inFolder : join(dirname(file), table) };
    });
}
