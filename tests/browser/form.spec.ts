import { expect } from "@playwright/test";
import { hostTests, withProbe } from "../support/host.ts";

const test = hostTests(withProbe);
const defaults = { count: 0, urgent: false, memo: null, tags: null };

const field = (page, label) => page.getByLabel(label, { exact: true });
const group = (page, name) => page.getByRole("group", { name, exact: true });
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

async function sent(host, probe) {
  await host.press("Run");
  await expect(host.cards.getByRole("status")).toHaveText("Done");
  return probe.calls("order").at(-1);
}

test("an untouched form sends its defaults and nothing else [B42]", async ({ host, probe }) => {
  await host.openForm("probe", "order");
  expect(await sent(host, probe)).toEqual(defaults);
});

test("each kind of field sends what was entered, also one behind a $ref [B40]", async ({
  host,
  page,
  probe,
}) => {
  await host.openForm("probe", "order");
  await expect(field(page, "To")).toHaveAttribute("type", "date");
  await field(page, "From").fill("2026-01-31");
  await field(page, "To").fill("2026-02-28");
  await field(page, "Count").clear();
  await field(page, "Urgent").selectOption("Yes");
  await field(page, "Size").selectOption("large");
  await field(page, "Memo").fill("007");
  await field(page, "Weight").fill("1.50");
  await field(page, "Extra").fill('{"a": [1]}');
  const tags = group(page, "Tags");
  for (const [index, tag] of ["x", "y", "z"].entries()) {
    await press(tags, "Add item");
    await field(tags, `Item ${index + 1}`).fill(tag);
  }
  await press(tags, "Remove Item 2");
  await press(group(page, "Parent"), "Fill in");
  await field(group(page, "Parent"), "Weight").fill("2");
  expect(await sent(host, probe)).toEqual({
    from: "2026-01-31",
    to: "2026-02-28",
    urgent: true,
    size: "large",
    memo: "007",
    weight: 1.5,
    extra: { a: [1] },
    tags: ["x", "z"],
    parent: { ...defaults, weight: 2 },
  });
  expect(probe.received()).toContain('"weight":1.50');
});

test("unset, null and empty stay distinct [B41]", async ({ host, page, probe }) => {
  await host.openForm("probe", "order");
  await press(field(page, "Memo").locator(".."), "Set empty");
  await press(group(page, "Tags"), "Unset");
  await press(group(page, "Codes"), "Add item");
  await press(group(page, "Codes"), "Remove Item 1");
  expect(await sent(host, probe)).toEqual({ count: 0, urgent: false, memo: "", codes: [] });
});

test("problems stand beside their fields, and nothing is lost", async ({ host, page, probe }) => {
  await host.openForm("probe", "order", { lines: [{ price: 1 }, { price: -1 }] });
  await field(page, "Extra").fill("{oops");
  await host.press("Run");
  await expect(field(page, "Extra")).toHaveAccessibleDescription(/not JSON/);

  await field(page, "Extra").clear();
  await field(page, "Weight").fill("12 kg");
  await host.press("Run");
  await expect(field(page, "Weight")).toHaveAccessibleDescription(/number/);
  await expect(field(page, "Weight")).toBeFocused();
  await expect(field(page, "Weight")).toHaveValue("12 kg");
  await expect(field(page, "Price").first()).toHaveAttribute("aria-invalid", "false");
  await expect(field(page, "Price").last()).toHaveAccessibleDescription(/0/);
  await field(page, "Price").last().fill("3");
  await expect(page.getByRole("alert")).toHaveText([/number/]);
  await expect(host.cards).toHaveCount(0);
  expect(probe.calls("order")).toEqual([]);
});

test("a large integer keeps its digits, there and back [B43]", async ({ host, page, probe }) => {
  const digits = "9007199254740993";
  await host.openForm("probe", "big", `{"id":${digits}}`);
  await expect(field(page, "ID")).toHaveValue(digits);
  await host.press("Run");
  await expect(host.screen.getByText(digits)).toBeVisible();
  expect(probe.received()).toContain(`"id":${digits}`);
  await host.press("Raw JSON");
  for (const name of ["Arguments as JSON", "Result as JSON"]) {
    await expect(page.getByRole("region", { name })).toContainText(digits);
  }
  await host.press("Edit and repeat");
  await expect(field(page, "ID")).toHaveValue(digits);
});

test("a form keeps its input during a visit to another page", async ({ host, page }) => {
  await host.openForm("probe", "order");
  await field(page, "Memo").fill("half done");
  await host.go("Audit");
  await page.goBack();
  await expect(field(page, "Memo")).toHaveValue("half done");
});
