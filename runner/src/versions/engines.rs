//! Finding an engine's program, or building it on first use.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gqlconform_adapters::engine::{Engine, StdioEngine};
use gqlconform_adapters::{EngineAdapter, ROUTER, ROUTER_OF_THE_PLANNER};

use super::builder::write_program;
use super::workspace::fingerprint;
use super::{Builder, Optimization, Origin};
use crate::terminal;

/// Names a folder of engines that were built beforehand. With it, none is built.
const FOLDER_VARIABLE: &str = "GQLCONFORM_ENGINES";

/// An engine is optimized as the linked parsers are.
const OPTIMIZATION: Optimization = match cfg!(debug_assertions) {
    true => Optimization::Basic,
    false => Optimization::Full,
};

/// The one in `GQLCONFORM_ENGINES`, or the one beside the runner if it is up to date, or else the
/// one in the cache.
pub fn engine_program(engine: &EngineAdapter) -> Result<PathBuf> {
    let name = engine.name;
    if let Some(folder) = env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()) {
        let program = program_in(&std::path::absolute(folder)?, engine);
        let shown = program.display();
        ensure!(
            program.is_file(),
            "there is no {shown}. Unset {FOLDER_VARIABLE} to have the engine {name} built, or name \
             a folder that `gqlconform engines --out` or `make engines` has filled"
        );
        if !is_up_to_date(&program, engine) {
            terminal::note(&format!(
                "warning: {shown} was not built from this gqlconform's sources, so its findings may differ"
            ));
        }
        return Ok(program);
    }
    let beside = program_in(&env::current_exe()?.with_file_name(""), engine);
    if beside.is_file() && is_up_to_date(&beside, engine) {
        return Ok(beside);
    }
    build_engine(engine)
}

/// Gives its program in the cache.
pub fn build_engine(engine: &EngineAdapter) -> Result<PathBuf> {
    let origin = Origin::Release(engine.version.parse()?);
    let build = || Builder::open()?.require(&engine.recipe(), &origin, OPTIMIZATION);
    let build = build().with_context(|| format!("cannot use the engine {}", engine.name))?;
    Ok(build.program)
}

/// The routers that are at hand with no build, the one of the pinned planner first.
pub fn built_routers() -> Vec<(String, PathBuf)> {
    let recipe = ROUTER.recipe();
    let built = |version: &str| {
        let origin = Origin::Release(version.parse().ok()?);
        let build = Builder::open()
            .ok()?
            .built_before(&recipe, &origin, OPTIMIZATION)?;
        Some((origin.label(ROUTER.name), build.program))
    };
    [ROUTER_OF_THE_PLANNER, ROUTER.version]
        .into_iter()
        .filter_map(built)
        .collect()
}

/// Copies the program to `folder`, under the name that [`engine_program`] looks for.
pub fn install_engine(engine: &EngineAdapter, folder: &Path) -> Result<PathBuf> {
    let program = program_in(folder, engine);
    write_program(&program, &fs::read(build_engine(engine)?)?)?;
    Ok(program)
}

fn program_in(folder: &Path, engine: &EngineAdapter) -> PathBuf {
    folder.join(format!("engine-{}", engine.name))
}

fn is_up_to_date(program: &Path, engine: &EngineAdapter) -> bool {
    let hello = StdioEngine::new(Command::new(program)).hello();
    hello.is_ok_and(|hello| hello.built_from == Some(fingerprint(&engine.recipe())))
}
