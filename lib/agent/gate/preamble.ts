import { bytesOf } from "@/lib/base/json-size";
import { REVIEW_WORDS } from "@/lib/boards/review/asking";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { askingsFor } from "@/lib/tools/asking";
import { toolsFor } from "@/lib/tools/registry";
import type { Tool } from "@/lib/tools/tool";
import { ASK_USER, FIND_COLUMNS } from "../model/own-tools";
import { NARROW_COLUMNS } from "./budget";
import { exampleLines } from "./examples";
import { TOPICS } from "./guide";
import { byCues } from "./relevance";
import { bytesOfNames, columnCount, schemaText } from "./schema-text";
import { builtInTools, inBrief, type OfferedTool, offer } from "./tools";

// A prompt of any size is made one way: what every question needs, then the pieces nearest to this one, while they fit.

/** What a provider wraps each tool in. */
const TOOL_WRAPPER_BYTES = 36;
const LEAST_SCHEMA_BYTES = 800;
/** Of the room for both, what the pieces keep from a long schema. */
const SHARE_OF_PIECES = 0.6;
const ALWAYS_OFFERED = ["query", "run_sql", ASK_USER.name];

/**
 * A tool, or a text for the instructions, which may be `about` a tool. A tool in full `replaces` its brief form.
 * `words` are those of questions that need it.
 */
type Piece = { tool?: OfferedTool; text?: string; about?: Piece; replaces?: boolean; words: string; bytes: number };
export type Preamble = { tools: OfferedTool[]; guide: string[]; schema: string; examples?: string; bytes: number };
/** The schema alone may also take `forSchema`. */
type Room = { room: number; forSchema: number };
type Material = { pieces: Piece[]; examples: Piece; schema: string };

// A dataset is never changed in place, and choosing the tools for a wide one is slow.
const materials = new WeakMap<StoredDataset, Material>();

function toolPiece(tool: OfferedTool, words = ""): Piece {
  return { tool, words, bytes: bytesOf(tool) + TOOL_WRAPPER_BYTES };
}

function textPiece(text: string, words = "", about?: Piece): Piece {
  return { text, words, about, bytes: bytesOf(text) };
}

function bytesOfAll(pieces: Piece[]): number {
  return pieces.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** A tool's own guide, or else what its chips call its arguments. */
function guideOf({ name, guide, arguments: chips = [] }: Tool): string | undefined {
  const telling = chips.filter((chip) => chip.label.en.toLowerCase() !== chip.name.toLowerCase());
  const text = guide ?? telling.map((chip) => `${chip.name} is "${chip.label.en}"`).join(", ");
  return text ? `${name}: ${text}` : undefined;
}

/** In the order in which they are kept where the question does not tell. */
function materialOf(dataset: StoredDataset): Material {
  const schema = schemaOf(dataset);
  const [askings, defined] = [[...askingsFor(schema), REVIEW_WORDS], toolsFor(schema)];
  const offered = builtInTools(dataset);
  const query = offered.find(({ name }) => name === "query");
  const tools = offered.map((tool) => {
    const triggers = askings.flatMap((asking) =>
      asking.tool === tool.name ? Object.values(asking.triggers ?? {}) : [],
    );
    // Short words of a description are those of any question.
    const words = triggers.length > 0 ? triggers : (tool.description.match(/\p{L}{5,}/gu) ?? []);
    return toolPiece(tool === query ? inBrief(tool) : tool, [tool.name, ...words].join(" "));
  });
  const inFull = query
    ? [{ ...toolPiece(query), bytes: bytesOf(query) - bytesOf(inBrief(query)), replaces: true }]
    : [];
  const guides = tools.flatMap((piece) => {
    const tool = defined.find(({ name }) => name === piece.tool?.name);
    const text = tool && guideOf(tool);
    return text ? textPiece(text, "", piece) : [];
  });
  const topics = TOPICS.filter(({ fits }) => fits?.(schema) ?? true).map(({ text, cues }) => textPiece(text, cues));
  const examples = textPiece(exampleLines(schema).join("\n"));
  return { pieces: [examples, ...tools, ...topics, ...inFull, ...guides], examples, schema: schemaText(dataset) };
}

function nearest(pieces: Piece[], topic: string, room: number): Piece[] {
  const kept: Piece[] = [];
  for (const piece of byCues(pieces, ({ words }) => words, topic)) {
    const lacksTool = piece.about && pieces.includes(piece.about) && !kept.includes(piece.about);
    if (!lacksTool && bytesOfAll(kept) + piece.bytes <= room) kept.push(piece);
  }
  return kept;
}

/** Where there is no room for all, it keeps what is nearest to `topic`, and the model can look up the rest of the schema. */
export function preamble(dataset: StoredDataset, topic: string, { room, forSchema }: Room, chosen?: string): Preamble {
  const material = materials.get(dataset) ?? materialOf(dataset);
  materials.set(dataset, material);
  const { pieces, examples } = material;
  const needed = pieces.filter(
    ({ tool, replaces }) => tool && !replaces && [...ALWAYS_OFFERED, chosen].includes(tool.name),
  );
  const others = pieces.filter((piece) => !needed.includes(piece));
  const free = room - bytesOfAll(needed);

  const names = columnCount(dataset) <= NARROW_COLUMNS ? bytesOfNames(dataset) : 0;
  const share = free + forSchema - Math.min(bytesOfAll(others), free * SHARE_OF_PIECES);
  const forText = Math.max(LEAST_SCHEMA_BYTES, names, share);
  const whole = bytesOf(material.schema) <= forText;
  const schema = whole ? material.schema : schemaText(dataset, { topic, room: forText });
  const finder = whole ? [] : [toolPiece(offer(FIND_COLUMNS))];

  // An example could name a column that the schema has left out.
  const wanted = others.filter((piece) => whole || piece !== examples);
  const picked = nearest(wanted, topic, Math.min(free, free + forSchema - bytesOf(schema)) - bytesOfAll(finder));
  // In a fixed order, for providers' caches.
  const kept = [...needed, ...others.filter((piece) => picked.includes(piece)), ...finder];
  return {
    tools: [...new Map(kept.flatMap(({ tool }) => (tool ? [[tool.name, tool] as const] : []))).values()],
    guide: kept.flatMap((piece) => (piece !== examples && piece.text) || []),
    schema,
    examples: kept.includes(examples) ? examples.text : undefined,
    bytes: bytesOfAll(kept) + bytesOf(schema),
  };
}
