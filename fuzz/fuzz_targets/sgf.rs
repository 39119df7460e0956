//! The inside of an SGF game.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hex_game_fuzz::check_record(&[b"(;", bytes, b")"].concat());
});
