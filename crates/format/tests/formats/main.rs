//! Tests of the public API.

mod codes;
mod json;
mod legends;
mod limits;
mod losses;
mod misreads;
mod model;
mod moves;
mod prompts;
mod round_trips;
mod support;
mod text;
mod tiles;
mod writers;
mod xml;
