import { isDeepStrictEqual } from "node:util";
import {
  FILE_OPTIONS,
  type FileOptions,
  type Part,
  type ReadOptions,
  type TablePlan,
  type TableRecipe,
} from "./recipe";

/** The corrections that concern how one file is written. */
export function fileOptions(options: ReadOptions): FileOptions {
  return Object.fromEntries(FILE_OPTIONS.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])));
}

/** `options` with a file's own in place of theirs. Whether to unpivot is the same for every file. */
export function withFileOptions(options: ReadOptions, own: FileOptions): ReadOptions {
  const shared = Object.entries(options).filter(([key]) => !FILE_OPTIONS.some((each) => each === key));
  return { ...Object.fromEntries(shared), ...own, unpivot: options.unpivot && (own.unpivot ?? options.unpivot) };
}

/** The corrections by which one of a table's files is read. */
export function optionsOf({ options }: TablePlan, part: Part): ReadOptions {
  return part.options ? withFileOptions(options, part.options) : options;
}

/** A recipe as a plan in which each file holds its own corrections, so that changing the table's leaves them alone. */
export function planOf({ found: _found, undo: _undo, notes, ...plan }: TableRecipe): TablePlan {
  const options = fileOptions(plan.options);
  // 0.1.0 could take the year from the day on which a report was made, and then only its note says which.
  const { year } = (notes.find(({ code }) => code === "unpivoted")?.params ?? {}) as { year?: number };
  if (options.unpivot) options.unpivot = { ...options.unpivot, year: options.unpivot.year ?? year };
  return { ...plan, parts: plan.parts.map((part) => ({ ...part, options: part.options ?? options })) };
}

/**
 * A plan with these corrections in place of the earlier ones. What they change about the writing of a file holds for
 * the one at `place`, or else for all, and for files to come.
 */
export function corrected(plan: TablePlan, options: ReadOptions, place?: number): TablePlan {
  const chosen = plan.parts[place ?? -1];
  const before = chosen ? optionsOf(plan, chosen) : plan.options;
  const changed = FILE_OPTIONS.filter((key) => !isDeepStrictEqual(before[key], options[key]));
  const change: FileOptions = Object.fromEntries(changed.map((key) => [key, options[key]]));
  const isUnicode = ({ found }: Part): boolean => /^UTF/i.test(found?.encoding ?? "");

  function correct(part: Part): Part {
    const own = { ...part.options, ...change };
    // Among files of several encodings, the one that is in doubt is never Unicode.
    if (!chosen && isUnicode(part) && !plan.parts.every(isUnicode)) own.encoding = part.options?.encoding;
    const given = options.unpivot?.year;
    // One year can't be right for several files, so it then serves those that name none.
    const year = chosen || plan.parts.length === 1 ? given : undefined;
    return { ...part, options: fileOptions(own), year: given === before.unpivot?.year ? part.year : year };
  }
  // Unpivoting starts and ends for all files at once. The answers for one serve those whose titles say nothing.
  function other(part: Part): Part {
    if (!options.unpivot) return { ...part, options: { ...part.options, unpivot: undefined }, year: undefined };
    const answers = { ...options.unpivot, unit: part.found?.unit ? undefined : options.unpivot.unit };
    return { ...part, options: { ...part.options, unpivot: optionsOf(plan, part).unpivot ?? answers } };
  }
  return {
    ...plan,
    options: withFileOptions(options, fileOptions({ ...plan.options, ...change })),
    parts: plan.parts.map((part) => (!chosen || part === chosen ? correct(part) : other(part))),
  };
}
