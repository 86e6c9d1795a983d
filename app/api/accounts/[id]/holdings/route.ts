import { z } from "zod";
import { handOver, holdingsOf } from "@/lib/datasets/hand-over";
import { adminRoute } from "@/lib/http/route";

type Params = { id: string };
const heir = z.strictObject({ ownerId: z.string().min(1) });

export const GET = adminRoute<Params>(async ({ params }) => ({ holdings: await holdingsOf(params.id) }));

export const PATCH = adminRoute<Params>(async ({ params, body }) => handOver(params.id, (await body(heir)).ownerId));
