import { expect, test } from "vitest";
import { describeStep } from "@/lib/plan/describe";
import { render } from "@/lib/present/messages";
import { ask } from "@/test/chat";
import { datasetFromFile, datasetFromTables, datasetFromText } from "@/test/datasets";
import { plan, sketch } from "@/test/planner";

const crm = await datasetFromFile("docs/guide/examples/crm.csv");
const orders = await datasetFromText(
  "订单.csv",
  [
    "订单号,客户名称,地区,标签,金额,成本,下单日期,邮箱",
    "A1,远山科技有限公司,华东-上海,新客、大单,1200,800,2026-01-05,a@yuanshan.cn",
    "A1,远山科技有限公司,华东-上海,新客、大单,1200,800,2026-01-05,a@yuanshan.cn",
    "A2,远山科技,华南-深圳,大单,6000,,2026-02-01,b@yuanshan.cn",
    "A3,青木贸易,,新客,-5,100,2026-02-11,c@qingmu.cn",
    "A4,青木贸易公司,华东-杭州,老客,300,100,2026-03-01,d@qingmu.cn",
  ].join("\n"),
);

/** The steps in words, then the question that is left. */
async function read(dataset, question, previous = undefined) {
  const planned = await plan(dataset, question, { previous });
  const steps = (planned.calls?.[0].args.clean ?? []).map((step) => render(describeStep(step), "en"));
  return [...steps, sketch(planned)].join(" | ");
}

test.each([
  ["Any data quality problems?", "check_data"],
  ["Is this data clean?", "check_data"],
  ["What's wrong with this table?", "check_data"],
  ["Are there any duplicates?", "check_data true"],
  ["How many duplicate emails are there?", "check_data true Email"],
  ["Show me the duplicate rows", "Keep only rows that are duplicated | *"],
  ["Remove duplicates", "Remove duplicates | *"],
  ["Dedupe by Email, keeping the latest by Created", "Remove duplicates by Email, keeping the highest Created | *"],
  ["Keep one row per Deal ID", "Remove duplicates by Deal ID | *"],
  ["Total amount without duplicates by owner", "Remove duplicates | sum(Amount) by Owner"],
  ["After removing duplicate deals, what is the average cost?", "Remove duplicates by Deal ID | avg(Cost)"],
  ["Merge the spellings of Account", "Merge spellings in Account | *"],
  ["Standardize the country names", "Merge spellings in Country | *"],
  [
    "Top 3 accounts by amount with the spellings merged",
    "Merge spellings in Account | sum(Amount) by Account desc limit 3",
  ],
  ["Replace USA, US and U.S. with America in Country", 'Replace "USA", "US", "U.S." in Country with "America" | *'],
  ['Replace "closed lost" with Lost', 'Replace "Closed Lost" in Stage with "Lost" | *'],
  [
    "Fill the blanks in Owner with Nobody and count deals by owner",
    'Fill blanks in Owner with "Nobody" | count_distinct(Deal ID) by Owner',
  ],
  ["Fill down Owner", "Fill blanks in Owner with the value above | *"],
  ["Split Contact by space into first name and last name", 'Split Contact at " " into first name, last name | *'],
  [
    "Split Location into city and state, then total amount where state is TX",
    'Split Location at "," into city, state | sum(Amount) where state eq TX',
  ],
  [
    "Split Location into city, state, and count rows by state",
    'Split Location at "," into city, state | count() by state',
  ],
  ["Extract the first 3 characters of Owner as Short", "Extract the first 3 characters from Owner as Short | *"],
  ["Total amount by email domain", "Extract the domain from Email as Email domain | sum(Amount) by Email domain"],
  [
    "Group Cost into low (under $5,000), high (5,000+) and show the average amount for each",
    "Bucket Cost into low, high | avg(Amount) by Cost bucket",
  ],
  [
    "Add a column Margin = Amount - Cost, then total margin by stage",
    "Add Margin = Amount - Cost | sum(Margin) by Stage",
  ],
  ["Rename Amount to Deal value", "Rename Amount to Deal value | *"],
  ["Convert Cost to text", "Read Cost as text | *"],
  ["Hide Email and Contact", "Hide Email, Contact | *"],
  ["Delete rows where amount is under 1000", "Drop rows where Amount is under 1,000 | *"],
  ["Average amount by contact", "avg(Amount) by Contact"],
  ["Number of accounts", "count_distinct(Account)"],
])("%s", async (question, expected) => {
  expect(await read(crm, question)).toBe(expected);
});

test.each([
  ["数据有什么问题？", "check_data"],
  ["帮我检查一下数据质量", "check_data"],
  ["有多少重复行？", "check_data true"],
  ["列出重复的记录", "Keep only rows that are duplicated | *"],
  ["去重", "Remove duplicates | *"],
  ["去掉重复行后各地区的金额合计", "Remove duplicates | sum(金额) by 地区"],
  ["按订单号去重，保留最新的一条", "Remove duplicates by 订单号, keeping the highest 下单日期 | *"],
  ["合并客户名称的不同写法", "Merge spellings in 客户名称 | *"],
  [
    "把客户名称的各种写法统一后，金额最高的两家各是多少？",
    "Merge spellings in 客户名称 | sum(金额) by 客户名称 desc limit 2",
  ],
  ["把地区拆成大区和城市，按大区汇总金额", 'Split 地区 at "-" into 大区, 城市 | sum(金额) by 大区'],
  ["把标签按顿号拆成多行", 'Split 标签 at "、" into rows | *'],
  ["把成本的空值填为0", 'Fill blanks in 成本 with "0" | *'],
  ["把标签里的“老客”改成“回头客”", 'Replace "老客" in 标签 with "回头客" | *'],
  ["按邮箱域名汇总金额", "Extract the domain from 邮箱 as 邮箱域名 | sum(金额) by 邮箱域名"],
  ["新增一列 毛利 = 金额 - 成本", "Add 毛利 = 金额 - 成本 | *"],
  ["把金额改名为销售额", "Rename 金额 to 销售额 | *"],
  ["隐藏邮箱列", "Hide 邮箱 | *"],
  ["删除金额小于0的行", "Drop rows where 金额 is under 0 | *"],
])("%s", async (question, expected) => {
  expect(await read(orders, question)).toBe(expected);
});

test("a long list that ends in no request is not tried in every way", async () => {
  for (const question of [`split Nothing into ${'"a", '.repeat(100)}`, `add a column x = ${"'b' ".repeat(100)}(`])
    expect((await plan(crm, question)).kind).toBe("refusal");
});

test("a look-up names both tables", async () => {
  const both = await datasetFromTables({ "deals.csv": "Firm,Amount\nAcme,1", "firms.csv": "Firm,Sector\nAcme,Tools" });
  expect(await read(both, "Look up Sector from firms")).toBe("Look up Sector in firms by Firm | * from deals");
});

test("a follow-up adds cleaning, keeps it, and may use its columns", async () => {
  const callOf = async (question) => (await plan(crm, question)).calls[0];
  expect(await read(crm, "and without duplicates?", await callOf("total amount by stage"))).toBe(
    "Remove duplicates | sum(Amount) by Stage",
  );
  expect(await read(crm, "by owner instead", await callOf("total amount by stage, excluding duplicates"))).toBe(
    "Remove duplicates | sum(Amount) by Owner",
  );
  expect(await read(crm, "average amount by city", await callOf("split Location into city and state"))).toBe(
    'Split Location at "," into city, state | avg(Amount) by city',
  );
});

test("an analysis that can't be cleaned is declined, and not answered from the dirty rows", async () => {
  expect((await plan(crm, "correlation between amount and cost, excluding duplicates")).kind).toBe("refusal");
});

test("spellings are shown, and merged only after a pick", async () => {
  const asked = await ask(crm.id, "Top account by amount, merging spellings and ignoring duplicates");
  expect(asked.results).toEqual([]);
  expect(asked.choices[0].prompt).toMatch(/Acme Corp ← .*"Acme Crop"/);
  const action = { type: "pick", eventId: asked.choices[0].eventId, option: 0 };
  const { results } = await ask(crm.id, undefined, { chatId: asked.chatId, action });
  expect(results[0].rows[0][0]).toBe("Acme Corp");
});
