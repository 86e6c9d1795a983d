import { z } from "zod";
import { eventsOf, latestResultId, resultIdOf } from "@/lib/agent/chats/events";
import { loadTurns } from "@/lib/agent/chats/repository";
import { notFound } from "@/lib/base/errors";
import { requireDataset, updateMeanings } from "@/lib/datasets/repository";
import { withoutQuestion } from "@/lib/datasets/verified";
import { toDatasetDetail } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { requireResult } from "@/lib/results/repository";
import { withSaved } from "@/lib/tools/saved/open";

type Params = { id: string };
const question = z.string().trim().min(1).max(4000);
const marking = z.strictObject({ question, resultIds: z.array(z.string()).min(1).max(20) });

export const POST = route<Params>(async ({ user, params, locale, body }) => {
  await requireDataset(user, params.id, "write");
  const { question, resultIds } = await body(marking);
  const found = await Promise.all(resultIds.map((id) => requireResult(user, id)));
  if (found.some(({ dataset }) => dataset.id !== params.id)) throw notFound("result");
  const [first] = found;
  const turns = first?.chatId ? await loadTurns(first.chatId) : [];
  const at = turns.findIndex((turn) => eventsOf([turn], "call").some((call) => resultIdOf(call) === first?.result.id));
  const before = latestResultId(turns.slice(0, Math.max(0, at)));
  const after = before ? (await requireResult(user, before)).result.call : undefined;
  const entry = { question, calls: found.map(({ result }) => result.call), after };
  const dataset = await updateMeanings(params.id, (now) => ({ verified: [...withoutQuestion(now, question), entry] }));
  return toDatasetDetail(await withSaved(dataset), user, locale);
});

export const DELETE = route<Params>(async ({ user, params, locale, query }) => {
  await requireDataset(user, params.id, "write");
  const asked = query(z.object({ question }));
  const dataset = await updateMeanings(params.id, (now) => ({ verified: withoutQuestion(now, asked.question) }));
  return toDatasetDetail(await withSaved(dataset), user, locale);
});
