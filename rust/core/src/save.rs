//! The saved world's file.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const FORMAT: &str = "vehicle-world";
/// The newest version of the format, which is the one that is written.
const VERSION: u32 = 1;
/// The largest file that is read, in bytes.
const MAX_BYTES: u64 = 256 << 20;

/// All that is saved.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct World {
    /// Parents before their children.
    pub objects: Vec<Entry>,
    /// The uuids of the level's own objects that are no more.
    #[serde(default)]
    pub removed: Vec<String>,
}

/// One vehicle, part or prop.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Entry {
    /// Its id.
    pub uuid: String,
    /// Its scene, or a part's spec, without `res://`.
    #[serde(default)]
    pub scenename: String,
    /// The uuid of its parent, if that is saved too.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub parent_id: String,
    /// Else the path to its parent from the world's node; empty for that node.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub parent_path: String,
    /// Its replicated keys.
    pub state: Map<String, Value>,
}

#[derive(Deserialize, Serialize)]
struct Header {
    format: String,
    #[serde(deserialize_with = "crate::whole")]
    version: u32,
}

impl Entry {
    /// Takes its keys from a JSON object.
    pub fn with_state(self, json: &str) -> Result<Self, String> {
        Ok(Self { state: crate::from_json(json)?, ..self })
    }

    /// Its keys as a JSON object.
    pub fn state_json(&self) -> String {
        Value::Object(self.state.clone()).to_string()
    }
}

impl World {
    /// Reads the file at `path`; `None` if there is none. The error says what is wrong with it.
    pub fn read(path: &Path) -> Result<Option<Self>, String> {
        match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Ok(file) if file.len() > MAX_BYTES => Err(format!("it is over {} MB", MAX_BYTES >> 20)),
            _ => Self::parse(&fs::read_to_string(path).map_err(|error| error.to_string())?).map(Some),
        }
    }

    fn parse(text: &str) -> Result<Self, String> {
        let Header { format, version } = crate::from_json(text)?;
        if format != FORMAT {
            return Err(format!("its `format` is '{format}', and not '{FORMAT}'"));
        } else if version > VERSION {
            return Err(format!("it is of version {version}, from a newer addon; this one reads up to {VERSION}"));
        }
        let world: Self = crate::from_json(text)?;
        let mut seen = HashSet::new();
        match world.objects.iter().find(|entry| entry.uuid.is_empty() || !seen.insert(&entry.uuid)) {
            Some(entry) => Err(format!("the uuid '{}' is empty or is there twice", entry.uuid)),
            None => Ok(world),
        }
    }

    /// Replaces the file at `path` in one step, so that a crash leaves the old one or the new one, whole.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        #[derive(Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            header: Header,
            #[serde(flatten)]
            world: &'a World,
        }
        let text = serde_json::to_vec_pretty(&Whole {
            header: Header { format: FORMAT.into(), version: VERSION },
            world: self,
        })?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let staged = path.with_added_extension("new");
        let mut file = File::create(&staged)?;
        file.write_all(&text)?;
        file.sync_all()?;
        drop(file);
        fs::rename(staged, path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "{\n\"format\": \"vehicle-world\", \"version\": 1,\n\"objects\": [{\"uuid\": \"a\", \"state\": {\"engine\": true}}]\n}";

    #[test]
    fn a_version_is_a_whole_number_with_or_without_a_point() {
        assert_eq!(World::parse(&FIRST.replace(": 1,", ": 1.0,")), World::parse(FIRST));
        assert!(
            World::parse(&FIRST.replace(": 1,", ": 0.5,")).unwrap_err().contains("whole number from 0 up at line 2")
        );
    }

    #[test]
    fn a_file_from_notepad_reads_the_same() {
        let world = World::parse(FIRST).unwrap();
        assert_eq!(world.objects[0].state_json(), r#"{"engine":true}"#);
        assert_eq!(World::parse(&format!("\u{feff}{}\r\n", FIRST.replace('\n', "\r\n"))), Ok(world));
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        let twice = FIRST.replace("[{", r#"[{"uuid": "a", "state": {}}, {"#);
        let cases = [
            (&FIRST[..60], "line 3"),
            (&FIRST.replace(": 1,", ": 2,"), "newer"),
            (&FIRST.replace("vehicle-world", "other"), "'other'"),
            (&FIRST.replace("\"a\"", "5"), "line 3"),
            (&twice, "twice"),
        ];
        for (text, cause) in cases {
            assert!(World::parse(text).unwrap_err().contains(cause), "{cause}");
        }
    }
}
