//! What the page's script calls, in the page and in its workers.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::platform::browser::{background, page};
use crate::{cli, game};

/// Runs as each copy of the module starts.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| page::panicked(&panic.to_string())));
}

/// Starts the game with the options in an address's query. It goes on after this returns.
#[wasm_bindgen]
pub fn play(query: &str) -> Result<(), JsError> {
    cli::play_address(query).map_err(|error| JsError::new(&error.to_string()))
}

/// The query without the options that say who the player is.
#[wasm_bindgen(js_name = withoutPerson)]
pub fn without_person(query: &str) -> String {
    cli::without_person(query)
}

/// In a worker: does the work in a message, and gives the reply.
#[wasm_bindgen]
pub fn work(kind: &str, message: &[u8]) -> Result<Vec<u8>, JsError> {
    game::serve(kind, message).map_err(|cause| JsError::new(&cause))
}

/// Takes a worker's reply.
#[wasm_bindgen(js_name = workerReplied)]
pub fn worker_replied(worker: usize, reply: &[u8]) {
    background::receive(worker, Ok(reply));
}

/// Gives up a worker's order.
#[wasm_bindgen(js_name = workerFailed)]
pub fn worker_failed(worker: usize, cause: String) {
    background::receive(worker, Err(cause));
}
