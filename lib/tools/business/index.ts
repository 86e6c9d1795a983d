import type { AnalysisTool } from "./analysis";

export const BUSINESS: AnalysisTool[] = [];
