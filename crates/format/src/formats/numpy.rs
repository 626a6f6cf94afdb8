//! Reading the arrays that NumPy saves, alone as `.npy` or zipped as `.npz`, into trees of values.

use std::collections::VecDeque;
use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use super::array::tree_in_string;
use super::spec::{self, Found, Reading};
use crate::error::Cause;
use crate::syntax::scanner::{Input, MAX_HELD};
use crate::tree::{self, Finds, Standing, Value};
use crate::{Map, Part};

/// What the two kinds of file open with.
pub(crate) const MAGICS: [&[u8]; 2] = [b"\x93NUMPY", b"PK\x03\x04"];

/// The most numbers that may be one board: two planes of the largest.
const MAX_NUMBERS: usize = 2 * Map::MAX_SIDE * Map::MAX_SIDE;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("this NumPy array is damaged, or cut short")]
    Damaged,
    #[error("an array of {0:.20} cannot be read; save whole numbers, as astype(\"uint8\") gives")]
    Type(String),
    #[error("an array of the shape {0:?} holds no boards")]
    Shape(Vec<usize>),
    #[error("the arrays of an archive are limited to 64 MiB together")]
    TooLong,
}

impl From<Fault> for Cause {
    fn from(fault: Fault) -> Self {
        Self::other(fault)
    }
}

struct Array {
    bytes: Vec<u8>,
    /// Where the numbers start.
    start: usize,
    /// Each axis's length, and how many bytes a step along it is.
    axes: Vec<(usize, usize)>,
    /// `u`, `i`, `f` or `b`, as NumPy has them.
    kind: u8,
    size: usize,
    is_big_endian: bool,
}

#[derive(Default)]
pub(crate) struct Parser {
    /// Those that are left, once the input is open.
    arrays: Option<VecDeque<Array>>,
    /// How far the first axis of the first is read.
    index: usize,
    finds: Finds,
}

impl spec::Parser for Parser {
    fn next(&mut self, input: &mut Input<'_>, cx: &mut Reading) -> Option<Found> {
        let arrays = match &mut self.arrays {
            Some(arrays) => arrays,
            None => match open(input.take_bytes()?, cx) {
                Ok(arrays) => self.arrays.insert(arrays),
                Err(cause) => return Some(Found::Failure(input.locate(cause.at(0)))),
            },
        };
        while self.finds.is_empty() {
            let array = arrays.front()?;
            let (value, count) = array.part(self.index);
            self.index = (self.index + 1) % count;
            arrays.pop_front_if(|_| self.index == 0);
            let tree = Value::group(vec![value], 0..0);
            self.finds.add(&tree, Standing::Bare, cx);
        }
        self.finds.next(input, cx)
    }
}

/// The array in `bytes`, or those of an archive that start with a board.
fn open(bytes: Vec<u8>, cx: &mut Reading) -> Result<VecDeque<Array>, Cause> {
    if bytes.starts_with(MAGICS[0]) {
        return Ok([Array::new(bytes)?].into());
    }
    let archive = ZipArchive::from_slice(&bytes).map_err(|_| Cause::Binary)?;
    let (mut entries, mut arrays, mut room) = (archive.entries(), VecDeque::new(), MAX_HELD);
    while let Some(entry) = entries.next_entry().map_err(|_| Cause::Binary)? {
        let name = entry.file_path();
        if !name.as_ref().ends_with(b".npy") {
            return Err(Cause::Binary);
        }
        let stored = archive.get_entry(entry.wayfinder());
        let stored = stored.map_err(|_| Fault::Damaged)?;
        let unpacked: Box<dyn Read> = match entry.compression_method() {
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(stored.data())),
            _ => Box::new(stored.data()),
        };
        let (mut bytes, checked) = (Vec::new(), stored.verifying_reader(unpacked));
        let read = checked.take(room as u64 + 1).read_to_end(&mut bytes);
        let length = read.map_err(|_| Fault::Damaged)?;
        room = room.checked_sub(length).ok_or(Fault::TooLong)?;
        let has_level = |array: &Array| tree::has_level(&array.part(0).0, cx.legend.as_ref());
        match Array::new(bytes).ok().filter(has_level) {
            Some(array) => arrays.push_back(array),
            None => cx.losses.add(Part::OtherText, 1),
        }
    }
    Ok(arrays)
}

impl Array {
    fn new(bytes: Vec<u8>) -> Result<Self, Fault> {
        let (header, start) = header(&bytes).ok_or(Fault::Damaged)?;
        let field = |name| {
            let mut fields = header.items().iter().flat_map(Value::items);
            fields
                .find(|field| field.name() == name)
                .ok_or(Fault::Damaged)
        };
        let descr = field("descr")?.string().unwrap_or("records");
        let (is_big_endian, kind, size) = match *descr.as_bytes() {
            [
                order,
                kind @ (b'u' | b'i' | b'b'),
                size @ (b'1' | b'2' | b'4' | b'8'),
            ]
            | [order, kind @ b'f', size @ (b'4' | b'8')] => {
                (order == b'>', kind, usize::from(size - b'0'))
            }
            _ => return Err(Fault::Type(descr.into())),
        };
        let shape = field("shape")?;
        let lengths = shape
            .scalars()
            .unwrap_or(std::slice::from_ref(shape))
            .iter();
        let lengths = lengths.map(|length| length.scalar()?.parse().ok());
        let shape: Vec<usize> = lengths.collect::<Option<_>>().ok_or(Fault::Damaged)?;
        let total = shape
            .iter()
            .try_fold(size, |total, &n| total.checked_mul(n));
        if total != Some(bytes.len() - start) {
            return Err(Fault::Damaged);
        }
        let each = || shape[1..].iter().product::<usize>();
        if !(1..=4).contains(&shape.len()) || shape.contains(&0) || each() > MAX_NUMBERS {
            return Err(Fault::Shape(shape));
        }
        let is_column_major = field("fortran_order")?.scalar() == Some("True");
        let stride = |axis: usize| match is_column_major {
            true => shape[..axis].iter().product::<usize>(),
            false => shape[axis + 1..].iter().product(),
        };
        let axes = (0..shape.len()).map(|axis| (shape[axis], size * stride(axis)));
        let array = Self {
            axes: axes.collect(),
            bytes,
            start,
            kind,
            size,
            is_big_endian,
        };
        match array.is_one_part() || shape.len() > 1 {
            true => Ok(array),
            false => Err(Fault::Shape(shape)),
        }
    }

    /// Whether the first axis may be a side of one board, and does not count boards.
    fn is_one_part(&self) -> bool {
        let is_small = self.bytes.len() - self.start <= MAX_NUMBERS * self.size;
        match *self.axes {
            [_] => is_small,
            [(rows, _), _] | [(rows, _), (3.., _), (2, _)] => is_small && rows <= Map::MAX_SIDE,
            _ => false,
        }
    }

    /// The part at `index`, which is a board or a short list of them, and how many parts there are.
    fn part(&self, index: usize) -> (Value, usize) {
        match self.axes.split_first().filter(|_| !self.is_one_part()) {
            Some((&(count, stride), axes)) => {
                (self.value(axes, self.start + index * stride), count)
            }
            None => (self.value(&self.axes, self.start), 1),
        }
    }

    fn value(&self, axes: &[(usize, usize)], offset: usize) -> Value {
        let Some((&(length, stride), axes)) = axes.split_first() else {
            return Value::word(&self.number(offset), 0..0);
        };
        let items = (0..length).map(|index| self.value(axes, offset + index * stride));
        Value::group(items.collect(), 0..0)
    }

    fn number(&self, offset: usize) -> String {
        let mut bytes = [0; 8];
        bytes[..self.size].copy_from_slice(&self.bytes[offset..offset + self.size]);
        if self.is_big_endian {
            bytes[..self.size].reverse();
        }
        let (bits, unused) = (u64::from_le_bytes(bytes), 64 - 8 * self.size);
        match (self.kind, self.size) {
            (b'f', 4) => f32::from_bits(bits as u32).to_string(),
            (b'f', _) => f64::from_bits(bits).to_string(),
            (b'i', _) => ((bits << unused).cast_signed() >> unused).to_string(),
            _ => bits.to_string(),
        }
    }
}

/// The Python literal that describes an array, and where the numbers start.
fn header(bytes: &[u8]) -> Option<(Value, usize)> {
    let (length, start) = match *bytes.strip_prefix(MAGICS[0])? {
        [1, _, a, b, ..] => (usize::from(u16::from_le_bytes([a, b])), 10),
        [2 | 3, _, a, b, 0, 0, ..] => (usize::from(u16::from_le_bytes([a, b])), 12),
        _ => return None,
    };
    let text = str::from_utf8(bytes.get(start..start + length)?).ok()?;
    Some((tree_in_string(text, &(0..length))?, start + length))
}
