use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::lanes::Lanes;
use super::portable::Portable;
use super::*;
use crate::engine::network::activations::{CEILING, ONE, channels_of};
use crate::engine::network::symmetry::{TAPS, channel_families};
use crate::engine::network::tests::{OFFSETS, shared_filters};
use crate::game::Size;

fn random_strips(layout: &Layout, channels: usize, rng: &mut StdRng) -> Vec<Strip> {
    let mut strips = layout.blank(channels);
    for row in 0..channels / 2 {
        // Half are at the ceiling, where the transform's sums only just fit.
        let values = layout.row_mut(&mut strips, row).as_flattened_mut();
        values.fill_with(|| rng.random_range(-2 * CEILING..2 * CEILING).clamp(-CEILING, CEILING));
    }
    strips
}

/// By channel, then cell.
fn reals(layout: &Layout, strips: &[Strip], channels: usize) -> Vec<Vec<f32>> {
    let mut reals = vec![Vec::new(); channels];
    for row in 0..channels / 2 {
        for (n, channel) in channels_of(row).into_iter().enumerate() {
            let cells = layout.row(strips, row).iter();
            reals[channel] = cells.map(|pair| f32::from(pair[n]) / f32::from(ONE)).collect();
        }
    }
    reals
}

fn hard_swish(x: f32) -> f32 {
    x * (x / 6.0 + 0.5).clamp(0.0, 1.0)
}

#[test]
fn the_activation_is_right_to_the_last_place() {
    for x in -CEILING..=CEILING {
        let expected = hard_swish(f32::from(x) / f32::from(ONE)) * f32::from(ONE);
        let found = Portable.hard_swish(Portable.all(x)).to_array()[0];
        assert!((f32::from(found) - expected).abs() < 0.6, "{found} for {expected}");
    }
}

#[test]
fn every_kernel_computes_the_seven_taps_on_any_shape() {
    let mut rng = StdRng::seed_from_u64(1);
    for (columns, rows, inputs, outputs) in [
        (1, 1, 16, 16),
        (2, 5, 32, 48),
        (7, 6, 8, 32),
        (4, 4, 16, 48),
        (1, 19, 16, 16),
        (16, 3, 40, 48),
        (33, 2, 16, 16),
    ] {
        let layout = &Layout::new(Size::new(columns, rows).unwrap());
        let families = channel_families(inputs);
        let weights = shared_filters(inputs, outputs, &families, 0.1, &mut rng);
        let bias: Vec<f32> = (0..outputs).map(|_| rng.random_range(-0.1..0.1)).collect();
        let layer = &Convolution::quantise(&weights, &bias, &families).unwrap();
        let input = &random_strips(layout, inputs, &mut rng);
        let skip = &random_strips(layout, outputs, &mut rng);

        let (values, mut expected) = (reals(layout, input, inputs), reals(layout, skip, outputs));
        for ((sums, weights), bias) in
            expected.iter_mut().zip(weights.chunks(TAPS * inputs)).zip(bias)
        {
            for (cell, sum) in sums.iter_mut().enumerate() {
                for ((down, across), weights) in OFFSETS.into_iter().zip(weights.chunks(inputs)) {
                    let row = (cell / columns).wrapping_add_signed(down);
                    let column = (cell % columns).wrapping_add_signed(across);
                    if row < rows && column < columns {
                        let terms = values.iter().zip(weights);
                        *sum += terms
                            .map(|(cells, weight)| cells[row * columns + column] * weight)
                            .sum::<f32>();
                    }
                }
                *sum = (*sum + bias).clamp(-16.0, 16.0);
            }
        }

        for (kernel, activates) in
            Kernel::available().into_iter().flat_map(|k| [(k, false), (k, true)])
        {
            let output = &mut layout.blank(outputs);
            let (bias, skip, scratch) = (&layer.bias, Some(&skip[..]), &mut Scratch::default());
            kernel.run(Job { layout, layer, bias, input, skip, activates, output, scratch });
            for (found, sum) in
                reals(layout, output, outputs).concat().into_iter().zip(expected.concat())
            {
                let expected = if activates { hard_swish(sum) } else { sum };
                assert!((found - expected).abs() < 0.05, "{}: {found} for {expected}", kernel.name);
            }
            (0..outputs / 2).for_each(|row| layout.row_mut(output, row).fill([0; 2]));
            assert!(
                output.iter().all(|strip| strip.0 == Strip::default().0),
                "wrote off the board"
            );
        }
    }
}
