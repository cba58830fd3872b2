use std::io::Write;

use super::layout::*;
use super::*;
use crate::random::Table;

fn entries() -> Vec<Entry> {
    let mut table = Table::new(1);
    let noise = (0..5000).map(|_| table.rand_int(0, 255) as u8).collect();
    [
        ("a.txt", b"hello ".repeat(20_000)),
        ("empty", vec![]),
        ("Noise.bin", noise),
        ("z", b"end".to_vec()),
    ]
    .map(|(name, bytes)| Entry {
        name: name.into(),
        bytes,
    })
    .into()
}

fn put(file: &mut [u8], offset: usize, value: u32) {
    file[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
}

fn field(entry: usize, offset: usize) -> usize {
    SECTOR + entry * RECORD_BYTES + offset
}

fn refusal(file: &[u8]) -> String {
    read(file).unwrap_err().to_string()
}

#[test]
fn every_layout_round_trips() {
    for layout in Layout::ALL {
        for count in 0..=4 {
            let entries = &entries()[..count];
            assert_eq!(
                read(&write(entries, layout).unwrap()).unwrap(),
                entries,
                "{layout:?}"
            );
        }
    }
}

#[test]
fn a_directory_that_fills_its_sectors_gets_no_padding() {
    let entries: Vec<_> = (0..256)
        .map(|n| Entry {
            name: format!("{n:03}"),
            bytes: vec![n as u8],
        })
        .collect();
    let file = write(&entries, Layout::Condensed).unwrap();
    assert_eq!(&file[2048 + 6144..][..8], b"000\x00001\x00");
    assert_eq!(read(&file).unwrap(), entries);
}

#[test]
fn written_streams_look_like_retail_ones() {
    let file = write(&entries(), Layout::CompressedCondensed).unwrap();
    assert_eq!(file[..8], [0xCE, 0x0A, 0x89, 0x51, 6, 0, 0, 0]);
    assert_eq!(file[0x14C..0x150], [0x03, 0x48, 0, 0]);
    assert_eq!(file[3 * 2048..][..2], [0x78, 0xDA]);
    assert!(file.ends_with(&[0, 0, 0xFF, 0xFF]));
}

#[test]
fn stored_starts_header_sizes_and_trailing_padding_do_not_matter_when_compressed() {
    for layout in [Layout::Compressed, Layout::CompressedCondensed] {
        let mut file = write(&entries(), layout).unwrap();
        (0..4).for_each(|entry| put(&mut file, field(entry, 8), 0));
        put(&mut file, at::FILE_BYTES, 0);
        put(&mut file, at::DATA_BYTES, u32::MAX);
        file.extend([0; 100]);
        assert_eq!(read(&file).unwrap(), entries());
    }
}

#[test]
fn a_finished_stream_whose_entries_are_all_marked_raw_is_read() {
    let mut file = write(&entries(), Layout::CompressedCondensed).unwrap();
    file.truncate(3 * SECTOR);
    (0..4).for_each(|entry| put(&mut file, field(entry, 16), ABSENT));
    let mut stream = flate2::write::ZlibEncoder::new(file, flate2::Compression::fast());
    entries()
        .iter()
        .for_each(|entry| stream.write_all(&entry.bytes).unwrap());
    assert_eq!(read(&stream.finish().unwrap()).unwrap(), entries());
}

#[test]
fn one_raw_entry_in_a_shared_stream_is_refused_by_name() {
    let mut file = write(&entries(), Layout::CompressedCondensed).unwrap();
    put(&mut file, field(2, 16), ABSENT);
    assert!(refusal(&file).starts_with(r#"entry "Noise.bin": it is stored raw"#));
}

#[test]
fn other_games_and_platforms_are_refused_by_name() {
    let with = |words: &[(usize, u32)]| {
        let mut file = write(&[], Layout::Raw).unwrap();
        words
            .iter()
            .for_each(|&(offset, value)| put(&mut file, offset, value));
        refusal(&file)
    };
    assert!(with(&[(4, 4)]).contains("Saints Row 2"));
    assert!(with(&[(4, 10)]).contains("version 10 packfile (Saints Row IV"));
    assert!(with(&[(0, 0xCE0A_8951)]).contains("big-endian"));
    assert!(with(&[(0, 0x890A_0DCE)]).contains("Switch"));
    assert!(with(&[(0x158, 3), (0x168, 144)]).contains("Remastered"));
    assert!(with(&[(0, 1)]).starts_with("not a packfile"));
}

#[test]
fn size_bombs_and_paths_are_refused() {
    let good = write(&entries(), Layout::Compressed).unwrap();
    for offset in [at::COUNT, field(0, 12)] {
        let mut file = good.clone();
        put(&mut file, offset, 0xF000_0000);
        assert_eq!(read(&file), Err(PackfileError::TooLarge));
    }
    let mut file = good.clone();
    put(&mut file, field(0, 12), 900 << 20);
    assert!(refusal(&file).starts_with("a size bomb"));
    let mut file = good;
    file[2 * SECTOR..][..5].copy_from_slice(b"../xx");
    assert_eq!(
        refusal(&file),
        r#"entry "../xx": the name is not a plain file name"#
    );
    assert!(
        write(
            &[Entry {
                name: "a\\b".into(),
                bytes: vec![]
            }],
            Layout::Raw
        )
        .is_err()
    );
}

#[test]
fn a_file_cut_anywhere_before_its_last_byte_of_data_is_refused() {
    for layout in Layout::ALL {
        let file = write(&entries(), layout).unwrap();
        // The last bytes of a stream are its sync flush, which holds no data.
        for length in (0..file.len() - 8).step_by(97) {
            assert!(read(&file[..length]).is_err(), "{layout:?} cut at {length}");
        }
    }
}

#[test]
fn damaged_numbers_give_entries_of_their_declared_size_or_an_error() {
    let mut table = Table::new(2);
    for layout in Layout::ALL {
        let good = write(&entries()[1..], layout).unwrap();
        for _ in 0..300 {
            let mut file = good.clone();
            let (start, end) = *table
                .pick(&[(0x14C, 0x16B), (2048, 2119), (6144, 6200)])
                .unwrap();
            file[table.rand_int(start, end) as usize] = table.rand_int(0, 255) as u8;
            for (index, entry) in read(&file).unwrap_or_default().iter().enumerate() {
                assert_eq!(
                    file[field(index, 12)..][..4],
                    (entry.bytes.len() as u32).to_le_bytes()
                );
            }
        }
    }
}
