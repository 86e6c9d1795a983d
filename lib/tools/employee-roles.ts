import { badInput } from "@/lib/base/errors";
import type { ColumnSchema, DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { EMPLOYEE_ROLES } from "@/lib/datasets/meanings";
import { isNumeric, spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";

export type Role = (typeof EMPLOYEE_ROLES)[number];
export type Roles = Partial<Record<Role, string>>;

/** For each role, patterns for a column's name without its spaces or unit, the surest first. */
const NAMES: Record<Role, RegExp[]> = {
  name: [/^(employee|emp|staff|full)?name$|^(员工|职工)?(姓名|名字)$/, /^(employee|staff|员工)$/, /^(first|last)name$/],
  salary: [
    /^(annual|base|yearly|monthly|gross|employee|emp)?(salary|pay|wages?|compensation)(usd|eur|cny|rmb)?$|^(年薪|月薪|工资|薪资|薪水|薪酬)$/,
    /^(annual|yearly|monthly)income$|^(基本|应发|实发|税前|月|年)(工资|薪资|薪酬|收入)$/,
  ],
  department: [/^(department|dept)(name)?$|^(所属|所在)?部门(名称)?$/, /^(division|businessunit|科室|事业部)$/],
  age: [/^(employee|emp)?age$|^(员工)?(年龄|年纪|岁数)$/],
  experience: [
    /^(total)?((years?|yrs)(of)?)?(work)?(experience|exp)(in)?(years?|yrs)?$|^totalworkingyears$|^(工作年限|工龄|工作经验|从业年限|经验年限|经验)$/,
    /^(tenure|yearsofservice|yearsatcompany|司龄)$/,
  ],
};

function fills(role: Role, column: ColumnSchema): boolean {
  return role === "name" || role === "department"
    ? column.type === "text"
    : isNumeric(column) && column.format?.style !== "percent";
}

/** The columns of a table that the employee tools use: those that the user chose, or else a guess from their names. */
export function rolesIn({ meanings }: DatasetSchema, table: TableSchema): Roles {
  const bare = ({ name }: ColumnSchema): string => spacedName(name.replace(/[(（[].*[)）\]]/, "")).replaceAll(" ", "");
  const columnFor = (role: Role): string | undefined => {
    const chosen = meanings.roles
      .filter((set) => set.role === role && set.table === table.name)
      .map(({ column }) => column);
    const guesses = NAMES[role].flatMap((pattern) =>
      table.columns.filter((column) => pattern.test(bare(column)) && fills(role, column)),
    );
    return (table.columns.find(({ name }) => chosen.includes(name)) ?? guesses[0])?.name;
  };
  return Object.fromEntries(EMPLOYEE_ROLES.map((role) => [role, columnFor(role)]));
}

/** The table that has columns for the roles, preferring one in which the user has set a role. */
export function employeeTable(schema: DatasetSchema, needed: Role[]): { table: string; roles: Roles } | undefined {
  const chosen = ({ name }: TableSchema): number => Number(schema.meanings.roles.some(({ table }) => table === name));
  return schema.tables
    .toSorted((a, b) => chosen(b) - chosen(a))
    .map((table) => ({ table: table.name, roles: rolesIn(schema, table) }))
    .find(({ roles }) => needed.every((role) => roles[role]));
}

export function requireRoles<Needed extends Role>(
  schema: DatasetSchema,
  needed: Needed[],
): { table: string; roles: Roles & Record<Needed, string> } {
  const found = employeeTable(schema, needed);
  if (!found) throw badInput(msg("role-unfilled", { roles: needed }));
  return found as { table: string; roles: Record<Needed, string> };
}
