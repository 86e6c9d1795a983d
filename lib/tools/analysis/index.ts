import { runSql } from "../sql/run-sql";
import type { Tool } from "../tool";

export const analysisTools: Tool[] = [runSql];
