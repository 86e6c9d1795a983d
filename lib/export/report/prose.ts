import type { Nodes, Table } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import type { Grid } from "./grid";

export type Run = { text: string; bold?: boolean; italic?: boolean; strike?: boolean; code?: boolean };
/** An item of a list has a `depth`, from 0, and in a numbered list its `number`. */
export type Paragraph = { runs: Run[]; heading?: boolean; depth?: number; number?: number };
export type Prose = (Paragraph | Grid)[];

const LOOKS: Partial<Record<Nodes["type"], Omit<Run, "text">>> = {
  strong: { bold: true },
  emphasis: { italic: true },
  delete: { strike: true },
  inlineCode: { code: true },
  code: { code: true },
};

/** HTML stays text, a link keeps only its words and a picture its description, so that nothing loads or runs. */
function runsOf(node: Nodes, outer: Omit<Run, "text"> = {}): Run[] {
  const look = { ...outer, ...LOOKS[node.type] };
  if ("children" in node) return node.children.flatMap((child) => runsOf(child, look));
  if (node.type === "break") return [{ text: "\n" }];
  const text = "value" in node ? node.value : "alt" in node && node.alt;
  return text ? [{ ...look, text }] : [];
}

export function plainText(runs: Run[]): string {
  return runs.map(({ text }) => text).join("");
}

function gridOf({ children, align }: Table): Grid {
  const [head = [], ...rows] = children.map((row) => row.children.map((cell) => plainText(runsOf(cell))));
  const numeric = head.map((_, at) => align?.[at] === "right");
  return { head, numeric, keys: 1, rows: rows.map((cells) => ({ cells: head.map((_, at) => cells[at] ?? "") })) };
}

function blocksOf(node: Nodes, item: Pick<Paragraph, "depth" | "number"> = {}): Prose {
  if (node.type === "table") return [gridOf(node)];
  if (node.type === "list") {
    const depth = Math.min(4, (item.depth ?? -1) + 1);
    return node.children.flatMap((child, at) =>
      blocksOf(child, { depth, number: node.ordered ? (node.start ?? 1) + at : undefined }),
    );
  }
  if (node.type === "root" || node.type === "listItem" || node.type === "blockquote")
    return node.children.flatMap((child, at) => blocksOf(child, at === 0 ? item : { depth: item.depth }));
  const runs = runsOf(node);
  return runs.length > 0 ? [{ runs, heading: node.type === "heading" || undefined, ...item }] : [];
}

export function toProse(markdown: string): Prose {
  return blocksOf(
    fromMarkdown(markdown, { extensions: [gfm({ singleTilde: false })], mdastExtensions: [gfmFromMarkdown()] }),
  );
}
