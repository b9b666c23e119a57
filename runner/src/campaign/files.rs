//! The user's own files.

use anyhow::{Context, Result};

use super::Campaign;
use crate::case::Case;
use crate::results::finding::Occurrence;

impl Campaign<'_> {
    pub(super) fn examine_files(&mut self) -> Result<()> {
        let (suite, plan, stop) = (self.suite, self.plan, self.clock.for_files());
        let subjects: Vec<_> = (self.active.iter().copied())
            .filter(|subject| subject.sees_files)
            .collect();
        let pairs = (plan.documents.list.iter())
            .flat_map(|file| subjects.iter().map(move |it| (file, *it)));
        let pairs: Vec<_> = pairs.collect();
        let total = pairs.len();
        let examined = self.phase("your files", &stop, pairs, |(file, subject)| {
            let case = Case::of_document(file, plan.schema.as_deref());
            let examination = (suite.examine(&subject.name, &case, &stop))
                .with_context(|| format!("cannot judge {} on {}", subject.name, file.place()))?;
            Ok((file, subject, examination))
        })?;
        if examined.len() < total {
            (self.gathered.doubts).insert("some of your files were not judged".into());
        }
        for of_file in examined.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
            self.gathered.cases += 1;
            self.gathered.excluded += u64::from(of_file.iter().any(|it| it.2.is_excluded));
        }
        for (file, subject, mut examination) in examined {
            let ledger = self.gathered.ledger(&subject.name);
            for diagnosis in std::mem::take(&mut examination.diagnoses) {
                let places = file.places_at(diagnosis.origin.unwrap_or(0));
                (ledger.record(diagnosis, 1).occurrences).extend(places.map(Occurrence::from));
            }
            ledger.record_examination(examination);
        }
        Ok(())
    }
}
