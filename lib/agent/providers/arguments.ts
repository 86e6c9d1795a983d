import { isRecord, parseJson } from "./json";

type Schema = Record<string, unknown>;

function branches(schema: unknown): Schema[] {
  if (!isRecord(schema)) return [];
  const alternatives = schema.anyOf ?? schema.oneOf;
  return Array.isArray(alternatives) ? alternatives.flatMap(branches) : [schema];
}

function admitsText({ type }: Schema): boolean {
  return type === undefined || [type].flat().includes("string");
}

function propertySchemas(schemas: Schema[], key: string): Schema[] {
  return schemas.flatMap(({ properties }) =>
    isRecord(properties) && Object.hasOwn(properties, key) ? branches(properties[key]) : [],
  );
}

function decode(value: unknown, schemas: Schema[]): unknown {
  if (schemas.length === 0) return value;
  if (typeof value === "string") {
    const inner = schemas.some(admitsText) ? undefined : parseJson(value);
    return inner === undefined ? value : decode(inner, schemas);
  }
  if (Array.isArray(value)) {
    const itemSchemas = schemas.flatMap(({ items }) => branches(items));
    return value.map((item) => decode(item, itemSchemas));
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, decode(item, propertySchemas(schemas, key))]),
  );
}

/**
 * Undoes JSON that a model encoded twice, wherever the tool's schema admits no text.
 * Arguments that are not JSON stay as they are, for the model to mend.
 */
export function mendArguments(input: string, schema: unknown): string {
  const value = parseJson(input.trim() || "{}");
  if (value === undefined) return input;
  return JSON.stringify(decode(value ?? {}, branches(schema ?? { type: "object" })));
}
