//! Replication over Godot's own multiplayer.
//!
//! A server sends each client two streams: `notice`s, reliably, and packets of poses, unreliably. A client sends
//! requests as JSON. All that arrives waits for the physics tick.

mod client;
mod interest;
mod notice;
mod peers;
mod registry;
mod roster;
mod served;
mod server;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use client::Client;
use godot::classes::multiplayer_api::RpcMode;
use godot::classes::multiplayer_peer::TransferMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use registry::Registry;
use server::Server;
use vehicle_core::net::{Allowance, MAX_REQUEST};

use super::census::{self, Arrivals};
use super::object::Object3D;
use crate::catalogue::VehicleCatalogue;
use crate::engine::{Link, peer, report, tree};
use crate::net::{Mailbox, read_definition};
use crate::seats::Player;

const SERVER: i32 = 1;
/// The most packets that wait for a client's tick. Poses past that are dropped.
const MAX_WAITING: usize = 4096;

/// Replicates a level's vehicles and props over Godot's multiplayer, with any `MultiplayerPeer`.
///
/// Add one to the level, at the same path on every peer. Set `multiplayer.multiplayer_peer` as usual, and on the server
/// call `bind_player()` for each player. The server simulates; clients show replicas, and their `VehicleRider`s send
/// requests that the server checks.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct VehicleNetwork {
    /// The scenes, and the `VehiclePartSpec`s, that a client may make when the server adds one. What is placed in the
    /// level needs no entry, nor do a listed vehicle's factory parts. A client loads nothing else, and reads
    /// this list as it connects.
    #[export]
    scenes: Array<Option<Gd<Resource>>>,
    /// Its scenes count as listed in `scenes`.
    #[export]
    catalogue: Option<Gd<VehicleCatalogue>>,
    /// The node under which things are replicated. Unset, it is this node's parent.
    #[export]
    world: Link<Node>,

    /// It is taken out while it runs, since it runs scripts.
    side: Side,
    players: BTreeMap<i32, Link<Node3D>>,
    allowances: HashMap<i32, Allowance>,
    /// What has come since the last tick, with its sender and whether it came reliably.
    inbox: Vec<(i32, PackedByteArray, bool)>,
    /// The requests that this peer's rider has made since then.
    outbox: Mailbox,
    arrivals: Arrivals,
    /// The scenes of what the level began with.
    level_scenes: Array<Option<Gd<Resource>>>,
    bytes_sent: i64,
    base: Base<Node>,
}

#[derive(Default)]
enum Side {
    #[default]
    Offline,
    /// Connecting, which may yet fail.
    Joining,
    Server(Box<Server>),
    Client(Box<Client>),
}

/// What a side has to work with in one tick.
pub struct Turn {
    network: Gd<VehicleNetwork>,
    world: Gd<Node>,
    players: BTreeMap<i32, Link<Node3D>>,
    inbox: Vec<(i32, PackedByteArray, bool)>,
    outbox: Vec<VarDictionary>,
    /// The objects that have entered the world since the last tick, parents first.
    newcomers: Vec<Object3D>,
    dt: f64,
}

impl Turn {
    fn send(&self, peer: i32, bytes: &[u8], reliable: bool) {
        let Some(mut network) = Link::to(&self.network).get().filter(|network| peer::is_online(network)) else {
            return;
        };
        network.bind_mut().bytes_sent += bytes.len() as i64;
        let method = if reliable { "_take_reliable" } else { "_take_unreliable" };
        network.rpc_id(peer.into(), method, vslice![PackedByteArray::from(bytes)]);
    }
}

#[godot_api]
impl VehicleNetwork {
    /// On the server: `player`, a `Node3D` under `world`, is the one that the peer `peer_id` plays. The peer can then act
    /// as that player and no other, and is sent what is near it. The host's own player is peer 1. Null unbinds the peer.
    #[func(gd_self)]
    fn bind_player(mut this: Gd<Self>, peer_id: i32, player: Variant) {
        let node = player.try_to::<Gd<Node3D>>().ok().filter(|node| !node.is_class("Vehicle"));
        match node {
            Some(node) => {
                peers::give_rider(&node, peer_id);
                this.bind_mut().players.insert(peer_id, Link::to(&node));
            }
            None if player.is_nil() => _ = this.bind_mut().players.remove(&peer_id),
            None => report(&this, "`bind_player` needs the player's Node3D, or null."),
        }
    }

    /// The payload that this peer has sent, in bytes, without the transport's headers.
    #[func]
    fn get_bytes_sent(&self) -> i64 {
        self.bytes_sent
    }

    /// What is wrong with the Horizon definition file at `path`, each with its mend. Empty if nothing is.
    #[func]
    fn check_definition(path: GString) -> PackedStringArray {
        let problems =
            read_definition(&path.to_string()).map_or_else(|cause| vec![cause], |definition| definition.mistakes());
        problems.iter().map(GString::from).collect()
    }

    /// The reliable stream's RPC. Do not call it.
    #[func(rename = _take_reliable)]
    fn take_reliable(&mut self, bytes: Variant) {
        self.take(&bytes, true);
    }

    /// The unreliable stream's RPC. Do not call it.
    #[func(rename = _take_unreliable)]
    fn take_unreliable(&mut self, bytes: Variant) {
        self.take(&bytes, false);
    }
}

impl VehicleNetwork {
    fn take(&mut self, bytes: &Variant, reliable: bool) -> Option<()> {
        let sender = self.base().get_multiplayer()?.get_remote_sender_id();
        let (serving, bytes) = (peer::is_server(&self.base()), bytes.try_to::<PackedByteArray>().ok());
        let heard = if serving {
            self.allowances.entry(sender).or_default().spend() && bytes.as_ref()?.len() <= MAX_REQUEST
        } else {
            sender == SERVER && (reliable || self.inbox.len() < MAX_WAITING)
        };
        heard.then(|| bytes.map(|bytes| self.inbox.push((sender, bytes, reliable))))?
    }

    fn start(&mut self) {
        self.outbox.open(Link::to(&self.base()).cast());
        let level = tree::world_of(&self.base(), self.world).map(|world| tree::descendants_and_bodies(&world));
        let objects = level.iter().flatten().cloned().filter_map(Object3D::of);
        let scenenames: BTreeSet<String> = objects.map(Object3D::scenename).collect();
        self.level_scenes = scenenames.iter().map(|scenename| Object3D::load_source(scenename)).collect();
        self.arrivals.add(level.into_iter().flatten());
        self.arrivals.watch(&self.to_gd().upcast());
        let mut base = self.base_mut();
        for (method, mode) in
            [("_take_reliable", TransferMode::RELIABLE), ("_take_unreliable", TransferMode::UNRELIABLE)]
        {
            let config = vdict! { "rpc_mode" => RpcMode::ANY_PEER.ord(), "transfer_mode" => mode.ord() };
            base.rpc_config(method, &config.to_variant());
        }
        // After all that it reports on, and through a pause, since the other peers go on.
        base.set_physics_process_priority(1000);
        base.set_process_mode(godot::classes::node::ProcessMode::ALWAYS);
        base.set_physics_process_internal(true);
    }

    fn tick(&mut self) -> Option<()> {
        let (network, dt) = (self.to_gd(), self.base().get_physics_process_delta_time());
        self.allowances.retain(|_, allowance| {
            allowance.refill(dt);
            *allowance != Allowance::default()
        });
        self.players.retain(|_, player| player.get().is_some());
        let (inbox, outbox) = (std::mem::take(&mut self.inbox), self.outbox.take());
        let world = tree::world_of(&network, self.world)?;
        let turn = Turn {
            newcomers: self.arrivals.take(&world),
            world,
            players: self.players.clone(),
            inbox,
            outbox,
            network,
            dt,
        };
        let (own, level, catalogue) = (self.scenes.clone(), self.level_scenes.clone(), self.catalogue.clone());
        let registry = || Registry::of(&[own, level, catalogue.map(|it| it.bind().scenes()).unwrap_or_default()]);
        let side = std::mem::take(&mut self.side);
        let reentrant = self.base_mut();
        let side = side.run(&turn, registry);
        drop(reentrant);
        self.side = side;
        Some(())
    }
}

#[godot_api]
impl INode for VehicleNetwork {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY => self.start(),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => _ = self.tick(),
            _ => {}
        }
    }
}

impl Side {
    fn run(self, turn: &Turn, registry: impl FnOnce() -> Registry) -> Self {
        let (online, serving) = (peer::is_online(&turn.network), peer::is_server(&turn.network));
        let mut side = match self {
            Self::Server(server) if !online || !serving => {
                server.close();
                Self::Offline
            }
            Self::Client(client) if serving || !online => {
                client.close();
                Self::Offline
            }
            Self::Offline if online && serving => Self::Server(Box::new(Server::open(turn))),
            Self::Joining if serving => {
                census::take(&turn.world).into_iter().for_each(|object| object.review(false));
                Self::Offline
            }
            Self::Offline | Self::Joining if online => Self::Client(Box::new(Client::open(turn, registry()))),
            Self::Offline if !serving => Self::Joining,
            same => same,
        };
        match &mut side {
            Self::Offline | Self::Joining => turn.name_newcomers(),
            Self::Server(server) => server.tick(turn),
            Self::Client(client) => client.tick(turn),
        }
        side
    }
}

impl Turn {
    /// Names them by where they start, before play moves them to other parents.
    fn name_newcomers(&self) {
        self.newcomers.iter().for_each(|&object| _ = census::name(object, &self.world));
    }

    fn player(&self, peer: i32) -> Option<Player> {
        Player::from_script(&self.players.get(&peer)?.get().to_variant()).ok()
    }
}
