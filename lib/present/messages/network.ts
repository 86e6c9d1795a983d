import type { Bilingual } from "../locale";

const REASONS: (Bilingual & { codes: RegExp })[] = [
  { codes: /^ECONNREFUSED/, en: "The connection was refused.", zh: "连接被拒绝。" },
  { codes: /^(ENOTFOUND|EAI_)/, en: "The host name was not found.", zh: "找不到该主机名。" },
  { codes: /TIMEDOUT|TIMEOUT|UNREACH/, en: "The address does not answer.", zh: "该地址没有响应。" },
  { codes: /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)/, en: "The connection was cut.", zh: "连接被中断。" },
  { codes: /^CERT_HAS_EXPIRED/, en: "Its certificate has expired.", zh: "对方的证书已过期。" },
  { codes: /ALTNAME/, en: "Its certificate is for another host name.", zh: "对方的证书与主机名不符。" },
  {
    codes: /CERT|SIGNATURE/,
    en: "Its certificate is not trusted. If your company issues its own, name that authority's file in NODE_EXTRA_CA_CERTS.",
    zh: "对方的证书不受信任。如果证书由公司自行签发，请用 NODE_EXTRA_CA_CERTS 指定其根证书文件。",
  },
  {
    codes: /^(ERR_SSL|EPROTO)/,
    en: "No secure connection could be made; the address may need http:// in place of https://.",
    zh: "无法建立加密连接，地址可能应以 http:// 而不是 https:// 开头。",
  },
  {
    codes: /^PROXY_LOGIN/,
    en: "The proxy wants a user and password, given as http://user:password@host:port.",
    zh: "代理要求用户名和密码，格式为 http://用户名:密码@主机:端口。",
  },
  { codes: /^PROXY_REFUSED/, en: "The proxy did not let the request through.", zh: "代理没有放行该请求。" },
  {
    codes: /^(ERR_INVALID_URL|UND_ERR_INVALID_ARG)/,
    en: "The proxy's address is not valid.",
    zh: "代理地址无效。",
  },
];

const PROXIED = {
  en: "Requests go through the proxy in HTTPS_PROXY or HTTP_PROXY, unless NO_PROXY names the host.",
  zh: "除非主机名列在 NO_PROXY 中，请求都会经过 HTTPS_PROXY 或 HTTP_PROXY 指定的代理。",
};

/** `what` could not be reached, then why, in our words. */
export function notReached(what: Bilingual, code: string, proxied = false): Bilingual {
  const sentences = [what, REASONS.find(({ codes }) => codes.test(code)) ?? [], proxied ? PROXIED : []].flat();
  return { en: sentences.map(({ en }) => en).join(" "), zh: sentences.map(({ zh }) => zh).join("") };
}
