//! Prints the libFuzzer dictionary: `cargo run -p graphql_fuzz --example dictionary > graphql.dict`.

fn main() {
    print!("{}", graphql_fuzz::libfuzzer::dictionary());
}
