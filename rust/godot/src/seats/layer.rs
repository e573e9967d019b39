//! A player who sits, or rides in a bed, is taken off collision layers. Its own are kept on the node until they go
//! back, so that a scene saved meanwhile has them too.

use godot::classes::CollisionObject3D;
use godot::prelude::*;

const OWN: &str = "_vehicle_own_collision";

/// Takes the bits `layer` and `mask` out of `body`'s own.
pub fn borrow_collision(body: &mut Gd<CollisionObject3D>, layer: u32, mask: u32) {
    let (own, now) = (own_collision(body), (body.get_collision_layer(), body.get_collision_mask()));
    if now != (own.0 & !layer, own.1 & !mask) {
        body.set_meta(OWN, &PackedInt64Array::from([own.0.into(), own.1.into()]).to_variant());
        body.set_collision_layer(own.0 & !layer);
        body.set_collision_mask(own.1 & !mask);
    }
}

pub fn return_collision(body: &mut Gd<CollisionObject3D>) {
    if body.has_meta(OWN) {
        let (layer, mask) = own_collision(body);
        body.remove_meta(OWN);
        body.set_collision_layer(layer);
        body.set_collision_mask(mask);
    }
}

/// `body`'s own layer and mask.
pub fn own_collision(body: &CollisionObject3D) -> (u32, u32) {
    let kept = body.has_meta(OWN).then(|| body.get_meta(OWN).try_to::<PackedInt64Array>().ok()).flatten();
    match kept.as_ref().map(PackedInt64Array::as_slice) {
        Some(&[layer, mask]) => (layer as u32, mask as u32),
        _ => (body.get_collision_layer(), body.get_collision_mask()),
    }
}
