//! Boards of any shapes end to end, in a file that `gpu/tray.py` maps and describes.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use hex_game::engine::network::{Features, PLANES};
use hex_game::game::Size;

const CELLS_PER_SLOT: usize = 64;
/// Of the boards in `openings`.
const LARGEST_AREA: usize = 19 * 19;
/// So many cells are collected before they are written, which the processor's cache still holds.
const PENDING_CELLS: usize = 4096;

pub struct Tray {
    file: File,
    cells: usize,
    used_cells: usize,
    /// Rows and columns.
    shapes: Vec<[i32; 2]>,
    pending: [Vec<i16>; PLANES],
}

impl Tray {
    pub fn open(path: &Path, cells: usize) -> io::Result<Tray> {
        let file = File::options().read(true).write(true).open(path)?;
        Ok(Tray { file, cells, used_cells: 0, shapes: Vec::new(), pending: Default::default() })
    }

    /// The last slot stays empty, and stands for the unused cells.
    pub fn has_room(&self) -> bool {
        self.used_cells + LARGEST_AREA <= self.cells && self.shapes.len() + 1 < self.slots()
    }

    pub fn add(&mut self, size: Size, features: &Features) -> io::Result<()> {
        self.shapes.push([size.rows() as i32, size.columns() as i32]);
        self.used_cells += size.area();
        for (pending, plane) in self.pending.iter_mut().zip(features.planes()) {
            pending.extend_from_slice(plane);
        }
        if self.pending[0].len() < PENDING_CELLS { Ok(()) } else { self.write_pending() }
    }

    pub fn write_targets(
        &self,
        policies: &[f32],
        replies: &[f32],
        values: &[f32],
    ) -> io::Result<()> {
        let first = self.policies_offset();
        let parts = [
            (first - 4 * self.cells, replies),
            (first, policies),
            (first + 4 * self.cells, values),
        ];
        parts.into_iter().try_for_each(|(offset, numbers)| {
            self.file.write_all_at(bytemuck::cast_slice(numbers), offset as u64)
        })
    }

    /// A logit for each cell, and a value for each board.
    pub fn read_answers(&self) -> io::Result<(Vec<f32>, Vec<f32>)> {
        let mut numbers = vec![0.0; self.cells + self.slots()];
        let offset = self.policies_offset() as u64;
        self.file.read_exact_at(bytemuck::cast_slice_mut(&mut numbers), offset)?;
        let values = numbers.split_off(self.cells);
        Ok((numbers, values))
    }

    /// Says on standard output that the tray is ready, with a count, and waits until standard input
    /// returns it with the number of samples learned.
    pub fn hand_over(&mut self, count: u64) -> io::Result<u64> {
        self.write_pending()?;
        self.shapes.resize(self.slots(), [0, 0]);
        let offset = (self.cells * size_of::<[i16; PLANES]>()) as u64;
        self.file.write_all_at(bytemuck::cast_slice(&self.shapes), offset)?;
        self.shapes.clear();
        self.used_cells = 0;

        let mut message = count.to_ne_bytes();
        io::stdout().write_all(&message)?;
        io::stdout().flush()?;
        io::stdin().read_exact(&mut message)?;
        Ok(u64::from_ne_bytes(message))
    }

    fn write_pending(&mut self) -> io::Result<()> {
        for (plane, pending) in self.pending.iter_mut().enumerate() {
            let first = plane * self.cells + self.used_cells - pending.len();
            self.file.write_all_at(bytemuck::cast_slice(pending), 2 * first as u64)?;
            pending.clear();
        }
        Ok(())
    }

    fn slots(&self) -> usize {
        self.cells / CELLS_PER_SLOT
    }

    fn policies_offset(&self) -> usize {
        self.cells * (size_of::<[i16; PLANES]>() + 4) + self.slots() * size_of::<[i32; 2]>()
    }
}
