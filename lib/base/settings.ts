import { z } from "zod";

/** Reads an environment variable. An empty one counts as unset, and a bad one is an error that names it. */
export function setting<T>(name: string, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(process.env[name] || undefined);
  if (!parsed.success) throw new Error(`${name} is not valid: ${parsed.error.issues[0]?.message}`);
  return parsed.data;
}

// Made once: limits are read for each row of some imports.
const POSITIVE = z.coerce.number().positive().optional();

export function numberSetting(name: string, fallback: number): number {
  return setting(name, POSITIVE) ?? fallback;
}
