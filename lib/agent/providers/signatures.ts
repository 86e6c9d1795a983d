import type { LanguageModelV3Prompt, SharedV3ProviderOptions } from "@ai-sdk/provider";

type Part = { type: string; providerOptions?: SharedV3ProviderOptions };

/** What Google documents for a call that has no signature of its own. */
const SKIP_GEMINI_CHECK = { google: { thoughtSignature: "skip_thought_signature_validator" } };

/**
 * A provider signs reasoning for one prompt and one set of tools, and refuses it under any other. So signed reasoning
 * goes, and calls lose their signatures. Plain reasoning stays: DeepSeek demands it back.
 */
export function unsigned<P extends Part>(parts: P[], forCalls?: SharedV3ProviderOptions): P[] {
  return parts
    .filter(({ type, providerOptions }) => type !== "reasoning" || !providerOptions)
    .map((part) => ({ ...part, providerOptions: part.type === "tool-call" ? forCalls : undefined }));
}

/** The prompt to try when a refusal is about signatures, as when the dataset changed in the middle of an answer. */
export function afterSignatureRefusal(prompt: LanguageModelV3Prompt, said: string): LanguageModelV3Prompt | undefined {
  if (!/signature|encrypted.content/i.test(said)) return undefined;
  const forCalls = /thought.?signature/i.test(said) ? SKIP_GEMINI_CHECK : undefined;
  return prompt.map((message) =>
    message.role === "assistant" ? { ...message, content: unsigned(message.content, forCalls) } : message,
  );
}
