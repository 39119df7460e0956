//! The pixels of Xvfb's screen, which it keeps in a file of the XWD format.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

use hex_game::game::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// The side whose colour this clearly is.
    pub fn color(self) -> Option<Color> {
        match i32::from(self.0) - i32::from(self.2) {
            40.. => Some(Color::Red),
            ..=-40 => Some(Color::Blue),
            _ => None,
        }
    }
}

pub struct Screen {
    file: File,
    start: u64,
    stride: u64,
}

impl Screen {
    pub(super) fn open(path: &Path) -> Screen {
        let file = File::open(path).unwrap();
        let field = |index: u64| u64::from(u32::from_be_bytes(read(&file, 4 * index)));
        let (header_size, bytes_per_line, colormap_entries) = (field(0), field(12), field(19));
        Screen { start: header_size + 12 * colormap_entries, stride: bytes_per_line, file }
    }

    pub fn pixel(&self, (x, y): (f64, f64)) -> Rgb {
        let [blue, green, red, _] =
            read(&self.file, self.start + y as u64 * self.stride + 4 * x as u64);
        Rgb(red, green, blue)
    }
}

fn read(file: &File, offset: u64) -> [u8; 4] {
    let mut bytes = [0; 4];
    file.read_exact_at(&mut bytes, offset).unwrap();
    bytes
}
