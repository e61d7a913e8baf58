//! Writes the declared keys as a JSON Schema. It keeps to draft 4, which is all that Taplo promises to read.

use serde_json::{Map, Value, json};

use super::{Shape, top};

/// Returns the JSON Schema of a scene file. `x-holds` marks the texts that the studio can complete.
pub fn schema() -> Value {
    let mut definitions = Map::new();
    let mut schema = table(top::SCENE, &mut definitions);
    schema["$schema"] = "http://json-schema.org/draft-04/schema#".into();
    schema["title"] = "A Spritegate scene".into();
    schema["definitions"] = definitions.into();
    schema
}

fn table(groups: &[&[super::Key]], definitions: &mut Map<String, Value>) -> Value {
    let mut properties = Map::new();
    for key in groups.concat() {
        let mut property = describe(key.shape, definitions);
        // Draft 4 ignores whatever stands beside a reference.
        if property.get("$ref").is_some() {
            property = json!({ "allOf": [property] });
        }
        property["description"] = key.help.trim().into();
        properties.insert(key.name.to_owned(), property);
    }
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn describe(shape: Shape, definitions: &mut Map<String, Value>) -> Value {
    let mut inner = |shape: &Shape| describe(*shape, definitions);
    match shape {
        Shape::Truth => json!({ "type": "boolean" }),
        Shape::Number => json!({ "type": "number" }),
        Shape::Integer => json!({ "type": "integer" }),
        Shape::Whole(least, most) => {
            json!({ "type": "integer", "minimum": least, "maximum": most })
        }
        Shape::OneOf(numbers) => json!({ "type": "integer", "enum": numbers }),
        Shape::Word(words) => json!({ "type": "string", "enum": words }),
        Shape::Text => json!({ "type": "string" }),
        Shape::Color => json!({ "type": "string", "pattern": r"^\s*#([0-9a-fA-F]{3}){1,2}\s*$" }),
        Shape::File => json!({ "type": "string", "x-holds": "file" }),
        Shape::Kind => json!({ "type": "string", "x-holds": "kind" }),
        Shape::Code => json!({ "type": "string", "x-holds": "code" }),
        Shape::Pair(item) => {
            json!({ "type": "array", "items": inner(item), "minItems": 2, "maxItems": 2 })
        }
        Shape::List(item) => {
            json!({ "anyOf": [{ "type": "array", "items": inner(item) }, inner(item)] })
        }
        Shape::Named(entry) => json!({ "type": "object", "additionalProperties": inner(entry) }),
        Shape::AnyOf(shapes) => json!({ "anyOf": shapes.iter().map(inner).collect::<Value>() }),
        Shape::Table(name, groups) => {
            if !definitions.contains_key(name) {
                let definition = table(groups, definitions);
                definitions.insert(name.to_owned(), definition);
            }
            json!({ "$ref": format!("#/definitions/{name}") })
        }
    }
}
