import { expect, test } from "vitest";
import { textRowIsData } from "./text-header";

function firstRowIsData(table: string) {
  const [first, ...below] = table.split(" / ").map((line) => line.split(","));
  return textRowIsData(first, below);
}

test.each([
  "Ann Lee,Area Manager / Bo Wu,Store Manager / Cy Ray,Cashier",
  "Ann Lee,Manager,Leeds / Bo Wu,Analyst,York / Cy Ray,Clerk,Bath",
  "Mary-Jo O'Neil,Leeds,asthma / Bo Wu,York,gout / Cy Ray,Bath,angina",
  "Ines Roth,12 Station Road / Bo Wu,Flat 4 / Cy Ray,7 Mill Lane",
  "AB12,Customer Service / CD34,Legal / EF56,Payroll",
  "The parcel came late.,angry / Quick and friendly!,happy / Would not order again,sad",
  "Oslo Freight AS,Norway / Brandt & Sohn,Germany / ACME,Canada",
  "张伟,华东 / 李娜,华北 / 王芳,华南",
])("the first row of %s is data", (table) => expect(firstRowIsData(table)).toBe(true));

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
])("the first row of %s is a header", (table) => expect(firstRowIsData(table)).toBe(false));
