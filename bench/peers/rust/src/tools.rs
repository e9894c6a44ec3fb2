use rmcp::handler::server::{router::tool::ToolRouter, wrapper::Parameters};
use rmcp::schemars::{self, JsonSchema};
use rmcp::{Json, ServerHandler, tool, tool_handler, tool_router};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
struct Echo {
    text: String,
}

#[derive(Deserialize, JsonSchema)]
struct Size {
    rows: u32,
}

#[derive(Serialize, JsonSchema)]
struct Row {
    code: String,
    name: &'static str,
    plant: &'static str,
    on_hand: u32,
    price: f64,
}

#[derive(Serialize, JsonSchema)]
struct Table {
    rows: Vec<Row>,
}

pub struct Tools {
    router: ToolRouter<Self>,
}

#[tool_router]
impl Tools {
    pub fn new() -> Self {
        Self { router: Self::tool_router() }
    }

    #[tool(description = "Say it back", annotations(read_only_hint = true))]
    fn echo(&self, Parameters(echo): Parameters<Echo>) -> String {
        echo.text
    }

    #[tool(description = "Rows of stock", annotations(read_only_hint = true))]
    fn table(&self, Parameters(size): Parameters<Size>) -> Json<Table> {
        let row = |index| Row {
            code: format!("{index:08}"),
            name: "Hex bolt M8 × 40, zinc plated",
            plant: "울산",
            on_hand: index,
            price: 19.99,
        };
        Json(Table { rows: (0..size.rows).map(row).collect() })
    }
}

#[tool_handler(router = self.router)]
impl ServerHandler for Tools {}
