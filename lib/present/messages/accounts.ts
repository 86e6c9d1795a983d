import type { MessageCatalogue } from "./catalogue";

export const accountMessages = {
  "sign-in-required": () => ({ en: "Sign in, or send an API token.", zh: "请先登录，或提供 API 令牌。" }),
  "admin-only": () => ({ en: "Only an administrator can do this.", zh: "只有管理员可以执行此操作。" }),
  "accounts-off": () => ({
    en: "Accounts are off. Start Askframe with ASKFRAME_AUTH=on to use them.",
    zh: "账户功能未开启。请以 ASKFRAME_AUTH=on 启动 Askframe。",
  }),
  "wrong-password": () => ({ en: "The email address or password is wrong.", zh: "邮箱或密码不正确。" }),
  "account-inactive": () => ({ en: "An administrator has deactivated this account.", zh: "该账户已被管理员停用。" }),
  "account-active": () => ({
    en: "This account is active, so what it owns is its own affair. Deactivate it first.",
    zh: "该账户仍在使用，其内容由本人管理。请先停用该账户。",
  }),
  "account-exists": () => ({ en: "There is already an account with this address.", zh: "该邮箱已有账户。" }),
  "own-account": () => ({
    en: "Another administrator must change your own role or deactivate you.",
    zh: "你自己的角色或状态需由另一位管理员修改。",
  }),
  "email-required": () => ({ en: "The first administrator needs an email address.", zh: "首位管理员需要填写邮箱。" }),
  "invitation-spent": () => ({
    en: "This link has been used, replaced or has expired. Ask an administrator for a new one.",
    zh: "该链接已使用、已被替换或已过期，请向管理员索取新链接。",
  }),
  "rate-limited": ({ seconds }: { seconds: number }) => ({
    en: `Too many attempts. Try again in ${seconds} seconds.`,
    zh: `操作过于频繁，请 ${seconds} 秒后重试。`,
  }),
} satisfies MessageCatalogue;
