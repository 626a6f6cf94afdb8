//! End-to-end tests: they run the binary as a user would.

mod check;
mod choose;
mod convert;
mod duplicates;
mod folders;
mod generate;
mod info;
mod jobs;
mod manual;
mod notations;
mod optimize;
mod output;
mod page;
mod play;
mod released;
mod render;
mod safety;
mod score;
mod share;
mod shuffle;
mod signals;
mod solve;
mod solve_tiles;
mod support;
mod tables;
mod verify;
