import { z } from "zod";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { type Field, requireNumber } from "@/lib/query/bind/field";
import { fieldOf } from "@/lib/query/bind/scope";
import { notBlank } from "@/lib/tree/expr";
import { defineTool } from "../tool";
import { correlationMatrix, type Method } from "./correlation-matrix";
import { correlation } from "./stats/correlation";
import { ownFields } from "./study/columns";
import { pairMoments, rankMoments } from "./study/pairs";
import { blankNotes, difference, fieldColumn, INTEGER, statColumn, uniquelyNamed } from "./study/present";
import { byOwner, repeatedOf } from "./study/row-facts";
import { sampleRows } from "./study/sample";
import { cannotTell, columnName, type Findings, type Study, scopeInput, studyRun } from "./study/study";

const POINTS = 1000;
const FEW_PAIRS = 30;

async function correlatePair(study: Study, x: Field, y: Field, method: Method): Promise<Findings> {
  const names = { x: x.name, y: y.name };
  const { rows, moments } = await pairMoments(study, [[x, y]]);
  const [line] = moments.map(correlation);
  const [found] = method === "spearman" ? (await rankMoments(study, [x, y], [[x, y]])).map(correlation) : [line];
  if (!line || !found) throw cannotTell(msg("correlation-none", { ...names, n: moments[0]?.n ?? 0 }));

  const { r, p, n } = found;
  const { slope, intercept } = line;
  const points = await sampleRows(study, { values: [x, y], where: [x, y].map(notBlank), rows: n, wanted: POINTS });
  const axes = uniquelyNamed([x, y].map(fieldColumn));
  const [across = "", up = ""] = axes.map(({ name }) => name);
  // A step of one in a percentage would be a hundred points.
  const step = x.format?.style === "percent" ? 0.01 : 1;
  return {
    columns: [statColumn("r"), statColumn("p"), statColumn("n", INTEGER), statColumn("slope"), statColumn("intercept")],
    rows: [[r, p, n, slope, intercept]],
    population: study.population.wording(rows),
    summary: [
      msg("correlation-found", { ...names, r, p, method }),
      msg("correlation-line", {
        ...names,
        inPoints: step < 1,
        rises: slope >= 0,
        by: difference(Math.abs(slope * step), { ...y, type: "number" }),
      }),
    ],
    notes: [
      ...blankNotes(`${x.name} / ${y.name}`, rows - n),
      ...(n < FEW_PAIRS ? [msg("correlation-few-rows", { n })] : []),
      ...(points.length < n ? [msg("chart-shows-sample", { shown: points.length, rows: n })] : []),
    ],
    chart: { kind: "scatter", x: across, y: [up], fit: { slope, intercept } },
    chartData: { columns: axes, rows: points },
  };
}

export const correlate = defineTool({
  name: "correlate",
  description: "Correlation of x and y; omit them for all number columns.",
  arguments: [
    { name: "x", type: "numberColumn", label: { en: "X", zh: "X" }, optional: true },
    { name: "y", type: "numberColumn", label: { en: "Y", zh: "Y" }, optional: true },
    {
      name: "method",
      type: "choice",
      options: { pearson: { en: "Pearson", zh: "皮尔逊" }, spearman: { en: "Spearman", zh: "斯皮尔曼" } },
      label: { en: "Method", zh: "方法" },
      optional: true,
    },
  ],
  input: scopeInput.extend({
    x: columnName.optional(),
    y: columnName.optional(),
    method: z.enum(["pearson", "spearman"]).optional(),
  }),
  prepare({ x, y, method = "pearson", ...args }, schema) {
    const scope = bindScope(schema, args, [x, y]);
    const [first, second] = [x, y].flatMap((name) => (name ? requireNumber(fieldOf(scope, name), "correlate") : []));
    if (first && second)
      return studyRun(scope, [first, second], async (lines) => {
        const { study, as, notes } = await byOwner(lines, repeatedOf(lines, [first, second]), [first, second]);
        const findings = await correlatePair(study, as(first), as(second), method);
        return { ...findings, notes: [...notes, ...findings.notes] };
      });
    const fields = ownFields(scope);
    return studyRun(scope, first ? [first, ...fields] : fields, (study) =>
      correlationMatrix(study, fields, method, first),
    );
  },
});
