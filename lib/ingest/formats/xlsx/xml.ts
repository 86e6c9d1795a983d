import { SaxesParser } from "saxes";
import type { Archive } from "../archive";

export type Attributes = Record<string, string | undefined>;
/** Elements are named without their namespace prefix. */
type XmlHandlers = {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
};

export const isOn = (attribute?: string): boolean => attribute === "1" || attribute === "true";

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

export function xmlParser({ open, text, close }: XmlHandlers): SaxesParser {
  const parser = new SaxesParser({ position: false });
  if (open) parser.on("opentag", (tag) => open(localName(tag.name), tag.attributes as Attributes));
  if (close) parser.on("closetag", (tag) => close(localName(tag.name)));
  if (text) for (const event of ["text", "cdata"] as const) parser.on(event, text);
  return parser as SaxesParser;
}

export async function readXml(archive: Archive, name: string, handlers: XmlHandlers): Promise<void> {
  const parser = xmlParser(handlers);
  for await (const piece of archive.text(name)) parser.write(piece);
}
