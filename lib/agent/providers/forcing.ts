import type { LanguageModelV3CallOptions as CallOptions, LanguageModelV3Prompt } from "@ai-sdk/provider";
import type { Preset } from "./presets";

export function isForced({ toolChoice }: CallOptions): boolean {
  return toolChoice?.type === "required" || toolChoice?.type === "tool";
}

/** Whether a call is one that `toolChoice` lets the model make. A provider may have ignored it. */
export function mayCall({ toolChoice }: CallOptions, toolName: string): boolean {
  return toolChoice?.type === "tool" ? toolChoice.toolName === toolName : toolChoice?.type !== "none";
}

// Inside the last question, since many chat templates allow neither a late system message nor two from the user.
function withInstruction(prompt: LanguageModelV3Prompt, instruction: string): LanguageModelV3Prompt {
  const last = prompt.findLast(({ role }) => role === "user");
  return prompt.map((message) => {
    if (message !== last || message.role !== "user") return message;
    const texts = message.content.flatMap((part) => (part.type === "text" ? [part.text] : []));
    return { ...message, content: [{ type: "text", text: [...texts, instruction].join("\n\n") }] };
  });
}

/** Expresses `toolChoice` with what the provider supports: fewer tools, and then words. */
export function fitToolChoice(options: CallOptions, forcing: Preset["forcing"]): CallOptions {
  const { toolChoice } = options;
  if (forcing === "named" || !toolChoice || toolChoice.type === "auto") return options;
  if (toolChoice.type === "none") {
    return forcing === "nothing" ? { ...options, tools: undefined, toolChoice: undefined } : options;
  }
  const tools = options.tools?.filter(({ name }) => mayCall(options, name));
  if (forcing === "required") return { ...options, tools, toolChoice: { type: "required" } };
  const wanted = toolChoice.type === "tool" ? `the tool ${toolChoice.toolName}` : "one of the tools";
  const prompt = withInstruction(options.prompt, `You must reply by calling ${wanted}, not with text.`);
  return { ...options, tools, prompt, toolChoice: { type: "auto" } };
}
