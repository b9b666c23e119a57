//! The whole router, as its own `main` starts it. Its settings come from the environment.

use hive_router::{PluginRegistry, init_rustls_crypto_provider, ntex, router_entrypoint};

#[hive_router::main]
pub async fn main() -> Result<(), hive_router::error::RouterInitError> {
    init_rustls_crypto_provider();
    router_entrypoint(PluginRegistry::new()).await
}
