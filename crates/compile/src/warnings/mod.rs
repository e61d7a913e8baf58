//! Warns of things that are legal in a scene, but may surprise its author.

mod rules;

use scene::{Action, Expr, Look, ONE, Place, Player, Response, Role, Scene, Sprite};

pub fn warnings(scene: &Scene) -> Vec<String> {
    let of_levels = [overrunning, deadly_start, shared_pad];
    let of_scene = [invisible, no_goal, fixed_camera, unreached_level];
    let of_rules = [
        rules::dead_rules,
        rules::unread_variables,
        rules::overruled_velocities,
        rules::unplayed_sounds,
        rules::uncalled_functions,
    ];
    let levels: Vec<_> = (0..scene.levels.len())
        .map(|it| scene.at_level(it))
        .collect();
    let of_levels = of_levels
        .iter()
        .filter_map(|check| levels.iter().find_map(check));
    (of_levels.chain(of_scene.iter().filter_map(|check| check(scene))))
        .chain(of_rules.iter().flat_map(|check| check(scene)))
        .collect()
}

fn unreached_level(scene: &Scene) -> Option<String> {
    let is_reached = |level: usize| {
        scene.script.actions().any(|it| match it {
            Action::Goto(Expr::Number(number)) => *number == scene.level_number(level) as i32 * ONE,
            other => matches!(other, Action::Goto(_)),
        })
    };
    let number = scene.level_number((1..scene.levels.len()).find(|&level| !is_reached(level))?);
    Some(format!(
        "nothing leads to level {number}. Give a rule the action `goto {number}`."
    ))
}

fn fixed_camera(scene: &Scene) -> Option<String> {
    let moves_it = |action: &Action| matches!(action, Action::Set(Place::Camera(_), _));
    let cameras = || scene.levels.iter().map(|level| level.camera);
    let is_moved = cameras().any(|it| it.follow.is_some()) || scene.script.actions().any(moves_it);
    match (scene.extent.scrolls(), is_moved) {
        (true, false) if cameras().all(|it| it.position == [0, 0]) => {
            let ([width, height], [view_width, view_height]) =
                (scene.extent.world, scene.extent.view);
            Some(format!(
                "a map makes the world {width}×{height}, the screen is {view_width}×{view_height}, and nothing moves the \
                 camera. Add camera = {{ follow = \"KIND\" }}, or look for a row that is too long."
            ))
        }
        (false, true) => Some(
            "the camera cannot move, since the world is one screen. Make the map larger."
                .to_owned(),
        ),
        _ => None,
    }
}

fn no_goal(scene: &Scene) -> Option<String> {
    let has_pickups = scene.forms().any(|it| it.role == Some(Role::Pickup));
    // A scene with rules of its own may define winning in them.
    (has_pickups && scene.goal.is_none() && scene.script.written_rules == 0)
        .then(|| "the scene has pick-ups but no [goal], so it cannot be won. Add one.".to_owned())
}

fn shared_pad(scene: &Scene) -> Option<String> {
    let placed = scene
        .sprites
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.absent);
    let players: Vec<_> = placed
        .filter_map(|(index, it)| Some((index, it.behaviour.player?)))
        .collect();
    let are_tied = |a: Player, b: Player| {
        a.pad == b.pad && (0..2).any(|axis| a.steers[axis] && b.steers[axis])
    };
    players.iter().find_map(|&(second, b)| {
        let (first, _) = players
            .iter()
            .find(|&&(first, a)| first < second && are_tied(a, b))?;
        Some(format!(
            "sprites {first} and {second} are players on one pad, so they move together. For two \
             people, give one of them player = {{ pad = 2 }}."
        ))
    })
}

/// Returns the first two sprites that satisfy `is_so`, which also gets the response between them.
fn find_pair(
    scene: &Scene,
    is_so: impl Fn(&Sprite, &Sprite, Response) -> bool,
) -> Option<(usize, usize)> {
    let sprites = || scene.sprites.iter().enumerate();
    sprites().find_map(|(first, a)| {
        let matches = |b: &Sprite| {
            scene.responses[a.group][b.group].is_some_and(|response| is_so(a, b, response))
        };
        Some((first, sprites().position(|(_, b)| matches(b))?))
    })
}

fn overrunning(scene: &Scene) -> Option<String> {
    let (paddle, ball) = find_pair(scene, |a, b, response| {
        a.is_paddle() && !b.immovable && !matches!(response, Response::None | Response::PushOut)
    })?;
    Some(format!(
        "sprite {paddle} is immovable and moves, so it can run through sprite {ball} when that is slower. Give them the response \"push-out\"."
    ))
}

fn deadly_start(scene: &Scene) -> Option<String> {
    let (_, hazard) = find_pair(scene, |a, b, _| {
        let overlaps = |axis| are_in_line(scene, [a, b], axis);
        a.behaviour.player.is_some() && b.role == Some(Role::Hazard) && overlaps(0) && overlaps(1)
    })?;
    Some(format!(
        "the player starts on sprite {hazard}, which is a hazard. Move one of them."
    ))
}

fn invisible(scene: &Scene) -> Option<String> {
    scene.sprites.iter().find_map(|sprite| {
        let Look::Image { sheet, .. } = &sprite.look else {
            return None;
        };
        sheet.least_extent.is_none().then(|| {
            format!(
                "{} is invisible: every pixel is more than half transparent.",
                sheet.name
            )
        })
    })
}

/// Returns whether the two boxes overlap along `axis` at their starting positions.
fn are_in_line(scene: &Scene, [a, b]: [&Sprite; 2], axis: usize) -> bool {
    let starts_inside = |a: &Sprite, b: &Sprite| {
        let [a_start, b_start] = [a, b].map(|sprite| sprite.pixel(axis));
        (a_start + scene.extent.wrap_size - b_start) % scene.extent.wrap_size < b.size[axis]
    };
    starts_inside(a, b) || starts_inside(b, a)
}
