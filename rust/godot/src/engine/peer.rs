//! Where a node stands in Godot's multiplayer.

use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::{Engine, MultiplayerPeer};
use godot::prelude::*;

fn peer_of(node: &Node) -> Option<Gd<MultiplayerPeer>> {
    let main_tree = || Engine::singleton().get_main_loop()?.try_cast::<SceneTree>().ok()?.get_multiplayer();
    let peer = node.get_multiplayer().or_else(main_tree)?.get_multiplayer_peer()?;
    (!peer.is_class("OfflineMultiplayerPeer") && peer.get_connection_status() != ConnectionStatus::DISCONNECTED)
        .then_some(peer)
}

/// Whether Godot's multiplayer is connected where `node` is.
pub fn is_online(node: &Node) -> bool {
    peer_of(node).is_some_and(|peer| peer.get_connection_status() == ConnectionStatus::CONNECTED)
}

/// Whether Godot's multiplayer is the server there, or is off.
pub fn is_server(node: &Node) -> bool {
    peer_of(node).is_none_or(|peer| peer.get_unique_id() == MultiplayerPeer::TARGET_PEER_SERVER)
}

/// Whether this peer is the multiplayer authority of `node`, or multiplayer is off.
pub fn is_own(node: &Node) -> bool {
    peer_of(node).is_none_or(|peer| peer.get_unique_id() == node.get_multiplayer_authority())
}
