//! This module sorts the sprites of a scene into archetypes: groups whose sprites
//! behave identically.
//!
//! The engine looks up a sprite's kind, behaviour and responses by its group alone. Sprites that the scene
//! puts in one group therefore get separate groups if they differ in any of these.

use anyhow::{Result, ensure};

use super::{Behaviour, Look, MAX_ARCHETYPES, Player, Response, Rgb, Scene, Solid, Sprite, Target};

#[derive(PartialEq)]
struct ArchetypeKey {
    named_group: usize,
    kind: Option<usize>,
    /// This is `None` if the behaviour is plain enough for the sprite's own attributes to express. The
    /// rule unit cannot read those, so a pusher always has it.
    behaviour: Option<Behaviour>,
    /// This is set only if there is a host, because a host can choose a sprite's behaviour only by its group.
    player: Option<Player>,
    /// These two are set only in a scene where they affect a response, or what can carry what.
    immovable: bool,
    is_player: bool,
    /// These always count.
    solid: Option<Solid>,
    is_paddle: bool,
    /// The fill colour counts only if the sprite is drawn larger than its hit box.
    fill: Option<Rgb>,
    /// The look counts only if rules can choose among its animations or its frames.
    animations: Option<Look>,
}

/// Returns the response that the file gives two named groups. `walled` says that one sprite is solid and the
/// other can be moved.
fn written_response(scene: &Scene, [a, b]: [usize; 2], walled: bool) -> Option<Response> {
    match walled && !scene.ruled_pairs.contains(&[a.min(b), a.max(b)]) {
        true => Some(Response::PushOut),
        false => scene.responses[a][b],
    }
}

/// Returns whether some movable sprite that `is_so` has one of `responses` with an immovable sprite.
fn meets_immovable(scene: &Scene, is_so: fn(&Behaviour) -> bool, responses: &[Response]) -> bool {
    let mut movable = (scene.forms()).filter(|it| !it.immovable && is_so(&it.behaviour));
    movable.any(|a| {
        scene.forms().filter(|b| b.immovable).any(|b| {
            let response = written_response(scene, [a.group, b.group], b.solid.is_some());
            response.is_some_and(|it| responses.contains(&it))
        })
    })
}

/// Returns whether some sprite is stopped by immovable sprites, and so can stand on them.
pub fn has_stoppers(scene: &Scene) -> bool {
    meets_immovable(
        scene,
        Behaviour::stops,
        &[Response::Elastic, Response::PushOut],
    )
}

pub fn regroup(scene: &mut Scene) -> Result<()> {
    let has_carriers = has_stoppers(scene) || !scene.rides.is_empty();
    let weak = [Response::Elastic, Response::Reverse, Response::Rollback];
    let blocks_players = meets_immovable(scene, |it| it.player.is_some(), &weak);
    let (driven, has_host) = (&scene.script.driven, scene.host.is_some());
    let is_pusher = |sprite: &Sprite| {
        let is_driven = driven.iter().any(|(kind, _)| Some(*kind) == sprite.kind);
        let moves = is_driven || sprite.behaviour.falls() || sprite.behaviour.chase.is_some();
        sprite.is_paddle() || (sprite.immovable && moves)
    };
    let stands_apart = |it: &Sprite| it.solid.is_some() || is_pusher(it) || it.behaviour.lands();
    let marks_immovables =
        has_carriers || blocks_players || scene.script.slides() || scene.forms().any(stands_apart);
    let key_of = |sprite: &Sprite| {
        let behaviour = &sprite.behaviour;
        ArchetypeKey {
            named_group: sprite.group,
            kind: sprite.kind,
            behaviour: (!behaviour.is_basic() || is_pusher(sprite)).then(|| behaviour.clone()),
            player: behaviour.player.filter(|_| has_host),
            immovable: sprite.immovable && marks_immovables,
            is_player: behaviour.player.is_some() && blocks_players,
            solid: sprite.solid,
            is_paddle: is_pusher(sprite),
            fill: match sprite.look {
                Look::Fill(color) => behaviour.outline.map(|_| color),
                Look::Image { .. } => None,
            },
            animations: (behaviour.has_frames || !sprite.look.animation_names().is_empty())
                .then(|| sprite.look.clone()),
        }
    };

    let is_made: Vec<_> = (0..scene.kinds.len())
        .map(|kind| scene.is_made(kind) || scene.host.is_some())
        .collect();
    let patterns = (scene.kinds.iter_mut().zip(is_made)).filter(|(_, is_made)| *is_made);
    let sprites: Vec<_> =
        ((scene.sprites.iter_mut()).chain(patterns.map(|(kind, _)| &mut kind.pattern))).collect();
    let mut keys = Vec::new();
    for key in sprites.iter().map(|sprite| key_of(sprite)) {
        if !keys.contains(&key) {
            keys.push(key);
        }
        ensure!(
            keys.len() <= MAX_ARCHETYPES,
            "the sprites behave in more than {MAX_ARCHETYPES} different ways, counting each kind and each \
             change to a kind's motion; let more of them share their keys"
        );
    }
    // Without kinds, a host knows a group only by its number, so each named group keeps that.
    if has_host && keys.iter().all(|key| key.kind.is_none()) {
        for group in 0..scene.responses.len() {
            let own = (group..keys.len()).filter(|&it| keys[it].named_group == group);
            let oddness = |&it: &usize| (keys[it].is_paddle, keys[it].solid.is_some());
            if let Some(plainest) = own.min_by_key(oddness) {
                keys.swap(group, plainest);
            }
        }
    }
    for sprite in sprites {
        let key = key_of(sprite);
        sprite.is_pusher = key.is_paddle;
        sprite.group = keys.iter().take_while(|known| **known != key).count();
    }
    if keys.is_empty() {
        return Ok(());
    }

    let is_named = |a: &ArchetypeKey, b: &ArchetypeKey| {
        let mut contacts = scene.script.contacts();
        contacts.any(|contact| {
            Some(contact.kind) == a.kind && Some(contact.target) == b.kind.map(Target::Sprite)
        })
    };
    // These pairs need `push-out`. `elastic` only swaps and negates velocities, so it can neither set a resting
    // sprite moving nor hold one up.
    let pushes = |a: &ArchetypeKey, b: &ArchetypeKey| {
        a.is_paddle
            || (a.immovable && !b.immovable && b.behaviour.as_ref().is_some_and(Behaviour::stops))
    };
    // The buttons set a player's velocity again in each step, so only a change of position stops one.
    // `rollback` does that, unless it was the other sprite that moved.
    let blocks = |a: &ArchetypeKey, b: &ArchetypeKey, response| {
        let is_weak = response != Response::Rollback || a.is_paddle;
        a.immovable && b.is_player && !b.immovable && weak.contains(&response) && is_weak
    };
    let is_fixed = |it: &ArchetypeKey| it.behaviour.as_ref().is_some_and(|it| it.is_fixed);
    let response = |a: &ArchetypeKey, b: &ArchetypeKey| {
        let walled = (a.solid.is_some() && !b.immovable) || (b.solid.is_some() && !a.immovable);
        match written_response(scene, [a.named_group, b.named_group], walled) {
            _ if is_fixed(a) || is_fixed(b) => None,
            None if is_named(a, b) || is_named(b, a) => Some(Response::None),
            Some(Response::Elastic) if pushes(a, b) != pushes(b, a) => Some(Response::PushOut),
            Some(it) if blocks(a, b, it) || blocks(b, a, it) => Some(Response::PushOut),
            response => response,
        }
    };
    let rides = |rider: &ArchetypeKey, carrier: &ArchetypeKey| {
        let is_listed = |a: &ArchetypeKey, b: &ArchetypeKey| {
            scene.rides.contains(&[a.named_group, b.named_group])
        };
        !rider.immovable
            && (is_listed(rider, carrier) || (carrier.immovable && is_listed(carrier, rider)))
    };
    let pairs = (0..keys.len()).flat_map(|a| (0..keys.len()).map(move |b| [a, b]));
    let all_rides = pairs.filter(|&[a, b]| rides(&keys[a], &keys[b])).collect();
    let row = |a| keys.iter().map(|b| response(a, b)).collect();
    scene.responses = keys.iter().map(row).collect();
    scene.rides = all_rides;
    Ok(())
}
