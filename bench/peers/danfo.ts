import { type DataFrame, readCSV } from "danfojs-node";
import type { Answer, Measured } from "../questions";
import { timed } from "../timing";

export type Criteria = { min_salary?: number; max_age?: number; department?: string };

export function loadFrame(path: string): Promise<DataFrame> {
  // Its types demand every option of the CSV parser, though each has a default.
  return readCSV(path, { skipEmptyLines: true } as Parameters<typeof readCSV>[1]);
}

export function salaryStatistics(frame: DataFrame): Answer {
  const pay = frame.column("Salary");
  return [[pay.mean(), pay.median(), pay.max(), pay.min()]];
}

export function byDepartment(frame: DataFrame): Answer {
  return frame.groupby(["Department"]).agg({ Name: "count", Salary: "mean", Age: "mean" }).values as Answer;
}

export function findEmployees(
  frame: DataFrame,
  { min_salary = -Infinity, max_age = Infinity, department }: Criteria,
): Answer {
  const inBounds = frame.column("Salary").ge(min_salary).and(frame.column("Age").le(max_age));
  const wanted = department === undefined ? inBounds : inBounds.and(frame.column("Department").eq(department));
  if (!(wanted.values as boolean[]).includes(true)) return [];
  return frame.query(wanted).loc({ columns: ["Name", "Department", "Salary", "Age"] }).values as Answer;
}

/** Danfo.js has no correlation, so this is Pearson's formula over its series. */
export function experienceCorrelation(frame: DataFrame): Answer {
  const [years, pay] = [frame.column("YearsExperience"), frame.column("Salary")];
  const [x, y] = [years.sub(years.mean()), pay.sub(pay.mean())];
  return [[x.mul(y).sum() / Math.sqrt(x.mul(x).sum() * y.mul(y).sum())]];
}

export async function measureDanfo(path: string): Promise<Measured> {
  const [importTime, frame] = await timed(() => loadFrame(path));
  const questions = {
    statistics: salaryStatistics,
    group: byDepartment,
    filter: (): Answer => [[findEmployees(frame, { min_salary: 80000, max_age: 45, department: "IT" }).length]],
    correlation: experienceCorrelation,
  };
  const measured: Measured = { times: { import: importTime }, answers: {} };
  for (const [name, question] of Object.entries(questions)) {
    [measured.times[name], measured.answers[name]] = await timed(async () => question(frame));
  }
  return measured;
}
