//! Sets of boxes that are proved dead, whatever else stands on the board.

use crate::sokoban::board::bits::Bits;

/// The most patterns tried for each generated move. The rest wait until a move is selected.
const MOST_AT_GENERATION: usize = 128;

#[derive(Clone, Copy)]
pub struct Pattern<const N: usize> {
    pub boxes: Bits<N>,
    /// Where the player must be.
    pub region: Bits<N>,
}

impl<const N: usize> Pattern<N> {
    #[inline]
    fn matches(&self, boxes: Bits<N>, player: usize) -> bool {
        self.boxes.is_subset(boxes) && self.region.contains(player)
    }
}

/// Pattern numbers, with the signatures of their boxes side by side for a quick scan.
#[derive(Clone, Default)]
struct Bucket {
    signatures: Vec<u64>,
    patterns: Vec<u32>,
}

pub struct Patterns<const N: usize> {
    all: Vec<Pattern<N>>,
    /// By square: the first patterns found that have a box there.
    through: Vec<Bucket>,
    /// By square: the patterns whose first box is there.
    starting: Vec<Bucket>,
}

impl<const N: usize> Patterns<N> {
    pub fn new() -> Self {
        Self {
            all: Vec::new(),
            through: Vec::new(),
            starting: Vec::new(),
        }
    }

    pub fn all(&self) -> &[Pattern<N>] {
        &self.all
    }

    pub fn add(&mut self, boxes: Bits<N>, region: Bits<N>) {
        self.through.resize(Bits::<N>::CAPACITY, Bucket::default());
        self.starting.resize(Bits::<N>::CAPACITY, Bucket::default());
        let add_to = |bucket: &mut Bucket| {
            bucket.signatures.push(boxes.signature());
            bucket.patterns.push(self.all.len() as u32);
        };
        for (index, square) in boxes.iter().enumerate() {
            if index == 0 {
                add_to(&mut self.starting[square]);
            }
            if self.through[square].patterns.len() < MOST_AT_GENERATION {
                add_to(&mut self.through[square]);
            }
        }
        self.all.push(Pattern { boxes, region });
    }

    /// Whether the box just moved to `square` completes a pattern. It may miss some.
    #[inline]
    pub fn match_at(&self, boxes: &Bits<N>, square: usize, player: usize) -> bool {
        self.through
            .get(square)
            .is_some_and(|bucket| self.scan(bucket, boxes, player))
    }

    pub fn match_anywhere(&self, boxes: &Bits<N>, player: usize) -> bool {
        boxes
            .iter()
            .filter_map(|square| self.starting.get(square))
            .any(|bucket| self.scan(bucket, boxes, player))
    }

    /// The boxes of the smallest pattern that the position has.
    pub fn smallest_match(&self, boxes: Bits<N>, player: usize) -> Option<Bits<N>> {
        let matching = self
            .all
            .iter()
            .filter(|pattern| pattern.matches(boxes, player));
        matching.map(|pattern| pattern.boxes).min_by_key(Bits::len)
    }

    #[inline]
    fn scan(&self, bucket: &Bucket, boxes: &Bits<N>, player: usize) -> bool {
        let absent = !boxes.signature();
        bucket
            .signatures
            .iter()
            .zip(&bucket.patterns)
            .any(|(signature, &index)| {
                signature & absent == 0 && self.all[index as usize].matches(*boxes, player)
            })
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.all[..])
    }
}
