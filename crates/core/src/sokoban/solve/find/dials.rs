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
        AimedPatience = 55000,
        /// The odds that it ranks by regions before boxes off the aim.
        AimedRegionsFirst = 300,
        /// The odds that each distance is a cell.
        AimedDistanceCells = 45,
        AimedToll = 160,
        AimedLeaving = 60,
        AimedEntering = 22,
        AimedRegions = 150,
        AimedOff = 70,
        AimedDistance = 27,
    }
    Packing {
        /// The work without a better position before the planner ends.
        PlannerPatience = 45000,
        /// The odds of each `Exit`.
        PlannerSink = 60,
        PlannerMajority = 130,
        PlannerAnywhere = 200,
        /// The odds that bases are used up.
        PlannerUsesUp = 30,
        /// The odds of each `Randomness`.
        PlannerNoChance = 250,
        PlannerTiesChance = 400,
        PlannerAllChance = 100,
        PlannerGreedy = 60,
        /// The work without a better position before the search along a plan ends.
        PackingPatience = 90000,
        /// The odds that it sees to boxes out of plan before all else.
        PackingEvacuates = 180,
        /// The odds that it counts the boxes that have not set out.
        PackingCountsUnmoved = 100,
        /// The odds that it draws boxes to the targets, instead of keeping them away.
        PackingDraws = 90,
        /// The odds that each position competes in its own cell.
        PackingOwnCells = 25,
        PackingToll = 120,
        PackingLeaving = 110,
        PackingEntering = 22,
        PackingUnpacked = 90,
        PackingOutOfPlan = 280,
        PackingRegions = 80,
        PackingLoops = 20,
        PackingUnmoved = 26,
        PackingNear = 3,
        PackingFar = 4,
    }
    Descent {
        /// The work without a better position before the search for the player's last region ends.
        DescentOpeningPatience = 3000,
        /// The work without a lower minimum before a walk ends, for every 20 boxes.
        DescentPatience = 100000,
        /// The odds of 5 boxes in the smaller window instead of 4.
        DescentMoreBoxes = 110,
        /// The odds of a margin of 3 instead of 2.
        DescentWiderMargin = 90,
        /// The odds that the ends try to meet within the larger window.
        DescentMeets = 110,
        /// The work of a search in the smaller window.
        DescentBudget = 380,
        /// How many local minima raise the surcharges before one undoes moves.
        DescentRaises = 4,
        /// How far round a square moves are undone, at first.
        DescentRadius = 3,
        /// The weights of the parts of `Cost`.
        DescentRegion = 160,
        DescentWayRound = 24,
        DescentMovableBox = 36,
        DescentTouchedBox = 32,
        DescentPush = 12,
        DescentStrayBox = 24,
        DescentPlayersApart = 64,
        DescentSurcharge = 32,
    }
    Direct {
        DirectToll = 150,
        DirectLeaving = 70,
        DirectEntering = 26,
        DirectRegions = 180,
        DirectOff = 100,
        DirectDistance = 28,
    }
    All {
        /// Each strategy's share of the work, on a level of the kind that its name ends in.
        ShareOfPackingFar = 360,
        ShareOfPackingNear = 80,
        ShareOfReversePackingFar = 45,
        ShareOfReversePackingNear = 18,
        ShareOfBidirectional = 400,
        ShareOfDescentCrowded = 110,
        ShareOfDescentOtherwise = 30,
        ShareOfDirectSmall = 18,
        ShareOfDirectLarge = 8,
        /// By up to this percentage, the prices of one attempt differ from their dials.
        Spread = 45,
        /// The turns of the best position's cell for each of another.
        TurnsOfBest = 4,
        /// How many of a position's moves are kept at first. Few positions ever need the rest.
        FirstBatch = 16,
        /// The best position is searched for a deadlock once it has stood for this much work, and
        /// again whenever that has grown fourfold.
        FirstDeepTest = 12000,
        /// The least number of boxes in a focus.
        FocusBoxes = 11,
        /// Where the player has little room, a focus may have this many boxes divided by that room.
        FocusRoom = 350,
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
