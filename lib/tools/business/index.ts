import { baskets } from "./baskets";
import { funnel } from "./funnel";
import { groupGap } from "./gap";
import { pareto } from "./pareto";
import { reconcile } from "./reconcile";
import { againstTarget } from "./targets";
import type { AnalysisTool } from "./analysis";
import { customers } from "./customers";
import { spans } from "./spans";
import { survey } from "./survey";

export const BUSINESS: AnalysisTool[] = [againstTarget, reconcile, spans, customers, survey, funnel, groupGap, pareto, baskets];
