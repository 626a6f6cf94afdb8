//! What the portfolio asks of a strategy.

use crate::sokoban::solve::find::context::{Context, Finish};

pub trait Strategy<const N: usize> {
    /// Does a little more work.
    fn step(&mut self, context: &mut Context<N>) -> Result<(), Finish>;

    /// Does one turn's work.
    fn run_slice(&mut self, context: &mut Context<N>) -> Result<(), Finish> {
        let end = context.work + Context::<N>::SLICE;
        while context.work < end {
            context.work += 1;
            self.step(context)?;
        }
        Ok(())
    }

    /// Lets go of the current search, because the context's positions are about to be dropped.
    fn abandon(&mut self);

    fn bytes(&self) -> usize;
}
