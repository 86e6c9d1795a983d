import type { ChartRunOptions, ChartValueAxis } from "docx/charts";
import type { ResultColumn } from "@/lib/results/result";
import { MUTED } from "../look";
import { type Drawing, largest, numberFormat, type Values } from "./data";

/** `size` is of the type, in points, and `room` the chart's width in ems of it. */
export type Canvas = { size: number; room: number };
export type Draw = (drawing: Drawing, canvas: Canvas) => ChartRunOptions | undefined;

export const PERCENT: ResultColumn = { name: "", type: "number", format: { style: "percent" } };

export const fontOf = ({ size }: Canvas, color = MUTED): { size: number; color: string } => ({ size, color });

export function valueAxis(drawing: Drawing, canvas: Canvas, column: ResultColumn, values: Values): ChartValueAxis {
  return { font: fontOf(canvas), numberFormat: numberFormat(column, largest(values), drawing.locale, true) };
}
