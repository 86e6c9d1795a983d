import type { Page } from "@playwright/test";
import { newCertificates } from "../test/engines/certificates";
import { hasMysql, mysqlAdmin, startMysql } from "../test/engines/mysql-server";
import { hasPostgres, postgresAdmin, startPostgres } from "../test/engines/postgres-server";
import { serve } from "../test/serve";
import { ask, expectAccessible } from "./helpers/actions";
import { expect, test } from "./helpers/test";

/** Fills in a new connection, all but its password, and gives the dialog. */
async function addConnection(page: Page, engine: string, { host, port, database, user }, url = "") {
  await page.goto(`${url}/settings/connections`);
  await page.getByRole("button", { name: "Add connection" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Engine").selectOption(engine);
  const holder = engine === "trino" ? "Catalog" : "Database";
  for (const [label, value] of Object.entries({ Name: engine, Host: host, Port: port, [holder]: database, User: user }))
    await dialog.getByLabel(label, { exact: true }).fill(`${value}`);
  return dialog;
}

async function saveWith(page: Page, password: string) {
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Use TLS").uncheck();
  await dialog.getByLabel("Password").fill(password);
  await dialog.getByRole("button", { name: "Test and save" }).click();
}

async function openTable(page: Page, name: string) {
  await page.getByRole("button", { name: "Choose tables" }).click();
  await page.getByRole("dialog").getByLabel(name).check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Open 1 table" }).click();
  await page.waitForURL(/dataset=/);
}

test("an administrator connects PostgreSQL, and asks about a view that holds odd values", async ({ page }) => {
  test.skip(!hasPostgres(), "PostgreSQL is not installed; .ci/install-engines installs it");
  const { address, stop } = await startPostgres(newCertificates());
  try {
    await postgresAdmin(
      address,
      `create materialized view orders as
        select n as id, n * 10.0 as amount, date '2024-01-01' + n as due from generate_series(1, 100) n
        union all select 101, 'NaN', 'infinity'`,
    );
    const dialog = await addConnection(page, "postgres", address);
    await dialog.getByRole("button", { name: "Test and save" }).click();
    await expect(dialog.getByRole("alert")).toContainText("NODE_EXTRA_CA_CERTS");
    await saveWith(page, "wrong");
    await expect(dialog.getByRole("alert")).toContainText("refused the sign-in");
    await expectAccessible(page);
    await saveWith(page, address.password);
    await openTable(page, "public.orders");
    await expect(await ask(page, "total amount")).toContainText(/50,500.*count as blanks/s);
    await expect(await ask(page, "maximum due")).toContainText(/2024-04-10.*count as blanks/s);
  } finally {
    await stop();
  }
  await expect(await ask(page, "average amount")).toContainText("can't be reached");
});

test("MySQL is connected and asked", async ({ page, startApp }) => {
  test.skip(!hasMysql(), "MySQL is not installed; .ci/install-engines installs it");
  const [app, { address, stop }] = await Promise.all([startApp(), startMysql(newCertificates())]);
  try {
    await mysqlAdmin(address, "create table orders as select 120 as amount union all select 35");
    await addConnection(page, "mysql", address, app.url);
    await saveWith(page, address.password);
    await openTable(page, "shop.orders");
    await expect(await ask(page, "total amount")).toContainText("155");
  } finally {
    await stop();
  }
});

test("a Trino gateway's own explanation is shown", async ({ page }) => {
  const { port, close } = await serve((_, response) => response.writeHead(400).end("No cluster serves this catalog"));
  const dialog = await addConnection(page, "trino", { host: "127.0.0.1", port, database: "hive", user: "analyst" });
  await saveWith(page, "");
  await expect(dialog.getByRole("alert")).toContainText("No cluster serves this catalog").finally(close);
});
