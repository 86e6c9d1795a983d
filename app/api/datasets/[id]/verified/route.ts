import { z } from "zod";
import { notFound } from "@/lib/base/errors";
import { requireDataset, updateMeanings } from "@/lib/datasets/repository";
import { withoutQuestion } from "@/lib/datasets/verified";
import { toDatasetDetail } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";
import { requireResult } from "@/lib/results/repository";

type Params = { id: string };
const question = z.string().trim().min(1).max(4000);
const marking = z.strictObject({ question, resultIds: z.array(z.string()).min(1).max(20) });

export const POST = route<Params>(async ({ user, params, locale, body }) => {
  await requireDataset(user, params.id, "write");
  const { question, resultIds } = await body(marking);
  const found = await Promise.all(resultIds.map((id) => requireResult(user, id)));
  if (found.some(({ dataset }) => dataset.id !== params.id)) throw notFound("result");
  const entry = { question, calls: found.map(({ result }) => result.call) };
  const dataset = await updateMeanings(params.id, (now) => ({ verified: [...withoutQuestion(now, question), entry] }));
  return toDatasetDetail(dataset, user, locale);
});

export const DELETE = route<Params>(async ({ user, params, locale, query }) => {
  await requireDataset(user, params.id, "write");
  const asked = query(z.object({ question }));
  const dataset = await updateMeanings(params.id, (now) => ({ verified: withoutQuestion(now, asked.question) }));
  return toDatasetDetail(dataset, user, locale);
});
