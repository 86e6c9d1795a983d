import { Readable } from "node:stream";
import { z } from "zod";
import type { RouteContext } from "@/lib/http/route";
import type { Upload } from "./import-file";

const named = z.object({ name: z.string().trim().min(1).max(255) });

/** The file in a request's body, named by `?name=`. */
export function uploadOf({ request, query, signal }: RouteContext<object>): Upload {
  return { name: query(named).name, body: request.body ?? Readable.from([]), signal };
}
