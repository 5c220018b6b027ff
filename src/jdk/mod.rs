//! The binding to an installed JDK.

pub mod image;
pub mod locate;
pub mod memory;

pub use image::Image;
pub use locate::Jdk;
pub mod zlib;
