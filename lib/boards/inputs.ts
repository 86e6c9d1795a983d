import { z } from "zod";
import { TILE_WIDTHS } from "./board";

const title = z.string().trim().min(1).max(200);
const PERIOD =
  /^(\d{4}(-Q[1-4]|-0[1-9]|-1[0-2])?|(latest|previous)_(week|month|quarter|year)|last_[1-9]\d{0,2}_(day|week|month|quarter|year)s|year_to_date)$/;

const filter = z.strictObject({
  period: z.string().regex(PERIOD, "Expected a period such as 2024, 2024-Q1, 2024-03 or latest_month").optional(),
  categories: z
    .array(
      z.strictObject({ column: z.string().min(1).max(500), values: z.array(z.string().max(2000)).min(1).max(200) }),
    )
    .max(10)
    .default([]),
});

export const newBoard = z.strictObject({ title });
export const boardChange = z.strictObject({ title, filter, order: z.array(z.string()).max(1000) }).partial();
export const newTile = z.strictObject({ title, resultId: z.string() });
const call = z.strictObject({ tool: z.string(), args: z.unknown() });
export const tileChange = z.strictObject({ title, call, width: z.enum(TILE_WIDTHS), tall: z.boolean() }).partial();
