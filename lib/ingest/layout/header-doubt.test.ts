import { expect, test } from "vitest";
import { bodyOf } from "./cell-kind";
import { findHeader } from "./find-header";

function provesNames(table: string, options = {}) {
  const head = table.split(" / ").map((line) => line.split(","));
  const { levels, unproven } = findHeader(head, bodyOf(head), options);
  return levels.length > 0 && !unproven;
}

test.each([
  "Name,Ann,Bo,Cy / Age,31,45,28 / Salary,5200,6100,4800",
  "Name,Ann Lee,Bo Wu / Department,IT,Sales / Age,31,45 / City,Leeds,York",
  "Name,Ann Lee,Bo Wu / Department,IT,Sales / City,Leeds,York",
  "Employee,Ann,Bo / Age,31,45 / Hired,2020-01-06,2018-03-01 / Pay,5200,6100",
  ",Ann,Bo,Cy / Age,31,45,28 / Bonus,500,0,250 / Rating,4,5,3",
  "Patient,Ann,Bo,Cy / Pulse,71,85,68 / Platelets,250000,310000,198000 / Potassium,4.1,3.8,4.6",
  "Patient,Ann,Bo,Cy / Pulse,71,85,68 / Ailment,gout,asthma,flu / Seen,2024-01-05,2024-02-11,2024-03-09",
  "Employee ID,E1041,E1042,E1043 / Age,31,45,28 / Salary,5200,6100,4800",
  "姓名,张伟,李娜,王芳 / 年龄,31,45,28 / 工资,5200,6100,4800",
  "姓名,张伟,李娜 / 部门,研发,销售 / 年龄,31,45 / 城市,上海,北京",
  "Name,Ann / Age,31 / Salary,5200 / Bonus,300",
  "Name,Ann,Bo,Cy / Maths,71,85,68 / Physics,64,59,90",
  "Name,Ann,Bo,Cy / Teamwork,4,5,3 / Punctuality,3,4,4 / Initiative,5,2,4",
  "Product,Zephyr,Nimbus / Torque,250,310 / Horsepower,140,190",
  "Model,ThinkPad,ZenBook / Battery,12,14 / Screen,matte,glossy / Ports,4,3",
  "Patient,Ann,Bo / Pulse,71,85 / Systolic,120,135 / Diastolic,80,90",
  "Patient,Ann / Pulse,71 / Platelets,250000 / Potassium,4.1 / Seen,2024-01-05",
  "Panel,Unit,Ann,Bo,Cy / Pulse,bpm,71,85,68 / Platelets,/µl,250000,310000,198000 / Potassium,mmol,4.1,3.8,4.6",
  ",Team Red,Team Blue / Tackles,14,11 / Corners,7,9",
  "Name,Ann Price,Bo Wu,May Lee,Cy Ray / Teamwork,4,5,3,2 / Punctuality,3,4,4,5",
  "Name,Ann Lee,Bo Wu / Hobby,chess,golf / Pet,cat,dog / Allergy,nuts,pollen",
  "Question,Ann,Bo / Q4,4,5 / Q5,3,4 / Q6,5,2",
  "姓名,张伟,李娜,王芳 / 沟通,4,5,3 / 协作,3,4,4 / 创新,5,2,4",
  "产品,星辰,海浪 / 续航,520,610 / 扭矩,310,420",
  "Ann Lee,unknown,Sales / Bo Wu,41,IT / Cy Ray,29,Sales / Di Fox,35,IT",
  "Ann Lee,withheld / Bo Wu,5200 / Cy Ray,6100 / Di Fox,4800",
  "Ann Lee,about 40,pending,Leeds / Bo Wu,41,5200,York / Cy Ray,29,6100,Bath",
  "Ann,Area Manager,confidential / Bo,Store Manager,5200 / Cy,Area Manager,6100",
  "Dyna,Oslo,Fish,Undisclosed / Acme,Berlin,Steel,120 / Bolt,Paris,Food,45 / Cyan,Rome,Steel,300",
  "张伟,保密,华东 / 李娜,5200,华北 / 王芳,6100,华南",
])("the cells in the first row of %s never pass for proven names", (table) => expect(provesNames(table)).toBe(false));

test.each([
  "Item,Jan,Feb,Mar / Revenue,900,950,990 / Cost,400,420,410 / Profit,500,530,580",
  "项目,1月,2月,3月 / 收入,900,950,990 / 成本,400,420,410",
  "Indicator,2021,2022,2023 / Population,5100000,5200000,5300000 / Rate,1.2,1.4,1.1",
  "Department,Headcount,Budget / Sales,12,90000 / Support,8,40000",
  "Metric,Value / Revenue,900 / Cost,400",
  "Name,Maths,Physics,Art / Ann,71,85,68 / Bo,64,59,90",
  "Country,Imports,Exports / China,2500000,3400000 / Malta,7000,4000",
  "Fruit,Weight / Apple,150 / Lemon,90",
  "fruit,sweetness / Apple,7 / Lemon,1",
  "Entrant,Dish chosen / 7,Soup / 8,Fish pie / 9,Egg rice",
  "Firm,Seat,Trade,Staff / Acme,Berlin,Steel,120 / Bolt,Paris,Food,45 / Cyan,Rome,Steel,300",
  "Team,Goals / Leeds,41 / York,38",
  "Planet,Moons,Radius,Gravity / Earth,1,6371,9.81 / Mars,2,3390,3.72 / Venus,0,6052,8.87",
  "Month,Laptops,Phones / Jan,40,52 / Feb,44,49",
  "Name,Q4,Q5,Q6 / Ann,4,3,5 / Bo,5,4,2",
  "Shop,Week 1,Week 2 / Leeds,40,52 / York,44,49",
  "Region,Plan,Actual / North,900,950 / South,400,420",
  "姓名,语文,数学,英语 / 张伟,71,85,68 / 李娜,64,59,90",
  "a,b / x,1 / y,2",
  "水果,销量 / 苹果,150 / 柠檬,90",
])("the header of %s is beyond doubt", (table) => expect(provesNames(table)).toBe(true));

test("the owner's word ends the doubt", () => {
  expect(provesNames("Name,Ann,Bo / Age,31,45 / Salary,5200,6100", { headerRow: 1 })).toBe(true);
});
