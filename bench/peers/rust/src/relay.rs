use rmcp::model::{CallToolRequestParams, CallToolResponse, ServerCapabilities, ServerConfig};
use rmcp::service::{RequestContext, RunningService};
use rmcp::transport::TokioChildProcess;
use rmcp::{ErrorData, RoleClient, RoleServer, ServerHandler, ServiceExt};
use tokio::process::Command;

pub struct Relay(RunningService<RoleClient, ()>);

impl Relay {
    pub async fn to(program: &str) -> crate::Outcome<Self> {
        let child = TokioChildProcess::new(Command::new(program))?;
        Ok(Self(().serve(child).await?))
    }
}

impl ServerHandler for Relay {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let mut call = CallToolRequestParams::new(request.name);
        call.arguments = request.arguments;
        let answer = self.0.call_tool_once(call).await;
        answer.map_err(|error| ErrorData::internal_error(error.to_string(), None))
    }
}
