import type { AnalysisTool } from "./analysis";
import { customers } from "./customers";
import { spans } from "./spans";
import { survey } from "./survey";

export const BUSINESS: AnalysisTool[] = [spans, customers, survey];
