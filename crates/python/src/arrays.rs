//! Boards to and from NumPy arrays.

use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pushpack_format::{Board, Legend, Map, TileBoard};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::value_error;

/// `values` in an array of this `shape`.
pub fn shaped<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> PyResult<Bound<'py, PyAny>> {
    Ok(PyArray1::from_vec(py, values).reshape(shape)?.into_any())
}

pub fn from_board<'py>(
    py: Python<'py>,
    board: &Board,
    legend: &Legend,
) -> PyResult<Bound<'py, PyAny>> {
    let shape = [board.height(), board.width()];
    match board {
        Board::Tiles(board) => shaped(py, board.tiles().to_vec(), &shape),
        Board::Sokoban(map) if legend.is_numeric() => {
            let numbers = legend.numbers(map).map_err(value_error)?;
            match numbers.iter().map(|&number| u8::try_from(number)).collect() {
                Ok(bytes) => shaped(py, bytes, &shape),
                Err(_) => shaped(py, numbers, &shape),
            }
        }
        Board::Sokoban(map) => {
            let symbols = legend.symbols(map).map_err(value_error)?;
            let rows: Vec<_> = symbols.chunks(map.width()).collect();
            py.import("numpy")?.call_method1("array", (rows,))
        }
    }
}

/// Anything that NumPy makes a rectangle of, as long as a board could be that large.
fn rectangle<'py>(rows: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    let array = rows
        .py()
        .import("numpy")?
        .call_method1("asarray", (rows,))?;
    let array = array.cast_into::<PyUntypedArray>()?;
    match *array.shape() {
        [height, width] if height.max(width) <= Map::MAX_SIDE => Ok(array),
        ref shape => Err(value_error(format!(
            "a board has two axes of at most {} squares, but the array's shape is {shape:?}",
            Map::MAX_SIDE
        ))),
    }
}

fn items<'py, T: FromPyObjectOwned<'py>>(array: &Bound<'py, PyAny>) -> PyResult<Vec<T>> {
    array
        .call_method0("ravel")?
        .call_method0("tolist")?
        .extract()
}

fn numbers(array: &Bound<'_, PyUntypedArray>) -> PyResult<Vec<i64>> {
    match array.dtype().kind() {
        b'b' | b'i' | b'u' => items(array).map_err(value_error),
        b'f' => {
            let whole = |number: f64| match number.fract() == 0.0 {
                true => Ok(number as i64),
                false => Err(value_error(format!("{number} is not a whole number"))),
            };
            items(array)?.into_iter().map(whole).collect()
        }
        _ => Err(PyTypeError::new_err(format!(
            "a board cannot be made of {}",
            array.dtype()
        ))),
    }
}

pub fn map_from(rows: &Bound<'_, PyAny>, legend: &Legend) -> PyResult<Map> {
    let array = rectangle(rows)?;
    let width = array.shape()[1];
    if array.dtype().kind() != b'U' {
        return legend.map(width, &numbers(&array)?).map_err(value_error);
    }
    let cell = |(at, symbol): (usize, String)| {
        let (row, column) = (at / width + 1, at % width + 1);
        legend.cell(&symbol).ok_or_else(|| {
            value_error(format!(
                "row {row}, column {column}: {symbol:?} is not in the legend"
            ))
        })
    };
    let cells = items(&array)?.into_iter().enumerate().map(cell);
    let map = legend.map_of_cells(width, cells.collect::<PyResult<_>>()?);
    map.map_err(value_error)
}

pub fn tiles_from(rows: &Bound<'_, PyAny>) -> PyResult<TileBoard> {
    let array = rectangle(rows)?;
    let tile = |number| {
        u16::try_from(number).map_err(|_| value_error(format!("no tile has the number {number}")))
    };
    let tiles = numbers(&array)?.into_iter().map(tile);
    TileBoard::new(array.shape()[1], tiles.collect::<PyResult<_>>()?).map_err(value_error)
}
