//! Markdown as a renderer reads it.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub struct Document {
    pub headings: usize,
    pub links: Vec<String>,
    /// The text outside code.
    pub prose: String,
    /// All the text outside code blocks.
    pub text: String,
    blocks: Vec<(String, String)>,
}

impl Document {
    /// Panics on markup that we never write.
    pub fn read(markdown: &str) -> Self {
        let mut document = Self::default();
        let mut is_in_a_block = false;
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                    document.blocks.push((language.to_string(), String::new()));
                    is_in_a_block = true;
                }
                Event::End(TagEnd::CodeBlock) => is_in_a_block = false,
                Event::Text(text) if is_in_a_block => {
                    document.blocks.last_mut().unwrap().1 += &text
                }
                Event::Text(text) => {
                    document.prose += &text;
                    document.text += &text;
                }
                Event::Code(text) => document.text += &text,
                Event::Start(Tag::Heading { .. }) => document.headings += 1,
                Event::Start(Tag::Link { dest_url, .. }) => {
                    document.links.push(dest_url.to_string())
                }
                Event::Html(_)
                | Event::InlineHtml(_)
                | Event::Start(Tag::Image { .. } | Tag::Emphasis) => {
                    panic!("{event:?} in {markdown}")
                }
                _ => {}
            }
        }
        document
    }

    pub fn blocks(&self, language: &str) -> Vec<&str> {
        let alike = self.blocks.iter().filter(|block| block.0 == language);
        alike.map(|block| block.1.as_str()).collect()
    }

    pub fn only_block(&self, language: &str) -> &str {
        let blocks = self.blocks(language);
        assert_eq!(blocks.len(), 1, "{language} blocks in: {}", self.text);
        blocks[0]
    }
}
