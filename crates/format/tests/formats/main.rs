//! Tests of the public API.

mod codes;
mod json;
mod limits;
mod moves;
mod round_trips;
mod support;
mod text;
mod tiles;
mod writers;
mod xml;
