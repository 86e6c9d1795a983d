import type { User } from "@/lib/accounts/access";
import { appError, isAppError, needsChoice } from "@/lib/base/errors";
import { type DatasetSchema, type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { describeFilters } from "@/lib/plan/describe";
import type { Locale } from "@/lib/present/locale";
import { type Message, msg, render } from "@/lib/present/messages";
import { REVIEW_SECTIONS } from "@/lib/present/messages/review";
import { isNamed } from "@/lib/present/things";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { thingsIn } from "@/lib/query/bind/things";
import { toolsFor } from "@/lib/tools/registry";
import { type Contribution, filtersIn, type Subject } from "@/lib/tools/review";
import { runTool } from "@/lib/tools/run-tool";
import type { BoardItem } from "../compose";
import { sideQuery } from "../side-query";
import type { ReviewRequest } from "./request";
import { subjectOf } from "./subject";

const MOST_BREAKDOWNS = 3;
const TOP = 10;

/** `asks` lets it stop for a change to the dataset that would add a tile, such as turning a wide budget into rows. */
type Reviewer = { user: User; locale: Locale; signal: AbortSignal; asks?: boolean };
type Tile = Contribution & { tool: string };

/** The tiles that are plain queries: the headline figures, their trend and the breakdowns. */
function plainTiles(subject: Subject): Contribution[] {
  const { table, when, figures, categories, members, lasting } = subject;
  const [chief, second] = figures;
  if (!chief || (lasting && when)) return [];
  const during = { table, filters: filtersIn(subject) };
  const split = (figure: typeof chief, by: string, top?: number): Contribution => ({
    section: "breakdown",
    title: msg("review-tile", { of: figure.name, by, top, during: when?.name }),
    args: {
      ...during,
      groupBy: [{ column: by }],
      measures: [figure.measure],
      limit: top,
      chart: { kind: "bar" },
    },
  });
  const trends = figures.slice(0, second?.measure.fn === "sum" ? 2 : 1).flatMap(({ measure, name }): Contribution[] => {
    if (!when) return [];
    const along = when.grain === "year" ? "quarter" : when.grain;
    const args = { table, filters: filtersIn(subject, when.recent), groupBy: [{ column: when.column, grain: along }] };
    return [
      {
        section: "trend",
        title: msg("review-tile", { of: name, along }),
        args: { ...args, measures: [measure], chart: { kind: measure.fn === "avg" ? "line" : "bar" } },
      },
    ];
  });
  return [
    ...figures.map(
      ({ measure, name }): Contribution => ({
        section: "headline",
        title: msg("review-tile", { of: name }),
        args: { ...during, measures: [measure] },
      }),
    ),
    ...trends,
    ...categories.slice(0, MOST_BREAKDOWNS).map((by) => split(chief, by)),
    ...(when || !second ? [] : categories.slice(0, MOST_BREAKDOWNS).map((by) => split(second, by))),
    ...members.slice(0, 1).map((by) => split(chief, by, TOP)),
  ];
}

function titleOf(
  { table, when, filters, figures: [chief] }: Subject,
  { about }: ReviewRequest,
  schema: DatasetSchema,
): Message {
  const things = { noun: thingsIn(bindScope(schema, { table })).noun };
  // "Amount" is no subject.
  const isTelling = chief?.measure.fn === "sum" && !/amount|value|total|金额/i.test(chief.measure.column ?? "");
  const found = isTelling ? chief.name : isNamed(things) ? msg("review-things", things) : undefined;
  const subject = about ? msg("verbatim", { text: about }) : found;
  return msg("review-title", {
    grain: when?.grain,
    period: when?.name,
    about: subject,
    where: describeFilters(filters),
  });
}

/** Charts stand in pairs, and one that is left over takes the whole row. */
function laidOut(tiles: (Tile & { resultId: string; drawn: boolean })[], locale: Locale): BoardItem[] {
  const paired = tiles.filter(({ drawn, wide }) => drawn && !wide);
  const odd = paired.length % 2 === 1 ? paired.at(-1) : undefined;
  return tiles.map((tile) => ({
    title: render(tile.title, locale).slice(0, 200),
    resultId: tile.resultId,
    width: tile.wide || tile === odd ? "full" : tile.drawn ? "half" : undefined,
  }));
}

/**
 * The title and the tiles of a review. Every tool that fits the dataset may add some. All of this rests on cells, so
 * neither its outcome nor its errors are for a model.
 */
export async function draftReview(
  dataset: StoredDataset,
  request: ReviewRequest,
  { user, locale, signal, asks }: Reviewer,
): Promise<{ title: string; items: BoardItem[] }> {
  const schema = schemaOf(dataset);
  const query = sideQuery(dataset, user, signal);
  const subject = await subjectOf(request, dataset, query);
  // A value that is not in the data is the user's to mend, and no reason to leave tiles out.
  await query({ table: subject.table, filters: subject.filters, measures: [{ fn: "count" }] });
  const tiles: Tile[] = [
    ...plainTiles(subject).map((tile) => ({ ...tile, tool: "query" })),
    ...toolsFor(schema).flatMap(
      ({ name, review }) => review?.(subject, schema).map((tile) => ({ ...tile, tool: name })) ?? [],
    ),
  ];
  const found: Parameters<typeof laidOut>[0] = [];
  // One at a time, so that others' questions find room in the queue.
  for (const tile of tiles) {
    const result = await runTool(dataset, { tool: tile.tool, args: tile.args }, { user, signal }).catch((error) => {
      if (!isAppError(error) || signal.aborted || ![400, 409, 422].includes(error.status)) throw error;
      const options = error.choice?.options.filter(({ first }) => first) ?? [];
      if (asks && error.choice && options[0])
        throw needsChoice({ ...error.choice, options: [...options, { label: msg("review-without") }] });
    });
    const tells =
      result && (result.rowCount > 1 || (tile.section !== "trend" && result.rows[0]?.some((cell) => cell !== null)));
    if (tells && (tile.keep?.(result) ?? true))
      found.push({ ...tile, resultId: result.id, drawn: result.rowCount > 1 });
  }
  if (found.length === 0) throw appError(422, msg("says-nothing-to-rank", {}));
  const items = REVIEW_SECTIONS.flatMap((section): BoardItem[] => {
    const own = found.filter((tile) => tile.section === section);
    const heading = { kind: "heading" as const, title: render(msg("review-section", { section }), locale) };
    return own.length > 0 ? [heading, ...laidOut(own, locale)] : [];
  });
  return { title: render(titleOf(subject, request, schema), locale).slice(0, 200), items };
}
