//! A contact is one event. `tile_contacts.rs` hunts among the contacts with tiles.

use crate::rig::play;

#[test]
fn contacts_that_go_on_never_crowd_out_a_new_one() {
    // The pile has 435 contacts, all of which come before the hero's in a step.
    let toml = "response = 'ignore'
        variables = { found = 0, touched = 0 }
        kind.grain = { size = [8, 8] }
        kind.hero = { velocity = [4, 0] }
        kind.coin = {}
        swarm = [{ kind = 'grain', count = 30, speed = 0, area = { position = [0, 300], size = [9, 9] } }]
        rule = [
          { when = 'start', do = ['spawn hero at 100, 100', 'spawn coin at 130, 100'] },
          { when = 'grain touches grain', do = 'touched = 1' },
          { when = 'hero hits coin', do = 'found += 1' },
        ]";
    let last = play(toml, "9 none").pop().unwrap();
    assert_eq!(
        (last.overflow, &last.variables[..2]),
        (true, &[256, 256][..])
    );
}

#[test]
fn landing_through_a_thin_platform_and_standing_on_it_are_one_contact() {
    let toml = "variables = { landings = 0 }
        kind.hero = { size = [4, 4], gravity = 1, velocity = [0, 25] }
        kind.plank = { size = [32, 1], solid = true }
        sprite = [{ kind = 'hero', position = [100, 100] }, { kind = 'plank', position = [90, 140] }]
        rule = [{ when = 'hero hits plank', do = 'landings += 1' }]";
    let last = play(toml, "8 none").pop().unwrap();
    assert_eq!((last.sprites[0].y, last.variables[0]), (136, 256));
}
