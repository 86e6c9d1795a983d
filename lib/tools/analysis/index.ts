import { runSql } from "../sql/run-sql";
import type { AnyTool } from "../tool";
import { explainChange } from "./change/explain-change";
import { compareGroups } from "./compare/compare-groups";
import { correlate } from "./correlate";
import { forecast } from "./forecast/forecast";
import { highlights } from "./highlights/highlights";
import { keyDrivers } from "./key-drivers";
import { outliers } from "./outliers";
import { profile } from "./profile";

export const analysisTools: AnyTool[] = [
  correlate,
  profile,
  outliers,
  compareGroups,
  keyDrivers,
  highlights,
  explainChange,
  forecast,
  runSql,
];
