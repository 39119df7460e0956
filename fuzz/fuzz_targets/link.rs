//! What follows the address in a link.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for address in ["https://hexworld.org/board/#", "http://www.trmph.com/hex/board#"] {
        hex_game_fuzz::check_record(&[address.as_bytes(), bytes].concat());
    }
});
