//! This module reads expressions against a scene that has been loaded. They may add variables and built-in functions
//! to it.

use anyhow::{Context, Result, bail, ensure};

use super::grammar;
use super::names::{Binding, Names, Scope};
use crate::text::excerpt;
use crate::{Claim, Expr, Name, Place, Property, SIXTEENTH, Scene, Who, Wording, document};

/// Reads an expression of numbers and variables.
pub fn expression_in(scene: &mut Scene, text: &str) -> Result<Expr> {
    let nothing = document::parse("", "")?;
    let mut names = Names::new(scene, nothing.open_table()?)?;
    let expr = names.expression(text, &nothing.location)?;
    ensure!(
        names.singletons.is_empty(),
        "no sprite can be named here; give a number"
    );
    check_numbers(scene, &expr)?;
    Ok(expr)
}

pub fn claim_in(scene: &mut Scene, wording: &Wording) -> Result<Claim> {
    read_claim(scene, wording).with_context(|| format!("in {:?}", excerpt(&wording.expression)))
}

fn read_claim(scene: &mut Scene, wording: &Wording) -> Result<Claim> {
    let nothing = document::parse("", "")?;
    let mut names = Names::new(scene, nothing.open_table()?)?;
    let each = wording.each.as_ref().map(|it| names.kind(it)).transpose()?;
    let mut scope = Scope::new(&mut names, nothing.location.clone());
    scope.earlier = Some(Vec::new());
    if let Some(kind) = each {
        let name = Name::Each;
        scope.bind(Binding::Sprite(Who { name, kind }, kind), None);
    }
    let claim = Claim {
        each,
        condition: scope.expression(&grammar::expression(&wording.expression)?)?,
        earlier: scope.earlier.unwrap_or_default(),
    };
    for (kind, _) in names.singletons {
        let (name, limit) = (&scene.kinds[kind].name, scene.kinds[kind].limit);
        ensure!(
            limit <= 1,
            "there can be {limit} of `{name}`, and this does not say which one; write `count({name})`, or give a \
             promise for = \"{name}\""
        );
        check_exists(scene, kind)?;
    }
    each.map_or(Ok(()), |kind| check_exists(scene, kind))?;
    for expr in claim.expressions() {
        check_numbers(scene, expr)?;
        check_can_be_watched(scene, expr)?;
    }
    Ok(claim)
}

/// A promise about sprites that never appear would hold, whatever it said.
fn check_exists(scene: &Scene, kind: usize) -> Result<()> {
    ensure!(
        scene.sprites.iter().any(|it| scene.may_be(it, kind)),
        "there is never a `{}`; place one, or let a rule spawn it",
        scene.kinds[kind].name
    );
    Ok(())
}

fn check_numbers(scene: &Scene, expr: &Expr) -> Result<()> {
    let is_too_fine = |it: &Expr| matches!(it, Expr::Number(it) if it % scene.resolution != 0);
    ensure!(
        !expr.parts().any(is_too_fine),
        "this scene counts in sixteenths; use one, or give it precision = 256"
    );
    Ok(())
}

/// Fails if working out `expr` would change the game, or needs what the scene was loaded without.
fn check_can_be_watched(scene: &Scene, expr: &Expr) -> Result<()> {
    ensure!(
        scene.script.is_pure(expr),
        "this would change the game; leave out `random`, and any function that does more than work out a value"
    );
    for function in scene.script.callees(expr.parts()) {
        let function = &scene.script.functions[function];
        ensure!(
            !function.is_sine() || scene.resolution != SIXTEENTH,
            "this scene counts in sixteenths, which are too coarse for a sine; give it precision = 256"
        );
    }
    for part in expr.parts() {
        if let Expr::Read(Place::Of(who, Property::Frame)) = part
            && !scene.kinds[who.kind].pattern.behaviour.has_frames
        {
            bail!("no rule uses this kind's `frame`, so it has none; use a variable");
        }
    }
    Ok(())
}
