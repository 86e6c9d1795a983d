import type { MessageCatalogue } from "./catalogue";

export const accountMessages = {
  "sign-in-required": () => ({ en: "Sign in, or send an API token.", zh: "请先登录，或提供 API 令牌。" }),
  "admin-only": () => ({ en: "Only an administrator can do this.", zh: "只有管理员可以执行此操作。" }),
} satisfies MessageCatalogue;
