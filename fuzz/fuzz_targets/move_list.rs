//! Text that no other parser claims.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if !bytes.contains(&b';') {
        hex_game_fuzz::check_record(String::from_utf8_lossy(bytes).as_bytes());
    }
});
