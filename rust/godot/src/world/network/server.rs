//! The server's side: it hears every object's signals, and tells each client what is near it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use vehicle_core::net::{Motion, Stamp, parse_hello};

use super::Turn;
use super::interest::Interest;
use super::notice::{Member, Notice, Parent};
use super::peers::{self, Requests};
use super::served::Served;
use crate::engine::{Link, report};
use crate::props::Prop;
use crate::seats::Player;
use crate::world::census;
use crate::world::object::Object3D;

/// Each client's surroundings are looked over once in this many ticks.
const SURVEY_TICKS: u32 = 10;
/// An object is looked at for this long after its last change, in s.
const ACTIVE_S: u32 = 1;

enum Event {
    Update(u32, VarDictionary),
    Delete(u32),
    Exit(Link<Node3D>),
}

#[derive(Default)]
pub struct Server {
    objects: BTreeMap<u32, Served>,
    by_uuid: HashMap<String, u32>,
    by_root: HashMap<InstanceId, u32>,
    last_id: u32,
    /// The objects that have changed of late, with the tick at which they last did.
    active: BTreeMap<u32, u32>,
    events: Rc<RefCell<Vec<Event>>>,
    clients: BTreeMap<i32, (Interest, Requests)>,
    /// Each client's session, with the tick at which it began.
    sessions: HashMap<i32, (i64, u32)>,
    members: Vec<Member>,
    /// Every client's surroundings are to be looked over in this tick.
    upheaval: bool,
}

impl Server {
    pub fn open(turn: &Turn) -> Self {
        let mut server = Self::default();
        census::take(&turn.world).into_iter().for_each(|object| _ = server.serve(object, turn));
        server
    }

    pub fn close(mut self) {
        self.clients.values_mut().for_each(|(interest, _)| interest.change_player(Link::default()));
        for served in self.objects.values() {
            if let Some(mut speaker) = served.object.speaker() {
                served.connections.iter().for_each(|(signal, callable)| speaker.disconnect(*signal, callable));
            }
        }
    }

    fn serve(&mut self, object: Object3D, turn: &Turn) -> Option<()> {
        if let Some(&id) = self.by_root.get(&object.root.id()?) {
            self.active.insert(id, stamp().tick);
            return None;
        }
        census::name(object, &turn.world);
        let (uuid, root) = (object.text("uuid"), object.root.get()?);
        if self.by_uuid.get(&uuid).is_some_and(|id| self.objects[id].object.root.get().is_some()) {
            report(
                &root,
                format_args!(
                    "another object has the uuid '{uuid}' too, so this one is not replicated. Give it its own."
                ),
            );
            return None;
        }
        object.review(true);
        self.last_id += 1;
        let id = self.last_id;
        let listen = |signal, event: fn(u32, &[&Variant]) -> Option<Event>| {
            let events = Rc::downgrade(&self.events);
            let heard = move |arguments: &[&Variant]| {
                _ = events.upgrade().map(|events| events.borrow_mut().extend(event(id, arguments)))
            };
            (signal, Callable::from_fn("serve", heard))
        };
        let mut connections = vec![
            listen("hs_server_prop_update", |id, arguments| {
                Some(Event::Update(id, arguments.get(1)?.try_to::<VarDictionary>().ok()?.duplicate_shallow()))
            }),
            listen("hs_server_prop_delete", |id, _| Some(Event::Delete(id))),
        ];
        if object.vehicle().is_some() {
            connections.push(listen("player_exited", |_, arguments| {
                Some(Event::Exit(Link::to(&arguments.first()?.try_to().ok()?)))
            }));
        }
        let mut speaker = object.speaker()?;
        connections.iter().for_each(|(signal, callable)| _ = speaker.connect(*signal, callable));
        self.by_uuid.insert(uuid.clone(), id);
        self.by_root.insert(root.instance_id(), id);
        self.objects.insert(id, Served::new(id, uuid, object, connections));
        self.active.insert(id, stamp().tick);
        Some(())
    }

    pub fn tick(&mut self, turn: &Turn) {
        let now = stamp();
        self.see_off(turn);
        self.greet(turn, now);
        self.hear_requests(turn);
        turn.newcomers.iter().for_each(|&object| _ = self.serve(object, turn));
        let deleted = self.hear_objects(now);
        let mut busy = BTreeSet::new();
        for id in self.active.keys().copied().collect::<Vec<_>>() {
            self.check_parent(id, turn);
            if self.objects.get_mut(&id).is_some_and(|served| served.release_paced(now)) {
                busy.insert(id);
            }
        }
        self.list_members(turn);
        self.tell_clients(turn, now, &deleted);
        for id in deleted {
            self.drop_object(id);
        }
        self.active.retain(|id, changed_tick| {
            let Some(served) = self.objects.get_mut(id) else { return false };
            served.changes.clear();
            served.reparented = false;
            busy.contains(id) || now.tick - *changed_tick < ACTIVE_S * u32::from(now.rate)
        });
    }

    /// Frees the seats of the peers that have gone.
    fn see_off(&mut self, turn: &Turn) {
        let peers = turn.network.get_multiplayer().map(|api| api.get_peers()).unwrap_or_default();
        for (peer, (mut interest, _)) in self.clients.extract_if(.., |peer, _| !peers.contains(*peer)) {
            interest.change_player(Link::default());
            self.sessions.remove(&peer);
        }
        for (peer, &player) in turn.players.iter().filter(|&(&peer, _)| peer != super::SERVER && !peers.contains(peer))
        {
            peers::abandon(player);
            Link::to(&turn.network).get().inspect(|network| _ = network.clone().bind_mut().players.remove(peer));
        }
    }

    /// Starts afresh with each client that says hello with a new session, at most twice a second.
    fn greet(&mut self, turn: &Turn, now: Stamp) {
        let is_here = |peer| turn.network.get_multiplayer().is_some_and(|api| api.get_peers().contains(peer));
        for &(peer, ref bytes, _) in &turn.inbox {
            let is_new = |session: &i64| {
                let known = self.sessions.get(&peer);
                known.is_none_or(|(known, tick)| known != session && now.tick - tick >= u32::from(now.rate) / 2)
            };
            let Some(session) = parse_hello(bytes.as_slice()).filter(|session| is_new(session) && is_here(peer)) else {
                continue;
            };
            self.sessions.insert(peer, (session, now.tick));
            let (interest, requests) = self.clients.entry(peer).or_default();
            requests.start_afresh();
            interest.change_player(Link::default());
            *interest = Interest::default();
            interest.notices.push(Notice::Welcome(session));
            self.members.clear();
            self.upheaval = true;
        }
    }

    fn hear_requests(&mut self, turn: &Turn) {
        let find = |uuid: &str| self.objects.get(self.by_uuid.get(uuid)?)?.object.vehicle();
        for (peer, bytes, reliable) in &turn.inbox {
            if let (Some((interest, requests)), Some(player)) = (self.clients.get_mut(peer), turn.player(*peer)) {
                interest.notices.extend(
                    requests
                        .hear(bytes.as_slice(), *reliable, &player, find)
                        .map(|reason| Notice::Refused(reason.into())),
                );
            }
        }
        self.clients.iter_mut().for_each(|(peer, (_, requests))| requests.wait(turn.player(*peer).as_ref(), turn.dt));
    }

    /// Returns the objects that were deleted.
    fn hear_objects(&mut self, now: Stamp) -> Vec<u32> {
        let mut deleted = Vec::new();
        for event in self.events.take() {
            match event {
                Event::Update(id, update) => {
                    self.objects.get_mut(&id).into_iter().for_each(|served| served.note(&update, now));
                    self.active.insert(id, now.tick);
                }
                Event::Delete(id) => deleted.push(id),
                Event::Exit(player) => {
                    if let Ok(player) = Player::from_script(&player.get().to_variant()) {
                        let notice = Notice::Exit(player.id(), player.0.get_global_transform());
                        self.clients.values_mut().for_each(|(interest, _)| interest.notices.push(notice.clone()));
                    }
                }
            }
        }
        if now.tick.is_multiple_of(u32::from(now.rate)) {
            deleted.extend(
                self.objects.values().filter(|served| served.object.root.get().is_none()).map(|served| served.id),
            );
        }
        deleted
    }

    fn check_parent(&mut self, id: u32, turn: &Turn) -> Option<()> {
        let served = self.objects.get_mut(&id)?;
        let parent = served.object.root.get()?.get_parent().filter(|parent| !served.parent_node.is(parent))?;
        let id_of = |node: Gd<Node>| self.by_root.get(&node.instance_id()).copied();
        served.parent =
            id_of(parent.clone()).map_or_else(|| Parent::Path(census::path_to(&turn.world, &parent)), Parent::Object);
        served.holder = crate::engine::tree::lineage(Some(parent.clone())).find_map(id_of);
        (served.parent_node, served.frame, served.reparented) = (Link::to(&parent), served.frame.wrapping_add(1), true);
        self.upheaval = true;
        Some(())
    }

    fn list_members(&mut self, turn: &Turn) {
        let member = |&peer: &i32| {
            let player = turn.player(peer)?;
            let holds =
                Prop::held_by(&player.0).and_then(|held| self.by_root.get(&held.instance_id()).copied()).unwrap_or(0);
            Some(Member {
                peer,
                path: census::path_to(&turn.world, &player.0.clone().upcast()),
                id: player.id(),
                holds,
            })
        };
        let members: Vec<Member> = turn.players.keys().filter_map(member).collect();
        if members != self.members {
            self.clients.values_mut().for_each(|(interest, _)| interest.notices.push(Notice::Members(members.clone())));
            (self.members, self.upheaval) = (members, true);
        }
    }

    fn tell_clients(&mut self, turn: &Turn, now: Stamp, deleted: &[u32]) {
        let upheaval = std::mem::take(&mut self.upheaval);
        for (&peer, (interest, _)) in &mut self.clients {
            deleted.iter().for_each(|&id| interest.forget(id, true));
            if upheaval || now.tick.wrapping_add(peer as u32).is_multiple_of(SURVEY_TICKS) {
                interest.survey(&self.objects, turn.player(peer).map(|player| player.0), now);
            }
            let active = self.active.keys().filter_map(|id| self.objects.get(id));
            let motions: Vec<Motion> = active.filter_map(|served| interest.update(served, now)).collect();
            if !interest.notices.is_empty() {
                // A transport buffers only so much of one message.
                std::mem::take(&mut interest.notices)
                    .chunks(16)
                    .for_each(|notices| turn.send(peer, Notice::write_all(notices).as_slice(), true));
            }
            now.pack(&motions).iter().for_each(|packet| turn.send(peer, packet, false));
        }
    }

    fn drop_object(&mut self, id: u32) {
        if let Some(served) = self.objects.remove(&id) {
            self.by_root.retain(|_, known| *known != id);
            if self.by_uuid.get(&served.uuid) == Some(&id) {
                self.by_uuid.remove(&served.uuid);
            }
        }
    }
}

fn stamp() -> Stamp {
    let engine = Engine::singleton();
    Stamp { tick: engine.get_physics_frames() as u32, rate: engine.get_physics_ticks_per_second() as u16 }
}
