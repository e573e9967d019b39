//! Type-checks the `double-precision` feature, with an editor of either precision.

use anyhow::Result;
use serde_json::Value;

use crate::godot::{self, Godot, Precision};
use crate::library::Target;
use crate::process;

const REAL_METHODS: &str = include_str!("real_methods.txt");

pub fn check() -> Result<()> {
    let godot = Godot::find()?;
    let mut api = godot::dump_api(&godot)?;
    if godot.precision == Precision::Single {
        let mut parsed = serde_json::from_slice(&api)?;
        widen(&mut parsed, REAL_METHODS);
        api = serde_json::to_vec(&parsed)?;
    }
    process::run(&mut Target::double(&api)?.cargo("check"))
}

/// Gives a single-precision API the signatures of a double-precision one. It does not tell a `real_t` from a
/// `float` by itself, so unwidened it accepts an `f32` that the real build refuses. The methods' hashes stay
/// wrong: the result is for checking only.
fn widen(api: &mut Value, real_methods: &str) {
    for class in items(api, "classes") {
        let mut lines = real_methods.lines().map(|line| line.split(' ').collect::<Vec<_>>());
        let Some(words) = lines.find(|words| class["name"] == words[0]) else { continue };
        for method in items(class, "methods") {
            let named = words.iter().skip(2).any(|name| method["name"] == *name);
            if named == (words.get(1) == Some(&"only")) {
                items(method, "arguments").for_each(widen_float);
                method.get_mut("return_value").into_iter().for_each(widen_float);
            }
        }
    }
}

fn widen_float(typed: &mut Value) {
    if typed["meta"] == "float" {
        typed["meta"] = "double".into();
    }
}

fn items<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_listed_methods_are_widened() {
        let api = |get: &str, set: &str| {
            let get = json!({"name": "get", "return_value": {"meta": get}});
            let set = json!({"name": "set", "arguments": [{"meta": "int32"}, {"meta": set}]});
            json!({"classes": [{"name": "Bare"}, {"name": "Body", "methods": [get, set]}]})
        };
        for (list, get, set) in [
            ("# Body\nBare\nBody2D", "float", "float"),
            ("Body", "double", "double"),
            ("Body only set", "float", "double"),
            ("Body except set", "double", "float"),
        ] {
            let mut widened = api("float", "float");
            widen(&mut widened, list);
            assert_eq!(widened, api(get, set), "{list}");
        }
    }
}
