//! On the server: which objects and channels one client has, and what it is due.

use std::collections::{BTreeMap, HashMap, HashSet};

use glam::DVec3;
use godot::prelude::*;
use vehicle_core::net::{Motion, Stamp};

use super::notice::Notice;
use super::peers::set_unfelt;
use super::served::Served;
use crate::engine::{Link, ToCore};

/// An object is kept until it is this many times its reach away, so that none flickers at the edge.
const KEEP: f64 = 1.1;
/// An object that has not moved for this long has its pose sent reliably, in s.
const SETTLE_S: f64 = 0.15;

/// An object that a client has.
struct Seen {
    /// A bit for each of its channels that is in range.
    channels: u32,
    /// The ticks between two of its poses.
    period: u32,
    sent_tick: u32,
    /// Its last pose went unreliably.
    unsettled: bool,
    /// Its body, if it is a vehicle.
    hull: Option<Rid>,
}

#[derive(Default)]
pub struct Interest {
    seen: HashMap<u32, Seen>,
    /// The player for whom `seen` vehicles are unfelt.
    player: Link<Node3D>,
    pub notices: Vec<Notice>,
}

impl Interest {
    /// Spawns and despawns for a client whose `player` is where it is now. One with no player sees all.
    pub fn survey(&mut self, objects: &BTreeMap<u32, Served>, player: Option<Gd<Node3D>>, now: Stamp) {
        self.change_player(player.clone().into());
        let eye: Option<DVec3> = player.as_ref().map(|player| player.get_global_position().core());
        let distance_m = |served: &Served| {
            let root = served.object.root.get().filter(|root| root.is_inside_tree())?;
            Some(eye.map_or(0.0, |eye| eye.distance(root.get_global_position().core())))
        };
        let lineage = |id: u32| std::iter::successors(objects.get(&id), |served| objects.get(&served.holder?)).take(64);
        let mut wanted: Vec<(usize, u32, f64)> = Vec::new();
        let mut listed = HashSet::new();
        for &id in objects.keys() {
            // A load comes and goes with its vehicle, and nothing comes without its parents.
            let Some(judge) = lineage(id).filter(|served| served.id == id || served.object.vehicle().is_some()).last()
            else {
                continue;
            };
            let reach_m = judge.rules.definition.reach_m() * if self.seen.contains_key(&judge.id) { KEEP } else { 1.0 };
            if distance_m(judge).is_some_and(|distance_m| distance_m <= reach_m) {
                let new = lineage(id).filter(|served| listed.insert(served.id));
                wanted.extend(
                    new.filter_map(|served| Some((lineage(served.id).count(), served.id, distance_m(served)?))),
                );
            }
        }
        wanted.sort_by_key(|&(depth, id, _)| (depth, id));
        for (_, id, distance_m) in wanted {
            self.show(&objects[&id], distance_m, now);
        }
        let mut gone: Vec<u32> = self.seen.keys().copied().filter(|id| !listed.contains(id)).collect();
        gone.sort_by_key(|&id| std::cmp::Reverse(lineage(id).count()));
        gone.into_iter().for_each(|id| self.forget(id, false));
    }

    fn show(&mut self, served: &Served, distance_m: f64, now: Stamp) -> Option<()> {
        let definition = &served.rules.definition;
        // What it is spawned with reaches as far as it does.
        let in_range = |(index, zone): (usize, &vehicle_core::net::Zone)| {
            u32::from(distance_m <= zone.distance || zone.distance >= definition.reach_m()) << index
        };
        let channels = definition.channels.iter().enumerate().map(in_range).sum();
        let rate_hz =
            definition.channel_of("position").map_or(30.0, |index| definition.channels[index].frequency_at(distance_m));
        let period = (f64::from(now.rate) / rate_hz).round() as u32;
        if let Some(seen) = self.seen.get_mut(&served.id) {
            let entered = channels & !std::mem::replace(&mut seen.channels, channels);
            seen.period = period;
            let keys = (entered != 0).then(|| served.on_channels(&served.object.state(), entered))?;
            self.notices.push(Notice::Keys(served.id, keys));
            return Some(());
        }
        let (motion, keys) = (served.motion()?, served.on_channels(&served.object.state(), channels));
        let hull = served.object.vehicle().map(|vehicle| vehicle.get_rid());
        self.player.get().zip(hull).inspect(|(player, hull)| set_unfelt(player, *hull, true));
        self.seen.insert(served.id, Seen { channels, period, sent_tick: now.tick, unsettled: false, hull });
        self.notices.push(Notice::Spawn(
            served.uuid.clone(),
            served.object.scenename(),
            served.parent.clone(),
            now,
            motion,
            keys,
        ));
        Some(())
    }

    pub fn change_player(&mut self, player: Link<Node3D>) {
        let before = std::mem::replace(&mut self.player, player);
        for (player, unfelt) in [(before, false), (player, true)].into_iter().filter(|_| before != player) {
            player.get().inspect(|player| {
                self.seen.values().filter_map(|seen| seen.hull).for_each(|hull| set_unfelt(player, hull, unfelt))
            });
        }
    }

    pub fn forget(&mut self, id: u32, deleted: bool) {
        if let Some(seen) = self.seen.remove(&id) {
            self.player.get().zip(seen.hull).inspect(|(player, hull)| set_unfelt(player, *hull, false));
            self.notices.push(Notice::Gone(id, deleted));
        }
    }

    /// Notes what the client is due of `served`, which has changed of late. Returns its pose, if that is to go out.
    pub fn update(&mut self, served: &Served, now: Stamp) -> Option<Motion> {
        let seen = self.seen.get_mut(&served.id).filter(|seen| seen.sent_tick != now.tick)?;
        let keys = served.on_channels(&served.changes, seen.channels);
        let still_s = f64::from(now.tick - served.moved_tick) / f64::from(now.rate);
        let mut motion = None;
        if served.reparented || seen.unsettled && still_s >= SETTLE_S {
            (seen.sent_tick, seen.unsettled) = (now.tick, false);
            self.notices.push(Notice::Place(served.reparented.then(|| served.parent.clone()), now, served.motion()?));
        } else if served.moved_tick > seen.sent_tick {
            seen.unsettled = true;
            if now.tick - seen.sent_tick >= seen.period {
                (seen.sent_tick, motion) = (now.tick, served.motion());
            }
        }
        if !keys.is_empty() {
            self.notices.push(Notice::Keys(served.id, keys));
        }
        motion
    }
}
