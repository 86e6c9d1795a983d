import { forgetValuesOf } from "@/lib/boards/choices";
import { deleteHolding } from "@/lib/datasets/hand-over";
import { adminRoute } from "@/lib/http/route";

export const DELETE = adminRoute<{ id: string; item: string }>(({ params }) =>
  deleteHolding(params.id, params.item, forgetValuesOf),
);
