import { groupBy } from "@/lib/base/lists";
import { isTemporal, namesYear } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import type { Field } from "@/lib/query/bind/field";
import { defineTool } from "../../tool";
import { type Link, strongestLinks } from "../correlation-matrix";
import { isAmount, isCategory, isMeasure, ownFields, prominence, reachableFields } from "../study/columns";
import { categoryFactor, type Effect, effectsOf } from "../study/factors";
import { eventOf, isYes, type Outcome, outcomeOf } from "../study/outcome";
import { pairsOf } from "../study/pairs";
import { INTEGER, statColumn, TEXT } from "../study/present";
import { countingOnce, onceNotes, ownerOf, sameOnAllLines } from "../study/row-facts";
import { type Findings, type Study, scopeInput, studyRun } from "../study/study";
import { blanks, concentration, differences, FIGURES, type Highlight, links, trend } from "./finders";

const MOST = { measures: 12, outcomes: 4, events: 2, categories: 16, writtenUp: 5 };
const LEAST_STRENGTH = 0.1;
const COPY = 0.999;

/** The measures, likeliest first, and their correlations. A column that only restates an earlier one is left out. */
async function measuresOf(study: Study, own: Field[]): Promise<{ measures: Field[]; correlations: Link[] }> {
  const candidates = own
    .filter((field) => isMeasure(study, field) && !namesYear(field.name) && eventOf(study, field) === undefined)
    .sort((a, b) => prominence(study, b) - prominence(study, a))
    .slice(0, MOST.measures);
  const { links: all } = await strongestLinks(study, pairsOf(candidates), "pearson");
  const copies = all.filter(({ r }) => Math.abs(r) > COPY).map(({ y }) => y);
  return {
    measures: candidates.filter(({ name }) => !copies.includes(name)),
    correlations: all.filter(({ x, y }) => !copies.includes(x) && !copies.includes(y)),
  };
}

/** An order's amount is studied over orders, and by what the whole order has. */
async function effectsOn(lines: Study, categories: Field[], outcomes: Outcome[]): Promise<Effect[]> {
  const effects: Effect[] = [];
  for (const some of groupBy(outcomes, ({ field }) => ownerOf(field) && field)) {
    const [{ field }] = some as [Outcome];
    const factors = (await sameOnAllLines(lines, ownerOf(field), categories)).map(categoryFactor);
    effects.push(...(await effectsOf(countingOnce(lines, field), factors, some)));
  }
  return effects.sort((a, b) => b.explained - a.explained);
}

function tableOf(found: Highlight[]): Pick<Findings, "columns" | "rows" | "chart" | "chartData"> {
  const kinds = Object.keys(FIGURES) as (keyof typeof FIGURES)[];
  const used = kinds.filter((kind) => found.some(({ figures }) => kind in figures));
  const bars = found.map(({ column, group, strength }) => [group ? `${column} · ${group}` : column, strength]);
  return {
    columns: [
      statColumn("column", TEXT),
      statColumn("group", TEXT),
      statColumn("rows", INTEGER),
      ...used.map((kind) => statColumn(kind, FIGURES[kind])),
      statColumn("strength"),
    ],
    // A blank for no group would read as the group of blanks.
    rows: found.map(({ column, group = "—", rows, figures, strength }) => [
      ...[column, group, rows],
      ...used.map((kind) => figures[kind] ?? null),
      strength,
    ]),
    chart: found.length > 1 ? { kind: "bar", x: "column", y: ["strength"], horizontal: true } : null,
    chartData: { columns: [statColumn("column", TEXT), statColumn("strength")], rows: bars },
  };
}

async function highlightsOf(study: Study, own: Field[], reachable: Field[]): Promise<Findings> {
  const { measures, correlations } = await measuresOf(study, own);
  const events = own.filter((field) => isYes(study, field, eventOf(study, field)) && isCategory(study, field));
  const studied = [...measures.slice(0, MOST.outcomes), ...events.slice(0, MOST.events)];
  const outcomes = (await Promise.all(studied.map((field) => outcomeOf(study, field)))).flatMap(
    (outcome) => outcome ?? [],
  );
  const categories = reachable
    .filter((field) => isCategory(study, field))
    .sort((a, b) => Number(a.type === "integer") - Number(b.type === "integer"));
  const effects = await effectsOn(study, categories.slice(0, MOST.categories), outcomes);
  const [amount, time] = [measures.find(isAmount), own.find(isTemporal)];
  const { rows, found } = await blanks(study, own);
  const all = [
    ...differences(effects),
    ...(amount ? concentration(effects, amount) : []),
    ...links(correlations),
    ...found,
  ];
  // How the latest month went belongs in a summary even when little changed.
  const latest = time ? await trend(study, time, amount) : [];
  const ranked = [...all.filter(({ strength }) => strength >= LEAST_STRENGTH), ...latest].sort(
    (a, b) => b.strength - a.strength,
  );
  return {
    ...tableOf(ranked),
    leads: ranked.map(({ lead }) => lead),
    summary: [
      msg("highlights-found", { found: ranked.length, rows: study.population.wording(rows) }),
      ...ranked.filter((found, at) => at < MOST.writtenUp || latest.includes(found)).map(({ wording }) => wording),
    ],
    notes: [...measures.flatMap(onceNotes), msg("highlights-method", { outcomes: studied.map(({ name }) => name) })],
  };
}

export const highlights = defineTool({
  name: "highlights",
  description: "What stands out in the data; a summary.",
  arguments: [],
  input: scopeInput,
  prepare(args, schema) {
    const scope = bindScope(schema, args);
    const [own, reachable] = [ownFields(scope), reachableFields(scope)];
    return studyRun(scope, reachable, (study) => highlightsOf(study, own, reachable));
  },
});
