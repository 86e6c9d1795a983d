import { modelChoiceSchema, saveChoice } from "@/lib/agent/providers/endpoint";
import { modelView } from "@/lib/agent/providers/view";
import { adminRoute, route } from "@/lib/http/route";

export const GET = route(({ user, locale }) => modelView(user, locale));

export const PUT = adminRoute(async ({ user, locale, body }) => {
  await saveChoice(await body(modelChoiceSchema));
  return modelView(user, locale);
});
