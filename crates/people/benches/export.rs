//! From a seed to the bytes of a `.glb`, at the default θ and as an extra.
#![allow(missing_docs)]

use criterion::{Criterion, criterion_group, criterion_main};
use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use flaneur_people::export::{self, Exporter, Kind, Options};
use flaneur_people::model::Model;

fn stranger(catalog: &Catalog, index: u32) -> Vec<u8> {
    let look = Character::npc(catalog, 1, index).look(catalog);
    export::glb(&Model::grow(catalog, &look, std::f32::consts::PI / 16.0).unwrap()).unwrap()
}

fn exports(criterion: &mut Criterion) {
    let catalog = Catalog::built_in().unwrap();
    let mut indices = (0..8).cycle();
    let mut group = criterion.benchmark_group("export");
    group.sample_size(10);
    group.bench_function("in a crowd", |bencher| {
        bencher.iter(|| stranger(&catalog, indices.next().unwrap()))
    });
    let mut options = Options::default();
    options.kind = Kind::CrowdExtra;
    let extras = Exporter::new(&catalog, options).unwrap();
    group.bench_function("an extra in a crowd", |bencher| {
        bencher.iter(|| {
            extras
                .person(&Character::npc(&catalog, 1, indices.next().unwrap()))
                .unwrap()
        })
    });
    group.bench_function("from cold", |bencher| {
        bencher.iter(|| stranger(&Catalog::built_in().unwrap(), indices.next().unwrap()))
    });
}

criterion_group!(benches, exports);
criterion_main!(benches);
