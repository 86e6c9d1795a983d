import { expect, test } from "vitest";
import { textRowRole } from "./text-header";

function firstRowRole(table: string) {
  const [first, ...below] = table.split(" / ").map((line) => line.split(","));
  return textRowRole(first, below);
}

test.each([
  "Ann Lee,Area Manager / Bo Wu,Store Manager / Cy Ray,Cashier",
  "Ann Lee,Manager,Leeds / Bo Wu,Analyst,York / Cy Ray,Clerk,Bath",
  "Ann,Manager,Leeds / Bo,Analyst,York / Cy,Clerk,Bath",
  "Mary-Jo O'Neil,Leeds,asthma / Bo Wu,York,gout / Cy Ray,Bath,angina",
  "Ines Roth,12 Station Road / Bo Wu,Flat 4 / Cy Ray,7 Mill Lane",
  "AB12,Customer Service / CD34,Legal / EF56,Payroll",
  "The parcel came late.,angry / Quick and friendly!,happy / Would not order again,sad",
  "Oslo Freight AS,Norway / Brandt & Sohn,Germany / ACME,Canada",
  "张伟,华东 / 李娜,华北 / 王芳,华南",
])("the first row of %s is data", (table) => expect(firstRowRole(table)).toBe("data"));

test.each([
  "Name,Favourite Food / Ann Lee,Fish Pie / Bo Wu,Egg Rice",
  "First Name,Last Name / Ann,Lee / Bo,Wu",
  "Team,Captain / Team Red,Ann / Team Blue,Bo",
  "Project,Owner / Project Apollo,Ann / Project Zeus,Bo",
  "Country,Capital / France,Paris / Peru,Lima",
  "fruit,taste / Apple,Sweet / Lemon,Sour",
  "Hero,Power / Peter Parker,Webs / Clark Kent,Flight",
  "prompt,completion / what is the tallest hill?,the one behind the church / say hello twice,hello hello hello hello",
  `Pet,Mood / ${Array(4).fill("Cat,Calm / Dog,Eager").join(" / ")}`,
  "姓名,爱好 / 张伟,游泳 / 李娜,唱歌",
])("the first row of %s is a header", (table) => expect(firstRowRole(table)).not.toBe("data"));

const times = (count: number, rows: string) => Array(count).fill(rows).join(" / ");

test.each([
  "name,role,city / Ann,Manager,Leeds / Bo,Analyst,York",
  "Name,Role,City / Ann,Manager,Leeds / Bo,Analyst,York",
  "Employee,Manager,Office / Ann,Bo,Leeds / Cy,Di,York",
  "Country,Currency,Anthem / Peru,Sol,Himno / Japan,Yen,Kimigayo",
  "Latin Name,Habitat,Diet / Sus scrofa,Woods,Roots / Bos taurus,Fields,Grass",
  "comment / Good / Too slow",
  "姓名,爱好 / 张伟,游泳 / 李娜,唱歌",
  `fruit,taste / ${times(10, "Apple,Sweet / Lemon,Sour")}`,
])("the header of %s is beyond doubt", (table) => expect(firstRowRole(table)).toBe("names"));

test.each([
  "Ann,Manager / Bo,Clerk / Cy,Analyst",
  "Ann,Manager,Store / Bo,Clerk,Depot / Cy,Analyst,Yard",
  "Ann,Kansas City,Ohio State / Bo,Reno,Yale / Cy,Waco,Rice",
  "ann,manager,leeds / Bo,Clerk,York / Cy,Analyst,Bath",
  "Dolly,Country / Miles,Jazz / Bob,Reggae",
  "Ann,Boise,ID / Bo,Reno,NV / Cy,Waco,TX",
  "Name,Ann Lee / City,Leeds / Role,Manager",
  "张伟,重点客户,华东地区 / 李娜,普通,华北 / 王芳,普通,华南",
  `Ann,Director,Head Office / ${times(10, "Bo,Clerk,York / Cy,Driver,Bath")}`,
  "Ann,Manager,Leeds",
])("the data in the first row of %s never passes for proven names", (table) =>
  expect(firstRowRole(table)).not.toBe("names"),
);
