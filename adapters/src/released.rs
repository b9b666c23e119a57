//! The four suites of the first release. Its users may match on them with no wildcard, so later
//! suites are in [`SuiteName`] alone, which the rest of gqlconform uses.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::driver::Manifest;
use crate::engine::Hello;
use crate::suite::SuiteName;

/// What a driver can be asked to do, other than to check a schema.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Suite {
    #[default]
    Parse,
    Validate,
    Plan,
    Execute,
}

impl Suite {
    pub fn is_parse(&self) -> bool {
        *self == Self::Parse
    }

    pub(crate) fn name(self) -> SuiteName {
        match self {
            Self::Parse => SuiteName::Parse,
            Self::Validate => SuiteName::Validate,
            Self::Plan => SuiteName::Plan,
            Self::Execute => SuiteName::Execute,
        }
    }

    pub(crate) fn named(name: SuiteName) -> Option<Self> {
        let all = [Self::Parse, Self::Validate, Self::Plan, Self::Execute];
        all.into_iter().find(|it| it.name() == name)
    }

    pub(crate) fn among(names: &[SuiteName]) -> Vec<Self> {
        names.iter().copied().filter_map(Self::named).collect()
    }
}

// Under `remote = "Self"` serde derives inherent functions, which these call.

impl<'de> Deserialize<'de> for Manifest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut manifest = Self::deserialize(deserializer)?;
        manifest.suites = Suite::among(&manifest.all_suites);
        Ok(manifest)
    }
}

impl Serialize for Manifest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Hello {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut hello = Self::deserialize(deserializer)?;
        hello.suites = Suite::among(&hello.all_suites);
        Ok(hello)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use graphql_fuzz::Status;

    use crate::driver::manifest::{Manifest, Suite};
    use crate::engine::{Answer, Case, Engine, Hello, SuiteName};

    /// As a user of the first release would write it.
    struct Mine;

    impl Engine for Mine {
        fn hello(&mut self) -> Result<Hello, String> {
            Hello::read(br#"{"protocol":1,"name":"a","version":"1","suites":["schema","plan"]}"#)
        }

        fn ask_many(
            &mut self,
            suite: SuiteName,
            _: &[&Case],
            _: Duration,
            _: &dyn Fn() -> bool,
        ) -> Vec<Answer> {
            let status = match suite {
                Suite::Plan => Status::Accepted,
                Suite::Parse | Suite::Validate | Suite::Execute => Status::Rejected,
            };
            vec![Answer::bare(status, "")]
        }
    }

    #[test]
    fn an_engine_of_the_first_release_is_asked_in_its_suites_alone() {
        use crate::suite::SuiteName::{Plan, Schema};
        let status_in = |suite| Mine.ask_in(suite, &Case::default(), Duration::MAX).status;
        assert_eq!(status_in(Plan), Status::Accepted);
        assert_eq!(status_in(Schema), Status::Skipped);
        let hello = Mine.hello().unwrap();
        assert_eq!(hello.suites, [Suite::Plan]);
        assert_eq!(hello.all_suites, [Schema, Plan]);
    }

    #[test]
    fn a_manifest_keeps_a_later_suite_that_its_released_field_lacks() {
        let text = "format = 1\nname = 'a'\ncommand = ['b']\nsuites = ['schema', 'plan']";
        let manifest: Manifest = toml::from_str(text).unwrap();
        assert_eq!(manifest.suites, [Suite::Plan]);
        let stored = serde_json::to_value(&manifest).unwrap();
        assert_eq!(stored["suites"], serde_json::json!(["schema", "plan"]));
    }
}
