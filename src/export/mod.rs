//! Worlds as files.

mod scenario;
pub(crate) mod seal;
