import { isAppError } from "@/lib/base/errors";
import { uniqueByContent } from "@/lib/base/lists";
import { plainContext } from "@/lib/cleaning/replay";
import { type StoredDataset, schemaOf, type Table } from "@/lib/datasets/dataset";
import { sampleProfile } from "@/lib/datasets/sample-profile";
import { HAN_NUMBER } from "@/lib/language/numbers";
import { cleaningIn, withCleaning } from "@/lib/plan/clean";
import type { CleanStep, Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { cleaned, schemaColumns } from "@/lib/query/clean/cleaned-table";
import type { Search } from "@/lib/query/find-texts";
import { lookUp } from "@/lib/query/run";
import { limit, select } from "@/lib/tree/rel";
import { type Planned, refusal, whichTable } from "../../asking/planned";
import type { ToolCall } from "../../tool";
import { type Reading, readCleaning } from "./read";
import type { Vocabulary } from "./rule";

// "Total by stage, excluding duplicates" is two things: steps, and a plain question about the table that they make.

type Request = Search & { question: string; previous?: ToolCall };
type PlanPlainly<R> = (request: R) => Promise<Planned>;

const SAMPLED_ROWS = 5000;
/** Words that change the question before, where "remove duplicates" is about the table. */
const CONTINUES = /\b(without|excluding|ignoring|after|with|once|about|same|again)\b|[后呢]|不[含算计]/i;

/** The dataset with a table's columns as the steps leave them. A new one's values are those of its first rows. */
async function afterSteps(
  { dataset, engine, signal }: Search,
  table: Table,
  steps: CleanStep[],
): Promise<StoredDataset> {
  // Merging makes no column, and a name can be asked for in any of its spellings.
  const stage = cleaned(
    schemaOf(dataset),
    table,
    steps.filter(({ op }) => op !== "merge"),
  );
  const own = stage.columns.map(({ name, origin }) =>
    table.columns.find((one) => one.name === name && origin?.column === name && !origin.respelled),
  );
  const fresh = stage.columns.filter((_, at) => !own[at]);
  if (fresh.length === 0 && own.length === table.columns.length) return dataset;
  const context = plainContext(dataset, engine, signal);
  const rows = fresh[0]
    ? await lookUp(context, limit(select((await stage.open(context)).rel, fresh), SAMPLED_ROWS))
    : [];
  const columns = schemaColumns(stage.columns).map((column, at) => {
    const place = fresh.findIndex(({ name }) => name === column.name);
    const sampled = sampleProfile(
      rows.map((row) => row[place] ?? null),
      column.type,
      rows.length,
    );
    return own[at] ?? { ...column, profile: { ...sampled, complete: true } };
  });
  return { ...dataset, tables: dataset.tables.map((one) => (one === table ? { ...table, columns } : one)) };
}

/** The rest as it stands, and before that with the column that it leaves unsaid: "count them", 最高的三家. */
function wordings({ clauses, rest }: Reading): string[] {
  const { subject, step } = clauses.findLast((one) => one.subject) ?? {};
  if (!subject || rest.toLowerCase().includes(subject.toLowerCase())) return [rest];
  const counted = rest.replace(
    new RegExp(`((?:\\d+|${HAN_NUMBER}|多少|几|哪)[家个名位种])(?=各|分别|是|[?？]|$)`),
    (words) => words + subject,
  );
  const bare = rest.replace(
    /\b(?:of )?them\b|\b(?:are |is )?(?:there )?(?:in|for|of) each(?: one)?\b|每[档类组段]|各[档类组段]?|分别/gi,
    "",
  );
  const grouped = /\p{Script=Han}/u.test(rest)
    ? `按${subject}${bare}`
    : `${bare.replace(/[?.\s]+$/, "")} by ${subject}`;
  if (step?.op === "merge") {
    // Names are merged to be added up, so 金额最高的三家 ranks their totals and not single rows.
    const adds = counted !== rest && !/合计|总|平均|均|数量|笔数|中位/.test(rest);
    const summed = adds ? counted.replace(/最[高低多少大小]/, "合计$&") : counted;
    return uniqueByContent([summed, summed.replace(/各(?=是|有)|分别/g, ""), rest]);
  }
  return step?.op === "bucket" || bare !== rest ? [grouped, rest] : [rest];
}

/** A merge that names no column is of the one that the question groups, counts or filters by. */
function withSubject(step: CleanStep, table: Table, plan: Plan): CleanStep | undefined {
  if (step.op !== "merge" || step.column) return step;
  const parts = [plan, ...(plan.steps ?? [])].flatMap(({ groupBy = [], measures = [], filters = [] }) => [
    ...groupBy,
    ...measures,
    ...filters,
  ]);
  const named = [...parts.map(({ column }) => column), ...(plan.select ?? [])];
  const texts = table.columns.filter(({ name, type }) => type === "text" && named.includes(name));
  // Of several, the one with the most values is the likeliest to be misspelled.
  const [first] = texts.sort((a, b) => b.profile.distinct - a.profile.distinct);
  return first && { ...step, column: first.name };
}

function cleanedCall(
  { tool, args }: ToolCall,
  table: Table,
  steps: CleanStep[],
  several: boolean,
): ToolCall | undefined {
  const whole = steps.flatMap((step) => withSubject(step, table, args as Plan) ?? []);
  if (tool !== "query" || whole.length < steps.length) return undefined;
  const plan = withCleaning(args as Plan, table.name, (before) => uniqueByContent([...before, ...whole]));
  return plan && { tool, args: several && !plan.steps ? { ...plan, table: table.name } : plan };
}

function attached(planned: Planned, attach: (call: ToolCall) => ToolCall | undefined): Planned {
  const all = (calls: ToolCall[]): ToolCall[] | undefined => {
    const made = calls.flatMap((call) => attach(call) ?? []);
    return made.length === calls.length ? made : undefined;
  };
  if (planned.kind === "calls") {
    const calls = all(planned.calls);
    return calls ? { ...planned, calls } : refusal(msg("clean-only-queries"));
  }
  const choice = planned.kind === "choice" ? planned.choice : planned.offer;
  const options = (choice?.options ?? []).flatMap((option) => {
    const calls = option.calls && all(option.calls);
    return option.calls && !calls ? [] : { ...option, calls };
  });
  const changed = choice && options[0] && { ...choice, options };
  if (planned.kind === "refusal") return { ...planned, offer: changed };
  return changed ? { ...planned, choice: changed } : refusal(msg("clean-only-queries"));
}

async function stepsOf<R extends Request>(
  { clauses }: Reading,
  request: R,
  plainly: PlanPlainly<R>,
): Promise<CleanStep[] | Planned> {
  const steps: CleanStep[] = [];
  for (const { step, condition } of clauses) {
    const planned = condition ? await plainly({ ...request, question: condition, previous: undefined }) : undefined;
    const { filters, measures, limit: cut } = ((planned?.kind === "calls" && planned.calls[0]?.args) || {}) as Plan;
    if (planned && (!filters?.length || measures || cut))
      return refusal(planned.kind === "refusal" ? planned.message : msg("planner-vague"));
    steps.push(planned ? { ...step, filters } : step);
  }
  return steps;
}

async function onTable<R extends Request>(
  request: R,
  table: Table,
  reading: Reading,
  plainly: PlanPlainly<R>,
): Promise<Planned> {
  const { dataset, previous, question } = request;
  const steps = await stepsOf(reading, request, plainly);
  if (!Array.isArray(steps)) return steps;
  const attach = (call: ToolCall): ToolCall | undefined => cleanedCall(call, table, steps, dataset.tables.length > 1);
  if (!reading.rest) {
    // The steps of one request after another add up, until they are kept.
    const earlier: Plan | undefined = previous?.tool === "query" ? (previous.args as Plan) : undefined;
    const adds = earlier?.clean && !earlier.measures && earlier.clean.every(({ keep }) => keep !== "repeated");
    const base =
      earlier && CONTINUES.test(question)
        ? earlier
        : { table: earlier?.table, clean: adds ? earlier.clean : undefined };
    const call = attach({ tool: "query", args: base }) ?? attach({ tool: "query", args: {} });
    return { kind: "calls", calls: [call ?? { tool: "check_data", args: {} }], notes: [] };
  }
  const after = await afterSteps(request, table, steps);
  const outcomes: Planned[] = [];
  for (const wording of wordings(reading)) {
    const planned = await plainly({ ...request, dataset: after, question: wording });
    if (planned.kind === "calls") return attached(planned, attach);
    // The words to define are marked in the question as it was asked.
    const found = (planned.kind === "refusal" ? planned.unknown : []).flatMap(({ start, end }) => {
      const at = question.indexOf(wording.slice(start, end));
      return at < 0 ? [] : { start: at, end: at + end - start };
    });
    outcomes.push(attached(planned.kind === "refusal" ? { ...planned, unknown: found } : planned, attach));
  }
  return outcomes.find(({ kind }) => kind === "choice") ?? (outcomes.at(-1) as Planned);
}

/** After a call that made columns, a question may use them, and then has that call's cleaning. */
async function afterCleaned<R extends Request>(request: R, plainly: PlanPlainly<R>): Promise<Planned> {
  const { dataset, previous } = request;
  const earlier = previous?.tool === "query" ? (previous.args as Plan) : undefined;
  const steps = uniqueByContent(cleaningIn(earlier)).filter(({ keep }) => keep !== "repeated");
  const table = dataset.tables.find(
    ({ name }) => name === (earlier?.steps?.[0]?.table ?? earlier?.table ?? dataset.tables[0]?.name),
  );
  const after = table && steps[0] ? await afterSteps(request, table, steps).catch(() => dataset) : dataset;
  const planned = await plainly({ ...request, dataset: after });
  if (!table || after === dataset) return planned;
  const columns = after.tables.find(({ name }) => name === table.name)?.columns ?? [];
  const made = columns.filter((one) => !table.columns.includes(one)).map(({ name }) => JSON.stringify(name));
  const needsThem = ({ args }: ToolCall): boolean => made.some((name) => JSON.stringify(args).includes(name));
  return attached(planned, (call) =>
    needsThem(call) ? cleanedCall(call, table, steps, dataset.tables.length > 1) : call,
  );
}

/** Plans a question that may ask for cleaning. `plainly` plans one that does not. */
export async function planCleaning<R extends Request>(
  request: R,
  vocabularies: Vocabulary[],
  plainly: PlanPlainly<R>,
): Promise<Planned> {
  const readings = vocabularies.map((own) => ({
    table: own.table,
    reading: readCleaning(
      request.question,
      own,
      vocabularies.filter((other) => other !== own),
    ),
  }));
  const most = Math.max(...readings.map(({ reading }) => reading.clauses.length));
  if (most <= 0) return afterCleaned(request, plainly);
  const outcomes = [];
  for (const { table, reading } of readings.filter((one) => one.reading.clauses.length === most)) {
    const planned = await onTable(request, table, reading, plainly).catch((error) =>
      isAppError(error) && [400, 422].includes(error.status) ? refusal(error.detail) : Promise.reject(error),
    );
    outcomes.push({ table: table.name, planned });
  }
  const understood = whichTable(outcomes) ?? outcomes.find(({ planned }) => planned.kind !== "refusal")?.planned;
  if (understood) return understood;
  // The words may only have looked like cleaning.
  const plain = await afterCleaned(request, plainly);
  return plain.kind === "calls" ? plain : (outcomes[0]?.planned ?? plain);
}
