import type { DatasetSchema } from "@/lib/datasets/dataset";
import { BUSINESS } from "../business";
import { checkingData } from "../cleaning/asking/checking";
import { EMPLOYEE_ASKINGS } from "../employees-asking";
import { toolsFor } from "../registry";
import { afterwards } from "./afterwards";
import type { Asking } from "./asking";
import { nearby } from "./nearby";
import { OVER_TIME } from "./over-time";
import { READINGS } from "./readings";
import { STATISTICAL } from "./statistical";

const ASKINGS: Asking[] = [
  ...BUSINESS.map(({ asking }) => asking),
  ...EMPLOYEE_ASKINGS,
  ...OVER_TIME,
  ...STATISTICAL,
  checkingData,
  ...READINGS,
  afterwards,
  nearby,
];

/** Those of the tools that fit a dataset. */
export function askingsFor(schema: DatasetSchema): Asking[] {
  const fitting = toolsFor(schema).map(({ name }) => name);
  return ASKINGS.filter(({ tool }) => fitting.includes(tool));
}
