// Writes data/sales.csv: three years of invented orders, the same on every run. It has growth, a season,
// and things to find: deep discounts lose money, slow deliveries come back, and the West's electronics slump in 2025.
import { writeFileSync } from "node:fs";
import { randomFrom } from "./seeded-random.mjs";

const PRODUCTS = [
  // name, category, list price, cost as a share of it, how often it sells
  ["Laptop", "Electronics", 899, 0.8, 2],
  ["Monitor", "Electronics", 249, 0.72, 4],
  ["Headphones", "Electronics", 79.9, 0.55, 7],
  ["Keyboard", "Electronics", 49.5, 0.58, 7],
  ["Standing Desk", "Furniture", 429, 0.78, 3],
  ["Task Chair", "Furniture", 189, 0.74, 5],
  ["Bookcase", "Furniture", 139, 0.82, 3],
  ["Desk Lamp", "Furniture", 34.9, 0.6, 6],
  ["Printer Paper", "Supplies", 24.5, 0.66, 10],
  ["Notebook", "Supplies", 6.9, 0.45, 9],
  ["Toner", "Supplies", 64, 0.57, 7],
  ["Whiteboard", "Supplies", 89, 0.62, 3],
];
const REGIONS = { East: 32, West: 29, South: 22, North: 17 };
const SEASON = [0.78, 0.72, 0.95, 0.92, 0.97, 1.05, 0.88, 0.9, 1.12, 1.05, 1.38, 1.45];
const DAY_MS = 86_400_000;

const { random, pick } = randomFrom(20230101);

const customers = Array.from({ length: 400 }, (_, index) => ({
  id: `C${1001 + index}`,
  region: pick(REGIONS),
  segment: pick({ Consumer: 5, "Small Business": 3, Enterprise: 2 }),
}));

function order(date, years) {
  const { id, region, segment } = customers[Math.floor(random() ** 1.4 * customers.length)];
  const [product, category, price, cost] = PRODUCTS[pick(PRODUCTS.map((entry) => entry[4]))];
  if (region === "West" && category === "Electronics" && date >= "2025-04" && random() < 0.7) return [];
  const channel = pick({ Online: 3 + 1.5 * years, Store: 4, Partner: 2 });
  const quantity = 1 + Math.floor(random() * { Consumer: 2, "Small Business": 4, Enterprise: 7 }[segment]);
  const promotion = date.slice(5, 7) === "11" || channel === "Partner" ? 3 : 1;
  const discount = Number(pick({ 0: 12, 5: 3, 10: 3 * promotion, 20: promotion, 30: 0.6 * promotion }));
  const sales = price * quantity * (1 - discount / 100);
  const profit = sales - price * quantity * cost;
  const days = 1 + Math.floor(random() * 4 + random() * (region === "North" ? 7 : 3));
  const returned = random() < (days > 6 ? 0.22 : 0.04) ? "Yes" : "No";
  const figures = [quantity, `${discount}%`, sales.toFixed(2), profit.toFixed(2), days];
  return [[date, id, segment, region, channel, category, product, ...figures, returned]];
}

const orders = [];
for (let time = Date.UTC(2023, 0, 1); time < Date.UTC(2026, 0, 1); time += DAY_MS) {
  const day = new Date(time);
  const years = (time - Date.UTC(2023, 0, 1)) / DAY_MS / 365;
  const weekend = day.getUTCDay() % 6 === 0 ? 0.6 : 1;
  const count = Math.floor(8 * 1.16 ** years * SEASON[day.getUTCMonth()] * weekend + random());
  for (let made = 0; made < count; made++) orders.push(...order(day.toISOString().slice(0, 10), years));
}

const header =
  "Order ID,Order Date,Customer,Segment,Region,Channel,Category,Product,Quantity,Discount,Sales,Profit,Delivery Days,Returned";
const lines = orders.map((cells, index) => [`SO-${10001 + index}`, ...cells].join(","));
writeFileSync(new URL("../data/sales.csv", import.meta.url), `${[header, ...lines].join("\n")}\n`);

// data/targets.csv: each region's share of the average month of 2024, with the season and 14% of growth a year.
const sales2024 = (region) =>
  orders.reduce((sum, cells) => sum + (cells[0].startsWith("2024") && cells[3] === region ? Number(cells[9]) : 0), 0);
const targets = [2023, 2024, 2025].flatMap((year) =>
  SEASON.flatMap((season, month) =>
    Object.keys(REGIONS).map((region) => {
      const target = (sales2024(region) / 12) * season * 1.14 ** (year - 2024);
      return `${year}-${String(month + 1).padStart(2, "0")}-01,${region},${Math.round(target / 100) * 100}`;
    }),
  ),
);
writeFileSync(new URL("../data/targets.csv", import.meta.url), `${["Month,Region,Target", ...targets].join("\n")}\n`);
