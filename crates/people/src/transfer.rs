//! Sends values between two copies of the program that share no memory, as a browser's page and its workers do.
//!
//! A field that is marked [`Shared`] crosses a [`Channel`] once, and is afterwards named by its address. The far end keeps a
//! twin of it until the original is dropped, so a picture that everyone wears is one `Arc` on both sides, and a twin's own
//! caches last from one message to the next.
//!
//! A model crosses with all that drawing needs, and without what only an export does.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::marker::PhantomData;
use std::sync::{Arc, Weak};

use bytemuck::Pod;
use image::RgbaImage;
use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_with::de::DeserializeAsWrap;
use serde_with::ser::SerializeAsWrap;
pub use serde_with::{As, Same};
use serde_with::{DeserializeAs, SerializeAs};

type Object = dyn Any + Send + Sync;

/// One end of a channel. Every message must be decoded, and in order. After an error the channel is of no more use.
#[derive(Default)]
pub struct Channel {
    /// Whether the far end may keep one twin for equal objects, whichever channels they come by.
    merges_equals: bool,
    /// By address. A `Weak` keeps its address from being reused.
    sent: HashMap<usize, Weak<Object>>,
    twins: HashMap<usize, Arc<Object>>,
    /// How many shared fields have been written, ever.
    mentions: u64,
}

thread_local! {
    /// The channel that is encoding or decoding, since serde passes no context.
    static CURRENT: RefCell<Channel> = RefCell::default();
    /// Twins that may be merged, by a hash of their bytes.
    static BY_DIGEST: RefCell<HashMap<u64, Weak<Object>>> = RefCell::default();
}

impl Channel {
    /// A worker's end. What it shares never changes, so the page keeps one copy of a picture that several workers have made.
    pub fn of_worker() -> Self {
        Self {
            merges_equals: true,
            ..Self::default()
        }
    }

    /// Whether the far end has a twin of the object at this address.
    pub fn has_sent(&self, address: usize) -> bool {
        self.sent.contains_key(&address)
    }

    /// A message, which also names the objects that have been dropped since the last.
    pub fn encode(&mut self, value: &impl Serialize) -> postcard::Result<Vec<u8>> {
        let dropped = self.sent.extract_if(|_, object| object.strong_count() == 0);
        let dropped: Vec<usize> = dropped.map(|(address, _)| address).collect();
        self.in_use(|| postcard::to_stdvec(&(dropped, value)))
    }

    /// The value in the far end's next message.
    pub fn decode<T: DeserializeOwned>(&mut self, message: &[u8]) -> postcard::Result<T> {
        let (dropped, value): (Vec<usize>, _) = postcard::take_from_bytes(message)?;
        for address in dropped {
            self.twins.remove(&address);
        }
        BY_DIGEST.with_borrow_mut(|twins| twins.retain(|_, twin| twin.strong_count() > 0));
        self.in_use(|| postcard::from_bytes(value))
    }

    fn in_use<T>(&mut self, work: impl FnOnce() -> T) -> T {
        CURRENT.set(std::mem::take(self));
        let outcome = work();
        *self = CURRENT.take();
        outcome
    }
}

/// A shared field as it crosses.
#[derive(Serialize, Deserialize)]
struct Mention<'a> {
    address: usize,
    /// Only the first time.
    #[serde(borrow, with = "As::<Option<serde_with::Bytes>>")]
    bytes: Option<&'a [u8]>,
    digest: Option<u64>,
}

/// For an `Arc` that crosses once. `Inner` is for what it holds.
pub struct Shared<Inner = Same>(PhantomData<Inner>);

impl<T: Any + Send + Sync, Inner: SerializeAs<T>> SerializeAs<Arc<T>> for Shared<Inner> {
    fn serialize_as<S: Serializer>(object: &Arc<T>, serializer: S) -> Result<S::Ok, S::Error> {
        let address = Arc::as_ptr(object).addr();
        let (is_new, mentions) = CURRENT.with_borrow_mut(|channel| {
            channel.mentions += 1;
            let known = channel.sent.insert(address, Arc::<T>::downgrade(object));
            (known.is_none(), channel.mentions)
        });
        let encode = || postcard::to_stdvec(&SerializeAsWrap::<T, Inner>::new(object));
        let bytes = is_new.then(encode).transpose().map_err(S::Error::custom)?;
        // Bytes that name other objects mean something else on another channel.
        let may_merge =
            CURRENT.with_borrow(|channel| channel.merges_equals && channel.mentions == mentions);
        let digest = bytes.as_ref().filter(|_| may_merge).map(|bytes| {
            let mut hasher = DefaultHasher::new();
            hasher.write(bytes);
            hasher.finish()
        });
        Mention {
            address,
            bytes: bytes.as_deref(),
            digest,
        }
        .serialize(serializer)
    }
}

impl<'de, T: Any + Send + Sync, Inner: DeserializeAs<'de, T>> DeserializeAs<'de, Arc<T>>
    for Shared<Inner>
{
    fn deserialize_as<D: Deserializer<'de>>(deserializer: D) -> Result<Arc<T>, D::Error> {
        let Mention {
            address,
            bytes,
            digest,
        } = Mention::deserialize(deserializer)?;
        let typed = |twin: Option<Arc<Object>>| twin?.downcast::<T>().ok();
        let Some(bytes) = bytes else {
            let twin = CURRENT.with_borrow(|channel| channel.twins.get(&address).cloned());
            return typed(twin).ok_or_else(|| D::Error::custom("a message was lost"));
        };
        let equal =
            digest.and_then(|digest| BY_DIGEST.with_borrow(|twins| twins.get(&digest)?.upgrade()));
        let twin = match typed(equal) {
            Some(equal) => equal,
            None => {
                let object: DeserializeAsWrap<T, Inner> =
                    postcard::from_bytes(bytes).map_err(D::Error::custom)?;
                Arc::new(object.into_inner())
            }
        };
        if let Some(digest) = digest {
            BY_DIGEST.with_borrow_mut(|twins| twins.insert(digest, Arc::<T>::downgrade(&twin)));
        }
        CURRENT.with_borrow_mut(|channel| channel.twins.insert(address, Arc::<T>::clone(&twin)));
        Ok(twin)
    }
}

/// For a `Vec` of plain data, which crosses as its bytes.
pub struct Plain;

impl<T: Pod> SerializeAs<Vec<T>> for Plain {
    fn serialize_as<S: Serializer>(list: &Vec<T>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(list))
    }
}

impl<'de, T: Pod> DeserializeAs<'de, Vec<T>> for Plain {
    fn deserialize_as<D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(bytemuck::pod_collect_to_vec)
    }
}

/// For an image.
pub struct Picture;

impl SerializeAs<RgbaImage> for Picture {
    fn serialize_as<S: Serializer>(picture: &RgbaImage, serializer: S) -> Result<S::Ok, S::Error> {
        let texels = SerializeAsWrap::<_, Plain>::new(picture.as_raw());
        (picture.dimensions(), texels).serialize(serializer)
    }
}

impl<'de> DeserializeAs<'de, RgbaImage> for Picture {
    fn deserialize_as<D: Deserializer<'de>>(deserializer: D) -> Result<RgbaImage, D::Error> {
        let ((width, height), texels): (_, &[u8]) = Deserialize::deserialize(deserializer)?;
        RgbaImage::from_raw(width, height, texels.into())
            .ok_or_else(|| D::Error::custom("a picture is cut short"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Coat(#[serde(with = "As::<Shared<Picture>>")] Arc<RgbaImage>);

    fn coat(shade: u8) -> Coat {
        Coat(RgbaImage::from_pixel(32, 16, [shade; 4].into()).into())
    }

    #[test]
    fn a_picture_crosses_once_and_its_twin_goes_when_it_does() {
        let (mut near, mut far) = (Channel::default(), Channel::default());
        let original = coat(7);
        let messages = [(); 2].map(|()| near.encode(&original).unwrap());
        assert!(messages[0].len() > 32 * 16 * 4 && messages[1].len() < 16);
        let [first, second] = messages.map(|message| far.decode::<Coat>(&message).unwrap());
        assert!(first.0 == original.0 && Arc::ptr_eq(&first.0, &second.0));

        let twin = Arc::downgrade(&first.0);
        drop((original, first, second));
        assert!(twin.upgrade().is_some());
        let next: Coat = far.decode(&near.encode(&coat(9)).unwrap()).unwrap();
        assert!(next.0 == coat(9).0 && twin.upgrade().is_none());
    }

    #[test]
    fn only_equal_pictures_from_workers_are_merged() {
        let cross = |mut near: Channel, shade| {
            let message = near.encode(&coat(shade)).unwrap();
            Channel::default().decode::<Coat>(&message).unwrap().0
        };
        let first = cross(Channel::of_worker(), 1);
        assert!(Arc::ptr_eq(&first, &cross(Channel::of_worker(), 1)));
        assert!(!Arc::ptr_eq(&first, &cross(Channel::of_worker(), 2)));
        assert!(!Arc::ptr_eq(&first, &cross(Channel::default(), 1)));
    }
}
