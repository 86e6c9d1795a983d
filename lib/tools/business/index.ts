import type { AnalysisTool } from "./analysis";
import { baskets } from "./baskets";
import { customers } from "./customers";
import { funnel } from "./funnel";
import { groupGap } from "./gap";
import { pareto } from "./pareto";
import { reconcile } from "./reconcile";
import { spans } from "./spans";
import { survey } from "./survey";
import { againstTarget } from "./targets";

export const BUSINESS: AnalysisTool[] = [
  againstTarget,
  reconcile,
  spans,
  customers,
  survey,
  funnel,
  groupGap,
  pareto,
  baskets,
];
