import { firstAdminLink } from "./helpers/actions";
import { createBoard, downloadedBy, tile } from "./helpers/boards";
import { expect, test } from "./helpers/test";

const PLANS = { Departments: { groupBy: [{ column: "Department" }], measures: [{ fn: "max", column: "Salary" }] } };

test("a shared board shows its tiles under the owner's filter, without the dataset", async ({ browser, startApp }) => {
  const app = await startApp({ ASKFRAME_AUTH: "on" });
  async function signUp(name: string, token: string) {
    const page = await browser.newPage({ baseURL: app.url, extraHTTPHeaders: { origin: app.url } });
    const data = { token, name, email: `${name}@example.com`, password: "a long enough password" };
    await page.request.put("/api/sign-in/invitation", { data, failOnStatusCode: true });
    return page;
  }
  const owner = await signUp("owner", (await firstAdminLink(app)).token);
  const invitation = await owner.request.post("/api/invitations", { data: { email: "reader@example.com" } });
  const reader = await signUp("reader", (await invitation.json()).token);
  const upload = { data: Buffer.from("Department,Salary\nIT,510\nIT,420\nHR,330\nSales,240\n") };
  const dataset = await (await owner.request.post("/api/datasets?name=payroll.csv", upload)).json();
  const id = await createBoard(owner.request, dataset.id, PLANS);
  const filter = { categories: [{ column: "Department", values: ["IT", "HR"] }] };
  await owner.request.patch(`/api/boards/${id}`, { data: { filter } });

  await owner.goto(`/boards/${id}`);
  await owner.getByRole("button", { name: "Share", exact: true }).click();
  await owner.getByLabel("reader").check();
  await owner.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(owner.getByRole("dialog")).toBeHidden();

  await reader.goto("/");
  await reader.getByRole("link", { name: "Monthly review" }).click();
  await expect(tile(reader, "Departments")).toContainText(/510.*330/s);
  await expect(reader.getByRole("button", { name: "Department: IT, HR" })).toBeDisabled();
  await expect(reader.getByRole("button", { name: /Arrange/ })).toHaveCount(0);
  await expect(reader.getByRole("navigation")).not.toContainText("payroll");
  expect(await downloadedBy(reader, "Export report")).toMatch(/Departments.*510/s);
  await Promise.all([owner.close(), reader.close()]);
});
