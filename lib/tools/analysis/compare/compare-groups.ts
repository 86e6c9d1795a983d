import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { requireNumber } from "@/lib/query/bind/field";
import { fieldOf } from "@/lib/query/bind/scope";
import { isSame } from "@/lib/tree/expr";
import { defineTool } from "../../tool";
import { OUTCOME } from "../study/arguments";
import { bindEquals, outcomeOf, pickValue, valueInput } from "../study/outcome";
import { countingOnce, onceNotes, ownerOf, requireOneValue, sameOnAllLines } from "../study/row-facts";
import { cannotTell, columnName, ownField, scopeInput, studyRun } from "../study/study";
import { compareCategories } from "./categories";
import { groupingOf } from "./groups";
import { compareMeans } from "./means";

export const compareGroups = defineTool({
  name: "compare_groups",
  description: "Test if column differs between groups of by, holding control columns fixed.",
  arguments: [
    ...OUTCOME,
    { name: "by", type: "column", label: { en: "Compared by", zh: "比较维度" } },
    { name: "groups", type: "values", of: "by", label: { en: "Groups", zh: "比较的组" }, optional: true },
    { name: "control", type: "columns", label: { en: "Controlling for", zh: "控制变量" }, optional: true },
  ],
  input: scopeInput.extend({
    column: columnName,
    by: columnName,
    groups: z.array(valueInput).max(20).optional(),
    control: z.array(columnName).max(10).optional(),
    value: valueInput.optional(),
  }),
  prepare(args, schema) {
    const { column, groups = [], control = [], value } = args;
    const scope = bindScope(schema, args, [column, args.by, ...control]);
    const field = ownField(scope, fieldOf(scope, column), "compare_groups");
    if (isTemporal(field)) requireNumber(field, "compare_groups");
    if (value === undefined) requireOneValue(field);
    const by = requireOneValue(fieldOf(scope, args.by));
    const controls = control.map((name) => requireOneValue(fieldOf(scope, name)));
    const twice = [field, by, ...controls].find((own, at, all) => all.findIndex((one) => isSame(one, own)) < at);
    if (twice) throw badInput(msg("compare-column-twice", { column: twice.name }));
    if (groups.length === 1) throw badInput(msg("compare-needs-two"));
    const picks = groups.map((group) => bindEquals(scope, by, group));
    const wanted = value === undefined ? undefined : bindEquals(scope, field, value);
    return studyRun(scope, [field, by, ...controls], async (lines) => {
      const grouping = await groupingOf(lines, by, picks);
      const [per, study] = [ownerOf(field), countingOnce(lines, field, [grouping.key])];
      const whole = await sameOnAllLines(lines, per, controls);
      const varying = controls.find((one) => !whole.includes(one));
      if (per && varying)
        throw cannotTell(msg("stat-splits-repeat", { column: field.name, per: per.name, by: varying.name }));
      const outcome = await outcomeOf(study, field, wanted);
      if (!outcome && controls.length > 0) throw pickValue(study, field, { tool: "compare_groups", args });
      const findings = await (outcome
        ? compareMeans(study, outcome, grouping, controls)
        : compareCategories(study, field, grouping));
      return {
        ...findings,
        notes: [...onceNotes(field), ...(outcome?.notes ?? []), ...grouping.notes, ...findings.notes],
      };
    });
  },
});
