//! The shapes of JSON that hold documents: manifests, maps, requests and introspection results.

use super::json::{Json, Members};
use super::text::{Opening, opening_of, tree_of};
use super::{Document, Found, Place, Reason, Skip, introspection};

pub const EXPECTED: &str = "is JSON of no known shape; expected a request body or an array of them, \
    an Apollo manifest, a map of hashes to documents, or an introspection result";

/// `None` if the JSON has no known shape. Unless it `is_expected` to hold GraphQL, a `query` must
/// also look like GraphQL, since searches and translations use that key too.
pub fn find(
    json: Json,
    is_expected: bool,
    place_at: &dyn Fn(usize) -> Place,
) -> Option<Vec<Found>> {
    let is_request = |members: &Members| {
        let query = members.get("query").filter(|query| query.is_string());
        query.is_some_and(|it| is_expected || opening(it) == Some(Opening::Keyword) || is_valid(it))
    };
    if json.items().any(|item| is_request(&item.members())) {
        let requests = json.items().map(|item| request(item, &["query"], place_at));
        return Some(requests.collect());
    }
    let members = json.members();
    if is_request(&members) {
        return Some(vec![request(json, &["query"], place_at)]);
    }
    let in_data = || members.get("data")?.members().get("__schema");
    if let Some(schema) = members.get("__schema").or_else(in_data) {
        return Some(vec![introspection::to_sdl(schema, place_at)]);
    }
    if let Some(operations) = members
        .get("operations")
        .filter(|it| is_manifest(&members, *it))
    {
        let entries = operations
            .items()
            .map(|it| request(it, MANIFEST_KEYS, place_at));
        return Some(entries.collect());
    }
    // A map may have a note or a version beside its entries.
    let entry = |(key, value): &(String, Json)| {
        if is_hash(key) || opening(*value) == Some(Opening::Keyword) || is_valid(*value) {
            document(*value, place_at)
        } else {
            Err(without_query(&place_at(value.offset)))
        }
    };
    is_map(&members).then(|| members.0.iter().map(entry).collect())
}

pub fn is_a_request(json: Json) -> bool {
    json.members().get("query").and_then(opening).is_some()
}

/// Whether a text that is not JSON may be one of the shapes, damaged.
pub fn may_be_in(text: &str) -> bool {
    let signs = ["\"__schema\"", "\"query ", "\"mutation ", "\"query\""];
    signs.iter().any(|sign| text.contains(sign))
}

pub fn without_query(place: &Place) -> Skip {
    Skip::at(place, Reason::NoDocument, "holds no document")
}

/// Apollo's manifests have `body`, and those of its older operation registry `document`.
const MANIFEST_KEYS: &[&str] = &["body", "document"];

fn is_manifest(members: &Members, operations: Json) -> bool {
    let has_document = |entry: Json| {
        let entry = entry.members();
        MANIFEST_KEYS
            .iter()
            .any(|key| entry.get(key).and_then(opening).is_some())
    };
    let format = members.get("format").map(|format| format.text);
    format == Some("\"apollo-persisted-query-manifest\"") || operations.items().any(has_document)
}

/// Whether it has a document, and at least half its members look like entries. A translation such
/// as "{count}" is a bare selection set, so that counts only under a key that is a hash.
fn is_map(members: &Members) -> bool {
    let is_document = |(key, value): &(String, Json)| match opening(*value) {
        Some(opening) => is_hash(key) || opening == Opening::Keyword && is_valid(*value),
        None => false,
    };
    let is_entry = |it: &&(String, Json)| is_hash(&it.0) || opening(it.1) == Some(Opening::Keyword);
    members.0.iter().any(is_document)
        && members.0.iter().filter(is_entry).count() * 2 >= members.0.len()
}

fn is_hash(key: &str) -> bool {
    let mut runs = key.split(|it: char| !it.is_ascii_hexdigit());
    runs.any(|digits| digits.len() >= 16)
}

fn opening(string: Json) -> Option<Opening> {
    opening_of(&string.decode::<String>().ok()?)
}

fn is_valid(string: Json) -> bool {
    string
        .decode::<String>()
        .is_ok_and(|it| tree_of(&it).is_ok())
}

/// An object with its document under one of `keys`.
fn request(object: Json, keys: &[&str], place_at: &dyn Fn(usize) -> Place) -> Found {
    let members = object.members();
    let text = keys.iter().find_map(|key| members.get(key));
    let text = text.ok_or_else(|| without_query(&place_at(object.offset)))?;
    // Some clients send the variables as a string that holds JSON.
    let variables =
        (members.get("variables")).map(|it| it.decode().unwrap_or_else(|_| it.text.to_owned()));
    let name = members.get("operationName").and_then(|it| it.decode().ok());
    let mut document = document(text, place_at)?;
    document.variables = variables.filter(|it: &String| !it.is_empty());
    document.operation_name = name.filter(|it: &String| !it.is_empty());
    Ok(document)
}

fn document(string: Json, place_at: &dyn Fn(usize) -> Place) -> Found {
    let place = place_at(string.offset);
    // A client that sends a hash may send an empty text with it.
    if !string.is_string() || string.text == "\"\"" {
        return Err(without_query(&place));
    }
    let Ok(text) = string.decode() else {
        let why = "has an escape that is half of a surrogate pair, which no Rust string can hold";
        return Err(Skip::at(&place, Reason::Unreadable, why));
    };
    let mut document = Document::at(place, text);
    document.is_request = true;
    Ok(document)
}
