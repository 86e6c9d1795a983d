// Writes data/staff.csv: invented people who join and leave, the same on every run. Support loses people fastest,
// and women are paid a little less at each level.
import { writeFileSync } from "node:fs";
import { randomFrom } from "./seeded-random.mjs";

const FIRST =
  "Ada Ben Cleo Dev Elsa Femi Gus Hana Ivo Jun Kira Leo Mina Noor Omar Pia Raj Sana Theo Uma Wei Yara".split(" ");
const LAST =
  "Abara Brandt Costa Dahl Endo Faure Gill Haddad Ito Joshi Kerr Lund Moreau Novak Okoye Park Quinn Rossi Silva Tan".split(
    " ",
  );
// Its share of hires, its pay against the others, and the mean years that people stay.
const DEPARTMENTS = {
  Engineering: [34, 1.2, 8],
  Sales: [24, 1, 5],
  Support: [20, 0.8, 3],
  Marketing: [12, 0.95, 6],
  Finance: [10, 1.05, 9],
};
const PAY = { L1: 48_000, L2: 62_000, L3: 80_000, L4: 104_000, L5: 135_000 };
const [OPENED, LAST_DAY, YEAR_MS] = [Date.UTC(2018, 0, 1), Date.UTC(2025, 11, 31), 365.25 * 86_400_000];

const { random, pick } = randomFrom(20180101);
const day = (time) => new Date(time).toISOString().slice(0, 10);
const hires = Array.from({ length: FIRST.length * LAST.length }, () => OPENED + random() ** 0.8 * (LAST_DAY - OPENED));

const lines = hires
  .sort((a, b) => a - b)
  .map((hired, at) => {
    const department = pick(Object.fromEntries(Object.entries(DEPARTMENTS).map(([name, [share]]) => [name, share])));
    const [, payFactor, years] = DEPARTMENTS[department];
    const level = pick({ L1: 26, L2: 32, L3: 24, L4: 13, L5: 5 });
    const gender = pick({ Female: 47, Male: 53 });
    const salary = PAY[level] * payFactor * (gender === "Female" ? 0.96 : 1) * (0.9 + random() * 0.2);
    const left = hired + (0.1 - Math.log(random()) * years) * YEAR_MS;
    const leaving = left > LAST_DAY ? ["", ""] : [day(left), pick({ Voluntary: 3, Involuntary: 1 })];
    const name = `${FIRST[at % FIRST.length]} ${LAST[(at + Math.floor(at / 220)) % LAST.length]}`;
    const office = pick({ Berlin: 3, London: 4, Singapore: 2 });
    return [
      `E${1001 + at}`,
      name,
      department,
      level,
      gender,
      office,
      Math.round(salary / 100) * 100,
      day(hired),
      ...leaving,
    ];
  });

const header = "Employee ID,Name,Department,Level,Gender,Office,Salary,Hire Date,Leave Date,Leave Reason";
writeFileSync(new URL("../data/staff.csv", import.meta.url), `${[header, ...lines].join("\n")}\n`);
