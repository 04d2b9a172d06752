#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wallslide_fuzz::read("a.level.ron", bytes));
