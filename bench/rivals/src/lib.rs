//! Thin wrappers that give each rival its fastest API and buffers allocated once. The same two
//! types serve the native program and, through wasm-bindgen, JavaScript.

#[cfg(feature = "kem")]
mod kem;
mod product;

#[cfg(feature = "kem")]
pub use kem::Party;
pub use product::Product;
