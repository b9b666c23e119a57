//! The generators' bytes a second of CPU time, beside apollo-smith's in the same run:
//! `cargo bench -p graphql_fuzz --features bench-apollo-smith`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
use graphql_fuzz::{gen_operation, gen_schema, thread_cpu_time};

const ROUNDS: usize = 5;
const ROUND: Duration = Duration::from_millis(200);

/// Makes one text, and gives its size and the CPU time that counts.
type Sampler = Box<dyn FnMut() -> (usize, Duration)>;

fn timed(make: impl FnOnce() -> String) -> (usize, Duration) {
    let start = thread_cpu_time();
    let bytes = black_box(make()).len();
    (bytes, thread_cpu_time() - start)
}

/// Our texts are so quickly made that reading the clock for each would show.
fn ours(generate: fn(&mut StdRng) -> String) -> Sampler {
    let mut rng = StdRng::seed_from_u64(1);
    Box::new(move || timed(|| (0..100).map(|_| generate(&mut rng)).collect()))
}

/// The best of several rounds.
fn megabytes_a_second(mut sample: Sampler) -> f64 {
    let round = |_| {
        let (start, mut bytes, mut time) = (Instant::now(), 0, Duration::ZERO);
        while start.elapsed() < ROUND {
            let (more_bytes, more_time) = sample();
            bytes += more_bytes;
            time += more_time;
        }
        bytes as f64 / 1e6 / time.as_secs_f64()
    };
    (0..ROUNDS).map(round).fold(0.0, f64::max)
}

/// Making its entropy, and loading its schema, are not charged to apollo-smith.
#[cfg(feature = "bench-apollo-smith")]
fn apollo_smith() -> [Option<Sampler>; 2] {
    use apollo_smith::{Document, DocumentBuilder};
    use arbitrary::Unstructured;
    use graphql_fuzz::rand::Rng;

    const SCHEMA: &str = "
        schema { query: Query mutation: Query subscription: Query }
        type Query { id: ID name(locale: String): String count(over: Int, under: Float): Int user(id: ID): User }
        type User { id: ID name: String age: Int posts(first: Int, after: String): [Post] }
        type Post { id: ID title(short: Boolean): String score: Float }";

    fn entropy(rng: &mut StdRng) -> Vec<u8> {
        let mut bytes = vec![0; 4096];
        rng.fill_bytes(&mut bytes);
        bytes
    }

    let schema = Document::try_from(apollo_parser::Parser::new(SCHEMA).parse().document())
        .expect("the schema is valid");
    let mut rng = StdRng::seed_from_u64(1);
    let operations = move || {
        let entropy = entropy(&mut rng);
        let mut entropy = Unstructured::new(&entropy);
        let mut builder = DocumentBuilder::with_document(&mut entropy, schema.clone())
            .expect("the schema is valid");
        timed(|| {
            builder
                .operation_definition()
                .ok()
                .flatten()
                .map(String::from)
                .unwrap_or_default()
        })
    };
    let mut rng = StdRng::seed_from_u64(1);
    let schemas = move || {
        let entropy = entropy(&mut rng);
        timed(|| {
            DocumentBuilder::new(&mut Unstructured::new(&entropy))
                .build()
                .map(String::from)
                .unwrap_or_default()
        })
    };
    [Some(Box::new(operations)), Some(Box::new(schemas))]
}

#[cfg(not(feature = "bench-apollo-smith"))]
fn apollo_smith() -> [Option<Sampler>; 2] {
    println!("To compare with apollo-smith, add `--features bench-apollo-smith`.");
    [None, None]
}

fn main() {
    let generators = [
        ("operations", ours(|r| gen_operation(r, 5))),
        ("schemas", ours(|r| gen_schema(r, 12))),
    ];
    for ((name, ours), theirs) in generators.into_iter().zip(apollo_smith()) {
        let ours = megabytes_a_second(ours);
        print!("{name:<10}  graphql_fuzz {ours:6.1} MB/s");
        if let Some(theirs) = theirs.map(megabytes_a_second) {
            print!(
                "  apollo-smith {theirs:6.1} MB/s  {:.1} times (target: 3)",
                ours / theirs
            );
        }
        println!();
    }
}
