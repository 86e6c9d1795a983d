import { z } from "zod";
import { parsePeriod, parseSymbolicPeriod } from "@/lib/plan/periods";
import { TILE_WIDTHS } from "./board";

const title = z.string().trim().min(1).max(200);
const optionalTitle = z.string().trim().max(200);
const takeaway = z.string().trim().max(500);
const text = z.string().trim().min(1).max(10_000);
const width = z.enum(TILE_WIDTHS);
const call = z.strictObject({ tool: z.string(), args: z.unknown() });

const period = z
  .string()
  .max(40)
  .refine(
    (typed) => parsePeriod(typed) ?? parseSymbolicPeriod(typed),
    "Expected a period such as 2024, 2024-Q1, 2024-03 or latest_month",
  );
const column = z.string().min(1).max(500);
const values = z.array(z.union([z.string().max(2000), z.boolean()])).max(200);
export const filter = z.strictObject({
  period: period.optional(),
  categories: z.array(z.strictObject({ column, values })).max(10).default([]),
});
const filterChange = z
  .strictObject({ period: period.nullable(), category: z.strictObject({ column, values }) })
  .partial();

const result = { kind: z.literal("result").optional(), title, takeaway: takeaway.optional(), width: width.optional() };
export const newTile = z.union([
  z.strictObject({ ...result, resultId: z.string() }),
  z.strictObject({ ...result, datasetId: z.string(), call }),
  z.strictObject({ kind: z.literal("heading"), title }),
  z.strictObject({ kind: z.literal("text"), title: optionalTitle.optional(), text, width: width.optional() }),
]);
export const newBoard = z.strictObject({ title, tiles: z.array(newTile).max(60).default([]) });
export const boardChange = z
  .strictObject({
    title,
    filter,
    filterChange,
    order: z.array(z.string()).max(1000),
    smallestGroup: z.number().int().min(2).max(1000).nullable(),
  })
  .partial();
export const tileChange = z.strictObject({ title, takeaway, call, width, tall: z.boolean() }).partial();
export const textTileChange = {
  heading: z.strictObject({ title }).partial(),
  text: z.strictObject({ title: optionalTitle, text, width }).partial(),
};
export const valueSearch = z.object({ column: column.optional(), q: z.string().max(200).default("") });
