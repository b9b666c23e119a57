//! Lines and columns, as the spec's `LineTerminator` defines them.

/// Where each line of a text starts. LF, CR and CRLF each end one line.
#[derive(Clone, Debug)]
pub struct Lines {
    starts: Vec<usize>,
}

impl Lines {
    pub fn of(text: &[u8]) -> Self {
        let ends_line = |at: usize| {
            text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'))
        };
        let later_starts = (0..text.len()).filter(|&at| ends_line(at)).map(|at| at + 1);
        Self {
            starts: std::iter::once(0).chain(later_starts).collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The line that holds a byte, from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    /// The offset at which a line starts, if the text has that line.
    pub fn start_of(&self, line: usize) -> Option<usize> {
        self.starts.get(line.checked_sub(1)?).copied()
    }
}
