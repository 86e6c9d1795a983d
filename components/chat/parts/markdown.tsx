import type { Element, ElementContent, Root } from "hast";
import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import type { Span } from "@/lib/present/chat-view";
import { splitAtSpans } from "../spans";

// Private-use characters carry the marks through the parser, whose tree has lost the text's offsets.
const OPEN = "\uE000";
const CLOSE = "\uE001";
const EITHER = /[\uE000\uE001]|%EE%80%8[01]/g;
const MARKED = /(\uE000[^\uE001]*\uE001?)/;

function withMarks(node: ElementContent, label: string): ElementContent[] {
  if (node.type === "element")
    return [{ ...node, children: node.children.flatMap((child) => withMarks(child, label)) }];
  if (!("value" in node)) return [node];
  // Raw HTML comes here too, and leaves as text.
  return node.value.split(MARKED).map((piece) => {
    const text = { type: "text" as const, value: piece.replace(EITHER, "") };
    const mark: Element = { type: "element", tagName: "mark", properties: { title: label }, children: [text] };
    return piece.startsWith(OPEN) ? mark : text;
  });
}

const COMPONENTS: Components = {
  // An image would be fetched with no click, and its address could carry data away.
  img: ({ alt }) => alt?.replace(EITHER, ""),
  a: ({ href = "", children }) => {
    const address = href.replace(EITHER, "");
    if (!/^https?:\/\//.test(address)) return children;
    return (
      <a href={address} title={address} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  },
};

/** A model's Markdown, with nothing in it that loads or runs. */
export function Markdown({ text, marks, markLabel }: { text: string; marks: Span[]; markLabel: string }): ReactNode {
  const source = splitAtSpans(text.replace(/[\uE000\uE001]/g, " "), marks)
    .map((piece) => (piece.marked ? OPEN + piece.text + CLOSE : piece.text))
    .join("");
  const markFigures = () => (tree: Root) => ({
    ...tree,
    children: tree.children.flatMap((child) => (child.type === "doctype" ? [] : withMarks(child, markLabel))),
  });
  return (
    <ReactMarkdown
      remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
      rehypePlugins={[markFigures]}
      components={COMPONENTS}
    >
      {source}
    </ReactMarkdown>
  );
}
