const LOOK_BACK = 60;

/** The word that ends at the caret, once it says enough to complete: two letters, or one Chinese character. */
export function wordBefore(text: string): string {
  const segments = new Intl.Segmenter("zh", { granularity: "word" }).segment(text.slice(-LOOK_BACK));
  const last = [...segments].at(-1);
  return last?.isWordLike && /\p{Script=Han}|^\p{L}./u.test(last.segment) ? last.segment : "";
}

/** Puts a completion in place of all that was typed of it, which may be several words. */
export function completed(before: string, completion: string): string {
  const word = wordBefore(before);
  const wanted = completion.toLowerCase();
  for (let length = Math.min(before.length, wanted.length); length > word.length; length--) {
    const start = before.length - length;
    const midWord = /[a-z\d]{2}/i.test(before.slice(Math.max(0, start - 1), start + 1));
    if (!midWord && wanted.startsWith(before.slice(start).toLowerCase())) {
      return before.slice(0, start) + completion;
    }
  }
  return before.slice(0, before.length - word.length) + completion;
}

/** Chinese puts no space between words. */
export function spaceAfter(text: string): string {
  return /(^|[\s\p{Script=Han}])$/u.test(text) ? text : `${text} `;
}
