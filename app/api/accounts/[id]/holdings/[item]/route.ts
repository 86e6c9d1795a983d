import { deleteHolding } from "@/lib/accounts/hand-over";
import { forgetValuesOf } from "@/lib/boards/choices";
import { adminRoute } from "@/lib/http/route";

export const DELETE = adminRoute<{ id: string; item: string }>(({ params }) =>
  deleteHolding(params.id, params.item, forgetValuesOf),
);
