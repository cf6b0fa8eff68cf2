//! `yester serve`: the studio, a page for the browser with the library behind it.
//!
//! This is only HTTP. What each route does is up to [`yester::session::Studio`].

mod downloads;
mod error;
mod guard;
mod page;
mod routes;
mod searches;
mod work;

use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, TcpListener};

use axum::{Router, middleware};

use crate::io::failure::{Context, Result, Status, say, warn};
use crate::io::stdout::print;

const EXAMPLES: &str = "\
Examples:
  yester serve
  yester serve --port 8080 --no-open";

/// A browser keeps the page's work by port, so the port should be the same each time.
const USUAL_PORT: u16 = 3623;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The port on 127.0.0.1; 0 takes any that is free [default: 3623, or any if that is taken]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    port: Option<u16>,

    /// Only print the address [default: open it too, from a terminal]
    #[arg(long)]
    no_open: bool,
}

pub(crate) fn main(args: &Args) -> Result<Status> {
    let listener = listen(args.port)?;
    listener.set_nonblocking(true)?;
    let address = format!("http://{}/", listener.local_addr()?);
    print(&format!("{address}\n"))?;
    if io::stdout().is_terminal() {
        say("The studio is at that address until you press Ctrl-C.");
        if !args.no_open && open::that_detached(&address).is_err() {
            say("No browser could be started, so open it yourself.");
        }
    }
    let routes = Router::new().nest("/api", routes::api()).fallback(page::file);
    let routes = routes.layer(middleware::from_fn(guard::check));
    // One thread is enough, since all computing is done on others.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = axum::serve::ListenerExt::tap_io(
            tokio::net::TcpListener::from_std(listener)?,
            |connection| drop(connection.set_nodelay(true)),
        );
        axum::serve(listener, routes).await
    })?;
    Ok(Status::Done)
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let first = port.unwrap_or(USUAL_PORT);
    match bind(first) {
        Err(error) if port.is_none() && error.kind() == io::ErrorKind::AddrInUse => {
            let why = "it is taken, so this is another, where the browser has no earlier work";
            warn(format_args!("port {first}"), &[why]);
            Ok(bind(0)?)
        }
        bound => bound.about(format_args!("port {first}")),
    }
}
