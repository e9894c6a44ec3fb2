import { App, applyDocumentTheme } from "@modelcontextprotocol/ext-apps";

const app = new App({ name: "orders", version: "1" });
const element = (id) => document.getElementById(id);

// Text that would end a script early, or keep it from ending.
document.title = "</script><!-- <script>";

function show(result) {
  const { rows } = Vitrine.read(result);
  element("summary").textContent = `${rows.length} orders, the first is ${rows[0].id}`;
  Vitrine.table(element("orders"), result, {
    onOpen(row) {
      element("opened").textContent =
        `Opened ${row.item} at ${typeof row.quantity} ${row.quantity}`;
    },
  });
}

const order = {
  type: "object",
  title: "New order",
  properties: { item: { type: "string" }, quantity: { type: "integer", minimum: 1 } },
  required: ["item", "quantity"],
};

Vitrine.form(element("new-order"), order, {
  values: { quantity: 5 },
  async onSubmit(values) {
    const result = await app.callServerTool({ name: "quote", arguments: values });
    if (!result.isError) show(result);
    return result;
  },
});

app.ontoolresult = show;
app.onhostcontextchanged = ({ theme }) => theme && applyDocumentTheme(theme);
await app.connect();
applyDocumentTheme(app.getHostContext().theme);
