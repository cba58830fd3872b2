//! Work that is described by plain data, so that a browser can send it to a worker.

/// What can cross to a worker or back. On the desktop that is anything that a thread can be given.
#[cfg(not(web))]
pub trait Message: Send + 'static {}
#[cfg(not(web))]
impl<T: Send + 'static> Message for T {}

/// What can cross to a worker or back.
#[cfg(web)]
pub trait Message: serde::Serialize + serde::de::DeserializeOwned + 'static {}
#[cfg(web)]
impl<T: serde::Serialize + serde::de::DeserializeOwned + 'static> Message for T {}

/// Something too slow for a frame. A browser's workers do only the kinds that `game::play::serve` lists.
pub trait Work: Message {
    type Output: Message;

    fn run(self) -> Result<Self::Output, String>;

    /// The address of a shared cache that it uses. All work with one cache goes to one worker.
    #[cfg(web)]
    fn cache(&self) -> Option<usize> {
        None
    }
}
