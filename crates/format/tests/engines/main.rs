//! Tests of the formats that other programs have.

mod array;
mod containers;
mod damage;
mod pddl;
mod puzzlescript;
mod round_trips;
mod support;
mod tiled;
