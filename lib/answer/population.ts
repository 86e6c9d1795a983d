import { uniqueByContent } from "@/lib/base/lists";
import { isTemporal } from "@/lib/present/column-kind";
import { type Message, msg, render } from "@/lib/present/messages";
import type { Setting } from "@/lib/present/messages/results/claim";
import { cellWording, isBare, isTime } from "@/lib/present/result-roles";
import { isNamed } from "@/lib/present/things";
import { endOfSpan, stateBy, thingsIn } from "@/lib/query/bind/things";
import type { RunContext } from "@/lib/query/context";
import { type Clauses, clausesWording } from "@/lib/query/resolve/clauses";
import type { Resolved } from "@/lib/query/resolve/plan";
import type { Telling } from "./sentences/wording";

// Which rows an answer is about: in full on a line of its own, and in the sentence as far as a few words can say it.

const MOST_VALUES = 2;
const LONGEST_CONDITION = 90;

/** A call's own filters, sorted by how a sentence can say them. */
function spokenFilters({ bound, population }: Resolved): { setting: Setting; valued: Clauses; rest: Clauses } {
  const { scope } = bound;
  const things = thingsIn(
    scope,
    bound.groups.map(({ field }) => field),
  );
  const setting: Setting = { among: things.state && isNamed(things) ? things : undefined, values: [] };
  const [valued, rest]: [Clauses, Clauses] = [[], []];
  for (const clause of population.clauses) {
    const [only] = clause;
    if (!only || clause.length > 1 || only.filter.part || only.filter.otherColumn || only.filter.aggregate) {
      rest.push(clause);
      continue;
    }
    const { field, filter, spellings: [value] = [], wording } = only;
    const isStated = setting.among && stateBy(scope, only) === things.state;
    const isOne = filter.op === "eq" || filter.op === "period";
    if (isOne && isTime(field) && !setting.when && (isStated || !endOfSpan(scope, field))) {
      setting.when = (wording.params as { values: Message[] }).values[0];
      setting.day = isTemporal(field) && only.step?.grain === "day" && only.step.count === 1;
    } else if (isOne && value !== undefined && !isBare(field, value)) {
      setting.values?.push(cellWording(value, field));
      valued.push(clause);
    } else if (!isStated || isOne) rest.push(clause);
  }
  return { setting, valued, rest };
}

/** Half of the filters would read as all of them, so the sentence names all or none. */
export function tellingOf(resolved: Resolved): Telling {
  const { setting, valued, rest } = spokenFilters(resolved);
  const things = setting.among ?? { noun: thingsIn(resolved.bound.scope).noun };
  return { things, setting: rest.length === 0 && valued.length <= MOST_VALUES ? setting : undefined };
}

/** The sentence that says how many rows passed. */
export function countedRows(resolved: Resolved, rows: number): Message {
  const { setting, valued, rest } = spokenFilters(resolved);
  const {
    population,
    bound: { scope },
  } = resolved;
  const { things } = tellingOf(resolved);
  const unsaid = [...valued, ...rest];
  const where = unsaid.length > 0 ? clausesWording(unsaid) : undefined;
  const isOfSteps = unsaid.flat().some(({ filter }) => filter.among);
  if (where && (isOfSteps || render(where, "en").length > LONGEST_CONDITION))
    return msg("says-matching", { rows, things });
  const isOfAll = !setting.among && !setting.when && population.all.length === unsaid.length;
  return msg("says-count", {
    rows,
    things,
    table: population.size !== undefined && !isNamed(things) ? scope.table.name : undefined,
    matches: scope.joins.flatMap(({ how, right, scope: other }) =>
      right ? [] : { table: other.table.name, none: how === "anti" },
    ),
    where,
    of: isOfAll ? population.outOf : undefined,
    setting: { when: setting.when, day: setting.day },
  });
}

/** A noun phrase for the stored rows that a call's steps read, then for `more`. A calendar's whole table is no news. */
export function populationOfSteps({ trace: { populations } }: RunContext, ...more: Message[]): Message | undefined {
  const telling = populations.filter(
    ({ table, whole }) => !whole || !populations.some((one) => one.table === table && !one.whole),
  );
  const all = uniqueByContent([...telling.map(({ wording }) => wording), ...more]);
  return all.length > 1 ? msg("populations", { all }) : all[0];
}

/** A noun phrase for the rows behind a result. A step's name would mean nothing to its reader. */
export function populationOf({ bound, population }: Resolved, context: RunContext, rows?: number): Message | undefined {
  return populationOfSteps(
    context,
    ...(bound.scope.base.derived && !population.where ? [] : [population.wording(rows)]),
  );
}
