//! The board's colours.

use crate::game::{Color, PerColor};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    rgb: u32,
    alpha: f64,
}

impl Paint {
    const fn new(rgb: u32) -> Paint {
        Paint { rgb, alpha: 1.0 }
    }

    pub const fn faded(self, alpha: f64) -> Paint {
        Paint { alpha: self.alpha * alpha, ..self }
    }

    /// Looks like a faded paint on `background`, and fills twice as fast.
    pub fn mixed_with(self, background: Paint, share: f64) -> Paint {
        let [own, other] = [self, background].map(|paint| paint.rgb.to_be_bytes().map(f64::from));
        let mix = |index: usize| (own[index] + share * (other[index] - own[index])) as u8;
        Paint::new(u32::from_be_bytes(std::array::from_fn(mix)))
    }

    pub fn select(self, cr: &cairo::Context) {
        let [_, red, green, blue] = self.rgb.to_be_bytes().map(|byte| f64::from(byte) / 255.0);
        cr.set_source_rgba(red, green, blue, self.alpha);
    }
}

const WHITE: Paint = Paint::new(0xffffff);
const BLACK: Paint = Paint::new(0x111111);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// Whether stones fill their cell with colour. If not, they are black and white discs.
    pub colored: bool,
    /// Shows between the cells.
    pub grout: Paint,
    pub empty: Paint,
    /// Text and marks on empty cells and around the board.
    pub ink: Paint,
    /// Keeps black and white apart from a background of the same shade.
    pub outline: Paint,
    /// Around the last move and the winning chain, when their cells carry text.
    pub rim: Paint,
    /// The branches of the move tree.
    pub line: Paint,
    pub stone: PerColor<Paint>,
    pub border: PerColor<Paint>,
    ink_on_stone: PerColor<Paint>,
}

impl Palette {
    pub fn new(colored: bool, dark: bool) -> Palette {
        let shade = |in_light, in_dark| Paint::new(if dark { in_dark } else { in_light });
        let (grout, outline) = (shade(0xffffff, 0x1c1c1c), shade(0x555555, 0x8a8a8a));
        let line = shade(0xc0bfbc, 0x77767b);
        if colored {
            Palette {
                colored,
                grout,
                outline,
                line,
                rim: shade(0xf5c211, 0xf8e45c),
                empty: shade(0xe4e1dc, 0x48464d),
                ink: shade(0x3d3846, 0xe6e4e1),
                stone: PerColor([shade(0xe0343e, 0xe0404a), shade(0x2878dc, 0x3080e0)]),
                border: PerColor([shade(0xc01c28, 0xb0222f), shade(0x1a5fb4, 0x1a5fb4)]),
                ink_on_stone: PerColor([WHITE; 2]),
            }
        } else {
            Palette {
                colored,
                grout,
                outline,
                line,
                rim: shade(0x111111, 0xffffff),
                empty: shade(0xcfcfcf, 0x666666),
                ink: shade(0x222222, 0xf2f2f2),
                stone: PerColor([BLACK, WHITE]),
                border: PerColor([BLACK, WHITE]),
                ink_on_stone: PerColor([WHITE, BLACK]),
            }
        }
    }

    /// For text and marks on a cell with this owner.
    pub fn ink_on(&self, owner: Option<Color>) -> Paint {
        owner.map_or(self.ink, |color| self.ink_on_stone[color])
    }
}
