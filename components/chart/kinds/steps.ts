import { heading } from "../../result/cells";
import type { Data } from "../plot";

/** Without an x, the one row is turned on its side: a step for each of its figures. */
export function asSteps(data: Data): Data {
  const { chart, columns, rows } = data;
  const steps = chart.y.flatMap((name) => columns.filter((column) => column.name === name));
  const [first] = steps;
  if (chart.x || !first) return data;
  const type = steps.every((step) => step.type === "integer") ? "integer" : "number";
  return {
    chart: { ...chart, x: "step", y: ["value"] },
    columns: [
      { name: "step", label: "", type: "text" },
      { name: "value", label: "", type, format: first.format, fn: first.fn },
    ],
    rows: steps.map((step) => [heading(step), rows[0]?.[columns.indexOf(step)] ?? null]),
  };
}
