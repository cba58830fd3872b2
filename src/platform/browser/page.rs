//! What the game asks of the page. `web/game/host.ts` has the same functions, and says what each does.

use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(raw_module = "flaneur-host")]
extern "C" {
    pub fn canvas() -> HtmlCanvasElement;
    #[wasm_bindgen(js_name = takeContextLoss)]
    pub fn take_context_loss() -> bool;
    pub fn site() -> String;
    pub fn random() -> u64;
    pub fn report(level: &str, message: &str);
    pub fn reveal();
    pub fn end(error: Option<String>);
    pub fn panicked(message: &str);

    #[wasm_bindgen(js_name = fileSize)]
    pub fn file_size(path: &str) -> Option<usize>;
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(path: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(path: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = removeFile)]
    pub fn remove_file(path: &str);
    #[wasm_bindgen(js_name = filesUnder)]
    pub fn files_under(folder: &str) -> Vec<String>;
    pub fn download(path: &str) -> String;
    #[wasm_bindgen(js_name = chooseFiles)]
    pub fn choose_files();
    #[wasm_bindgen(js_name = takeDropped)]
    pub fn take_dropped() -> Option<String>;

    #[wasm_bindgen(js_name = workerCount)]
    pub fn worker_count() -> usize;
    #[wasm_bindgen(js_name = postWork)]
    pub fn post_work(worker: usize, kind: &str, message: &[u8]);
    #[wasm_bindgen(js_name = replaceWorker)]
    pub fn replace_worker(worker: usize);

    pub fn copy(text: &str);
    #[wasm_bindgen(js_name = askToPaste)]
    pub fn ask_to_paste();
    #[wasm_bindgen(js_name = takePasted)]
    pub fn take_pasted() -> Option<String>;
    #[wasm_bindgen(js_name = maySound)]
    pub fn may_sound() -> bool;
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(is_full: bool);
    #[wasm_bindgen(js_name = takeFullScreenExit)]
    pub fn take_full_screen_exit() -> bool;
    pub fn rumble(strength: f32, seconds: f32);
}
