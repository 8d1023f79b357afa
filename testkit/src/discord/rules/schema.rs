//! Checks against Discord's OpenAPI description, when the outside data is there.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow};
use jsonschema::Validator;
use parking_lot::Mutex;
use serde_json::{Map, Value, json};

use super::Checked;
use crate::announce;
use crate::discord::rest::{Refusal, Route};

const VARIABLE: &str = "BETTLER_OUTSIDE_DATA";
const FILE: &str = "discord-openapi.json";

pub(crate) struct Schemas {
    document: Value,
    /// By the schema's JSON, which many routes share. A cell each, so that compiling one holds up
    /// only those who need it.
    compiled: Mutex<HashMap<String, Arc<OnceLock<Validator>>>>,
}

impl Schemas {
    /// Reads the description, once per process.
    pub(crate) fn load() -> Result<Option<&'static Schemas>> {
        static LOADED: OnceLock<Result<Option<Schemas>, String>> = OnceLock::new();
        let loaded = LOADED.get_or_init(|| {
            let Some(folder) = std::env::var_os(VARIABLE) else {
                announce(&format!(
                    "{VARIABLE} is not set, so checks against Discord's schemas were left out"
                ));
                return Ok(None);
            };
            Schemas::read(&Path::new(&folder).join(FILE)).map(Some).map_err(|it| format!("{it:#}"))
        });
        loaded.as_ref().map(Option::as_ref).map_err(|why| anyhow!("{why}"))
    }

    fn read(path: &Path) -> Result<Schemas> {
        let context = || format!("{VARIABLE} is set, but {} cannot be read", path.display());
        let bytes = std::fs::read(path).with_context(context)?;
        let document = serde_json::from_slice(&bytes).with_context(context)?;
        Ok(Schemas { document, compiled: Mutex::default() })
    }

    pub(crate) fn check_request(&self, route: Route, body: &Value) -> Checked {
        let schema = json_schema(&self.operation(route)["requestBody"]);
        if schema.is_null() {
            return Ok(());
        }
        let mut body = body.clone();
        follow_the_docs(&mut body);
        self.validate(schema, &body).map_err(|(path, why)| {
            Refusal::invalid(&path, &format!("breaks Discord's schema: {why}"))
        })
    }

    pub(crate) fn check_response(&self, route: Route, status: u16, body: &Value) -> Result<()> {
        // The extract of the description leaves these routes out. Their answers follow the docs.
        let is_left_out = matches!(route, Route::CurrentGuilds | Route::GetMember | Route::GetUser);
        if is_left_out && status < 400 && self.operation(route).is_null() {
            return Ok(());
        }
        let mut body = body.clone();
        let response = if status < 400 {
            &self.operation(route)["responses"][status.to_string()]
        } else {
            // The description types the codes inside `errors` as numbers; the docs show words.
            body.as_object_mut().map(|fields| fields.remove("errors"));
            let name =
                if status == 429 { "ClientRatelimitedResponse" } else { "ClientErrorResponse" };
            &self.document["components"]["responses"][name]
        };
        anyhow::ensure!(response.is_object(), "the description has no {status} for {route:?}");
        match json_schema(response) {
            Value::Null => Ok(()),
            schema => self.validate(schema, &body).map_err(|(path, why)| anyhow!("{path}: {why}")),
        }
    }

    fn operation(&self, route: Route) -> &Value {
        let found = Route::described().find(|(it, ..)| *it == route);
        found.map_or(&Value::Null, |(_, method, template)| {
            &self.document["paths"][template][method.to_lowercase()]
        })
    }

    /// A fault is its dotted path and what is wrong there.
    fn validate(&self, schema: &Value, body: &Value) -> Result<(), (String, String)> {
        let cell = self.compiled.lock().entry(schema.to_string()).or_default().clone();
        let validator = cell.get_or_init(|| self.compile(schema));
        if validator.is_valid(body) {
            return Ok(());
        }
        validator.validate(body).map_err(|error| {
            let path = error.instance_path().to_string().trim_start_matches('/').replace('/', ".");
            (path, error.to_string())
        })
    }

    fn compile(&self, schema: &Value) -> Validator {
        let mut needed = Map::new();
        self.gather(schema, &mut needed);
        let mut schema = schema.clone();
        schema["components"] = json!({"schemas": needed});
        jsonschema::draft202012::new(&schema).expect("Discord's schemas should compile")
    }

    /// Collects the named schemas that one refers to: compiling all of them each time is slow.
    fn gather(&self, schema: &Value, needed: &mut Map<String, Value>) {
        let name = schema["$ref"].as_str().and_then(|it| it.strip_prefix("#/components/schemas/"));
        if let Some(name) = name.filter(|name| !needed.contains_key(*name)) {
            let named = &self.document["components"]["schemas"][name];
            needed.insert(name.to_owned(), named.clone());
            self.gather(named, needed);
        }
        match schema {
            Value::Array(items) => items.iter().for_each(|item| self.gather(item, needed)),
            Value::Object(fields) => fields.values().for_each(|field| self.gather(field, needed)),
            _ => {}
        }
    }
}

fn json_schema(body: &Value) -> &Value {
    &body["content"]["application/json"]["schema"]
}

/// Rewrites what Discord's docs allow and its schemas do not: numbers as the ids of attachments
/// and of a select's defaults, and a string as a command's permissions.
fn follow_the_docs(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(follow_the_docs),
        Value::Object(fields) => {
            for (key, field) in fields {
                match (key.as_str(), field) {
                    ("attachments" | "default_values", Value::Array(entries)) => {
                        let ids = entries.iter_mut().filter_map(|entry| entry.get_mut("id"));
                        ids.filter(|id| id.is_number()).for_each(|id| *id = id.to_string().into());
                    }
                    ("default_member_permissions", bits) => {
                        *bits = crate::discord::id::read(bits).into();
                    }
                    (_, field) => follow_the_docs(field),
                }
            }
        }
        _ => {}
    }
}
