//! The peer on the official Rust SDK. Usage: peer PORT session|stateless [UPSTREAM]
//! With an upstream's program it is a bare relay to that, on stdio.
mod relay;
mod tools;

use hyper::server::conn::http1;
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use rmcp::ServerHandler;
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::local::LocalSessionManager,
};
use std::{error::Error, sync::Arc};
use tokio::net::TcpListener;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Outcome<T> = Result<T, Box<dyn Error>>;

async fn serve(port: u16, session: bool, handler: impl ServerHandler) -> Outcome<()> {
    let handler = Arc::new(handler);
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(session)
        .with_json_response(true)
        .with_sse_keep_alive(None)
        .with_sse_retry(None);
    let sessions = Arc::new(LocalSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(handler.clone()), sessions, config);
    let listener = TcpListener::bind(("127.0.0.1", port)).await?;
    loop {
        let (socket, _) = listener.accept().await?;
        socket.set_nodelay(true)?;
        let service = TowerToHyperService::new(service.clone());
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome<()> {
    let args: Vec<String> = std::env::args().collect();
    let (port, session) = (args[1].parse()?, args[2] == "session");
    match args.get(3) {
        Some(upstream) => serve(port, session, relay::Relay::to(upstream).await?).await,
        None => serve(port, session, tools::Tools::new()).await,
    }
}
