//! Any bytes: the encodings, and telling the format.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hex_game_fuzz::check_record(bytes);
});
