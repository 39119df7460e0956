//! The speed of the network and of the search. Run it on an idle machine.

use hex_game::engine::benchmark::{evaluation_speed, search_speed};
use hex_game::engine::network::{Kernel, Network};
use hex_game::game::Size;

fn best_of_five(measure: impl Fn() -> f64) -> f64 {
    (0..5).map(|_| measure()).fold(0.0, f64::max)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let network = Network::shipped()?;
    for kernel in Kernel::available() {
        for side in [9, 11, 13, 19] {
            let size = Size::square(side)?;
            let speed =
                best_of_five(|| evaluation_speed(&network, kernel, size, 60_000 / size.area()));
            let products = speed * (network.products_per_cell() * size.area()) as f64 / 1e9;
            println!(
                "{:<12} {size:>5}: {speed:6.0} evaluations/s, {products:5.1} billion products/s",
                kernel.name()
            );
        }
    }
    // Taking turns keeps a drift in the machine's speed out of the ratio.
    let pairs: Vec<[f64; 2]> =
        (0..21).map(|_| [1, 2].map(|threads| search_speed(&network, threads, 8_000))).collect();
    println!(
        "search: {:.0} visits/s on one thread, {:.0} on two, {:.2} times as many",
        median(pairs.iter().map(|[one, _]| *one)),
        median(pairs.iter().map(|[_, two]| *two)),
        median(pairs.iter().map(|[one, two]| two / one)),
    );
    Ok(())
}
