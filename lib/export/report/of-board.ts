import { periodText, valuesText } from "@/lib/boards/filter";
import { tableOf } from "@/lib/boards/recipe";
import { type AnyTile, allTilesOf } from "@/lib/boards/repository";
import { showTile, type Viewing } from "@/lib/boards/show-tile";
import { getDataset } from "@/lib/datasets/repository";
import { isTemporal } from "@/lib/present/column-kind";
import type { Locale } from "@/lib/present/locale";
import { msg, render } from "@/lib/present/messages";
import type { StoredBoard, StoredTile } from "@/lib/store/boards";
import { dataDate, resultPart, toReport } from "./parts";
import { toProse } from "./prose";
import { type Part, type Report, word } from "./report";

const FEWEST_SECTIONS = 3;

async function partOf(board: StoredBoard, tile: AnyTile, viewing: Viewing): Promise<Part> {
  const { title } = tile;
  if (!("recipe" in tile))
    return tile.kind === "heading" ? { kind: "heading", title } : { kind: "text", title, prose: toProse(tile.text) };
  const { result, trends, notes, empty, failure } = await showTile(board, tile, { ...viewing, toSend: true });
  const lead = tile.takeaway ? [tile.takeaway] : undefined;
  if (result) return resultPart({ title, result, trends, notes, lead }, viewing.locale);
  // The reason for a failure may quote cells that the board doesn't show.
  const text = empty && !failure ? empty.message : render(msg("tile-not-computed"), viewing.locale);
  return { kind: "text", title, prose: [{ runs: [{ text, italic: true }] }] };
}

function filterFact({ filter: { period, categories } }: StoredBoard, locale: Locale): string[] {
  const parts = [
    ...(period ? [periodText(period, locale)] : []),
    ...categories.map(({ column, values }) => column + (locale === "zh" ? "：" : ": ") + valuesText(values, locale)),
  ];
  return parts.length > 0 ? [render(msg("report-filter", { parts }), locale)] : [];
}

/** Of several datasets, the one that was loaded longest ago. */
async function dateFact(tiles: StoredTile[], { viewer, locale }: Viewing): Promise<string[]> {
  const sources = tiles.map(async ({ datasetId, recipe }) => {
    const { source, updatedAt, tables, ownerId } = await getDataset(datasetId);
    if (source.kind !== "duckdb") return { time: Date.now() };
    const dates = ownerId === viewer.id ? tableOf(recipe, tables)?.columns.find(isTemporal) : undefined;
    return {
      time: updatedAt,
      reach: dates?.profile.max ? { column: dates.name, latest: String(dates.profile.max) } : undefined,
    };
  });
  const [oldest] = (await Promise.all(sources)).sort((a, b) => a.time - b.time || Number(!a.reach) - Number(!b.reach));
  return oldest ? [dataDate(oldest.time, locale, oldest.reach)] : [];
}

/** A board of several sections opens with the first thing that each of them says. */
function summaryOf(parts: Part[], locale: Locale): Part[] {
  const said = (part: Part): string | undefined => {
    const [figure] = part.kind === "figures" ? part.figures : [];
    const moved =
      figure?.change &&
      (locale === "zh" ? `${figure.value}（${figure.change}）` : `${figure.value} (${figure.change})`);
    return ("lead" in part && part.lead[0]) || moved;
  };
  const prose = parts.flatMap((heading, at) => {
    const first =
      heading.kind === "heading" && parts.slice(at + 1).find((part) => part.kind === "heading" || said(part));
    const text = first && said(first);
    if (!first || !text) return [];
    return { runs: [{ text: first.title + (locale === "zh" ? "：" : ": "), bold: true }, { text }], depth: 0 };
  });
  return prose.length >= FEWEST_SECTIONS ? [{ kind: "text", title: word("summary", locale), prose }] : [];
}

export async function boardReport(board: StoredBoard, viewing: Viewing): Promise<Report> {
  const { locale } = viewing;
  const tiles = await allTilesOf(board);
  const parts: Part[] = [];
  // One at a time, so that a long board leaves room in the queue for others' questions.
  for (const tile of tiles) parts.push(await partOf(board, tile, viewing));
  const dates = await dateFact(
    tiles.filter((tile) => "recipe" in tile),
    viewing,
  );
  return toReport({ title: board.title, locale, facts: [...filterFact(board, locale), ...dates] }, [
    ...summaryOf(parts, locale),
    ...parts,
  ]);
}
