use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::network::layers::{CEILING, LANES, ONE, TAPS};
use crate::game::Size;

fn activations(grid: &Grid, groups: usize, rng: &mut StdRng) -> Vec<Group> {
    let mut activations = vec![Group::default(); grid.slot_count() * groups];
    for &slot in grid.slots() {
        for group in &mut activations[slot * groups..][..groups] {
            // Half are at the ceiling, where the tiles' sums only just fit.
            group
                .0
                .fill_with(|| rng.random_range(-2 * CEILING..2 * CEILING).clamp(-CEILING, CEILING));
        }
    }
    activations
}

fn hard_swish(x: f32) -> f32 {
    x * (x / 6.0 + 0.5).clamp(0.0, 1.0)
}

#[test]
fn the_activation_is_right_to_the_last_place() {
    for x in -CEILING..=CEILING {
        let expected = hard_swish(f32::from(x) / f32::from(ONE)) * f32::from(ONE);
        let found = Group([x; LANES]).hard_swish().0[0];
        assert!((f32::from(found) - expected).abs() < 0.6, "{found} for {expected}");
    }
}

#[test]
fn every_kernel_computes_the_seven_taps_on_any_shape() {
    let mut rng = StdRng::seed_from_u64(1);
    for (columns, rows, input_groups, groups) in
        [(1, 1, 1, 1), (2, 5, 2, 3), (7, 2, 1, 2), (5, 5, 1, 1), (3, 8, 2, 1), (13, 1, 1, 1)]
    {
        let grid = &Grid::new(Size::new(columns, rows).unwrap());
        let (inputs, outputs) = (input_groups * LANES, groups * LANES);
        let mut numbers = |count| (0..count).map(|_| rng.random_range(-0.1..0.1)).collect();
        let [weights, bias]: [Vec<f32>; 2] = [numbers(outputs * TAPS * inputs), numbers(outputs)];
        let layer = &Convolution::quantise(&weights, &bias);
        let input = &activations(grid, input_groups, &mut rng);
        let skip = &activations(grid, groups, &mut rng);

        let real = |all: &[Group], at: usize| f32::from(all[at / LANES].0[at % LANES]) / ONE as f32;
        let mut expected = vec![0.0; grid.slot_count() * outputs];
        for &slot in grid.slots() {
            let [a, b, c, d, e, f] = grid.around(slot);
            let patch = [a, b, c, slot, d, e, f].map(|slot| slot * inputs..(slot + 1) * inputs);
            for (output, weights) in weights.chunks(TAPS * inputs).enumerate() {
                let terms = patch.iter().cloned().flatten().zip(weights);
                let sum: f32 = terms.map(|(at, weight)| real(input, at) * weight).sum();
                let at = slot * outputs + output;
                expected[at] = (sum + bias[output] + real(skip, at)).clamp(-16.0, 16.0);
            }
        }

        for (kernel, activates) in
            Kernel::available().into_iter().flat_map(|k| [(k, false), (k, true)])
        {
            let output = &mut vec![Group::default(); skip.len()];
            let (bias, skip, scratch) = (&layer.bias, Some(&skip[..]), &mut Scratch::default());
            kernel.run(Job { grid, layer, bias, input, skip, activates, output, scratch });
            for (at, &sum) in expected.iter().enumerate() {
                let expected = if activates { hard_swish(sum) } else { sum };
                let found = real(output, at);
                assert!((found - expected).abs() < 0.05, "{}: {found} for {expected}", kernel.name);
            }
        }
    }
}
