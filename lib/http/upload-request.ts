import { z } from "zod";
import { checkFileSize } from "@/lib/ingest/limits";
import { optionsSchema, type ReadOptions } from "@/lib/ingest/recipe";
import type { Upload } from "@/lib/ingest/staging";
import { requestBytes } from "./request-bytes";
import type { RouteContext } from "./route";

const { encoding, separator } = optionsSchema.shape;
const uploadQuery = z.object({ name: z.string().trim().min(1).max(255), encoding, separator });

/** The file in a request's body, named by `?name=`. One that says that it is too large is refused unread. */
export function uploadOf({ request, query, signal }: RouteContext<object>): Upload & { options: ReadOptions } {
  const { name, ...options } = query(uploadQuery);
  checkFileSize(Number(request.headers.get("content-length")));
  return { name, options, body: requestBytes(request), signal };
}
