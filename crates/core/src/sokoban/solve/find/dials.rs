//! The numbers that steer the search. None can make an answer wrong.
//!
//! The example `fit_solver` races them and rewrites their values here. A *price* is what a move
//! costs for each unit of a feature. *Odds* are against 100, unless they are one of several.

macro_rules! dials {
    ($($group:ident { $($(#[$doc:meta])* $name:ident = $value:literal,)* })*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Dial {
            $($($(#[$doc])* $name,)*)*
        }

        const COUNT: usize = [$($($value,)*)*].len();
        pub const FITTED: [u32; COUNT] = [$($($value,)*)*];

        /// The dials that are raced together, by the name of the strategy that they steer.
        #[cfg(feature = "fit")]
        pub const GROUPS: &[(&str, &[Dial])] = &[$((stringify!($group), &[$(Dial::$name,)*]),)*];
    };
}

dials! {
    Bidirectional {
        /// The work without a better position before the opening search ends.
        OpeningPatience = 12000,
        /// The odds that it pulls.
        OpeningPulls = 200,
        /// The odds that it seeks boxes that can move, instead of ways round.
        OpeningByMobility = 30,
        OpeningToll = 70,
        OpeningLeaving = 45,
        OpeningEntering = 40,
        OpeningRegions = 400,
        OpeningLoops = 115,
        OpeningStuck = 55,
        OpeningDistance = 14,
        /// The work without a better position before an aimed search ends.
        AimedPatience = 90000,
        /// The odds that it goes on from a foothold.
        AimedFromFoothold = 100,
        /// The odds that it ranks by confinement before all else.
        AimedConfinementFirst = 100,
        /// The odds that it ranks by regions and ways round before boxes off the aim.
        AimedLoopsFirst = 55,
        /// The odds that it otherwise ranks by regions before boxes off the aim.
        AimedRegionsFirst = 300,
        AimedToll = 160,
        AimedLeaving = 80,
        AimedEntering = 30,
        AimedConfinement = 5,
        AimedRegions = 80,
        AimedOff = 70,
        AimedDistance = 27,
    }
    Packing {
        /// The work without a better position before the planner ends.
        PlannerPatience = 45950,
        /// The odds of each `Exit`.
        PlannerSink = 44,
        PlannerMajority = 114,
        PlannerAnywhere = 162,
        /// The odds that bases are used up.
        PlannerUsesUp = 30,
        /// The odds of each `Randomness`.
        PlannerNoChance = 348,
        PlannerTiesChance = 396,
        PlannerAllChance = 99,
        PlannerGreedy = 62,
        /// The work without a better position before the search along a plan ends.
        PackingPatience = 80000,
        /// The odds that it sees to boxes out of plan before all else.
        PackingEvacuates = 158,
        /// The odds that it counts the boxes that have not set out.
        PackingCountsUnmoved = 79,
        /// The odds that it draws boxes to the targets, instead of keeping them away.
        PackingDraws = 83,
        /// The odds that each position competes in its own cell.
        PackingOwnCells = 23,
        PackingToll = 130,
        PackingLeaving = 118,
        PackingEntering = 33,
        PackingUnpacked = 100,
        PackingOutOfPlan = 282,
        PackingRegions = 77,
        PackingLoops = 16,
        PackingUnmoved = 25,
        PackingNear = 3,
        PackingFar = 5,
    }
    Descent {
        /// The work without a better position before the search for the player's last region ends.
        DescentOpeningPatience = 2637,
        /// The work without a lower minimum before a walk ends, for every 20 boxes.
        DescentPatience = 78373,
        /// The odds of 5 boxes in the smaller window instead of 4.
        DescentMoreBoxes = 118,
        /// The odds of a margin of 3 instead of 2.
        DescentWiderMargin = 77,
        /// The odds that the ends try to meet within the larger window.
        DescentMeets = 108,
        /// The work of a search in the smaller window.
        DescentBudget = 340,
        /// How many local minima raise the surcharges before one undoes moves.
        DescentRaises = 3,
        /// How far round a square moves are undone, at first.
        DescentRadius = 3,
        /// The weights of the parts of `Cost`.
        DescentRegion = 162,
        DescentWayRound = 27,
        DescentMovableBox = 29,
        DescentTouchedBox = 30,
        DescentPush = 12,
        DescentStrayBox = 30,
        DescentPlayersApart = 57,
        DescentSurcharge = 45,
    }
    Direct {
        DirectToll = 214,
        DirectLeaving = 89,
        DirectEntering = 29,
        DirectRegions = 168,
        DirectOff = 142,
        DirectDistance = 26,
    }
    All {
        /// Each strategy's share of the work, on a level of the kind that its name ends in.
        ShareOfPackingFar = 395,
        ShareOfPackingNear = 82,
        ShareOfReversePackingFar = 55,
        ShareOfReversePackingNear = 18,
        ShareOfBidirectional = 507,
        ShareOfDescentCrowded = 100,
        ShareOfDescentOtherwise = 22,
        ShareOfDirectSmall = 14,
        ShareOfDirectLarge = 8,
        /// By up to this percentage, the prices of one attempt differ from their dials.
        Spread = 46,
        /// The turns of the best position's cell for each of another.
        TurnsOfBest = 3,
        /// The percentage of the policy's doubt about a position that each of its moves pays toll on.
        Doubt = 150,
        /// The price of any move from a position that has no `Novelty`.
        Stale = 80,
        /// How many of a position's moves are kept at first. Few positions ever need the rest.
        FirstBatch = 18,
        /// The best position is searched for a deadlock once it has stood for this much work, and
        /// again whenever that has grown fourfold.
        FirstDeepTest = 12831,
        /// The least number of boxes in a focus.
        FocusBoxes = 7,
        /// Where the player has little room, a focus may have this many boxes divided by that room.
        FocusRoom = 220,
    }
}

#[cfg(feature = "fit")]
thread_local! {
    /// What this thread's searches use, so that each thread can race other values.
    pub static TURNED: std::cell::RefCell<[u32; COUNT]> = const { std::cell::RefCell::new(FITTED) };
}

impl Dial {
    #[inline]
    pub fn get(self) -> u32 {
        #[cfg(feature = "fit")]
        return TURNED.with_borrow(|values| values[self as usize]);
        #[cfg(not(feature = "fit"))]
        FITTED[self as usize]
    }
}
