import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { type Field, requireNumber } from "@/lib/query/bind/field";
import { fieldOf } from "@/lib/query/bind/scope";
import { call, countRows, isSame } from "@/lib/tree/expr";
import { defineTool } from "../tool";
import { SIGNIFICANCE } from "./stats/distributions";
import { OUTCOME } from "./study/arguments";
import { isCategory, isMeasure, reachableFields } from "./study/columns";
import { effectsOf, effectWording, factorsOf } from "./study/factors";
import { bindEquals, type Outcome, outcomeOf, pickValue, valueInput } from "./study/outcome";
import {
  blankNotes,
  figure,
  finite,
  INTEGER,
  limitNotes,
  PERCENT,
  smallGroupNotes,
  statColumn,
  TEXT,
} from "./study/present";
import { countingOnce, onceNotes, ownerOf, requireOneValue, sameOnAllLines } from "./study/row-facts";
import { figuresOf } from "./study/select";
import { cannotTell, columnName, type Findings, ownField, type Study, scopeInput, studyRun } from "./study/study";

const MOST_FACTORS = 60;
const WRITTEN_UP = 3;
const CHARTED = 12;

async function rankDrivers(study: Study, outcome: Outcome, fields: Field[]): Promise<Findings> {
  const [rows = 0, filled = 0, mean = 0] = await figuresOf(study, [
    countRows(),
    call("count", outcome.value),
    call("avg", outcome.value),
  ]);
  const usable = fields.filter(
    (field) => !isSame(field, outcome.field) && (isCategory(study, field) || isMeasure(study, field)),
  );
  const factors = await factorsOf(study, usable.slice(0, MOST_FACTORS), rows);
  const effects = await effectsOf(study, factors, [outcome]);
  if (effects.length === 0) throw cannotTell(msg("drivers-nothing", { column: outcome.field.name }));

  // Among many columns, some pass a single test by luck.
  const clear = effects.filter(({ p }) => p < SIGNIFICANCE / effects.length).slice(0, WRITTEN_UP);
  const columns = [
    statColumn("driver", TEXT),
    statColumn("explained", PERCENT),
    statColumn("group", TEXT),
    statColumn("rows", INTEGER),
    ...(["in_group", "elsewhere", "gap"] as const).map((name) => statColumn(name, outcome.column)),
    statColumn("p"),
  ];
  const lines = effects.map(({ factor, explained, standout, rest, p }) => [
    ...[factor.field.name, explained, factor.describe(standout.key).text, standout.n],
    ...[standout.mean, rest.mean, standout.mean - rest.mean, finite(p)],
  ]);
  return {
    columns,
    rows: lines,
    population: study.population.wording(rows),
    summary: [
      msg("drivers-found", {
        what: outcome.column.label,
        overall: figure(mean, outcome.column),
        names: clear.map(({ factor }) => factor.field.name),
        tested: effects.length,
      }),
      ...clear.map((effect) => effectWording(effect)),
    ],
    notes: [
      ...blankNotes(outcome.field.name, rows - filled),
      ...smallGroupNotes(
        clear.map(({ factor, standout }) => ({ name: factor.describe(standout.key).wording, n: standout.n })),
      ),
      ...limitNotes(MOST_FACTORS, usable.length),
      ...(lines.length > CHARTED ? [msg("chart-shows-part", { shown: CHARTED, rows: lines.length })] : []),
      msg("drivers-method"),
    ],
    chart: { kind: "bar", x: "driver", y: ["explained"], horizontal: true },
    chartData: { columns, rows: lines.slice(0, CHARTED) },
  };
}

export const keyDrivers = defineTool({
  name: "key_drivers",
  description: "Rank what drives column, or its being value.",
  arguments: OUTCOME,
  input: scopeInput.extend({ column: columnName, value: valueInput.optional() }),
  prepare(args, schema) {
    const scope = bindScope(schema, args, [args.column]);
    const field = ownField(scope, fieldOf(scope, args.column), "key_drivers");
    if (isTemporal(field)) requireNumber(field, "key_drivers");
    if (args.value === undefined) requireOneValue(field);
    const wanted = args.value === undefined ? undefined : bindEquals(scope, field, args.value);
    const fields = reachableFields(scope);
    return studyRun(scope, [field, ...fields], async (lines) => {
      const study = countingOnce(lines, field);
      const outcome = await outcomeOf(study, field, wanted);
      if (!outcome) throw pickValue(study, field, { tool: "key_drivers", args });
      const findings = await rankDrivers(study, outcome, await sameOnAllLines(lines, ownerOf(field), fields));
      return { ...findings, notes: [...onceNotes(field), ...outcome.notes, ...findings.notes] };
    });
  },
});
