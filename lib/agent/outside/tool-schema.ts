import { isDeepStrictEqual } from "node:util";
import type { JSONSchema7 } from "ai";
import { unique } from "@/lib/base/lists";
import { isRecord, records } from "../providers/json";

/** A schema may refer to itself. */
const DEEPEST = 5;

function referredTo({ $ref }: JSONSchema7, root: JSONSchema7): unknown {
  const path = $ref?.startsWith?.("#/") ? $ref.split("/").slice(1) : undefined;
  return path?.reduce<unknown>((node, key) => (isRecord(node) ? node[key] : undefined), root);
}

function flatten(schema: JSONSchema7, root: JSONSchema7, depth: number): JSONSchema7 {
  const inner = (list: unknown): JSONSchema7[] =>
    depth < DEEPEST ? records(list).map((branch) => flatten(branch, root, depth + 1)) : [];
  const always = [schema, ...inner(schema.allOf), ...inner([referredTo(schema, root)])];
  const alternatives = inner(schema.anyOf ?? schema.oneOf);
  const fields = [...always, ...alternatives].flatMap(({ properties }) => Object.entries(properties ?? {}));
  const properties = unique(fields.map(([name]) => name)).map((name) => {
    const forms = fields.flatMap(([other, form]) => (other === name ? [form] : []));
    const distinct = forms.filter((form, at) => at === forms.findIndex((first) => isDeepStrictEqual(first, form)));
    return [name, distinct.length > 1 ? { anyOf: distinct } : distinct[0]];
  });
  const inEach = alternatives[0]?.required?.filter((name) => alternatives.every((one) => one.required?.includes(name)));
  const required = unique([...always.flatMap((part) => part.required ?? []), ...(inEach ?? [])]);
  return { properties: Object.fromEntries(properties), required: required.length > 0 ? required : undefined };
}

/**
 * An outside tool's arguments as one object, since providers refuse a whole request for one tool with alternatives at
 * its top. The tool's server still checks which arguments go together.
 */
export function objectSchema(schema: JSONSchema7): JSONSchema7 {
  const { $schema, $ref, anyOf, oneOf, allOf, ...rest } = schema;
  return { ...rest, type: "object", ...flatten(schema, schema, 0) };
}
