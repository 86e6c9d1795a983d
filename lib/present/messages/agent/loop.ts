import type { Bilingual } from "../../locale";
import type { MessageCatalogue } from "../catalogue";

/** Worded when it happened, since a message can't hold another. */
type Problem = { problem: Bilingual };

export const loopMessages = {
  "arguments-not-json": () => ({
    en: "The arguments are not a complete JSON object.",
    zh: "参数不是完整的 JSON 对象。",
  }),
  "call-repeated": ({ ref }: { ref?: string }) => ({
    en: `The same call was already made${ref ? `, as ${ref}` : ""}. It is not repeated.`,
    zh: `相同的调用已执行过${ref ? `（${ref}）` : ""}，不再重复。`,
  }),
  "too-many-calls": ({ most }: { most: number }) => ({
    en: `A question can have at most ${most} calls.`,
    zh: `每个问题最多执行 ${most} 次调用。`,
  }),
  "unknown-result-name": ({ ref, last }: { ref: string; last?: string }) => ({
    en: `There is no result ${ref}. ${last ? `The latest is ${last}.` : "There are none yet."}`,
    zh: `没有结果 ${ref}。${last ? `最新的结果是 ${last}。` : "目前还没有任何结果。"}`,
  }),
  "unknown-placeholder": ({ placeholder }: { placeholder: string }) => ({
    en: `${placeholder} stands for no value in this chat.`,
    zh: `${placeholder} 不对应本对话中的任何值。`,
  }),
  "earlier-call-has-no-result": ({ ref }: { ref: string }) => ({
    en: `This builds on ${ref}, which has no result.`,
    zh: `此调用依赖 ${ref}，但它没有得出结果。`,
  }),
  "call-not-mended": ({ problem }: Problem) => ({
    en: `The model made a call that could not run, and did not mend it. ${problem.en}`,
    zh: `模型发起的调用无法执行，且未修正。${problem.zh}`,
  }),
  "loop-cut-off": ({ problem }: Problem) => ({
    en: `The model was stopped because its calls kept failing or repeating. ${problem.en}`,
    zh: `模型的调用反复失败或重复，已将其停止。${problem.zh}`,
  }),
  "too-many-steps": ({ steps }: { steps: number }) => ({
    en: `The model was stopped at the limit of ${steps} steps.`,
    zh: `已达到 ${steps} 步的上限，模型已停止。`,
  }),
  "reply-empty": () => ({
    en: "The model replied with nothing. Ask again, or in other words.",
    zh: "模型没有给出任何回复。请重试或换种问法。",
  }),
  "reply-cut-short": () => ({
    en: "The model's reply was cut short at its length limit.",
    zh: "模型的回复达到长度上限，已被截断。",
  }),
  "chosen-tool-not-used": ({ tool }: { tool: string }) => ({
    en: `You chose the tool ${tool}, but this answer does not use it.`,
    zh: `你选择了工具 ${tool}，但本次回答没有用到它。`,
  }),
} satisfies MessageCatalogue;
