// What helps to fill a form in: value help, the grid, a preload and the pickers, on the demo company.
import { expect } from "@playwright/test";
import { expectAccessible } from "../support/accessible.ts";
import { ask, button, expectUsable } from "../support/demo.ts";
import { type Host, hostTests } from "../support/host.ts";

const test = hostTests(() => ({ demo: true }));
test.use({ reducedMotion: "reduce" });

async function keys({ page }: Host, ...names: string[]) {
  for (const name of names) await page.keyboard.press(name);
}

/** Runs the host's form, and gives the arguments that the log has for it. */
async function sent(host: Host, tool: string) {
  await keys(host, "Control+Enter");
  await expect(host.cards.getByRole("status").first()).toHaveText("Done");
  const { entries } = await host.vitrine.api.get("/api/audit");
  return JSON.parse(entries.find((entry) => entry.tool === tool).argumentsJson);
}

test("an order is keyed in with value help, fill down and a paste", async ({ host, page }) => {
  const { category } = await ask(host, "get_material", { code: "001042" });
  const { items } = await ask(host, "list_materials", { category });
  const [first, second, third] = items.filter(({ currency }) => currency === "KRW");
  await host.openForm("demo", "create_purchase_order", { plant: "Gumi" });
  const materials = page.getByRole("combobox", { name: "Material" });
  const quantities = page.getByLabel("Quantity");

  await materials.fill("no such thing");
  await expect(page.getByText("Nothing matches.")).toBeVisible();
  await materials.fill(first.name);
  const offer = page.getByRole("option", { name: first.code });
  await expect(offer).toHaveAttribute("aria-selected", "true");
  await expect(offer).toContainText(first.price.toLocaleString("en-US"));
  await expectAccessible(page, "value help");
  await keys(host, "Enter");
  await expect(materials).toHaveValue(first.code);
  await expect(materials).toHaveAccessibleDescription(first.name);

  await keys(host, "Tab");
  await page.keyboard.type("1,200");
  await keys(host, "Enter");
  await expect(materials.nth(1)).toBeFocused();
  await keys(host, "Tab", "Control+d");
  await expect(quantities.nth(1)).toHaveValue("1,200");

  await materials.nth(1).evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, `${second.code}\r\n${third.code}\tten\r\n`);
  await expect(page.getByText("Pasted 2 rows.")).toBeVisible();
  await keys(host, "Control+Enter");
  await expect(quantities.nth(2)).toBeFocused();
  await expect(quantities.nth(2)).toHaveAccessibleDescription("Enter a number.");
  await quantities.nth(2).fill("10");
  await keys(host, "Enter");
  await expect(quantities).toHaveCount(4);

  expect((await sent(host, "create_purchase_order")).lines).toEqual([
    { material: first.code, quantity: 1200 },
    { material: second.code, quantity: 1200 },
    { material: third.code, quantity: 10 },
  ]);
});

test("Enter does not send a form while its value help still searches", async ({ host, page }) => {
  await page.clock.install();
  await host.openForm("demo", "get_supplier");
  const code = page.getByRole("combobox", { name: "Supplier code" });
  await code.waitFor();
  await page.clock.pauseAt(Date.now() + 60_000);
  await code.fill("Mulgoru");
  await expect(page.getByText("Searching…")).toBeVisible();
  await keys(host, "Enter");
  await page.clock.resume();
  await expect(page.getByRole("option", { name: "0104" })).toHaveAttribute("aria-selected", "true");
  await keys(host, "Enter");
  expect(await sent(host, "get_supplier")).toEqual({ code: "0104" });
});

test("an edit shows before and after, in the form and on the sheet, and sends what changed", async ({
  host,
  page,
}) => {
  const code = "001042";
  const { price, lead_days } = await ask(host, "get_material", { code });
  await host.openForm("demo", "update_material", { code });
  await host.press("Load the current values");
  const days = page.getByLabel(/^Lead time/);
  await expect(days).toHaveValue(String(lead_days));
  await page.getByRole("textbox", { name: /price/i }).fill("1");
  await days.fill("77");
  await expect(days).toHaveAccessibleDescription(new RegExp(`^Was ${lead_days}`));
  await page.getByRole("button", { name: /^Undo the change to .*price/i }).click();
  await expect(page.getByRole("table", { name: "Changes" }).getByRole("row")).toHaveCount(2);
  await expectAccessible(page, "edit");
  await days.focus();
  expect(await sent(host, "update_material")).toEqual({ code, lead_days: 77 });

  // The card is the form screen, which has read the record anew.
  const again = host.screen.getByRole("textbox", { name: /price/i });
  await expect(again).toHaveValue(String(price));
  const done = host.screen.getByText("Change a material: done.");
  await expect(done).toBeVisible();
  await again.fill("4321");
  await expect(done).toBeHidden();
  await expectUsable(host, "form screen");
  await button(host, "Save").click();
  await expect(host.sheet.getByRole("table", { name: "Changes" }).getByRole("cell")).toHaveText([
    String(price),
    "4321",
  ]);
  await host.press("Approve");
  await expect(host.screen.getByText("No changes")).toBeVisible();
  expect(await ask(host, "get_material", { code })).toMatchObject({ price: 4321, lead_days: 77 });

  // What was saved does not follow to the next record.
  const other = await ask(host, "get_material", { code: "001043" });
  await host.screen.getByRole("combobox", { name: "Material code" }).fill(other.code);
  await expect(again).toHaveValue(String(other.price));
});

test("each picker works by keyboard, and the map by dragging too", async ({ host, page }) => {
  await host.openForm("demo", "list_purchase_orders", { from: "2024-02-27" });
  await host.button("Pick dates").press("Enter");
  await expect(page.getByRole("button", { name: "February 27, 2024" })).toBeFocused();
  await keys(host, "ArrowRight", "Enter", "ArrowDown", "PageDown", "Enter");
  await expect(host.button("Pick dates")).toBeFocused();
  expect(await sent(host, "list_purchase_orders")).toMatchObject({
    from: "2024-02-28",
    to: "2024-04-06",
  });

  const [top] = (await ask(host, "list_material_groups")).items;
  const [child] = (await ask(host, "list_material_groups", { parent: top.code })).items;
  await host.openForm("demo", "list_materials");
  await page.getByRole("textbox", { name: "Material group" }).press("F4");
  await expect(page.getByRole("treeitem").first()).toBeFocused();
  await expect(page.getByRole("treeitem", { level: 2 })).toHaveCount(0);
  await keys(host, "ArrowRight");
  await expect(page.getByRole("treeitem", { level: 2 }).first()).toContainText(child.name);
  await keys(host, "ArrowDown", "Enter");
  expect(await sent(host, "list_materials")).toMatchObject({ group: child.code });

  await host.openForm("demo", "list_suppliers");
  await host.button("Area").press("Enter");
  const map = page.getByRole("application");
  await expect(map).toBeFocused();
  await keys(host, "+", "ArrowRight", "Enter");
  await expect(page.locator(".form-area")).toHaveText("67.5°W–112.5°E, 45°S–45°N");
  await keys(host, "-");
  const { x, y, width, height } = await map.boundingBox();
  const at = (east, north) => [x + (width * (east + 180)) / 360, y + (height * (90 - north)) / 180];
  await page.mouse.move(...at(120, 45));
  await page.mouse.down();
  await page.mouse.move(...at(135, 30));
  await page.mouse.up();
  await keys(host, "Escape");
  const near = (degrees: number) => expect.closeTo(degrees, -0.4);
  expect((await sent(host, "list_suppliers")).area).toEqual({
    west: near(120),
    south: near(30),
    east: near(135),
    north: near(45),
  });
});

test.describe("in Korean, dark, on a phone", () => {
  test.use({ locale: "ko-KR", colorScheme: "dark", viewport: { width: 390, height: 800 } });

  test("each picker opens whole within its screen", async ({ host, page }) => {
    for (const [tool, opener, inside] of [
      ["list_purchase_orders", "기간 선택", "최근 7일"],
      ["list_materials", /찾아보기$/, /Bearings/],
      ["list_suppliers", "Area", "서쪽"],
    ]) {
      const { conversationId } = await host.vitrine.api.run("demo", tool);
      await page.goto(`${host.vitrine.origin}/c/${conversationId}?token=${host.vitrine.token}`);
      await button(host, "조건 바꾸기").click();
      await button(host, opener).click();
      const popup = host.screen.getByRole("dialog");
      await expect(popup.getByText(inside).first()).toBeVisible();
      await expect
        .poll(() =>
          popup.evaluate((box) => {
            const { left, top, right, bottom } = box.getBoundingClientRect();
            return Math.min(left, top, innerWidth - right, innerHeight - bottom);
          }),
        )
        .toBeGreaterThanOrEqual(0);
      await expectUsable(host, tool);
    }
  });
});
