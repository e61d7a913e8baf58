//! The studio's back end. It is built for WebAssembly, and the workers in `app/` send it requests.
//!
//! It only connects the other crates to a browser. A request is JSON and the project's files, and so is its answer.

mod board;
mod browser_tools;
mod catalogue;
mod check;
mod messages;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use messages::Message;
use scene::{Pixels, Project, Scene};
use web::About;

/// `app/types.d.ts` declares these for the scripts, with their answers.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Request {
    Catalogue,
    BuiltIn { name: Option<String> },
    Check,
    Budgets,
    Fit,
    Page { title: String },
    Play,
    Export { board: String },
    Build { board: String, seed: u32 },
    DecodeText,
    DecodePng,
    EncodePng { size: [usize; 2] },
}

/// Answers the request that the host has delivered.
#[unsafe(no_mangle)]
extern "C" fn answer() {
    // A panic ends the instance, so its message goes out first.
    std::panic::set_hook(Box::new(|panic| messages::send_error(panic.to_string())));
    match messages::receive().and_then(|(request, files)| handle(request, files)) {
        Ok(answer) => messages::send(&answer),
        Err(error) => messages::send_error(format!("{error:#}")),
    }
}

fn handle(request: Request, files: Project) -> Result<Message> {
    match request {
        Request::Catalogue => catalogue::catalogue(),
        Request::BuiltIn { name } => catalogue::built_in(name.as_deref()),
        Request::Check => check::check(&Scene::of_project(files)?),
        Request::Budgets => check::budgets(&Scene::of_project(files)?),
        Request::Fit => check::fit(&Scene::of_project(files)?),
        Request::Page { title } => {
            let page = web::page(&Scene::of_project(files)?, &about(title), None)?;
            Ok(json!({ "page": page }).into())
        }
        Request::Play => {
            let show = |page| messages::report(json!({ "page": page }));
            let module = web::early_page(&Scene::of_project(files)?, &about(String::new()), show)?;
            Ok(json!({ "module": module }).into())
        }
        Request::Export { board } => board::export(&Scene::of_project(files)?, &board),
        Request::Build { board, seed } => board::build(&Scene::of_project(files)?, &board, seed),
        Request::DecodeText => Ok(json!({ "text": scene::text::decode(&only(files)?)? }).into()),
        Request::DecodePng => {
            let Pixels { size, rgba } = scene::decode_still_png(&only(files)?)?;
            Ok(Message::new(
                json!({ "size": size }),
                [("rgba", rgba.into_flattened())],
            ))
        }
        Request::EncodePng { size } => {
            let rgba = only(files)?.as_chunks().0.to_vec();
            Ok(Message::new(
                Value::Null,
                [("png", scene::encode_png(&Pixels { size, rgba })?)],
            ))
        }
    }
}

fn about(title: String) -> About {
    About {
        title,
        aim: None,
        gallery: None,
        source: None,
    }
}

fn only(files: Project) -> Result<Vec<u8>> {
    files
        .into_values()
        .next()
        .context("the request has no file")
}
