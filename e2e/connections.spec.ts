import { newCertificates } from "../test/engines/certificates";
import { hasPostgres, postgresAdmin, startPostgres } from "../test/engines/postgres-server";
import { ask, expectAccessible } from "./helpers/actions";
import { expect, test } from "./helpers/test";

test.skip(!hasPostgres(), "PostgreSQL is not installed; .ci/install-engines installs it");

test("an administrator connects PostgreSQL, chooses a table and asks about it", async ({ page }) => {
  const { address, stop } = await startPostgres(newCertificates());
  try {
    await postgresAdmin(
      address,
      "create table orders as select n as id, n * 10 as amount from generate_series(1, 100) n",
    );
    await page.goto("/settings/connections");
    await page.getByRole("button", { name: "Add connection" }).click();
    const dialog = page.getByRole("dialog");
    const fields = {
      Name: "Shop",
      Host: address.host,
      Port: address.port,
      Database: address.database,
      User: address.user,
    };
    for (const [label, value] of Object.entries(fields))
      await dialog.getByLabel(label, { exact: true }).fill(`${value}`);
    await dialog.getByRole("button", { name: "Test and save" }).click();
    await expect(dialog.getByRole("alert")).toContainText("NODE_EXTRA_CA_CERTS");
    await dialog.getByLabel("Use TLS").uncheck();
    await dialog.getByLabel("Password").fill("wrong");
    await dialog.getByRole("button", { name: "Test and save" }).click();
    await expect(dialog.getByRole("alert")).toContainText("refused the sign-in");
    await expectAccessible(page);
    await dialog.getByLabel("Password").fill(address.password);
    await dialog.getByRole("button", { name: "Test and save" }).click();

    await page.getByRole("button", { name: "Choose tables" }).click();
    await dialog.getByLabel("public.orders").check();
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Open 1 table" }).click();
    await page.waitForURL(/dataset=/);
    await expect(await ask(page, "total amount")).toContainText("50,500");
  } finally {
    await stop();
  }
  await expect(await ask(page, "average amount")).toContainText("can't be reached");
});
