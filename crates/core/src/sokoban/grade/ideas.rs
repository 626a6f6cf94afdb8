//! The ideas that a solution can use. Each is a kind of push, so a search can ban it.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::Direction;

/// Something that a player may have to think of. It displays and parses as its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Idea {
    /// One box is pushed in two directions.
    Turn,
    /// A box is pushed to a square that is more pushes from its nearest goal, for a lone box and a
    /// player who can jump.
    Away,
    /// A box is pushed from a goal onto a square that is none.
    OffGoal,
    /// A box is pushed onto the square that it last came from.
    Back,
    /// A box is pushed, then another, and later the first again.
    Park,
    /// A box that starts on a goal is pushed.
    Dislodge,
    /// One box is left for another, and taken up again, twice.
    Juggle,
}

/// A push, as far as ideas depend on it.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub direction: Direction,
    /// The pushes to the nearest goal from the box's old square, and from its new one.
    pub to_goal: [u16; 2],
    /// The push before it moved the same box.
    pub goes_on: bool,
}

/// What a ban keeps in mind of one box: 0 at the start, and always under [`MEMORIES`].
pub(super) type Memory = u8;
pub(super) const MEMORIES: usize = 5;

impl Idea {
    /// Every idea, in the order in which a course teaches them.
    pub const ALL: &[Self] = &[
        Self::Turn,
        Self::Away,
        Self::OffGoal,
        Self::Back,
        Self::Park,
        Self::Dislodge,
        Self::Juggle,
    ];

    /// The name in JSON and in options, such as `off-goal`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Turn => "turn",
            Self::Away => "away",
            Self::OffGoal => "off-goal",
            Self::Back => "back",
            Self::Park => "park",
            Self::Dislodge => "dislodge",
            Self::Juggle => "juggle",
        }
    }

    /// What the player does, in plain words that can follow "You have to".
    pub const fn description(self) -> &'static str {
        match self {
            Self::Turn => "push one box in two directions",
            Self::Away => "push a box away from its nearest goal",
            Self::OffGoal => "push a box off a goal",
            Self::Back => "push a box back to where it just was",
            Self::Park => "leave a box and come back to it",
            Self::Dislodge => "move a box that starts on a goal",
            Self::Juggle => "come back to the same box twice",
        }
    }

    /// The fewest boxes of a level that needs it.
    pub(crate) const fn least_boxes(self) -> usize {
        match self {
            Self::Turn | Self::Away | Self::Back => 1,
            Self::OffGoal | Self::Park | Self::Dislodge | Self::Juggle => 2,
        }
    }

    /// How often a box may be taken up without this idea, if that is limited.
    pub(super) const fn most_goes(self) -> Option<Memory> {
        match self {
            Self::Park => Some(1),
            Self::Juggle => Some(2),
            _ => None,
        }
    }

    /// What is remembered of a box after `push`, or `None` if that uses this idea.
    #[inline]
    pub(super) fn ban(self, memory: Memory, push: Push) -> Option<Memory> {
        let [before, after] = push.to_goal;
        let way = |direction: Direction| 1 + direction as Memory;
        let (is_used, memory) = match self {
            Self::Turn => (
                memory != 0 && memory != way(push.direction),
                way(push.direction),
            ),
            Self::Away => (after > before, 0),
            Self::OffGoal => (before == 0 && after > 0, 0),
            Self::Back => (
                memory == way(push.direction.opposite()),
                way(push.direction),
            ),
            Self::Dislodge => (memory == 0 && before == 0, 1),
            Self::Park | Self::Juggle => {
                let goes = memory + Memory::from(!push.goes_on);
                (Some(goes) > self.most_goes(), goes)
            }
        };
        (!is_used).then_some(memory)
    }
}

impl fmt::Display for Idea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes a name in either case, and with `_` for `-`.
impl FromStr for Idea {
    type Err = UnknownIdea;

    fn from_str(text: &str) -> Result<Self, UnknownIdea> {
        let name = text.trim().to_ascii_lowercase().replace('_', "-");
        let known = Self::ALL.iter().find(|idea| idea.name() == name);
        known.copied().ok_or_else(|| UnknownIdea(text.to_owned()))
    }
}

/// A name that no [`Idea`] has. It displays with those that there are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no idea {0:?}; the ideas are {all}", all = Ideas::ALL)]
pub struct UnknownIdea(String);

/// A set of ideas. It displays and parses as `away,park` or `none`, and serializes as a list of names.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Ideas(u8);

impl Ideas {
    /// No idea.
    pub const NONE: Self = Self(0);
    /// Every idea.
    pub const ALL: Self = Self((1 << Idea::ALL.len()) - 1);

    /// Its ideas, in the order of [`Idea::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Idea> {
        (Idea::ALL.iter().copied()).filter(move |&idea| self.contains(idea))
    }

    /// Whether `idea` is one of them.
    pub const fn contains(self, idea: Idea) -> bool {
        self.0 >> idea as u8 & 1 != 0
    }

    /// How many there are.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These and `idea`.
    #[must_use]
    pub const fn with(self, idea: Idea) -> Self {
        Self(self.0 | 1 << idea as u8)
    }

    /// Those that are not among the `others`.
    #[must_use]
    pub const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Those that a solution uses. Each of its `pushes` is the old square of a box, its new one and
    /// the way there; `to_goal` gives the pushes from a square to its nearest goal.
    pub(in crate::sokoban) fn used_by(
        pushes: impl Iterator<Item = (usize, usize, Direction)>,
        to_goal: impl Fn(usize) -> u16,
    ) -> Self {
        let (mut used, mut last) = (Self::NONE, None);
        // Each box that has moved: its square, and what each ban keeps in mind of it.
        let mut moved = Vec::new();
        for (from, to, direction) in pushes {
            let known = moved.iter().position(|&(square, _)| square == from);
            let mut memories = known.map_or([0; Idea::ALL.len()], |at| moved.swap_remove(at).1);
            let push = Push {
                direction,
                to_goal: [from, to].map(&to_goal),
                goes_on: last.replace(to) == Some(from),
            };
            for (&idea, memory) in Idea::ALL.iter().zip(&mut memories) {
                match idea.ban(*memory, push) {
                    Some(next) => *memory = next,
                    None => used = used.with(idea),
                }
            }
            moved.push((to, memories));
        }
        used
    }
}

impl FromIterator<Idea> for Ideas {
    fn from_iter<I: IntoIterator<Item = Idea>>(ideas: I) -> Self {
        ideas.into_iter().fold(Self::NONE, Self::with)
    }
}

impl FromStr for Ideas {
    type Err = UnknownIdea;

    fn from_str(text: &str) -> Result<Self, UnknownIdea> {
        match text.trim().eq_ignore_ascii_case("none") {
            true => Ok(Self::NONE),
            false => text.split(',').map(str::parse).collect(),
        }
    }
}

impl fmt::Display for Ideas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_empty() {
            true => f.pad("none"),
            false => f.pad(&Vec::from_iter(self.iter().map(Idea::name)).join(",")),
        }
    }
}

impl fmt::Debug for Ideas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Serialize for Ideas {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Idea::name))
    }
}
