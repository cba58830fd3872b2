//! Work that runs beside the game's loop, on workers that share no memory with it.
//!
//! Orders wait in one queue, and each worker takes the next as soon as it has replied. Nothing can wait for a reply.

use std::any::type_name;
use std::cell::{Cell, RefCell};
use std::io;
use std::rc::{Rc, Weak};

use flaneur_people::transfer::Channel;

use super::page;
use crate::platform::work::Work;

thread_local! {
    /// In the page.
    static POOL: RefCell<Pool> = RefCell::new(Pool::new());
    /// In a worker.
    static TO_PAGE: RefCell<Channel> = RefCell::new(Channel::of_worker());
}

/// The workers, and the page's own thread.
pub(crate) fn cores() -> usize {
    page::worker_count() + 1
}

/// A closure cannot be sent to a worker.
pub(crate) fn spawn(_: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// The result of `work` for each index below `count`, in order, from this thread alone.
pub(crate) fn on_every_core<T>(count: usize, work: impl Fn(usize) -> T) -> Vec<T> {
    (0..count).map(work).collect()
}

/// At most one piece of work, which the loop polls once a frame. If it is dropped before a worker takes it, none does.
pub struct Task<T>(Option<Rc<Progress<T>>>);

struct Progress<T> {
    has_begun: Cell<bool>,
    outcome: RefCell<Option<Result<T, String>>>,
}

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: 'static> Task<T> {
    pub(crate) fn of(work: impl Work<Output = T>) -> Self {
        Self::then(work, |output| output)
    }

    /// The same, with a last step that is taken on this thread.
    pub(crate) fn then<W: Work>(work: W, finish: impl Fn(W::Output) -> T + 'static) -> Self {
        let progress = Rc::new(Progress {
            has_begun: Cell::new(false),
            outcome: RefCell::new(None),
        });
        let order = Ordered {
            work,
            finish,
            progress: Rc::downgrade(&progress),
        };
        POOL.with_borrow_mut(|pool| {
            pool.queue.push(Box::new(order));
            pool.dispatch();
        });
        Self(Some(progress))
    }

    /// Whether there is neither work nor an outcome to take.
    pub(crate) fn is_idle(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.0
            .as_ref()
            .is_some_and(|progress| progress.has_begun.get())
    }

    /// The outcome, once, if the work has ended. It never waits.
    pub(crate) fn take(&mut self, _wait: bool) -> Option<Result<T, String>> {
        let outcome = self.0.as_ref()?.outcome.take()?;
        self.0 = None;
        Some(outcome)
    }
}

/// A task as the pool sees it, whatever its types.
trait Order {
    fn is_wanted(&self) -> bool;
    fn cache(&self) -> Option<usize>;
    fn send(&self, worker: usize, channel: &mut Channel) -> Result<(), String>;
    fn receive(&self, channel: &mut Channel, reply: &[u8]) -> Result<(), String>;
    fn fail(&self, cause: String);
}

struct Ordered<W, F, T> {
    work: W,
    finish: F,
    progress: Weak<Progress<T>>,
}

impl<W: Work, F: Fn(W::Output) -> T, T> Order for Ordered<W, F, T> {
    fn is_wanted(&self) -> bool {
        self.progress.strong_count() > 0
    }

    fn cache(&self) -> Option<usize> {
        self.work.cache()
    }

    fn send(&self, worker: usize, channel: &mut Channel) -> Result<(), String> {
        let message = channel
            .encode(&self.work)
            .map_err(|error| error.to_string())?;
        page::post_work(worker, type_name::<W>(), &message);
        if let Some(progress) = self.progress.upgrade() {
            progress.has_begun.set(true);
        }
        Ok(())
    }

    fn receive(&self, channel: &mut Channel, reply: &[u8]) -> Result<(), String> {
        let outcome: Result<W::Output, String> =
            channel.decode(reply).map_err(|error| error.to_string())?;
        if let Some(progress) = self.progress.upgrade() {
            progress.outcome.replace(Some(outcome.map(&self.finish)));
        }
        Ok(())
    }

    fn fail(&self, cause: String) {
        if let Some(progress) = self.progress.upgrade() {
            progress.has_begun.set(true);
            progress.outcome.replace(Some(Err(cause)));
        }
    }
}

#[derive(Default)]
struct Worker {
    channel: Channel,
    in_hand: Option<Box<dyn Order>>,
}

struct Pool {
    workers: Vec<Worker>,
    queue: Vec<Box<dyn Order>>,
}

impl Pool {
    fn new() -> Self {
        Self {
            workers: (0..page::worker_count())
                .map(|_| Worker::default())
                .collect(),
            queue: Vec::new(),
        }
    }

    /// Gives each idle worker the first order whose cache is not with another.
    fn dispatch(&mut self) {
        if self.workers.iter().all(|worker| worker.in_hand.is_some()) {
            return;
        }
        self.queue.retain(|order| order.is_wanted());
        for index in 0..self.workers.len() {
            let holder = |cache| {
                self.workers
                    .iter()
                    .position(|worker| worker.channel.has_sent(cache))
            };
            let mut holders = self
                .queue
                .iter()
                .map(|order| order.cache().and_then(holder));
            if self.workers[index].in_hand.is_none()
                && let Some(next) =
                    holders.position(|holder| holder.is_none_or(|holder| holder == index))
            {
                let Worker { channel, in_hand } = &mut self.workers[index];
                if let Err(cause) = in_hand.insert(self.queue.remove(next)).send(index, channel) {
                    self.replace(index, cause);
                }
            }
        }
    }

    /// Fails a worker's order. A panic or a lost message leaves it in no state to go on.
    fn replace(&mut self, index: usize, cause: String) {
        if let Some(order) = std::mem::take(&mut self.workers[index]).in_hand {
            order.fail(cause);
        }
        page::replace_worker(index);
    }
}

/// Takes a worker's reply, or why there is none.
pub(crate) fn receive(index: usize, reply: Result<&[u8], String>) {
    POOL.with_borrow_mut(|pool| {
        let Worker { channel, in_hand } = &mut pool.workers[index];
        let Some(order) = in_hand else { return };
        match reply.and_then(|reply| order.receive(channel, reply)) {
            Ok(()) => *in_hand = None,
            Err(cause) => pool.replace(index, cause),
        }
        pool.dispatch();
    });
}

/// In a worker: the reply to a message, if its `kind` is `W`.
pub(crate) fn serve<W: Work>(kind: &str, message: &[u8]) -> Option<Result<Vec<u8>, String>> {
    let reply = |channel: &mut Channel| {
        let outcome = channel.decode::<W>(message)?.run();
        channel.encode(&outcome)
    };
    (kind == type_name::<W>()).then(|| {
        TO_PAGE
            .with_borrow_mut(reply)
            .map_err(|error| error.to_string())
    })
}
