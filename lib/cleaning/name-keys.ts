// What is left of a name once the ways of writing it are taken away.

const LEGAL_WORDS = new Set(
  `inc incorporated llc llp lp ltd limited corp corporation co company plc pte pty pvt private gmbh ag kg sa sarl sas
  srl spa bv nv oy ab kk bhd sdn`.split(/\s+/),
);
const LEGAL_HAN = /(?<=..)(?:(?:股份)?有限(?:责任|責任)?公司|股份公司|公司|株式会社)$/u;
/** Signs that tell values apart stay: A+ and A-, C and C#, <10 and >10, 1.5 and 15. */
const NOISE =
  /[^\p{L}\p{M}\p{N}\p{S}#%.,:/-]+|(?<!\d)[.,:/]|[.,:/](?!\d)|(?<=\p{L})-(?=[\p{L}\p{N}])| - |(?<=\d)-(?=\p{L})/gu;
const ACCENT = /(?<=\p{Script=Latin})\p{M}+/gu;
const SMALL_WORDS = new Set(["of", "and", "the", "for", "de"]);

export type NameKeys = {
  /** Without case, width, accents, spaces and punctuation. */
  plain: string;
  /** Also without legal suffixes. */
  bare: string;
  /** Its numbers and short words, in which a single letter means another thing: Team A, Phase II, Model 30. */
  marks: string;
  initials?: string;
};

export function keysOf(name: string): NameKeys {
  const text = name
    .normalize("NFKD")
    .replace(ACCENT, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("&", " and ")
    // I.B.M. and O'Neil are one word each.
    .replace(/(?<=(?:^|[^\p{L}])\p{L})\.(?=\p{L}(?:\.|$))|['’]/gu, "");
  const words = text.replace(NOISE, " ").split(" ").filter(Boolean);
  const plain = words.join("");
  while (words.length > 1 && LEGAL_WORDS.has(words.at(-1) ?? "")) words.pop();
  if (words.length > 1 && words.at(-1) === "and") words.pop();
  if (words.length > 1 && words[0] === "the") words.shift();
  const leading = words.filter((word) => !SMALL_WORDS.has(word) && /^[a-z]/.test(word));
  return {
    plain,
    bare: words.join("").replace(LEGAL_HAN, ""),
    marks: words
      .filter((word) => /\d|^[a-z]{1,2}$|^[ivx]+$/.test(word))
      .map((word) => word.replace(/\p{L}{4,}/gu, ""))
      .join(" "),
    initials: leading.length > 2 ? leading.map((word) => word[0]).join("") : undefined,
  };
}
