//! A client's side: it makes or wakes a replica of each object that it is told of, and sends its rider's requests.

use std::collections::{HashMap, HashSet};

use godot::classes::node::ProcessMode;
use godot::classes::{Json, Time};
use godot::prelude::*;
use vehicle_core::net::{Motion, Stamp, hello};

use super::notice::{Notice, Parent};
use super::registry::Registry;
use super::roster::Roster;
use super::{MAX_WAITING, SERVER, Turn};
use crate::engine::{Link, peer, report, tree};
use crate::net::role;
use crate::parts::FACTORY_MADE;
use crate::rider::RiderRef;
use crate::seats::seat_of;
use crate::vehicle::VehicleRef;
use crate::world::census::{self, NAMED_AT_RANDOM};
use crate::world::object::Object3D;

/// Held input goes out again this often, and a change of it no sooner than this, in s.
const REPEAT_S: (f64, f64) = (0.1, 0.03);
/// It says hello this often, so that a server which loads its level later, or again, hears of it, in s.
const HELLO_S: f64 = 1.0;

struct Replica {
    object: Object3D,
    uuid: String,
    frame: u8,
    /// No pose from before this tick counts.
    since_tick: u32,
}

/// The level's own copy of an object, hidden and stopped while the server says nothing of it.
struct Own {
    object: Object3D,
    process_mode: ProcessMode,
    visible: bool,
}

#[derive(Default)]
pub struct Client {
    registry: Registry,
    session: i64,
    /// The server has answered this session's hello.
    welcome: bool,
    hello_in_s: f64,
    /// The uuids of the objects that it could not make.
    missed: HashSet<String>,
    own: HashMap<String, Own>,
    replicas: HashMap<u32, Replica>,
    /// The scenes that have been reported as not registered.
    unknown: HashSet<String>,
    roster: Roster,
    /// The request that is being repeated, whether it has changed, and the time since it last went out.
    held: Option<(VarDictionary, bool)>,
    quiet_s: f64,
    serial: i64,
}

impl Own {
    fn wake(&self, awake: bool) {
        if let Some(mut root) = self.object.root.get() {
            root.set_process_mode(if awake { self.process_mode } else { ProcessMode::DISABLED });
            root.set_visible(awake && self.visible);
        }
    }
}

impl Client {
    pub fn open(turn: &Turn, registry: Registry) -> Self {
        let mut client = Self { registry, ..Self::default() };
        census::take(&turn.world).into_iter().rev().for_each(|object| _ = client.set_aside(object));
        client.start_session();
        client
    }

    fn start_session(&mut self) {
        (self.session, self.welcome, self.hello_in_s) = (Time::singleton().get_ticks_usec() as i64, false, 0.0);
    }

    /// Leaves the world as it was last seen, for this peer to simulate.
    pub fn close(mut self) {
        self.roster.clear();
        for Replica { object, uuid, .. } in self.replicas.values() {
            if let Some(mut speaker) = object.speaker().filter(|_| self.own(uuid).is_none()) {
                speaker.set("net_role", &role::AUTO.to_variant());
            }
            object.review(false);
        }
        for own in self.own.values() {
            own.wake(true);
            own.object.review(false);
        }
    }

    fn own(&self, uuid: &str) -> Option<&Own> {
        self.own.get(uuid).filter(|own| own.object.root.get().is_some())
    }

    /// Sets aside an `object` that came with a scene, or frees it if another stands for it already.
    fn take_in(&mut self, object: Object3D) {
        let uuid = object.text("uuid");
        let shown = || self.replicas.values().find(|replica| replica.uuid == uuid).map(|replica| replica.object);
        match self.own(&uuid).map(|own| own.object).or_else(shown) {
            Some(known) if known.root == object.root => {}
            Some(_) => object.remove(),
            None => _ = self.set_aside(object),
        }
    }

    fn lose(&mut self, id: u32, deleted: bool) -> Option<()> {
        let Replica { object, uuid, .. } = self.replicas.remove(&id)?;
        object.vehicle().and_then(|vehicle| VehicleRef::of(Link::to(&vehicle))?.seat_as_told(|_| None, |_| None));
        match self.own(&uuid).filter(|_| !deleted) {
            Some(own) => {
                object.set_loose();
                own.wake(false);
            }
            None => object.remove(),
        }
        Some(())
    }

    /// Makes way for the server's version of an object that this peer has of itself.
    fn set_aside(&mut self, object: Object3D) -> Option<()> {
        let root = object.root.get()?;
        if root.has_meta(FACTORY_MADE) || root.has_meta(NAMED_AT_RANDOM) {
            self.registry.add_all(&varray![&root.get("spec")].to_variant());
            object.review(false);
            object.remove();
            return None;
        }
        self.registry.add_all(&root.get("factory_components"));
        self.registry.add_all(&varray![&Object3D::load_source(&object.scenename()).to_variant()].to_variant());
        object.set_loose();
        object.review(false);
        object.vehicle().and_then(|vehicle| VehicleRef::of(Link::to(&vehicle))?.seat_as_told(|_| None, |_| None));
        let own = Own { object, process_mode: root.get_process_mode(), visible: root.is_visible() };
        own.wake(false);
        self.own.insert(object.text("uuid"), own);
        Some(())
    }

    pub fn tick(&mut self, turn: &Turn) {
        // A level that is loaded later has copies of its own too.
        for &object in &turn.newcomers {
            if object.root.get().is_some_and(|root| root.get_owner().is_some()) {
                census::name(object, &turn.world);
                if self.own(&object.text("uuid")).is_none() && self.missed.remove(&object.text("uuid")) {
                    self.start_session();
                }
                self.take_in(object);
            }
        }
        for (_, bytes, reliable) in &turn.inbox {
            if *reliable {
                Notice::read_all(bytes).into_iter().for_each(|notice| _ = self.heed(notice, turn));
            } else if let Some((stamp, motions)) = Stamp::unpack(bytes.as_slice()) {
                motions.iter().for_each(|motion| _ = self.follow(stamp, motion));
            }
        }
        self.show_players(turn);
        if peer::is_online(&turn.network) {
            self.send_requests(turn);
        }
    }

    fn heed(&mut self, notice: Notice, turn: &Turn) -> Option<()> {
        match notice {
            Notice::Welcome(session) if session == self.session => {
                let mut ids: Vec<u32> = self.replicas.keys().copied().collect();
                let depth = |id: &u32| tree::lineage(self.replicas[id].object.root.get().map(Gd::upcast)).count();
                ids.sort_by_cached_key(|id| std::cmp::Reverse(depth(id)));
                ids.into_iter().for_each(|id| _ = self.lose(id, false));
                self.roster.clear();
                self.missed.clear();
                self.welcome = true;
            }
            Notice::Welcome(_) => {}
            _ if !self.welcome => {}
            Notice::Spawn(uuid, scenename, parent, stamp, motion, keys) => {
                let object = self.find_or_make(&uuid, &scenename, turn)?;
                self.replicas.insert(
                    motion.id,
                    Replica { object, uuid: uuid.clone(), frame: motion.frame, since_tick: stamp.tick },
                );
                object.forget_poses();
                // Before it enters the tree, so that it shows all from its first frame.
                object.follow(&motion, stamp.time_s());
                object.receive(&keys.to_variant(), None);
                self.place(Some(parent), stamp, &motion, turn);
                object.vehicle().and_then(|vehicle| VehicleRef::of(Link::to(&vehicle))?.catch_up());
                self.own.get(&uuid).inspect(|own| own.wake(true));
                self.roster.stale = true;
            }
            Notice::Keys(id, keys) => {
                self.replicas.get(&id)?.object.receive(&keys.to_variant(), None);
                self.roster.stale |= keys.contains_key("seats");
            }
            Notice::Place(parent, stamp, motion) => self.place(parent, stamp, &motion, turn)?,
            Notice::Gone(id, deleted) => self.lose(id, deleted)?,
            Notice::Members(members) => self.roster.list(members, turn),
            Notice::Exit(id, pose) => self.roster.note_exit(id, pose),
            Notice::Refused(reason) => {
                _ = RiderRef::under(&self.roster.own_player(turn)?)?.show(reason.as_str().into())
            }
        }
        Some(())
    }

    fn find_or_make(&mut self, uuid: &str, scenename: &str, turn: &Turn) -> Option<Object3D> {
        if let Some(own) = self.own(uuid) {
            return Some(own.object);
        }
        let made = self.registry.get(scenename).and_then(Object3D::make);
        if made.is_none() && self.missed.len() < MAX_WAITING {
            self.missed.insert(uuid.into());
        }
        if made.is_none() && self.unknown.len() < 256 && self.unknown.insert(scenename.into()) {
            report(
                &turn.network,
                format_args!("the server has a '{scenename}', which is not shown. Add its scene to `scenes`."),
            );
        }
        self.registry.add_all(&made?.root.get()?.get("factory_components"));
        made?.speaker()?.set("net_role", &role::REPLICA.to_variant());
        made?.set_uuid(uuid);
        made?.root.get()?.set_meta(NAMED_AT_RANDOM, &true.to_variant());
        census::inside(made?, &turn.world).into_iter().for_each(|object| self.take_in(object));
        made
    }

    fn place(&mut self, parent: Option<Parent>, stamp: Stamp, motion: &Motion, turn: &Turn) -> Option<()> {
        let parent = parent.map(|parent| match parent {
            Parent::Object(id) => self
                .replicas
                .get(&id)
                .and_then(|parent| parent.object.root.get())
                .map_or_else(|| turn.world.clone(), Gd::upcast),
            Parent::Path(path) => census::node_at(&turn.world, &path),
        });
        let replica = self.replicas.get_mut(&motion.id)?;
        (replica.frame, replica.since_tick) = (motion.frame, stamp.tick);
        if let Some(parent) = parent {
            replica.object.move_under(&parent);
            replica.object.forget_poses();
        }
        replica.object.follow(motion, stamp.time_s());
        Some(())
    }

    fn follow(&self, stamp: Stamp, motion: &Motion) -> Option<()> {
        let replica = self
            .replicas
            .get(&motion.id)
            .filter(|replica| motion.is_in(replica.frame) && stamp.tick > replica.since_tick)?;
        replica.object.follow(motion, stamp.time_s());
        Some(())
    }

    fn show_players(&mut self, turn: &Turn) {
        self.roster.find_players(turn);
        if std::mem::take(&mut self.roster.stale) {
            let vehicles = self.replicas.values().filter_map(|replica| replica.object.vehicle());
            self.roster.fill_seats(&vehicles.map(|vehicle| Link::to(&vehicle)).collect::<Vec<_>>());
            self.roster.fill_hands(|id| Some(self.replicas.get(&id)?.object.root.cast()));
        }
    }

    fn send_requests(&mut self, turn: &Turn) {
        let send = |request: &VarDictionary, reliable| {
            turn.send(SERVER, Json::stringify(&request.to_variant()).to_string().as_bytes(), reliable)
        };
        self.hello_in_s -= turn.dt;
        if self.hello_in_s <= 0.0 {
            self.hello_in_s = HELLO_S;
            turn.send(SERVER, hello(self.session).as_bytes(), true);
        }
        for request in &turn.outbox {
            match request.get("action").unwrap_or_default().to_string().as_str() {
                "vehicle_input" | "aim" => self.held = Some((request.clone(), true)),
                _ => send(request, true),
            }
        }
        let is_busy = |player: Gd<Node3D>| seat_of(&player).is_some() || crate::props::Prop::held_by(&player).is_some();
        if !self.roster.own_player(turn).is_some_and(is_busy) {
            self.held = None;
        }
        self.quiet_s += turn.dt;
        if let Some((request, changed)) =
            self.held.as_mut().filter(|(_, changed)| self.quiet_s >= if *changed { REPEAT_S.1 } else { REPEAT_S.0 })
        {
            (self.serial, self.quiet_s, *changed) = (self.serial + 1, 0.0, false);
            request.set("serial", self.serial);
            send(request, false);
        }
    }
}
